"""Tells whether rounding could change which feature is chosen, or whether a node splits.

Exact arithmetic says which gains are equal or zero. Such a case is fair only if floating point agrees,
however a student writes the formula and in whatever order the terms are added.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import chain

Counts = tuple[int, ...]
Table = tuple[Counts, ...]  # a row for each value of the feature, a column for each label
Log = Callable[[float], float]
Entropy = Callable[[Counts], set[float]]

LEAST_GAP = 1e-7  # the handout's promise
MOST_TERMS = 8
UNSETTLED = {-math.inf, math.inf}


def count_table(values: Sequence[object], labels: Sequence[object]) -> Table:
    pairs = Counter(zip(values, labels, strict=True))
    kinds = sorted(set(labels), key=str)
    return tuple(tuple(pairs[value, label] for label in kinds) for value in sorted(set(values), key=str))


def margins(table: Table) -> tuple[Counts, Counts, Counts]:
    """The counts by value, by label and by cell."""
    return tuple(map(sum, table)), tuple(map(sum, zip(*table, strict=True))), sum(table, ())


@cache
def exact_gain(table: Table) -> Fraction:
    """2 to the power of (rows times mutual information), which is rational."""
    by_value, by_label, cells = margins(table)
    return Fraction(
        math.prod(c**c for c in (*cells, sum(cells))), math.prod(c**c for c in by_value + by_label)
    )


def bits(table: Table) -> float:
    ratio = exact_gain(table)
    return (math.log2(ratio.numerator) - math.log2(ratio.denominator)) / sum(map(sum, table))


def far_apart(larger: float, smaller: float) -> bool:
    return larger - smaller >= LEAST_GAP


def leaders(columns: Sequence[Sequence[object]], labels: Sequence[object]) -> tuple[list[int], bool] | None:
    """The columns with the most gain, and whether it is above 0. None if rounding could say otherwise."""
    tables = [count_table(column, labels) for column in columns]
    most = max(map(exact_gain, tables))
    best = [j for j, table in enumerate(tables) if exact_gain(table) == most]
    if most == 1:
        return (best, False) if all(map(always_zero, tables)) else None
    runner_up = max((bits(table) for j, table in enumerate(tables) if j not in best), default=0)
    if not far_apart(bits(tables[best[0]]), runner_up):
        return None
    return (best, True) if tie_holds([columns[j] for j in best], labels) else None


def tie_holds(columns: Sequence[Sequence[object]], labels: Sequence[object]) -> bool:
    """Whether these columns, of equal gain, also get equal floats."""
    if len(set(map(tuple, columns))) == 1:  # copies go through the very same operations
        return True
    tables = frozenset(count_table(column, labels) for column in columns)
    # log(p + 1e-12) errs once for each filled cell, so only the same counts under other names stay level.
    return len({tuple(sorted(table)) for table in tables}) == 1 and always_equal(tables)


@cache
def always_zero(table: Table) -> bool:
    # A program may compute the parent's shares one way and the children's another.
    by_label = margins(table)[1]
    same_shares = shares(by_label) == shares(by_label, 0) == shares(by_label, 1)
    # With a padded log, only the handout's formula can give 0 on XOR, so the others are not asked to.
    padded = (by_groups(table, entropy) for log in PADDED_LOGS for entropy in entropies_of_shares(log))
    return same_shares and all(results == {0} for results in chain(float_gains(table, LOGS), *padded))


@cache
def always_equal(tables: frozenset[Table]) -> bool:
    gains = [float_gains(table, LOGS + PADDED_LOGS) for table in tables]
    return all(len(set().union(*results)) == 1 for results in zip(*gains, strict=True))


def totals(terms: Sequence[float], start: float = 0) -> set[float]:
    """Every result of adding the terms to `start` one by one, in any order."""
    terms = sorted(term for term in terms if term)
    return _totals(tuple(terms), start) if len(terms) <= MOST_TERMS else UNSETTLED


@cache
def _totals(terms: tuple[float, ...], start: float) -> set[float]:
    if not terms:
        return {start}
    return {
        rest + last for i, last in enumerate(terms) for rest in _totals(terms[:i] + terms[i + 1 :], start)
    }


def other_library(salt: int, x: float) -> float:
    """A log2 whose last bit differs here and there, so that no case is fair by luck on this machine."""
    if math.frexp(x)[0] == 0.5:
        return math.log2(x)
    return math.log2(x) + math.ulp(math.log2(x)) * (hash((salt, x)) % 3 - 1)


LOGS: list[Log] = [
    math.log2,
    lambda x: math.log(x, 2),
    lambda x: math.log10(x) / math.log10(2),
    *(partial(other_library, salt) for salt in range(3)),
]
# The usual guard against log(0).
PADDED_LOGS: list[Log] = [lambda x, pad=10.0**-k: math.log2(x + pad) for k in range(8, 16)]


def shares(counts: Counts, derived: int | None = None) -> list[float]:
    """Counts as shares. Of two, the one at `derived` is computed as 1 minus the other."""
    result = [count / sum(counts) for count in counts]
    if derived is not None and len(counts) == 2:
        result[derived] = 1 - result[1 - derived]
    return result


def entropies_of_shares(log: Log) -> Iterator[Entropy]:
    for derived in (None, 0, 1):
        yield lambda counts, derived=derived: totals([-p * log(p) for p in shares(counts, derived) if p])
    yield lambda counts: totals([p * log(1 / p) for p in shares(counts) if p])


def entropies(log: Log) -> Iterator[Entropy]:
    yield from entropies_of_shares(log)
    yield lambda counts: {
        log(sum(counts)) - total / sum(counts) for total in totals([c * log(c) for c in counts if c])
    }


def float_gains(table: Table, logs: Sequence[Log]) -> Iterator[set[float]]:
    """For each natural formula, every float that it can give."""
    for log in logs:
        yield from by_joint_shares(table, log)
        for entropy in entropies(log):
            yield from by_groups(table, entropy)
            yield by_three_entropies(table, entropy)


def by_joint_shares(table: Table, log: Log) -> Iterator[set[float]]:
    by_value, by_label, cells = margins(table)
    n = sum(cells)
    filled = [(c, by_value[i], by_label[k]) for i, row in enumerate(table) for k, c in enumerate(row) if c]
    yield totals([c / n * log((c / n) / ((v / n) * (y / n))) for c, v, y in filled])
    yield totals([c / n * log(c * n / (v * y)) for c, v, y in filled])
    yield totals([c / n * log((c / v) / (y / n)) for c, v, y in filled])
    yield totals([c / n * (log(c / n) - log(v / n) - log(y / n)) for c, v, y in filled])


def by_groups(table: Table, entropy: Entropy) -> Iterator[set[float]]:
    by_value, by_label, cells = margins(table)
    n = sum(cells)
    options = [entropy(counts) for counts in (by_label, *table)]
    if any(len(option) > 1 for option in options):  # the order of the labels already matters
        yield UNSETTLED
        return
    before, *after = map(min, options)
    for derived in (None, 0, 1):
        weighted = [share * h for share, h in zip(shares(by_value, derived), after, strict=True)]
        yield {before - total for total in totals(weighted)}
        yield totals([-term for term in weighted], start=before)
    scaled = [size * h for size, h in zip(by_value, after, strict=True)]
    yield {before - total / n for total in totals(scaled)}
    yield {before - total for total in totals([term / n for term in scaled])}


def by_three_entropies(table: Table, entropy: Entropy) -> set[float]:
    of_values, of_labels, of_pairs = (entropy(tuple(filter(None, counts))) for counts in margins(table))
    return {x + y - joint for x in of_values for y in of_labels for joint in of_pairs}
