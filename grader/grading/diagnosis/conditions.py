"""The condition on the input that separates the failing cases from the passing ones.

With hundreds of facts to choose from, one will often fit by chance. So a condition is given only if
chance explains its fit badly, even allowing for all that were tried.
"""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from grader.grading.diagnosis.facts import ANSWER, Fact, facts_about, sizes_of

_SURPRISE = math.log(1000)
"""How much rarer than the number of conditions tried a chance fit must be."""
_LEAST_PASSING = 3
_LEAST_ONE_SIDED = 30
"""A claim with no exception in so many cases seldom has many among new ones."""


@dataclass(frozen=True)
class Condition:
    text: str
    group: str
    is_exact: bool


class _Test(NamedTuple):
    words: str
    cases: int
    """A bit for each case of which it is true."""
    rank: int


def find_condition(inputs: Sequence[Mapping[str, Any]], failed: Sequence[bool]) -> Condition | None:
    count, failures = len(failed), sum(failed)
    if not failures or count - failures < _LEAST_PASSING:
        return None
    wrong = sum(1 << at for at, bad in enumerate(failed) if bad)
    tests = _tests(inputs)
    others = f"It passes the other {count - failures} cases."
    for words in itertools.chain(_exact(tests, wrong, count), _thresholds(inputs, failed)):
        return Condition(f"It fails exactly when {words}. {others}", f"Fails exactly when {words}", True)
    return _one_sided(tests, wrong, count)


def _tests(inputs: Sequence[Mapping[str, Any]]) -> list[_Test]:
    """Simplest first, and each split of the cases once."""
    true: dict[Fact, int] = {}
    known: dict[Fact, int] = {}
    for at, each in enumerate(inputs):
        for fact, holds in facts_about(each):
            known[fact] = known.get(fact, 0) | 1 << at
            true[fact] = true.get(fact, 0) | holds << at
    everything = (1 << len(inputs)) - 1
    tests = [_Test(fact.holds, cases, fact.rank) for fact, cases in true.items()]
    tests += [
        _Test(fact.does_not, known[fact] & ~cases, max(fact.rank, 1))
        for fact, cases in true.items()
        if ANSWER not in fact.holds
    ]
    tests.sort(key=lambda test: (test.rank, ANSWER in test.words))
    distinct: dict[int, _Test] = {}
    for test in tests:
        if test.cases not in (0, everything):
            distinct.setdefault(test.cases, test)
    return list(distinct.values())


def _exact(tests: list[_Test], wrong: int, count: int) -> Iterator[str]:
    evidence = math.log(math.comb(count, wrong.bit_count()))
    tried = math.log(len(tests) + 1)
    for test in tests:
        if test.cases == wrong and (test.rank == 0 or evidence > tried + _SURPRISE):
            yield test.words
    tests = [test for test in tests if ANSWER not in test.words]
    within = [test for test in tests if not test.cases & ~wrong]
    around = [test for test in tests if not wrong & ~test.cases]
    for first, second in itertools.combinations(within, 2):
        if first.cases | second.cases == wrong and (
            first.rank == second.rank == 0 or evidence > 2 * tried + _SURPRISE
        ):
            parts = ((first, second), (second, first))
            if all(test.rank == 0 or (test.cases & ~other.cases).bit_count() >= 4 for test, other in parts):
                yield f"{first.words}, or {second.words}"
    if evidence > 2 * tried + _SURPRISE:
        for first, second in itertools.combinations(around, 2):
            parts = ((first, second), (second, first))
            needed = all(
                test.rank == 0 or (other.cases & ~test.cases).bit_count() >= 4 for test, other in parts
            )
            if first.cases & second.cases == wrong and needed:
                yield f"{first.words} and {second.words}"


def _thresholds(inputs: Sequence[Mapping[str, Any]], failed: Sequence[bool]) -> Iterator[str]:
    """Where the limit itself is not known, the words give only the values that were seen."""
    if math.log(math.comb(len(failed), sum(failed))) < 2 * _SURPRISE:
        return
    sizes = [dict(sizes_of(each)) for each in inputs]
    for name in sizes[0]:
        if any(name not in each for each in sizes):
            continue
        for words, measure in ((name, float), (f"the size of {name}", abs)):
            bad, good = (
                [measure(each[name]) for each, its in zip(sizes, failed, strict=True) if its == side]
                for side in (True, False)
            )
            if min(bad) > max(good):
                gap = "" if min(bad) - max(good) == 1 else f" (it is right up to {max(good):.4g})"
                yield f"{words} is {min(bad):.4g} or more{gap}"
            elif max(bad) < min(good):
                gap = "" if min(good) - max(bad) == 1 else f" (it is right from {min(good):.4g} up)"
                yield f"{words} is {max(bad):.4g} or less{gap}"


def _one_sided(tests: list[_Test], wrong: int, count: int) -> Condition | None:
    """A condition that every failure has, or under which every case fails."""
    failures, needed = wrong.bit_count(), math.log(len(tests) + 1) + _SURPRISE
    ranked = []
    for test in tests:
        if ANSWER in test.words:  # it would tell a student little, and hold less often
            continue
        size = test.cases.bit_count()
        if not wrong & ~test.cases and count - size >= _LEAST_ONE_SIDED:
            evidence = math.log(math.comb(count, failures)) - math.log(math.comb(size, failures))
            text = f"It fails only when {test.words}: on {failures} of those {size} cases, "
            text += f"and on none of the other {count - size}."
            ranked.append((evidence, -test.rank, text, f"Fails only when {test.words}"))
        elif not test.cases & ~wrong and size >= _LEAST_ONE_SIDED:
            evidence = math.log(math.comb(count, size)) - math.log(math.comb(failures, size))
            text = f"It fails whenever {test.words}: on all {size} such cases, "
            text += f"and on {failures - size} of the other {count - size}."
            ranked.append((evidence, -test.rank, text, f"Fails whenever {test.words}"))
    if not ranked or (best := max(ranked))[0] < needed:
        return None
    return Condition(best[2], best[3], is_exact=False)
