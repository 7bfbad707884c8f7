"""What the kit and the bundle share: the proof that an assignment is fit to go out, and the scripts."""

import json
from importlib import metadata
from pathlib import Path

from grader.authoring.build.building import require_full_marks, stale_files
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.libraries import import_names, offered
from grader.course.manifest import Manifest
from grader.errors import UsageError
from grader.execution.sandbox.sandbox import Sandbox


def proven_assignment(course: Course, id: str) -> Assignment:
    assignment = course.assignment(id)
    if stale := stale_files(course, assignment):
        raise UsageError(f"{id} is stale ({', '.join(stale)}); run `grader build {id}`")
    with Sandbox(confined=False) as sandbox:  # only the staff's own code runs
        require_full_marks(assignment, sandbox)
    return assignment


def requirements(manifest: Manifest) -> bytes:
    """No newer than the author's, whose own version may not exist for an older Python."""
    offered(manifest)  # refuses a library that is not installed here
    providers = metadata.packages_distributions() if manifest.libraries else {}
    found = {}
    for library in manifest.libraries:
        packages = [package for name in import_names(library) for package in providers.get(name, ())]
        if packages:
            version = metadata.version(packages[0]).partition("+")[0]
            # PyTorch's CPU build can be asked for only by its exact version.
            found[library] = f"torch=={version}" if packages[0] == "torch" else f"{packages[0]}<={version}"
    return json.dumps(found).encode()


def script(name: str, **values: str) -> bytes:
    """With each @NAME@ filled in, and LF line ends however git checked it out."""
    text = (Path(__file__).parent / "scripts" / name).read_text("utf-8")
    for key, value in values.items():
        text = text.replace(f"@{key}@", value)
    return text.encode()
