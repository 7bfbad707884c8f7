"""Recognising a named mistake by behaviour: the wrong answers that it gives across a question's cases."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Container, Iterator
from typing import Any

import numpy as np

from grader.checking.failing import CheckFailed
from grader.checking.student import ProgramRun
from grader.course.cases import phase
from grader.judge.session import Session

AGREEMENT = 0.9
"""The share of the cases that either fails on which a submission and a mistake must act alike."""
_MAJORITY = 0.75
_LEAST_NAMED = 0.2
"""Of the failures. Among many, one or two look like some other mistake by chance."""
_ENOUGH_FAILURES = 30
_MAX_LEAVES = 400

Signature = dict[str, bytes]
Marked = tuple[int, CheckFailed | None]


def marks(session: Session, check: str, hidden: bool) -> Iterator[Marked]:
    """Each case in turn, from a fresh worker. Ends at a fatal failure."""
    assignment = session.bench.assignment
    try:
        for failure in session.outcomes(assignment.checks[check], assignment.cases(check, hidden)):
            if failure and failure.fatal:
                return
            yield marked(failure, session.record.last_reply)
    finally:
        session.retire()


def marked(failure: CheckFailed | None, reply: Any) -> Marked:
    """0 for a pass, or else a byte that depends on how it failed."""
    return (1 + behaviour(failure, reply) % 255 if failure else 0), failure


def behaviour(failure: CheckFailed, reply: Any) -> int:
    if failure.verdict == "wrong":
        essence: list[Any] = [leaf for leaf, _ in zip(_leaves(reply, 0), range(_MAX_LEAVES), strict=False)]
    else:
        essence = [failure.verdict, failure.message.partition(":")[0]]
    return zlib.crc32(ascii(essence).encode())


def record_signature(session: Session, hidden: bool) -> Signature:
    """Of a known mistake, for `build`. Empty if it would not tell this mistake from many others."""
    signature, verdicts = {}, Counter[str]()
    for check in session.spec.points(hidden):
        observed = list(marks(session, check, hidden))
        if len(observed) < session.bench.assignment.count(check, hidden):
            return {}
        verdicts.update(failure.verdict if failure else "passed" for _, failure in observed)
        if any(failure for _, failure in observed):
            signature[check] = bytes(mark for mark, _ in observed)
    # Any typo raises on nearly every case.
    return signature if verdicts["wrong"] or verdicts["passed"] >= 0.1 * verdicts.total() else {}


def recognise(
    session: Session, question: str, hidden: bool, failed: dict[str, list[Marked] | None]
) -> str | None:
    """The one mistake that the submission behaves like, or else the one that its checks agree on.

    `failed` gives each check's marks if they are known. The others are run again.
    """
    known = session.bench.assignment.store.signatures.get(f"{question}/{phase(hidden)}", {})
    candidates = {name: _Candidate(signature, failed) for name, signature in known.items()}
    named, failures = Counter[str](), 0
    for check, known_marks in failed.items():
        seen = 0
        for mark, failure in known_marks or marks(session, check, hidden):
            candidates = {name: each for name, each in candidates.items() if each.survives(check, seen, mark)}
            seen += 1
            failures += bool(failure)
            if failure and failure.mistake:
                named[failure.mistake] += 1
            if not candidates and failures >= _ENOUGH_FAILURES:
                break
        if seen < session.bench.assignment.count(check, hidden):
            candidates = {}
            break
    ranked = sorted((each.differences, name) for name, each in candidates.items())
    if ranked and (len(ranked) == 1 or ranked[0][0] < ranked[1][0]):
        return ranked[0][1]
    needed = max(_MAJORITY * named.total(), _LEAST_NAMED * failures)
    return next((name for name, votes in named.items() if votes >= needed), None)


class _Candidate:
    def __init__(self, signature: Signature, failed: Container[str]) -> None:
        failures = {check: len(marks) - marks.count(0) for check, marks in signature.items()}
        self._signature = signature
        self._allowed = (1 - AGREEMENT) * sum(failures.values())
        self.differences = sum(count for check, count in failures.items() if check not in failed)

    def survives(self, check: str, at: int, mark: int) -> bool:
        self.differences += mark != sum(self._signature.get(check, b"")[at : at + 1])
        return self.differences <= self._allowed


def _leaves(value: Any, depth: int) -> Iterator[Any]:
    """The value with its containers, types and rounding errors taken away."""
    if isinstance(value, ProgramRun):
        for name in sorted(value.files):
            words = re.findall(r"[-+]?\d[\d.]{0,40}(?:e[-+]?\d+)?|[^\W\d]+|\|", value.text(name)[:20_000])
            yield zlib.crc32(ascii([_word(word) for word in words]).encode())
    elif isinstance(value, np.ndarray):
        yield from map(_rounded, value.ravel()[:_MAX_LEAVES].tolist())
    elif isinstance(value, (list, tuple)) and depth < 8:
        for item in value:
            yield from _leaves(item, depth + 1)
    elif isinstance(value, (int, float)):
        yield _rounded(value)
    else:
        yield value[:100] if isinstance(value, str) else type(value).__name__


def _word(word: str) -> Any:
    try:
        return _rounded(round(float(word) + 1e-7, 3))
    except ValueError:
        return word


def _rounded(number: float) -> str:
    # Scaled by an irrational, so that no tidy number sits on the edge between two roundings.
    return "0" if abs(number) < 1e-11 else f"{number * math.pi:.4e}"
