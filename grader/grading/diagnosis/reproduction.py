"""A failing case as lines of Python to paste."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.checking.staff_objects import StaffObject
from grader.checking.student import Function
from grader.execution.protocol.messages import StudentObject
from grader.grading.calls.proxy import Handle, Invocation, Program
from grader.grading.diagnosis.literals import literal
from grader.grading.diagnosis.sources import Sources

_MAX_CALLS = 14
_MAX_CHARACTERS = 30_000
_IMPORTS = {
    "collections.": "import collections",
    "math.": "import math",
    "np.": "import numpy as np",
    "pd.": "import pandas as pd",
    "torch.": "import torch",
    "subprocess.": "import pathlib, subprocess, sys, tempfile",
}


def paste_lines(sources: Sources, file: str, calls: Sequence[Invocation | Program]) -> list[str]:
    if not calls:
        return []
    if isinstance(calls[-1], Program):  # runs share nothing, and the last is the one that failed
        return [_IMPORTS["subprocess."], *_program_lines(file, calls[-1])]
    invocations = [call for call in calls if isinstance(call, Invocation)]
    targets = [call.target for call in invocations]
    targets += [
        value._target for call in invocations for value in call.args or () if isinstance(value, Handle)
    ]
    owners = {
        target.slot for target in targets if target.slot is not None and 0 <= target.slot < len(invocations)
    }
    variables = {slot: _variable(invocations[slot], slot, len(owners)) for slot in owners}
    lines: list[str] = []
    for slot in range(len(invocations)):
        if slot < _MAX_CALLS or slot == len(calls) - 1 or slot in variables:
            lines += _call_lines(sources, file, invocations, variables, slot)
        elif slot == _MAX_CALLS:
            lines.append("# ... and more calls like these ...")
    text = "\n".join(lines)
    if len(text) > _MAX_CHARACTERS:
        text = text[:_MAX_CHARACTERS].rpartition("\n")[0] + "\n# ... too long to show whole ..."
    imports = [line for sign, line in _IMPORTS.items() if sign in text]
    names = dict.fromkeys(target.path[0] for target in targets if target.slot is None and target.path)
    if probes := sorted({call.probe for call in invocations if call.probe}):
        imports.append(f"from grader import {', '.join(probes)}")
    for module in sources.assignment.manifest.support_modules():
        if module in names:
            del names[module]
            imports.append(f"import {module}")
    given = [value for call in invocations for value in (*(call.args or ()), *call.kwargs.values())]
    kinds = {type(value.target) for value in given if isinstance(value, StaffObject)}
    imports += sorted(
        f"from {kind.__module__} import {kind.__name__}"
        for kind in kinds
        if f"{kind.__module__.replace('.', '/')}.py" in sources.assignment.manifest.support
    )
    if names and file not in sources.submission.cells:  # in a notebook they are defined already
        imports.append(f"from {file.removesuffix('.py').replace('/', '.')} import {', '.join(names)}")
    return imports + text.split("\n")


def argument_names(sources: Sources, file: str, calls: Sequence[Invocation], slot: int) -> list[str]:
    call = calls[slot]
    if call.probe == "load_weights":
        return ["weights"]
    maker = call.target.slot
    owner = calls[maker].name if maker is not None and 0 <= maker < len(calls) else None
    return [sources.parameter(file, owner, call.name, position) for position in range(len(call.args or ()))]


def _variable(call: Invocation, slot: int, count: int) -> str:
    stem = "model" if call.makes_object else "returned"
    return stem if count == 1 else f"{stem}_{slot + 1}"


def _expression(target: StudentObject, variables: dict[int, str]) -> str:
    start = [] if target.slot is None else [variables.get(target.slot, "...")]
    return ".".join([*start, *target.path])


def _call_lines(
    sources: Sources, file: str, calls: Sequence[Invocation], variables: dict[int, str], slot: int
) -> list[str]:
    call, lines, arguments = calls[slot], [], []
    for name, value in zip(argument_names(sources, file, calls, slot), call.args or (), strict=True):
        if isinstance(value, (Handle, str, int, float, np.generic, type(None))):
            arguments.append(_literal(value, variables))
        else:
            lines.append(f"{name} = {_literal(value, variables, len(name) + 3)}")
            arguments.append(name)
    arguments += [f"{key}={_literal(value, variables)}" for key, value in call.kwargs.items()]
    expression = _expression(call.target, variables)
    if call.probe:
        expression = f"{call.probe}({', '.join([expression, *arguments])})"
        if call.probe == "load_weights":
            return [*lines, expression]
        if call.probe == "repeated":
            expression = f"collections.Counter(map(str, {expression}))"
    elif call.args is not None:
        expression += f"({', '.join(arguments)})"
    return [*lines, f"{variables[slot]} = {expression}" if slot in variables else f"print({expression})"]


def _program_lines(file: str, program: Program) -> list[str]:
    """In a new folder, so that none of the student's own files is overwritten."""
    lines = ["folder = pathlib.Path(tempfile.mkdtemp())"]
    for name, text in program.files.items():
        rows = [f"    {row!r}" for row in text.splitlines(keepends=True) or [""]]
        lines += [f"(folder / {name!r}).write_bytes(", *rows, "    .encode()", ")"]
    arguments = ", ".join(map(repr, program.arguments))
    lines.append(
        f"subprocess.run([sys.executable, pathlib.Path({file!r}).resolve(), {arguments}], cwd=folder)"
    )
    if program.outputs:
        lines += [
            f"for name in {list(program.outputs)!r}:",
            "    print(name, (folder / name).read_text() if (folder / name).exists() else '(not written)', sep='\\n')",
        ]
    return lines


def _literal(value: Any, variables: dict[int, str], indent: int = 0) -> str:
    def other(item: Any) -> str:
        if isinstance(item, Handle):
            return _expression(item._target, variables)
        if isinstance(item, StaffObject):
            return repr(item.target)
        return item.source if isinstance(item, Function) else repr(item)

    return literal(value, other, indent)
