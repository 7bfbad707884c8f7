"""One mistake costs once: a question that fails along with a helper is judged again with the solution's helper.

Hidden cases have run by now, so nothing comes of this but verdicts and fixed words.
"""

import copy
import inspect
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any

import numpy as np

from grader.checking.scores import Score
from grader.course.assignment import Assignment
from grader.execution.protocol.messages import CorrectHelper
from grader.grading.calls.staff_objects import StaffObjects, with_readable_objects
from grader.grading.judge.questions import JudgeOptions, QuestionJudge
from grader.grading.judge.records import CheckRecord
from grader.grading.loading import products
from grader.grading.loading.loaded import LoadedSubmission, Loading

_TORCH_MODULES = "torch.nn.modules.module"
_CHANCE = re.compile("rand|rng|choice|shuffle|sample|multinomial|permutation")


def carry_forward(loaded: LoadedSubmission, records: list[CheckRecord]) -> list[CheckRecord]:
    assignment = loaded.assignment
    if not assignment.staff:
        return records
    failed = {record.question for record in records if record.falls_short}
    hanging = frozenset(
        record.question for record in records if record.verdict in ("timeout", "memory", "crashed")
    )
    habits = {record.question: habit for record in records if not record.hidden and (habit := _habit(record))}
    outcome = {_key(record): record for record in records}
    for question, spec in assignment.manifest.questions.items():
        if question not in failed:
            continue
        wrong = [name for name in spec.uses if name in failed]
        awkward = [name for name in spec.uses if name in habits and name not in failed]
        if wrong:
            outcome |= _judged_with(loaded, question, _Helpers(assignment, tuple(wrong), hanging), outcome)
        if awkward and (
            saved := _judged_with(
                loaded, question, _Helpers(assignment, (*wrong, *awkward), hanging), outcome
            )
        ):
            outcome |= saved | _charged(assignment, awkward[-1], habits[awkward[-1]], records)
    return list(outcome.values())


_Key = tuple[str, str, bool]


def _key(record: CheckRecord) -> _Key:
    return record.question, record.check, record.hidden


def _judged_with(
    loaded: LoadedSubmission, question: str, helpers: "_Helpers", outcome: dict[_Key, CheckRecord]
) -> dict[_Key, CheckRecord]:
    """The checks that do better. The others are marked as having a mistake of their own."""
    loaded.keep_only(helpers)
    loading, loaded = Loading(helpers=helpers), copy.copy(loaded)
    file = loaded.assignment.manifest.questions[question].file
    loaded.submission = products.with_corrected_table(loaded, file, loading)
    judge = QuestionJudge(loaded, question, JudgeOptions(), {}, loading)
    better = {}
    for hidden in (False, True):
        failed = {
            record.check: record.cases or loaded.assignment.cases(record.check, hidden)
            for record in outcome.values()
            if (record.question, record.hidden) == (question, hidden) and record.falls_short
        }
        random.seed(0)
        np.random.seed(0)
        for again in judge.judge(hidden, failed) if failed else ():
            first = outcome[_key(again)]
            if _share(again) > _share(first):
                better[_key(first)] = replace(
                    first,
                    verdict=again.verdict,
                    reason="",
                    runs=[],
                    score=_with_own_measure(again.score, first.score),
                    forgiven_for=helpers.names(),
                )
            elif again.verdict in ("wrong", "raised") and not first.not_only_for:
                first.not_only_for = helpers.names()
    return better


def _with_own_measure(score: Score | None, own: Score | None) -> Score | None:
    """The points are the student's, but only what their code reached by itself may go on a leaderboard."""
    return score and (replace(score, value=own.value) if own else replace(score, leaderboard=""))


def _share(record: CheckRecord) -> float:
    return record.score.share if record.score else float(record.verdict == "passed")


def _habit(record: CheckRecord) -> str | None:
    """What a helper does that its own checks accept, but that can break its callers."""
    changes = [f"`{name}` changes an argument in place." for name, _ in record.habits.changed_arguments]
    return next(iter([*record.habits.liberties, *changes]), None)


def _charged(
    assignment: Assignment, helper: str, habit: str, records: list[CheckRecord]
) -> dict[_Key, CheckRecord]:
    """The helper's cheapest public check that is worth a whole point, if it has one, failed."""
    points = assignment.manifest.questions[helper].points(hidden=False)
    own = [record for record in records if record.question == helper and not record.hidden]
    cheapest = min(own, key=lambda record: (points[record.check] < 1, abs(points[record.check] - 1)))
    reason = (
        f"{habit} The values are right, but your own code that uses this goes wrong because of it. "
        "That costs this one check, and nothing in the questions that use it."
    )
    return {_key(cheapest): replace(cheapest, verdict="wrong", reason=reason, runs=[])}


@dataclass(frozen=True)
class _Helpers:
    assignment: Assignment
    questions: tuple[str, ...]
    hanging: frozenset[str]

    def names(self) -> list[str]:
        specs = self.assignment.manifest.questions
        return list(dict.fromkeys(name for question in self.questions for name in specs[question].defines))

    def __call__(self, staff: StaffObjects) -> list[CorrectHelper]:
        if self.assignment.data_files():
            staff.surroundings = self.assignment.scratch.entered
        helpers = []
        for question in self.questions:
            spec = self.assignment.manifest.questions[question]
            for name in spec.defines:
                if callable(original := getattr(self.assignment.solution(spec.file), name)):
                    reference = staff.offer(with_readable_objects(original))
                    repeatable = not any(map(_CHANCE.search, _names_reached(original, set())))
                    own_ends = question not in self.hanging
                    is_module = any(
                        kind.__module__ == _TORCH_MODULES for kind in getattr(original, "__mro__", ())
                    )
                    helpers.append(
                        CorrectHelper(
                            spec.file, name, reference, _parameters(original), repeatable, own_ends, is_module
                        )
                    )
        return helpers


def _parameters(helper: Any) -> dict[str, list[str]]:
    if not isinstance(helper, type):
        return {"": list(inspect.signature(helper).parameters)}
    own = [kind for kind in helper.__mro__ if kind.__module__ == helper.__module__]
    methods = {
        name: value
        for kind in reversed(own)
        for name, value in vars(kind).items()
        if inspect.isfunction(value)
    }
    return {"__init__": []} | {
        name: list(inspect.signature(method).parameters)[1:]
        for name, method in methods.items()
        if name in ("__init__", "__call__") or not name.startswith("_")
    }


def _names_reached(function: Any, seen: set[str]) -> Iterator[str]:
    """The globals and attributes that a function of the solution names, itself or through others."""
    pending = [function.__code__] if inspect.isfunction(function) else []
    while pending:
        code = pending.pop()
        pending += [each for each in code.co_consts if isinstance(each, CodeType)]
        for name in set(code.co_names) - seen:
            seen.add(name)
            yield name
            yield from _names_reached(function.__globals__.get(name), seen)
