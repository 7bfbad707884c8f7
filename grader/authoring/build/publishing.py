"""Everything that students receive for one assignment, by allowlist."""

import ast
from typing import Any

import msgspec
import yaml

from grader.authoring.build.excerpts import bound_names, excerpt, source_of
from grader.authoring.build.notebook import student_notebook
from grader.authoring.build.stubs import stub
from grader.course import cases
from grader.course.assignment import Assignment
from grader.course.cases import Store
from grader.course.layout import (
    ARRAYS,
    CASES,
    CHECKS,
    MANIFEST,
    NOTEBOOK_CODE,
    PUBLISHED,
    UNTOUCHED,
    notebook_of,
)
from grader.errors import UsageError
from grader.grading.intake.notebook import read_notebook
from grader.text import as_text

_GENERATED = "Written by `grader build`. Changing this copy changes no grade."


def published_files(assignment: Assignment) -> dict[str, bytes]:
    manifest = yaml.safe_dump(_public_manifest(assignment), sort_keys=False, default_flow_style=None)
    stubs = {file: stub(assignment, file).encode() for file in assignment.manifest.wanted()}
    store = public_store(assignment)
    notebook_code = {}
    if file := assignment.manifest.notebook:
        del stubs[file]
        stubs[notebook_of(file)] = notebook = student_notebook(assignment)
        notebook_code[f"{PUBLISHED}/{NOTEBOOK_CODE}"] = read_notebook(notebook).code
    staff_files = {name: path.read_bytes() for name, path in assignment.staff_files().items()}
    return {
        **stubs,
        **notebook_code,
        **{f"{PUBLISHED}/{file}{UNTOUCHED}": content for file, content in stubs.items()},
        **staff_files,
        # `grader check` runs this copy, so that a student's edits count no more there than in grading.
        **{f"{PUBLISHED}/{name}": staff_files[name] for name in assignment.manifest.support},
        f"{PUBLISHED}/id": f"{assignment.id}\n".encode(),
        f"{PUBLISHED}/{MANIFEST}": f"# {_GENERATED}\n{manifest}".encode(),
        f"{PUBLISHED}/{CHECKS}": _public_checks(assignment).encode(),
        f"{PUBLISHED}/{CASES}": cases.dump(store),
        **{
            f"{PUBLISHED}/{ARRAYS}/{name}": (assignment.array_folder / name).read_bytes()
            for name in store.arrays
        },
    }


def _public_manifest(assignment: Assignment) -> dict[str, Any]:
    """Without the inputs of parts and corners, which may spell out hidden cases."""
    manifest: dict[str, Any] = msgspec.to_builtins(assignment.manifest)
    for question in manifest["questions"].values():
        for declared in (*question.get("parts", {}).values(), *question.get("corners", {}).values()):
            declared.update({key: "..." for key in ("inputs", "cases") if key in declared})
    return manifest


def public_store(assignment: Assignment) -> Store:
    store, questions = assignment.store, assignment.manifest.questions.values()
    lists = {key: stored for key, stored in store.lists.items() if key.endswith("/public")}
    return Store(
        lists=lists,
        arrays=cases.arrays_in(lists.values()),
        counts={f"{name}/hidden": assignment.count(name, True) for each in questions for name in each.hidden},
        advice=store.advice,
        signatures={key: known for key, known in store.signatures.items() if key.endswith("/public")},
    )


def _public_checks(assignment: Assignment) -> str:
    path = assignment.folder / CHECKS
    source = as_text(path.read_bytes()) if path.exists() else ""
    questions = assignment.manifest.questions.values()
    public = {name for question in questions for name in question.public}
    public |= {corner.of for question in questions for corner in question.corners.values()}
    chosen = excerpt(source, public)
    staff_modules = {each.stem for each in assignment.folder.glob("*.py")}
    staff_modules -= {name.removesuffix(".py") for name in assignment.manifest.support}
    for node in chosen:
        if leaked := bound_names(node) & set(assignment.checks) - public:
            raise UsageError(
                f"{path}: a public check uses the hidden check `{leaked.pop()}`; share a helper instead"
            )
        for inner in ast.walk(node):
            if isinstance(inner, ast.Import | ast.ImportFrom):
                modules = {getattr(inner, "module", None) or alias.name for alias in inner.names}
                if leaked := modules & staff_modules:
                    raise UsageError(
                        f"{path}, line {inner.lineno}: a public check needs `{leaked.pop()}`, which students "
                        "do not get; put the expected answer in the case instead"
                    )
    text = f'"""The public checks. {_GENERATED}"""\n'
    for node in chosen:
        is_definition = isinstance(node, ast.FunctionDef | ast.ClassDef)
        text += "\n" * (2 if is_definition else 0) + source_of(node, source) + "\n"
    return text
