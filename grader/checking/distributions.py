"""Whether independent draws could have come from a distribution.

Every test rests on a bound that holds for any number of draws. With n draws, k outcomes, and D the relative
entropy of what was seen from what is expected:

- one outcome's count is that far out, on either side, with chance at most 2 exp(-n D) (Chernoff);
- all the counts together are, with chance at most exp(-n D) (e n D / (k - 1))^(k - 1), if n D > k - 1 (Agrawal, 2020).

Both are applied to the draws, and to neighbouring pairs of draws. Each of the four gets a quarter of FALSE_FAILURE.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from grader.checking.failing import CheckFailed, show
from grader.checking.reading import Reading
from grader.execution.protocol.tensors import Tensor

FALSE_FAILURE = 1e-10
"""For one call, so that 10,000 of them fail a correct solution less than once in a million."""
_BINS = 20
_MAX_PAIRS = 2500

Distribution = Mapping[Any, float] | Sequence[float] | Callable[[float], float]


def require_distribution(reading: Reading, distribution: Distribution, draws: int) -> None:
    names: dict[Hashable, str] = {}
    if callable(distribution):
        values = reading.array((draws,)).tolist()
        outcomes: list[Hashable] = [min(int(distribution(value) * _BINS), _BINS - 1) for value in values]
        chances: dict[Hashable, float] = dict.fromkeys(range(_BINS), 1 / _BINS)
        for part in set(outcomes):
            inside = [value for value, outcome in zip(values, outcomes, strict=True) if outcome == part]
            names[part] = f"a value from {min(inside):.4g} to {max(inside):.4g}"
    else:
        chances = _chances(distribution)
        outcomes = _outcomes(reading, draws, any(isinstance(outcome, tuple) for outcome in chances))

    def name(outcome: Hashable) -> str:
        if callable(distribution):
            return names.get(outcome, "a value from one twentieth of the distribution")
        return show(_whole(outcome))

    counts = Counter(outcomes)
    for outcome, count in counts.items():
        if not chances.get(outcome):
            reading._fail(f"included {name(outcome)}, which should never come ({count} of {draws} draws).")
    if surprise := _surprise(counts, chances):
        if len(counts) == 1:
            cause = (
                "All the draws are the same. Is a seed set inside the function, or is nothing left to chance?"
            )
            message = f"Too often: {name(outcomes[0])} came in all {draws} draws."
            raise CheckFailed(message, finding=("relation", cause))
        often, seldom = (
            f"{name(each)} came {_tally(counts[each], chances[each], draws)}" for each in surprise
        )
        reading._fail(f"did not follow the right distribution. Too often: {often}. Too seldom: {seldom}.")
    if len(chances) ** 2 <= _MAX_PAIRS:
        pairs: Counter[Hashable] = Counter(zip(outcomes[::2], outcomes[1::2], strict=False))
        joint: dict[Any, float] = {
            (a, b): p * q for a, p in chances.items() for b, q in chances.items() if p * q
        }
        if surprise := _surprise(pairs, joint):
            first, second = pair = surprise[0]
            reading._fail(
                f"did not come independently. Too often: {name(first)} and then {name(second)} came "
                f"{_tally(pairs[pair], joint[pair], draws // 2)}."
            )


def _chances(distribution: Any) -> dict[Hashable, float]:
    entries = distribution.items() if hasattr(distribution, "items") else enumerate(distribution)
    chances = {outcome: float(chance) for outcome, chance in entries}
    if not (abs((total := sum(chances.values())) - 1) < 1e-5 and min(chances.values()) >= 0):
        raise ValueError(f"the chances given to `follows` must be at least 0 and add up to 1, not to {total}")
    return {outcome: chance / total for outcome, chance in chances.items() if chance}


def _outcomes(reading: Reading, draws: int, are_rows: bool) -> list[Hashable]:
    items = _plain(reading._value) or []
    if len(items) != draws:
        items = reading.sequence(draws)
    if not are_rows:
        return _singles(items, "the draw")
    rows = [
        item if type(item) in (list, tuple) else _plain(item) or Reading(item, "the draw").sequence()
        for item in items
    ]
    singles = iter(_singles([entry for row in rows for entry in row], "an item of the draw"))
    return [tuple(itertools.islice(singles, len(row))) for row in rows]


def _plain(value: Any) -> list[Any] | None:
    """An array as lists of Python's own numbers, which are read many times faster than NumPy's."""
    is_plain = type(value) in (np.ndarray, Tensor) and value.ndim and value.dtype.kind in "biuf"
    return value.tolist() if is_plain else None


def _singles(items: list[Any], what: str) -> list[Hashable]:
    if not set(map(type, items)) <= {int, str, float, bool}:
        items = [
            Reading(item, what)._scalar((int, float, str), "a single number or string") for item in items
        ]
    return items


def _whole(value: Any) -> Any:
    """So that the outcome 2.0 is shown as 2."""
    if isinstance(value, tuple):
        return tuple(map(_whole, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _surprise(counts: Mapping[Any, int], chances: Mapping[Any, float]) -> tuple[Any, Any] | None:
    """The outcomes most above and most below their chance, if the counts are too unlikely."""
    outcomes, draws = list(chances), sum(counts.values())
    if len(outcomes) < 2 or not draws:
        return None
    seen = np.array([counts.get(outcome, 0) for outcome in outcomes], float)
    due = draws * np.array(list(chances.values()))
    each = _evidence(seen, due) + _evidence(draws - seen, draws - due)
    together, freedom = _evidence(seen, due).sum(), len(outcomes) - 1
    limit = math.log(4 / FALSE_FAILURE)
    one_is_out = each.max() > limit + math.log(2 * len(outcomes))
    all_are_out = together > freedom and together - freedom * (1 + math.log(together / freedom)) > limit
    if not (one_is_out or all_are_out):
        return None
    signed = np.where(seen > due, each, -each)
    return outcomes[signed.argmax()], outcomes[signed.argmin()]


def _evidence(seen: Any, due: Any) -> Any:
    return seen * (np.log(np.maximum(seen, 1)) - np.log(np.maximum(due, 1e-300)))


def _tally(count: int, chance: float, draws: int) -> str:
    return f"{count} times in {draws}, where about {chance * draws:.{0 if chance * draws >= 10 else 1}f} is right"
