"""The cause of a failure, found from behaviour. A finding is true of every case that was run."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import structs

from grader.checking.failing import CheckFailed
from grader.checking.student import ProgramRun
from grader.course.declared import EXPECTED, ORDINARY
from grader.course.large_arrays import encode_apart
from grader.grading.calls.proxy import Invocation, Program
from grader.grading.diagnosis import lines
from grader.grading.diagnosis.conditions import Condition, find_condition
from grader.grading.diagnosis.facts import ANSWER
from grader.grading.diagnosis.relations import Relation, WrongAnswer, find_relation
from grader.grading.diagnosis.reproduction import argument_names
from grader.grading.diagnosis.sources import Sources
from grader.grading.judge.records import CaseRecord, CheckRecord
from grader.grading.verdicts import Finding

_MOST_CALLS = 4
_LEAST_IN_ONE_CHECK = 25
_SUBJECT = re.compile(r"(.{1,40}?) (?:differs first|is not right|has shape|has \d+ item|should be|is None)")


class CauseFinder:
    """For one phase of one question. `evidence` are the records that its feedback may draw on."""

    def __init__(self, sources: Sources, evidence: list[CheckRecord]) -> None:
        self._sources, self._evidence = sources, evidence
        self._rules: dict[object, _Rule] = {}

    def find(self, record: CheckRecord) -> Finding | None:
        if not (first := record.first_failure) or not (failure := first.failure):
            # A check that was not run has the cause that ended the question, or its public cases.
            earlier = [
                each for each in self._evidence if each.verdict == record.verdict and each.first_failure
            ]
            passed_a_limit = record.verdict in ("timeout", "memory") and earlier
            return (
                self.find(max(earlier, key=lambda each: each.check == record.check))
                if passed_a_limit
                else None
            )
        key = self._rule_of(record)
        if key not in self._rules:
            self._rules[key] = _Rule(
                self._sources, [each for each in self._evidence if self._rule_of(each) == key]
            )
        rule = self._rules[key]
        if failure.verdict != "wrong":
            return self._with_condition(lines.find_line(self._sources, record, first), rule)
        wrong = [run.failure for run in record.runs if run.failure and run.failure.verdict == "wrong"]
        if (stated := failure.finding) and all(each.finding for each in wrong):
            return Finding(stated[0], stated[1], stated[1])
        if record.needs_earlier_calls:
            text = "It passes this case in a fresh process, and fails it after other calls. "
            text += "So something is kept between calls, or left to chance."
            return Finding("condition", text, "Fails only after earlier calls")
        if failure.step is not None:
            return Finding(
                "step",
                failure.message,
                f"Goes wrong in a step of: {self._sources.assignment.checks[record.check].title}",
            )
        if unwritten := rule.unwritten_output:
            return unwritten
        if line := lines.find_missing_return(self._sources, record, first):
            return self._with_condition(line, rule)
        return self._from_answers(rule, record) or self._from_answers(
            _Rule(self._sources, [record], rule), record
        )

    def _from_answers(self, rule: "_Rule", record: CheckRecord) -> Finding | None:
        condition, relation = rule.condition, rule.relation
        if not (condition and condition.is_exact):
            condition = self._only_in_corner(record) or condition
        if relation and (relation.is_exact or not condition):
            text = rule.relation_text + (f" {condition.text}" if condition and condition.is_exact else "")
            return Finding("relation", text, rule.relation_group)
        if condition:
            return Finding(
                "condition", condition.text + (f" {rule.relation_text}" if relation else ""), condition.group
            )
        return None

    def _with_condition(self, finding: Finding | None, rule: "_Rule") -> Finding | None:
        if finding and (condition := rule.condition) and condition.is_exact:
            return structs.replace(finding, text=f"{finding.text} {condition.text}")
        return finding

    def _only_in_corner(self, record: CheckRecord) -> Condition | None:
        assignment = self._sources.assignment
        label = assignment.corner_of(record.check)
        own = [each for each in self._evidence if each.question == record.question]
        ordinary = [each for each in own if not assignment.corner_of(each.check)]
        if not label or not ordinary or any(each.verdict != "passed" for each in ordinary):
            return None
        runs = [run for each in own if each.check == record.check for run in each.runs]
        if any(run.failure and ORDINARY in vars(run.case) for run in runs):
            return None
        runs = [run for run in runs if ORDINARY not in vars(run.case)]
        when = assignment.manifest.questions[record.question].corners[label].when
        name = f'the special case "{label.replace("_", " ")}"'
        if when and len(when) <= 40 and "(" not in when:
            name += f" (`{when}`)"
        failures, passes = sum(bool(run.failure) for run in runs), sum(len(each.runs) for each in ordinary)
        text = f"It passes all {passes} ordinary cases, and fails in {name}: on {failures} of {len(runs)} such cases."
        return Condition(text, f"Fails in {name}", is_exact=False)

    def _rule_of(self, record: CheckRecord) -> object:
        """Cases can be compared if they were judged by the same rule."""
        if record.runs and EXPECTED in vars(record.runs[0].case):
            return tuple(getattr(call, "name", None) for call in record.runs[0].calls[:1]), record.question
        label = self._sources.assignment.corner_of(record.check)
        spec = self._sources.assignment.manifest.questions[record.question]
        return (spec.corners[label].of or next(iter(spec.public))) if label else record.check


class _Rule:
    """All the cases that were judged by one rule."""

    def __init__(self, sources: Sources, records: list[CheckRecord], wider: "_Rule | None" = None) -> None:
        """Within a `wider` rule, what is found is said to hold for these records' cases alone."""
        self._sources, self._scope = sources, " in this check" if wider else ""
        self._file = sources.assignment.manifest.questions[records[0].question].file
        # A fixed case is both public and hidden, and is evidence only once.
        runs = [(record.check, run) for record in records for run in record.runs]
        self._runs = list({(check, encode_apart(vars(run.case))[0]): run for check, run in runs}.values())
        if wider and len(wider._runs) == len(self._runs):
            self._runs = []
        self._is_one_check = len({record.check for record in records}) == 1
        self._is_mixed = any(len({bool(run.failure) for run in each.runs}) > 1 for each in records)
        self._wrong = [run for run in self._runs if run.failure and run.failure.verdict == "wrong"]

    @cached_property
    def condition(self) -> Condition | None:
        failed = [bool(run.failure) for run in self._runs]
        # Checks draw their cases differently, so any number of facts tell one check's cases from another's.
        if not self._is_mixed:
            return None
        if all(failed) or (self._scope and len(failed) < _LEAST_IN_ONE_CHECK):
            return None
        inputs = [self._inputs(run) for run in self._runs]
        answers = [self._right_answer(run) for run in self._runs]
        if all(answers):
            inputs = [each | {ANSWER: answer[0]} for each, answer in zip(inputs, answers, strict=True)]
        found = find_condition(inputs, failed)
        if found and not found.is_exact and not self._is_one_check:
            return None
        if found and self._scope:
            return Condition(f"In this check, i{found.text[1:]}", found.group, is_exact=False)
        return found

    @cached_property
    def unwritten_output(self) -> Finding | None:
        if len(self._wrong) < len(self._runs) or not all(
            isinstance(run.last_reply, ProgramRun) for run in self._runs
        ):
            return None
        if any(any(run.last_reply.files.values()) for run in self._runs):
            return None
        text = f"In all {len(self._runs)} runs, your program writes nothing to the output files that it is given."
        return Finding("relation", text, "The program writes none of its output files")

    @cached_property
    def relation(self) -> Relation | None:
        failures = [run.failure for run in self._wrong if run.failure]
        if (
            not failures
            or not all(each.has_expected_and_got for each in failures)
            or len(set(map(_subject, failures))) > 1
        ):
            return None
        pairs = zip(failures, self._wrong, strict=True)
        return find_relation([WrongAnswer(each.expected, each.got, self._inputs(run)) for each, run in pairs])

    @property
    def relation_text(self) -> str:
        count = len(self._wrong)
        lead = (
            f"In all {count} cases{self._scope}"
            if count == len(self._runs)
            else f"In every wrong answer{self._scope} ({count} of {len(self._runs)} cases)"
        )
        return f"{lead}, {self._relation_words}."

    @property
    def relation_group(self) -> str:
        return self._relation_words[0].upper() + self._relation_words[1:]

    @property
    def _relation_words(self) -> str:
        assert self.relation and self._wrong[0].failure
        subject, relation = _subject(self._wrong[0].failure), self.relation
        if not relation.part:
            return f"{subject} {relation.words}"
        rest = f": it {relation.words}" if relation.words else ""
        return f"only item {relation.part} of {subject} is wrong{rest}"

    def _inputs(self, run: CaseRecord) -> dict[str, Any]:
        if run.calls and isinstance(program := run.calls[-1], Program):
            return _program_inputs(program)
        calls = [call for call in run.calls if isinstance(call, Invocation)]
        inputs: dict[str, Any] = {}
        named: dict[str, str | None] = {}
        for slot, call in enumerate(calls[:_MOST_CALLS]):
            names = argument_names(self._sources, self._file, calls, slot)
            for name, value in (*zip(names, call.args or (), strict=True), *call.kwargs.items()):
                is_second = named.setdefault(name, call.name) != call.name
                inputs.setdefault(f"`{name}` of `{call.name}`" if is_second else f"`{name}`", value)
        return inputs

    def _right_answer(self, run: CaseRecord) -> Sequence[Any]:
        """Empty if it is not known."""
        if EXPECTED in vars(run.case):
            return [vars(run.case)[EXPECTED]]
        if len(run.calls) != 1 or isinstance(run.calls[0], Program):
            return []
        if not run.failure:
            return [] if run.last_reply is None else [run.last_reply]
        return (
            [run.failure.expected]
            if run.failure.has_expected_and_got and run.failure.got is run.last_reply
            else []
        )


def _subject(failure: CheckFailed) -> str:
    """What the check compared, as its message names it."""
    found = _SUBJECT.match(failure.message)
    if (
        not found
        or found[1].startswith(("Item ", "The result", "Row ", "Line "))
        or re.search(r"\d", found[1])
    ):
        return "your answer"
    words = found[1]
    return words[0].lower() + words[1:] if words.startswith(("The ", "Your ")) else words


def _program_inputs(program: Program) -> dict[str, Any]:
    inputs: dict[str, Any] = {}
    for position, argument in enumerate(program.arguments, 1):
        if re.fullmatch(r"-?\d{1,9}", argument):
            inputs[f"argument {position}"] = int(argument)
        elif (text := program.files.get(argument)) is not None and argument not in program.outputs:
            rows = [re.split("[\t,]", line) for line in text.splitlines()]
            has_header = len(rows) > 1 and rows[0] not in rows[1:] and argument.endswith((".tsv", ".csv"))
            inputs[f"the data in argument {position}"] = rows[1:] if has_header else rows
    return inputs
