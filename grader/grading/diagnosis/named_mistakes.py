"""Recognising a named mistake by behaviour: the wrong answers that it gives across a question's cases."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import numpy as np

from grader.checking.failing import CheckFailed
from grader.checking.student import ProgramRun
from grader.course.assignment import Assignment
from grader.course.cases import phase
from grader.execution.protocol.dataframes import is_a
from grader.grading.judge.records import CheckRecord

AGREEMENT = 0.9
"""The share of the cases that either fails on which a submission and a mistake must act alike."""
_MAJORITY = 0.75
_LEAST_NAMED = 0.2
"""Of the failures. Among many, one or two look like some other mistake by chance."""
_MAX_LEAVES = 400


def marks(record: CheckRecord) -> bytes:
    """For each case that ran: 0 for a pass, or else a byte that depends on how it failed."""
    return bytes(
        1 + behaviour(run.failure, run.last_reply) % 255 if run.failure else 0 for run in record.runs
    )


def behaviour(failure: CheckFailed, reply: Any) -> int:
    if failure.verdict == "wrong":
        essence: list[Any] = [leaf for leaf, _ in zip(_leaves(reply, 0), range(_MAX_LEAVES), strict=False)]
    else:
        essence = [failure.verdict, failure.message.partition(":")[0]]
    return zlib.crc32(ascii(essence).encode())


def recognise(assignment: Assignment, records: list[CheckRecord]) -> tuple[str, set[str]] | None:
    """For one phase of a question: the mistake, and the checks whose failures it explains."""
    failed = [record for record in records if record.verdict in ("wrong", "raised") and record.runs]
    if not failed or not assignment.store.advice:
        return None
    named = _by_signature(assignment, failed) or _by_the_checks(failed)
    return named if named and named[0] in assignment.store.advice else None


def _by_signature(assignment: Assignment, failed: list[CheckRecord]) -> tuple[str, set[str]] | None:
    """The one mistake whose wrong answers are the submission's."""
    known = assignment.store.signatures.get(f"{failed[0].question}/{phase(failed[0].hidden)}", {})
    if not known or any(len(each.runs) != assignment.count(each.check, each.hidden) for each in failed):
        return None
    own = {record.check: marks(record) for record in failed}
    ranked = []
    for name, signature in known.items():
        differences = sum(
            mine != theirs
            for check in {*own, *signature}
            for mine, theirs in zip_longest(own.get(check, b""), signature.get(check, b""), fillvalue=0)
        )
        if differences <= (1 - AGREEMENT) * sum(len(each) - each.count(0) for each in signature.values()):
            ranked.append((differences, name))
    ranked.sort()
    if ranked and (len(ranked) == 1 or ranked[0][0] < ranked[1][0]):
        return ranked[0][1], set(known[ranked[0][1]])
    return None


def _by_the_checks(failed: list[CheckRecord]) -> tuple[str, set[str]] | None:
    """The mistake that the checks themselves name, if they agree."""
    if any(record.needs_earlier_calls for record in failed):  # a check judges one case, and cannot see that
        return None
    failures = [
        (record.check, run.failure.mistake) for record in failed for run in record.runs if run.failure
    ]
    votes = Counter(mistake for _, mistake in failures if mistake)
    needed = max(_MAJORITY * votes.total(), _LEAST_NAMED * len(failures))
    for name, count in votes.items():
        if count >= needed:
            return name, {check for check, mistake in failures if mistake == name}
    return None


def _leaves(value: Any, depth: int) -> Iterator[Any]:
    """The value with its containers, types and rounding errors taken away."""
    if isinstance(value, ProgramRun):
        for name in sorted(value.files):
            words = re.findall(r"[-+]?\d[\d.]{0,40}(?:e[-+]?\d+)?|[^\W\d]+|\|", value.text(name)[:20_000])
            yield zlib.crc32(ascii([_word(word) for word in words]).encode())
    elif is_a(value, "DataFrame"):  # by its labels, in whatever order they come
        cells = [
            (str(name), str(label), item)
            for name, column in value.iloc[:_MAX_LEAVES, :_MAX_LEAVES].items()
            for label, item in zip(column.index, column.tolist(), strict=True)
        ]
        yield from _leaves(sorted(cells, key=lambda cell: cell[:2]), depth + 1)
    elif is_a(value, "Series", "Index"):
        yield from _leaves(value.to_numpy(), depth + 1)
    elif isinstance(value, np.ndarray):
        yield from _leaves(value.ravel()[:_MAX_LEAVES].tolist(), depth + 1)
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
