"""Remembering where an assignment's solution has earned full marks, so that it is tried there only once."""

import contextlib
import hashlib
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.libraries import offered
from grader.execution.sandbox import interpreter
from grader.execution.sandbox.sandbox import Sandbox
from grader.files import cache_folder


def proof_file(assignment: Assignment, sandbox: Sandbox) -> Path:
    """Its name covers all that a verdict here depends on."""
    installed = [
        spec.origin for name in offered(assignment.manifest) if (spec := find_spec(name)) and spec.origin
    ]
    # Installing or removing anything changes the time of the folder that holds it.
    folders = [
        os.path.join(sys.base_prefix, "lib"),
        *(os.path.dirname(os.path.dirname(path)) for path in installed),
    ]
    engine = os.path.join(interpreter.package_folder(), "__init__.py")
    facts = (
        assignment.verdict_digest,
        sys.executable,
        sys.version,
        [
            (path, os.stat(path).st_mtime_ns)
            for path in (*installed, *folders, engine)
            if os.path.exists(path)
        ],
        (os.uname().release, os.uname().version, os.uname().machine, os.geteuid())
        if sys.platform != "win32"
        else (),
        sorted(item for item in interpreter.environment(0).items() if item[0] != "PATH"),
        (sandbox.confined, sandbox.forks, sandbox.launcher().layers()),
    )
    return Path(cache_folder(), "proofs", hashlib.sha256(repr(facts).encode()).hexdigest()[:32])


def remember(proof: Path) -> None:
    with contextlib.suppress(OSError):  # then it is tried again next time
        proof.parent.mkdir(parents=True, exist_ok=True)
        proof.touch()
