"""A failing case as lines of Python to paste, and the student's own lines to look at."""

import ast
import contextlib
import re
from collections.abc import Sequence
from importlib.util import decode_source
from typing import Any

import numpy as np

from grader.checking.student import Function
from grader.judge.bench import Bench
from grader.judge.proxy import Call, Handle, Program

_WIDTH = 90
_MAX_CALLS = 14
_MAX_CHARACTERS = 30_000


def paste_lines(bench: Bench, file: str, calls: Sequence[Call | Program]) -> list[str]:
    if not calls:
        return []
    lines: list[str] = []
    owners = {call.owner._key[0] for call in calls if isinstance(call, Call) and call.owner is not None}
    variables = {slot: _variable(calls, slot, len(owners)) for slot in owners if 0 <= slot < len(calls)}
    for slot, call in enumerate(calls):
        if _MAX_CALLS <= slot < len(calls) - 1 and slot not in variables:
            lines += ["# ... and more calls like these ..."] * (slot == _MAX_CALLS)
        elif isinstance(call, Program):
            lines += _program_lines(file, call)
        else:
            lines += _call_lines(bench, file, call, variables, slot)
    text = "\n".join(lines)
    if len(text) > _MAX_CHARACTERS:
        text = text[:_MAX_CHARACTERS].rpartition("\n")[0] + "\n# ... too long to show whole ..."
    names = dict.fromkeys(call.name for call in calls if isinstance(call, Call) and call.owner is None)
    needs = {
        "math.": "import math",
        "np.": "import numpy as np",
        "subprocess.": "import pathlib, subprocess, sys",
    }
    imports = [line for sign, line in needs.items() if sign in text]
    imports += [f"from {file.removesuffix('.py')} import {', '.join(map(str, names))}"] * bool(names)
    return imports + text.split("\n")


def own_lines(
    bench: Bench, file: str, places: Sequence[tuple[str, int]], calls: Sequence[Call | Program]
) -> list[str]:
    """The traceback's lines; with none, the definition that was called last."""
    last = next((call for call in reversed(calls) if isinstance(call, Call) and call.name), None)
    if not places and last:
        first = calls[last.owner._key[0] % len(calls)] if last.owner is not None else last
        source = "\n".join(_source_lines(bench, file))
        outer = [*re.finditer(rf"^(def|class) +{getattr(first, 'name', '')}\b", source, re.MULTILINE)]
        if outer:
            inner = re.compile(rf"\bdef +{last.name}\b").search(source, outer[-1].start()) or outer[-1]
            places = [(file, source.count("\n", 0, inner.start()) + 1)]
    shown = []
    for name, line in places:
        if 0 < line <= len(lines := _source_lines(bench, name)):
            shown.append(f"{name}, line {line}: {lines[line - 1].strip()[:150]}")
    return shown


def parameter(bench: Bench, file: str, function: str | None, position: int) -> str:
    """The name that the stub gives to an argument."""
    with contextlib.suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(bench.assignment.stubs.get(file, b""))):
            if isinstance(node, ast.FunctionDef) and node.name == function:
                names = [argument.arg for argument in node.args.args if argument.arg != "self"]
                if position < len(names):
                    return names[position]
    return f"argument_{position + 1}"


def _source_lines(bench: Bench, file: str) -> list[str]:
    try:
        return decode_source(bench.submission.files.get(file, b"")).split("\n")
    except (SyntaxError, ValueError):
        return []


def _variable(calls: Sequence[Call | Program], slot: int, count: int) -> str:
    stem = "model" if (getattr(calls[slot], "name", None) or "f")[0].isupper() else "returned"
    return stem if count == 1 else f"{stem}_{slot + 1}"


def _call_lines(bench: Bench, file: str, call: Call, variables: dict[int, str], slot: int) -> list[str]:
    lines, arguments = [], []
    for position, value in enumerate(call.args):
        if isinstance(value, (np.ndarray, list, tuple, dict, Function)):
            name = parameter(bench, file, call.name, position)
            lines.append(f"{name} = {_literal(value, variables, len(name) + 3)}")
            arguments.append(name)
        else:
            arguments.append(_literal(value, variables))
    arguments += [f"{key}={_literal(value, variables)}" for key, value in call.kwargs.items()]
    owner = None if call.owner is None else _literal(call.owner, variables)
    target = ".".join(filter(None, (owner, call.name)))
    expression = f"{target}({', '.join(arguments)})"
    return [*lines, f"{variables[slot]} = {expression}" if slot in variables else f"print({expression})"]


def _program_lines(file: str, program: Program) -> list[str]:
    lines = []
    for name, text in program.files.items():
        rows = [f"    {row!r}" for row in text.splitlines(keepends=True) or [""]]
        lines += [f"pathlib.Path({name!r}).write_text(", *rows, ")"]
    return [*lines, f"subprocess.run([sys.executable, {', '.join(map(repr, [file, *program.arguments]))}])"]


def _literal(value: Any, variables: dict[int, str], indent: int = 0) -> str:
    if isinstance(value, np.ndarray):
        if not value.size:
            return f"np.empty({value.shape}, dtype={value.dtype.name!r})"
        usual = value.dtype.name in ("float64", "int64", "bool")
        dtype = "" if usual else f", dtype={value.dtype.name!r}"
        return f"np.array({_literal(value.tolist(), variables, indent + 9)}{dtype})"
    if isinstance(value, (list, tuple)):
        items = [_literal(item, variables, indent + 1) for item in value]
        opening, closing = "[]" if isinstance(value, list) else ("(", ",)" if len(items) == 1 else ")")
        too_wide = indent + sum(map(len, items)) + 2 * len(items) > _WIDTH
        nested = any(isinstance(item, (list, tuple, np.ndarray)) for item in value)
        return opening + (",\n" + " " * (indent + 1) if too_wide and nested else ", ").join(items) + closing
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_literal(item, variables)}" for key, item in value.items()) + "}"
    if isinstance(value, Handle):
        return variables.get(value._key[0], "...")
    if isinstance(value, Function):
        return value.source
    value = value.item() if isinstance(value, np.generic) else value
    return f"float('{value}')" if isinstance(value, float) and not np.isfinite(value) else repr(value)
