"""Running Hypothesis from a seed: drawing examples, and searching for small failing ones."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.strategies import SearchStrategy

Plain = dict[str, Any]
T = TypeVar("T")


class StopSearch(KeyboardInterrupt):
    """Stops Hypothesis, which would take any other exception for a failure to shrink."""


def draw_each(strategy: SearchStrategy[T], use: Callable[[T], None], seed: str, examples: int) -> None:
    errors: list[Exception] = []

    def attempt(example: T) -> None:
        try:
            use(example)
        except Exception as error:  # Hypothesis would replay the example, and report that instead
            errors.append(error)
            raise StopSearch from None

    _run(strategy, attempt, seed, examples, [Phase.generate])
    if errors:
        raise errors[0]


def hunt(
    strategy: SearchStrategy[Plain | None],
    fails: Callable[[Plain], bool],
    seed: str,
    tries: int,
    shrinks: int,
) -> None:
    """Calls `fails` until it is true, then on ever smaller cases. Budgets count calls, so that it repeats."""
    failing, left = False, shrinks

    def attempt(case: Plain | None) -> None:
        nonlocal failing, left
        if failing and (left := left - 1) < 0:
            raise StopSearch
        if case is not None and fails(case):
            failing = True
            raise AssertionError

    with contextlib.suppress(AssertionError, hypothesis.errors.Flaky):
        _run(strategy, attempt, seed, tries, [Phase.generate, Phase.shrink])


def _run(
    strategy: SearchStrategy[T],
    test: Callable[[T], None],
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
    def run(case: T) -> None:
        test(case)

    with no_stray_files(), contextlib.suppress(StopSearch):
        run()


@contextlib.contextmanager
def no_stray_files() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(os.environ.get("HYPOTHESIS_STORAGE_DIRECTORY"))
