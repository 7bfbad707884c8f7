"""Ranking pairs of submissions by the code they share, on copydetect's fingerprints."""

import heapq
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from tqdm import tqdm

from grader.report.pictures import private_matplotlib
from grader.text import as_text

with private_matplotlib():
    from copydetect import CodeFingerprint, compare_files

_PASSAGE = 20
"""The shortest match, in characters once names, strings, comments and spaces are gone: about two lines."""
_IDIOM = 100
"""A passage that more submissions than this hold is simply how the problem is solved."""
_MOST_BYTES = 100_000
_BENEFIT_OF_DOUBT = 40
"""Fingerprints added to each submission's size, so that a few identical lines do not make a top match."""
_OPENING = "#\n"  # the lexer drops blank lines at the start, which would shift every position


@dataclass(frozen=True)
class ComparedWork:
    label: str
    files: dict[str, bytes]
    collaborators: tuple[str, ...] = ()
    """What the student wrote under that key, which need not name anyone."""
    earlier_term: str = ""
    known_as: tuple[str, ...] = ()
    """Its authors' names, ids and emails."""


@dataclass(frozen=True)
class Pair:
    score: float
    first: ComparedWork
    second: ComparedWork


@dataclass(frozen=True)
class ComparedLine:
    file: str
    number: int
    text: str
    shared: bool
    rarest: bool


@dataclass(frozen=True)
class Evidence:
    sides: list[list[ComparedLine]]
    others: int
    """How many other submissions hold the rarest passage that the two share."""


@dataclass(frozen=True)
class Ranking:
    pairs: list[Pair]
    closest: list[float]
    """For each of this term's submissions, the score of its closest match."""
    passages: Any
    holders: Any

    def holders_of(self, passage: int) -> int:
        """0 for starter code."""
        place = min(self.passages.searchsorted(passage), len(self.passages) - 1)
        return int(self.holders[place]) if self.passages[place] == passage else 0


def rank(works: list[ComparedWork], starter: ComparedWork, count: int) -> Ranking:
    """The score is the cosine between two sets of fingerprints, in which the rarer ones weigh more."""
    given = _fingerprint(starter).hashes
    progress = tqdm(works, "Reading", unit=" submissions", disable=None, leave=False)
    prints = [np.fromiter(_fingerprint(work).hashes - given, np.int64) for work in progress]
    distinct, holders = np.unique(np.concatenate(prints), return_counts=True)
    weight = np.where(holders > _IDIOM, 0, 1 / np.maximum(holders - 1, 1))
    held = [places[weight[places] > 0] for places in map(distinct.searchsorted, prints)]
    size = np.array([weight[places].sum() for places in held]) + _BENEFIT_OF_DOUBT
    # An inverted index, so that only submissions with something in common are ever compared.
    owners = np.repeat(np.arange(len(works)), list(map(len, held)))[np.argsort(np.concatenate(held))]
    ends = np.cumsum(holders * (weight > 0))
    closest = np.zeros(len(works))

    def candidates() -> Iterator[tuple[float, int, int]]:
        for one, places in enumerate(held):
            shared = np.zeros(len(works))
            for place in places[holders[places] > 1]:
                shared[owners[ends[place] - holders[place] : ends[place]]] += weight[place]
            scores = (shared / np.sqrt(size * size[one])).round(9)
            scores[one] = 0
            closest[one] = scores.max()
            for other in np.flatnonzero(scores[:one]):
                if not (works[one].earlier_term and works[other].earlier_term):
                    yield -float(scores[other]), int(other), one

    pairs = [Pair(-score, works[a], works[b]) for score, a, b in heapq.nsmallest(count, candidates())]
    this_term = [float(score) for score, work in zip(closest, works, strict=True) if not work.earlier_term]
    return Ranking(pairs, this_term, distinct, holders)


def evidence(pair: Pair, ranking: Ranking) -> Evidence:
    first, second = _fingerprint(pair.first), _fingerprint(pair.second)
    holders = {each: count for each in first.hashes & second.hashes if (count := ranking.holders_of(each))}
    fewest = min(holders.values())
    first.hashes = set(holders)
    shared = compare_files(first, second)[2]
    first.hashes = {each for each, count in holders.items() if count == fewest}
    rarest = compare_files(first, second)[2]
    sides = zip((pair.first, pair.second), shared, rarest, strict=True)
    return Evidence([list(_lines(*side)) for side in sides], fewest - 2)


def _lines(work: ComparedWork, shared: Any, rarest: Any) -> Iterator[ComparedLine]:
    position = len(_OPENING)
    for name, number, text in _numbered(work):
        middle = position + len(text) - len(text.lstrip()) // 2
        marks = [
            bool(text.strip() and ((starts <= middle) & (middle <= ends)).any())
            for starts, ends in (shared, rarest)
        ]
        yield ComparedLine(name, number, text, *marks)
        position += len(text) + 1


def _numbered(work: ComparedWork) -> Iterator[tuple[str, int, str]]:
    for name, source in sorted(work.files.items()):
        lines = as_text(source[:_MOST_BYTES], "replace").removesuffix("\n").split("\n")
        for number, line in enumerate(lines, 1):
            yield name, number, line


def _fingerprint(work: ComparedWork) -> Any:
    code = _OPENING + "".join(f"{line}\n" for _, _, line in _numbered(work))
    return CodeFingerprint(work.label, _PASSAGE, win_size=1, language="python", fp=io.StringIO(code))
