"""Drawing cases with Hypothesis, and searching for small failing ones."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

import hypothesis
import numpy as np
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.strategies import SearchStrategy

from grader.course import staff_code
from grader.course.assignment import Assignment
from grader.course.cases import CaseList, Origin, pack, phase, unpack
from grader.course.layout import STRATEGIES
from grader.course.yamlfile import suggestion
from grader.errors import UsageError
from grader.strategies import Cases
from grader.wire.codec import decode, encode, frame_length

Plain = dict[str, Any]
_ATTEMPTS_PER_CASE = 30


class StopSearch(KeyboardInterrupt):
    """Stops Hypothesis, which would take any other exception for a failure to shrink."""


def read_case_sets(assignment: Assignment) -> dict[str, Cases]:
    """Those that the checks use."""
    path = assignment.folder / STRATEGIES
    needed = dict.fromkeys(name for name, _ in assignment.needed_lists())
    with _no_stray_files():
        found = vars(staff_code.run_file(path)) if needed else {}
        with staff_code.blamed_on(path):  # an @st.composite function serves as it is
            found = found | {name: found[name]() for name in needed if callable(found.get(name))}
    sets = {
        name: Cases(value) if isinstance(value, SearchStrategy) else value for name, value in found.items()
    }
    sets = {name: value for name, value in sets.items() if isinstance(value, Cases)}
    for name in needed:
        if name not in sets:
            raise UsageError(f"{path}: there are no cases named `{name}`; {suggestion(name, list(sets))}")
    return {name: sets[name] for name in needed}


def draw_lists(assignment: Assignment, name: str, cases: Cases, seed: str) -> dict[str, CaseList]:
    """The public and hidden lists of one set that are in use. No drawn case is in both."""
    lists = {}
    with staff_code.blamed_on(assignment.folder / STRATEGIES):
        seen = {encode(case) for case in (*cases.fixed, *cases.hidden_fixed)}
        for hidden in (False, True):
            if (name, hidden) not in assignment.needed_lists():
                continue
            fixed = [*cases.fixed, *(cases.hidden_fixed if hidden else ())]
            count = cases.hidden if hidden else cases.public
            drawn = _distinct(cases.strategy, count, f"{seed}/{name}/{phase(hidden)}", seen)
            if (cases.strategy is not None and len(drawn) < count) or not (fixed or drawn):
                raise UsageError(
                    f"{assignment.folder / STRATEGIES}: `{name}` gives only {len(drawn)} distinct {phase(hidden)} "
                    f"cases of {count}; widen its strategy, or ask for fewer"
                )
            pairs: list[tuple[Plain, Origin]] = [(case, "fixed") for case in fixed]
            lists[f"{name}/{phase(hidden)}"] = case_list(pairs + [(case, "drawn") for case in drawn])
    return lists


def case_list(cases: list[tuple[Plain, Origin]]) -> CaseList:
    """Simplest first, each case once."""
    distinct = {encode(case): (case, origin) for case, origin in reversed(cases)}
    ordered = [distinct[key] for key in sorted(distinct, key=lambda key: (complexity(distinct[key][0]), key))]
    packed = pack([case for case, _ in ordered])
    frame_length(packed)  # refuses what could not be read back
    return CaseList(packed, [origin for _, origin in ordered])


def without_witnesses(stored: CaseList) -> list[tuple[Plain, Origin]]:
    return [pair for pair in zip(unpack(stored.packed), stored.origins, strict=True) if pair[1] != "witness"]


def complexity(value: Any) -> int:
    """Roughly how much there is to read: the values, each counting more than its digits."""
    if isinstance(value, dict):
        return complexity(list(value.values()))
    if isinstance(value, (np.ndarray, np.generic)):
        return complexity(value.tolist())
    if isinstance(value, (list, tuple)):
        return sum(map(complexity, value))
    return 8 + len(str(value))


def hunt(
    strategy: SearchStrategy[Plain], fails: Callable[[Plain], bool], seed: str, tries: int, shrinks: int
) -> None:
    """Calls `fails` until it is true, then on ever smaller cases. Budgets count calls, so that it repeats."""
    failing, left = False, shrinks

    def attempt(case: Plain) -> None:
        nonlocal failing, left
        if failing and (left := left - 1) < 0:
            raise StopSearch
        if fails(decode(encode(case))):
            failing = True
            raise AssertionError

    with contextlib.suppress(AssertionError, hypothesis.errors.Flaky):
        _run(strategy, attempt, seed, tries, [Phase.generate, Phase.shrink])


def _distinct(strategy: SearchStrategy[Plain] | None, count: int, seed: str, seen: set[bytes]) -> list[Plain]:
    drawn: list[Plain] = []

    def keep(case: Plain) -> None:
        if not isinstance(case, dict):
            raise TypeError(
                f"a strategy must give dicts, not {type(case).__name__}; try st.fixed_dictionaries"
            )
        if (frame := encode(case)) not in seen:
            seen.add(frame)
            drawn.append(decode(frame))
        if len(drawn) == count:
            raise StopSearch

    # Hypothesis keeps its first examples tiny, for a share of the run; short runs keep that share small.
    for attempt in range(_ATTEMPTS_PER_CASE):
        if strategy is not None and len(drawn) < count:
            _run(strategy, keep, f"{seed}/{attempt}", max(count, 20), [Phase.generate])
    return drawn


def _run(
    strategy: SearchStrategy[Plain],
    test: Callable[[Plain], None],
    seed: str,
    examples: int,
    phases: list[Phase],
) -> None:
    settings = hypothesis.settings(
        max_examples=examples,
        phases=phases,
        database=None,
        deadline=None,
        derandomize=False,
        verbosity=Verbosity.quiet,
        report_multiple_bugs=False,
        print_blob=False,
        suppress_health_check=list(HealthCheck),
    )

    @hypothesis.seed(int.from_bytes(hashlib.sha256(seed.encode()).digest()[:8], "little"))
    @settings
    @hypothesis.given(strategy)
    def run(case: Plain) -> None:
        test(case)

    with _no_stray_files(), contextlib.suppress(StopSearch):
        run()


@contextlib.contextmanager
def _no_stray_files() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(os.environ.get("HYPOTHESIS_STORAGE_DIRECTORY"))
