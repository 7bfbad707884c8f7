"""One fixed relation between the right answer and the student's, over all of their wrong answers."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.checking.failing import show
from grader.grading.diagnosis.facts import sizes_of

_LEAST_EXACT, _LEAST_LOOSE = 3, 10
"""Wrong answers needed for a relation that fixes the answer, and for one that only describes it."""
_MOST_ITEMS, _MOST_DEPTH = 20_000, 3
_FACTORS = {
    2: "twice the right one",
    0.5: "half of the right one",
    100: "100 times the right one, as a percentage is",
    math.log(2): "the right one times ln 2, as with natural logarithms in place of base 2",
    1 / math.log(2): "the right one divided by ln 2, as with base 2 in place of natural logarithms",
    math.log10(2): "the right one times log10(2), as with base 10 in place of base 2",
    1 / math.log(10): "the right one divided by ln 10, as with base 10 in place of natural logarithms",
}

Array = NDArray[np.float64]


class WrongAnswer(NamedTuple):
    expected: Any
    got: Any
    inputs: Mapping[str, Any]


@dataclass(frozen=True)
class Relation:
    words: str
    """They complete "Your answer ..."."""
    is_exact: bool
    part: str = ""
    """Such as "[1]", if the rest of the answer is right."""


def find_relation(answers: Sequence[WrongAnswer], depth: int = 0) -> Relation | None:
    answers = [WrongAnswer(_plain(each.expected), _plain(each.got), each.inputs) for each in answers]
    if all(each.got is None for each in answers):
        return Relation("is None", True)
    if len(answers) < _LEAST_EXACT:
        return None
    with np.errstate(all="ignore"):
        if words := next(_exact(answers), None):
            return Relation(words, True)
        part = _in_one_part(answers, depth) if depth < _MOST_DEPTH else None
        loose = next(_loose(answers), None) if len(answers) >= _LEAST_LOOSE else None
    return part or (Relation(loose, False) if loose else None)


def _plain(value: Any) -> Any:
    if isinstance(value, str) and "\n" in value.strip():
        return value.strip().split("\n")
    if hasattr(value, "__array__") and not isinstance(value, np.ndarray):
        return np.asarray(value)[()]
    return value


def _listed(value: Any) -> list[Any] | None:
    """With hashable items that compare exactly."""
    if isinstance(value, np.ndarray) and value.ndim and value.size <= _MOST_ITEMS:
        value = value.tolist()
    if not isinstance(value, (list, tuple)) or len(value) > _MOST_ITEMS:
        return None
    return [_hashable(item, 0) for item in value]


def _hashable(item: Any, depth: int) -> Any:
    item = item.tolist() if isinstance(item, (np.ndarray, np.generic)) and item.size <= _MOST_ITEMS else item
    if isinstance(item, (list, tuple)) and depth < _MOST_DEPTH:
        return tuple(_hashable(each, depth + 1) for each in item[:_MOST_ITEMS])
    if isinstance(item, float):
        return float(f"{item:.7g}")
    return item if isinstance(item, (int, str, type(None))) else show(item)


def _numbers(value: Any) -> Array | None:
    if isinstance(value, (list, tuple)):
        if len(value) > _MOST_ITEMS or not _only_numbers(value, 0):
            return None
    elif not isinstance(value, (int, float, np.ndarray, np.generic)):
        return None
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.astype(float) if array.dtype.kind in "biuf" and array.size <= _MOST_ITEMS else None


def _only_numbers(items: Any, depth: int) -> bool:
    return depth < 5 and all(
        _only_numbers(item, depth + 1)
        if isinstance(item, (list, tuple))
        else isinstance(item, (int, float, np.ndarray, np.generic))
        for item in items
    )


def _close(got: Array, wanted: Any) -> bool:
    if got.shape != np.shape(wanted) or not np.isfinite(wanted).all():
        return False
    size = np.abs(wanted)
    # Programs write their numbers to six decimals or so.
    return bool((abs(got - wanted) <= 1e-5 * size + np.where(size > 1e-3, 1e-6, 1e-11)).all())


def _same(first: Any, second: Any) -> bool:
    one, other = _numbers(first), _numbers(second)
    if one is not None and other is not None:
        return _close(one, other)
    return bool(_hashable(first, 0) == _hashable(second, 0))


def _exact(answers: Sequence[WrongAnswer]) -> Iterator[str]:
    if all(_same(each.got, each.expected) for each in answers):
        return  # so nearly right that any change which does nothing would fit
    varied = len({repr(_hashable(each.expected, 0)) for each in answers[:50]}) > 1
    if varied and all(_same(each.got, answers[0].got) for each in answers):
        yield f"is {show(answers[0].got)[:80]}"
    for name in answers[0].inputs if varied else ():
        if all(_same(each.got, each.inputs.get(name)) for each in answers):
            yield f"is {name}, unchanged"
    if all(_same(each.got, [each.expected]) for each in answers):
        yield "is the right one inside a list of one item"
    if all(isinstance(each.got, str) and each.got == str(each.expected) != each.expected for each in answers):
        yield "is the right one, but as text"
    if lists := _as_lists(answers):
        yield from _of_lists(lists, answers)
    if arrays := _as_arrays(answers):
        yield from _of_arrays(arrays, varied)
        yield from _with_sizes(
            arrays, [dict(sizes_of(each.inputs)) | dict(_norms(each.inputs)) for each in answers]
        )
    if not varied and all(_same(each.got, answers[0].got) for each in answers):
        yield f"is {show(answers[0].got)[:80]} where it should be {show(answers[0].expected)[:80]}"


def _norms(inputs: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    for name, value in inputs.items():
        if isinstance(value, np.ndarray) and value.ndim == 1 and (vector := _numbers(value)) is not None:
            yield f"the norm of {name}", float(np.linalg.norm(vector))
            yield f"the sum of {name}", float(vector.sum())


def _as_lists(answers: Sequence[WrongAnswer]) -> list[tuple[list[Any], list[Any]]]:
    pairs = []
    for each in answers:
        if (expected := _listed(each.expected)) is None or (got := _listed(each.got)) is None:
            return []
        pairs.append((expected, got))
    return pairs


def _as_arrays(answers: Sequence[WrongAnswer]) -> list[tuple[Array, Array]]:
    pairs = []
    for each in answers:
        if (expected := _numbers(each.expected)) is None or (got := _numbers(each.got)) is None:
            return []
        pairs.append((expected, got))
    return pairs


def _sorted(items: list[Any], reverse: bool = False) -> list[Any] | None:
    try:
        return sorted(items, reverse=reverse)
    except TypeError:
        return None


def _of_lists(pairs: list[tuple[list[Any], list[Any]]], answers: Sequence[WrongAnswer]) -> Iterator[str]:
    maps: dict[str, Callable[[list[Any]], Any]] = {
        "is the right one, reversed": lambda right: right[::-1],
        "is the right one, sorted": _sorted,
        "is the right one, sorted from largest to smallest": lambda right: _sorted(right, reverse=True),
        "is the right one without its last item": lambda right: right[:-1],
        "is the right one without its first item": lambda right: right[1:],
        "is only the first item of the right one": lambda right: right[:1],
        "is only the last item of the right one": lambda right: right[-1:],
        "is the right one with its repeats removed": lambda right: list(dict.fromkeys(right)),
        "is the right one twice over": lambda right: right * 2,
    }
    yield from (words for words, change in maps.items() if all(got == change(right) for right, got in pairs))
    if all(got[:-1] == right for right, got in pairs):
        yield "is the right one with one more item at its end"
    if all(got[1:] == right for right, got in pairs):
        yield "is the right one with one more item at its start"
    for name in answers[0].inputs:
        for words in list(maps)[:7]:
            givens = (_listed(each.inputs.get(name)) for each in answers)
            if all(
                given is not None and got == maps[words](given)
                for given, (_, got) in zip(givens, pairs, strict=True)
            ):
                yield words.replace("the right one", name)


def _of_arrays(pairs: list[tuple[Array, Array]], varied: bool) -> Iterator[str]:
    maps: dict[str, Callable[[Array], Any]] = {
        "is the right one with the opposite sign": np.negative,
        "is the right one, transposed": np.transpose,
        "is the right one, flattened": np.ravel,
        "is all zeros": np.zeros_like,
        "is the right one without its sign": np.abs,
        "has 0 wherever the right one is negative": lambda right: np.maximum(right, 0),
        "is 1 minus the right one": lambda right: 1 - right,
        "is the right one, squared": np.square,
        "is the square root of the right one": np.sqrt,
        "is 1 divided by the right one": np.reciprocal,
        "is the logarithm of the right one": np.log,
        "is e to the power of the right one": np.exp,
        "is the right one with its fraction cut off": np.trunc,
        "is the right one, rounded down": np.floor,
        "is the sum of the right one's entries": np.sum,
        "is the mean of the right one's entries": lambda right: right.sum() / max(right.size, 1),
        "is the right one, summed over its first axis": lambda right: np.atleast_1d(right).sum(0),
        "is the right one, summed over its last axis": lambda right: np.atleast_1d(right).sum(-1),
        "is the right one, scaled to length 1": lambda right: right / np.sqrt((right**2).sum()),
    }
    for places in range(6):
        maps[f"is the right one, rounded to {places} decimal places"] = lambda right, p=places: right.round(p)  # type: ignore[misc]
    if not varied:
        return
    right, got = max(
        pairs, key=lambda pair: pair[0].shape == pair[1].shape and np.abs(pair[0]).max(initial=0)
    )
    if right.shape == got.shape and right.size:
        at = np.abs(right).argmax()
        offset, factor = got.flat[at] - right.flat[at], got.flat[at] / right.flat[at]
        maps[f"is the right one {'plus' if offset > 0 else 'minus'} {abs(offset):.4g}"] = lambda each: (
            each + offset
        )
        named = (words for value, words in _FACTORS.items() if math.isclose(value, factor, rel_tol=1e-5))
        if f"{factor:.4g}" != "1":
            maps["is " + next(named, f"the right one times {factor:.4g}")] = lambda each: each * factor
    yield from (
        words for words, change in maps.items() if all(_close(got, change(right)) for right, got in pairs)
    )


def _with_sizes(pairs: list[tuple[Array, Array]], sizes: list[dict[str, float]]) -> Iterator[str]:
    maps: dict[str, Callable[[Array, Any], Any]] = {
        "is the right one times {}": lambda right, n: right * n,
        "is the right one divided by {}": lambda right, n: right / n,
        "is the right one times n/(n - 1), where n is {}": lambda right, n: right * n / (n - 1),
        "is the right one times (n - 1)/n, where n is {}": lambda right, n: right * (n - 1) / n,
        "is the right one times n/(n + 1), where n is {}": lambda right, n: right * n / (n + 1),
        "is the right one times the square root of {}": lambda right, n: right * np.sqrt(n),
        "is the right one divided by the square root of {}": lambda right, n: right / np.sqrt(n),
        "is the right one plus {}": lambda right, n: right + n,
        "is the right one minus {}": lambda right, n: right - n,
        "is {}": lambda _, n: n,
        "is {} minus 1": lambda _, n: n - 1,
        "is {} plus 1": lambda _, n: n + 1,
    }
    for name in sizes[0]:
        values = [np.float64(each.get(name, math.nan)) for each in sizes]
        if len(set(values)) > 1:
            for words, change in maps.items():
                if all(_close(got, change(right, n)) for (right, got), n in zip(pairs, values, strict=True)):
                    yield words.format(name)
            if all(got.shape == (n,) != right.shape for (right, got), n in zip(pairs, values, strict=True)):
                yield f"has the wrong length, namely {name}"


def _in_one_part(answers: Sequence[WrongAnswer], depth: int) -> Relation | None:
    """Of a tuple or dict whose other parts are right."""
    first = answers[0].expected
    if not isinstance(first, (tuple, dict)) or not 1 < len(first) <= 8:
        return None
    keys = list(first) if isinstance(first, dict) else list(range(len(first)))
    kind = dict if isinstance(first, dict) else (tuple, list)
    for each in answers:
        for value in (each.expected, each.got):
            if (
                not isinstance(value, kind)
                or len(value) != len(keys)
                or (isinstance(value, dict) and set(value) != set(keys))
            ):
                return None
    wrong = [key for key in keys if not all(_same(each.got[key], each.expected[key]) for each in answers)]
    if len(wrong) == 2 and all(
        _same(each.got[a], each.expected[b]) for each in answers for a, b in (wrong, wrong[::-1])
    ):
        return Relation(f"has [{wrong[0]!r}] and [{wrong[1]!r}] the wrong way round", True)
    if len(wrong) != 1:
        return None
    key = wrong[0]
    inner = find_relation(
        [WrongAnswer(each.expected[key], each.got[key], each.inputs) for each in answers], depth + 1
    )
    if inner:
        return Relation(inner.words, inner.is_exact, f"[{key!r}]{inner.part}")
    return Relation("", False, f"[{key!r}]") if len(answers) >= _LEAST_LOOSE else None


def _is_subsequence(short: list[Any], long: list[Any]) -> bool:
    rest = iter(long)
    return len(short) < len(long) and all(item in rest for item in short)


def _loose(answers: Sequence[WrongAnswer]) -> Iterator[str]:
    kinds = {_kind(each.got) for each in answers}
    if len(kinds) == 1 and all(_kind(each.got) != _kind(each.expected) for each in answers):
        yield f"is {kinds.pop()}, where it should be {_kind(answers[0].expected)}"
    if lists := _as_lists(answers):
        tests: dict[str, Callable[[list[Any], list[Any]], bool]] = {
            "has the right items in another order": lambda right, got: Counter(right) == Counter(got),
            "is right except for its last item": lambda right, got: (
                len(right) == len(got) and right[:-1] == got[:-1]
            ),
            "is right except for its first item": lambda right, got: (
                len(right) == len(got) and right[1:] == got[1:]
            ),
            "starts correctly but stops too soon": lambda right, got: (
                len(got) < len(right) and right[: len(got)] == got
            ),
            "starts correctly but goes on too long": lambda right, got: (
                len(got) > len(right) and got[: len(right)] == right
            ),
            "has the right values, but too many copies of some": lambda right, got: (
                set(right) == set(got) and len(got) > len(right)
            ),
            "is the right one with some items left out": lambda right, got: _is_subsequence(got, right),
            "is the right one with more items put in": _is_subsequence,
            "has one item too few": lambda right, got: len(got) == len(right) - 1,
            "has one item too many": lambda right, got: len(got) == len(right) + 1,
            "has too few items": lambda right, got: len(got) < len(right),
            "has too many items": lambda right, got: len(got) > len(right),
        }
        yield from (words for words, test in tests.items() if all(test(*pair) for pair in lists))
    arrays = _as_arrays(answers)
    if arrays and all(right.shape == got.shape and right.size for right, got in arrays):
        several = sum(np.count_nonzero(right) > 1 for right, _ in arrays) >= _LEAST_LOOSE
        if all(not np.isfinite(got).all() for _, got in arrays):
            yield "holds NaN or infinity"
        if all(abs(got - right).max() <= 1e-2 * abs(right).max() + 1e-3 for right, got in arrays):
            yield "is close to the right one, within 1%, but not close enough"
        if several and all(
            _close(got, right * (got * right).sum() / (right**2).sum()) for right, got in arrays
        ):
            yield "is a multiple of the right one, so only its scale is wrong"
        if several and all(_close(got, right + (got - right).mean()) for right, got in arrays):
            yield "differs from the right one by the same amount in every entry"
        if all((got >= right - 1e-9).all() for right, got in arrays):
            yield "is too large, never too small"
        if all((got <= right + 1e-9).all() for right, got in arrays):
            yield "is too small, never too large"
        if len({value for right, _ in arrays for value in abs(right).flat[:3]}) < _LEAST_LOOSE:
            return  # labels, whose size means nothing
        if all((abs(got) >= abs(right) - 1e-9).all() for right, got in arrays):
            yield "is too far from 0, never too near"
        if all((abs(got) <= abs(right) + 1e-9).all() for right, got in arrays):
            yield "is too near 0, never too far"


def _kind(value: Any) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "True or False"
    if isinstance(value, (int, float, np.number)) or getattr(value, "shape", None) == ():
        return "a number"
    if isinstance(value, (list, tuple, np.ndarray)):
        return "a list or array"
    return {str: "text", dict: "a dict", set: "a set", type(None): "None"}.get(type(value), "an object")
