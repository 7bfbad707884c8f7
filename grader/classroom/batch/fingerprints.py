"""Digests that say whether a stored grade still holds."""

import hashlib
from pathlib import Path

import msgspec

import grader
from grader.course.assignment import Assignment
from grader.grading.submission import Submission

_NOT_ENGINE = ("audit", "authoring", "classroom", "cli", "published", "release", "report", "student")
"""The parts of the package that decide no verdict."""


def rules_fingerprint(assignment: Assignment, confined: bool) -> str:
    """The engine's own code counts, so that an upgrade which fixes a verdict reaches every student."""
    package = Path(grader.__file__).parent
    parts = [part for part in sorted(package.iterdir()) if part.name not in _NOT_ENGINE]
    sources = [path.read_bytes() for part in parts if part.is_dir() for path in sorted(part.rglob("*.py"))]
    return _digest([assignment.verdict_digest, confined, sources])


def grade_fingerprint(rules: str, submission: Submission) -> str:
    return _digest([rules, submission])


def files_fingerprint(submission: Submission) -> str:
    return _digest(submission.files)[:16]


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value, order="deterministic")).hexdigest()
