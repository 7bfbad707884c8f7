"""Drawing the public and hidden lists of a set of cases."""

import ast
import itertools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from grader.authoring.build.examples import Plain, StopSearch, draw_each
from grader.authoring.build.sources import CaseSource, as_plain
from grader.course.assignment import Assignment
from grader.course.cases import CaseList, Origin, pack, phase, unpack
from grader.course.expressions import names_in
from grader.course.large_arrays import LARGE_BYTES, encode_apart
from grader.errors import UsageError

CORNER_CASES = (10, 30)
"""Public and hidden."""
ENOUGH = 5
"""With fewer cases, a mistake in a corner could pass by luck."""
_ATTEMPTS = 30

Drawn = dict[bool, list[tuple[Plain, Origin]]]
"""By whether they are hidden."""


def draw_lists(assignment: Assignment, name: str, source: CaseSource, seed: str) -> dict[str, CaseList]:
    """The public and hidden lists of one set that are in use."""
    phases = [hidden for each, hidden in assignment.needed_lists() if each == name]
    seed = f"{assignment.seed}{seed}/{name}"
    with source.blamed():
        _, is_counted = source.declared
        is_exact = not source.recipe.corner and (is_counted or not source.recipe.call)
        if source.declared[0].public_fixed and not is_exact:
            raise ValueError("a corner cannot have `public_fixed` cases; list them under `fixed`")
        drawn = _exactly(source, phases, seed) if is_exact else _at_most(source, seed)
        return {
            f"{name}/{phase(hidden)}": case_list(
                [(source.finished(case), origin) for case, origin in drawn[hidden]], assignment.array_folder
            )
            for hidden in phases
        }


def _exactly(source: CaseSource, phases: list[bool], seed: str) -> Drawn:
    """As many as the author asked for. No drawn case is in both lists."""
    cases, _ = source.declared
    seen = {_identity(case) for case in (*cases.fixed, *cases.public_fixed, *cases.hidden_fixed)}
    lists: Drawn = {}
    for hidden in phases:
        written = map(as_plain, (*cases.fixed, *(cases.hidden_fixed if hidden else cases.public_fixed)))
        fixed = list(itertools.filterfalse(source.is_elsewhere, written))
        count = cases.hidden if hidden else cases.public
        drawn = _distinct(
            source, count, f"{seed}/{phase(hidden)}", seen, lambda case: not source.is_elsewhere(case)
        )
        if (cases.strategy is not None and len(drawn) < count) or not (fixed or drawn):
            corners = ", ".join(f"`{region.corner}`" for region in source.recipe.outside)
            raise UsageError(
                f"{source.place}: `{source.recipe.source}` gives only {len(drawn)} distinct {phase(hidden)} cases "
                f"of {count}{corners and f' outside {corners}'}; widen its strategy, or ask for fewer"
            )
        lists[hidden] = _marked(fixed, "fixed") + _marked(drawn, "drawn")
    return lists


def _at_most(source: CaseSource, seed: str) -> Drawn:
    """For a corner or a plain strategy, which may have few cases to give. The lists then share them."""
    recipe, (cases, is_counted) = source.recipe, source.declared
    public, hidden = cases.public, cases.hidden
    if recipe.corner and not (is_counted and recipe.has_own_cases):
        public, hidden = CORNER_CASES
    fixed, hidden_fixed = (
        list(filter(source.is_inside, map(as_plain, each))) for each in (cases.fixed, cases.hidden_fixed)
    )
    shared: list[Plain] = []

    def is_wanted(case: Plain) -> bool:
        if not source.is_inside(case):
            return False
        if is_shared := source.is_elsewhere(case):
            shared.append(case)
        return not is_shared

    drawn = _distinct(source, public + hidden, seed, set(map(_identity, fixed + hidden_fixed)), is_wanted)
    own_fixed, own_hidden = (
        list(itertools.filterfalse(source.is_elsewhere, each)) for each in (fixed, hidden_fixed)
    )
    if recipe.corner and not (drawn or own_fixed):  # it lies wholly inside other corners
        drawn = shared[: public + hidden]
    else:
        fixed, hidden_fixed = own_fixed, own_hidden
    found = len(fixed + hidden_fixed + drawn)
    # Every so many, since Hypothesis draws its smallest cases first.
    share = public / max(public + hidden, 1)
    early = {at for at in range(len(drawn)) if (at * share) % 1 < share}
    lists = {
        False: [drawn[at] for at in sorted(early)],
        True: [c for at, c in enumerate(drawn) if at not in early],
    }
    if public and hidden and len(drawn) < min(public + hidden, 4 * ENOUGH):
        lists = {False: drawn[:public], True: drawn}
    if not (fixed or lists[False]) or (found < ENOUGH and _may_have_more(source, fixed + lists[False])):
        fix = "give the corner `cases` of its own" if recipe.corner else "widen its inputs"
        if recipe.has_own_cases:
            fix = "its `cases` must meet its `when`, and some must be public"
        raise UsageError(f"{source.place}: only {found} cases were found, and it needs {ENOUGH}; {fix}")
    return {
        False: _marked(fixed, "fixed") + _marked(lists[False], "drawn"),
        True: _marked(fixed + hidden_fixed, "fixed") + _marked(lists[True], "drawn"),
    }


def _may_have_more(source: CaseSource, found: list[Plain]) -> bool:
    """Whether a corner's few cases are just rare. They are all there is if `when` spells out every input: `z == 0`."""
    corner = source.recipe.corner
    if not corner or source.recipe.has_own_cases or source.declared[0].strategy is None:
        return False
    calls = [node.func for node in ast.walk(ast.parse(corner.when.strip())) if isinstance(node, ast.Call)]
    return any(ast.unparse(each) != "len" for each in calls) or not found[0].keys() <= names_in(corner.when)


def _distinct(
    source: CaseSource, count: int, seed: str, seen: set[bytes], is_wanted: Callable[[Plain], bool]
) -> list[Plain]:
    strategy, drawn = source.declared[0].strategy, list[Plain]()

    def keep(case: Plain) -> None:
        if (frame := _identity(case)) not in seen:
            seen.add(frame)
            if is_wanted(plain := as_plain(case)):
                drawn.append(plain)
        if len(drawn) == count:
            raise StopSearch

    # Hypothesis keeps its first examples tiny, for a share of the run; short runs keep that share small.
    for attempt in range(_ATTEMPTS):
        if strategy is not None and len(drawn) < count:
            draw_each(strategy, keep, f"{seed}/{attempt}", max(count, 20))
    return drawn


def _identity(case: Plain) -> bytes:
    return encode_apart(case)[0]


def _marked(cases: Iterable[Plain], origin: Origin) -> list[tuple[Plain, Origin]]:
    return [(case, origin) for case in cases]


def case_list(cases: list[tuple[Plain, Origin]], array_folder: Path) -> CaseList:
    """Simplest first, each case once."""
    distinct = {_identity(case): (case, origin) for case, origin in reversed(cases)}
    ordered = [distinct[key] for key in sorted(distinct, key=lambda key: (complexity(distinct[key][0]), key))]
    packed = pack([case for case, _ in ordered], array_folder)
    return CaseList(packed, [origin for _, origin in ordered])


def without_witnesses(stored: CaseList, array_folder: Path) -> list[tuple[Plain, Origin]]:
    return [
        pair
        for pair in zip(unpack(stored.packed, array_folder), stored.origins, strict=True)
        if pair[1] != "witness"
    ]


def complexity(value: Any) -> int:
    """Roughly how much there is to read: the values, each counting more than its digits."""
    if isinstance(value, dict):
        return complexity(list(value.values()))
    if isinstance(value, np.ndarray) and value.nbytes >= LARGE_BYTES:
        return 10 * value.size
    if isinstance(value, (np.ndarray, np.generic)):
        return complexity(value.tolist())
    if isinstance(value, (list, tuple)):
        return sum(map(complexity, value))
    return 8 + len(str(value))
