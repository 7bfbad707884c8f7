"""Ranking pairs of submissions by the code they share, on copydetect's fingerprints."""

import heapq
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from tqdm import tqdm

from grader.report.pictures import private_matplotlib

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
    earlier_term: str = ""


@dataclass(frozen=True)
class Pair:
    score: float
    first: ComparedWork
    second: ComparedWork


@dataclass(frozen=True)
class Line:
    file: str
    number: int
    text: str
    shared: bool


def rank(works: list[ComparedWork], starter: ComparedWork, count: int) -> list[Pair]:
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

    def candidates() -> Iterator[tuple[float, int, int]]:
        for one, places in enumerate(held):
            shared = np.zeros(len(works))
            for place in places[holders[places] > 1]:
                shared[owners[ends[place] - holders[place] : ends[place]]] += weight[place]
            scores = (shared / np.sqrt(size * size[one])).round(9)
            for other in np.flatnonzero(scores[:one]):
                if not (works[one].earlier_term and works[other].earlier_term):
                    yield -float(scores[other]), int(other), one

    return [Pair(-score, works[a], works[b]) for score, a, b in heapq.nsmallest(count, candidates())]


def side_by_side(pair: Pair, starter: ComparedWork) -> list[list[Line]]:
    first, second = _fingerprint(pair.first), _fingerprint(pair.second)
    first.hashes -= _fingerprint(starter).hashes
    _, _, passages = compare_files(first, second)
    return [
        list(_lines(work, *spans)) for work, spans in zip((pair.first, pair.second), passages, strict=True)
    ]


def _lines(work: ComparedWork, starts: Any, ends: Any) -> Iterator[Line]:
    position = len(_OPENING)
    for name, number, text in _numbered(work):
        middle = position + len(text) - len(text.lstrip()) // 2
        yield Line(name, number, text, bool(text.strip() and ((starts <= middle) & (middle <= ends)).any()))
        position += len(text) + 1


def _numbered(work: ComparedWork) -> Iterator[tuple[str, int, str]]:
    for name, source in sorted(work.files.items()):
        if name.endswith(".py"):
            for number, line in enumerate(
                source[:_MOST_BYTES].decode("utf-8-sig", "replace").splitlines(), 1
            ):
                yield name, number, line


def _fingerprint(work: ComparedWork) -> Any:
    code = _OPENING + "".join(f"{line}\n" for _, _, line in _numbered(work))
    return CodeFingerprint(work.label, _PASSAGE, win_size=1, language="python", fp=io.StringIO(code))
