"""Digests that say whether a stored grade still holds."""

import hashlib
from pathlib import Path

import msgspec

import grader
from grader.course.assignment import Assignment
from grader.submission import Submission

_ENGINE = ("checking", "confine", "judge", "sandbox", "wire", "worker")


def rules_fingerprint(assignment: Assignment, confined: bool) -> str:
    """The engine's own code counts, so that an upgrade which mends a verdict reaches every student."""
    package = Path(grader.__file__).parent
    sources = [path.read_bytes() for part in _ENGINE for path in sorted((package / part).rglob("*.py"))]
    return _digest([assignment.verdict_digest, confined, sources])


def grade_fingerprint(rules: str, submission: Submission) -> str:
    return _digest([rules, submission])


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value, order="deterministic")).hexdigest()
