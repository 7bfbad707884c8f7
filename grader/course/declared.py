"""The checks that assignment.yaml declares: simple questions and corners. The rest of the grader sees plain checks."""

import ast
import builtins
import functools
import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from grader.checking import Case, Function, Student, check, expect, fail, probes
from grader.checking.checks import Check
from grader.checking.expectations import value_of
from grader.checking.failing import CheckFailed
from grader.course.expressions import evaluate, names_in
from grader.course.layout import CHECKS, MANIFEST
from grader.course.manifest import Corner, Inputs, Manifest, Part, comparison
from grader.course.yamlfile import suggestion
from grader.errors import UsageError

_PROBES = {
    name: getattr(probes, name)
    for name in ("arguments_after", "gradients", "load_weights", "repeated", "unchanged")
}
EXPECTED = "_expected"
"""The key under which a simple check's case holds the solution's answer."""
ORDINARY = "_ordinary"
"""Marks a case that the build put into a corner, so that a constant answer does not pass there."""


@dataclass(frozen=True)
class CallExpression:
    """What a simple check asks of the student's code, and `grader build` of the solution."""

    expression: str
    """Empty for a plain call of `function`, with the case's values in their order."""
    function: str
    defines: tuple[str, ...]

    def run(self, code: Any, inputs: Mapping[str, Any]) -> Any:
        if not self.expression:
            return getattr(code, self.function)(*inputs.values())
        scope = {"np": np, "math": math, "Function": Function} | _PROBES
        for name in sorted(names_in(self.expression) - inputs.keys()):
            if name in self.defines or not (name in scope or hasattr(builtins, name)):
                scope[name] = getattr(code, name)
        return evaluate(_with_reads(self.expression), {**scope, **inputs, "_value_of": value_of})


class _Reads(ast.NodeTransformer):
    """To a check, `model.coef_` is only a name until it is read. This reads each one that is not called."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_probe = isinstance(node.func, ast.Name) and node.func.id in _PROBES
        called = [node.func, *node.args[:1]] if is_probe else [node.func]  # a probe calls its first argument
        node.func, node.args = ast.Constant(None), node.args[len(called) - 1 :]
        self.generic_visit(node)
        node.func, *first = map(self._path, called)
        node.args = [*first, *node.args]
        return node

    def visit_Attribute(self, node: ast.Attribute | ast.Name) -> ast.AST:
        path = self._path(node)
        return ast.Call(ast.Name("_value_of"), [path], []) if isinstance(node.ctx, ast.Load) else path

    visit_Name = visit_Attribute

    def _path(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Attribute):
            node.value = self._path(node.value)
        return node if isinstance(node, ast.Attribute | ast.Name) else self.visit(node)


@functools.cache
def _with_reads(expression: str) -> str:
    return ast.unparse(_Reads().visit(ast.parse(expression.strip())))


@dataclass(frozen=True)
class Region:
    """The cases for which `when` holds. `source` shows which of the names in it are keys of a case."""

    corner: str
    when: str
    source: str
    file: str


@dataclass(frozen=True)
class Recipe:
    """How to draw one set of cases."""

    source: str
    """A Python expression; for a written check, the name of its cases in strategies.py."""
    place: str = ""
    """Where assignment.yaml declares it. Empty for a written check."""
    file: str = ""
    """The solution whose names the expressions see, and which gives the answers."""
    call: CallExpression | None = None
    corner: Region | None = None
    has_own_cases: bool = False
    outside: tuple[Region, ...] = ()


def require_agreement(manifest: Manifest, written: dict[str, Check], folder: Path, staff: bool) -> None:
    """Each check in checks.py has points, and each name in assignment.yaml has its check."""
    questions, taken = manifest.questions, set(written)
    for name, each in written.items():
        if each.question not in questions:
            fix = suggestion(each.question, list(questions))
            raise UsageError(
                f"{folder / CHECKS}: `{name}` is for `{each.question}`, no question in {MANIFEST}; {fix}"
            )
    for key, question in questions.items():
        place = f"{folder / MANIFEST}: at `questions.{key}`"
        parts, corners = (
            [f"{key}_{label}" for label in labels] for labels in (question.parts, question.corners)
        )
        if twice := taken.intersection(parts + corners):
            raise UsageError(f"{place}: two checks would be named `{min(twice)}`; rename one")
        taken.update(parts + corners)
        own = [name for name, each in written.items() if each.question == key]
        bases = [corner.of for corner in question.corners.values()]
        for name in own:
            if name not in (*question.public, *question.hidden, *bases):
                raise UsageError(
                    f"{place}: the check `{name}` has no points; list it under `public` or `hidden`"
                )
        scored = [
            name for name in (*question.public, *(question.hidden if staff else ())) if name not in corners
        ]
        for name in (*scored, *bases):
            if name not in own + parts:
                fix = suggestion(name, own + parts) if own or parts else f'write it under @check("{key}")'
                raise UsageError(f"{place}: {CHECKS} has no check `{name}` for this question; {fix}")
    for key, question in questions.items():
        for name in (name for corner in question.corners.values() for name in corner.leaves or ()):
            if staff and name not in taken:
                fix = suggestion(name, sorted(taken))
                raise UsageError(
                    f"{folder / MANIFEST}: at `questions.{key}`: `leaves` names no check `{name}`; {fix}"
                )


def expanded(manifest: Manifest, written: dict[str, Check]) -> tuple[dict[str, Check], dict[str, Recipe]]:
    """Every check, and the recipe for each set of cases that one names."""
    checks = dict(written)
    recipes = {name: Recipe(each.cases) for name, each in written.items() if each.cases}
    for key, question in manifest.questions.items():
        for label, part in question.parts.items():
            function = label if label in question.defines else next(iter(question.defines), "")
            call = CallExpression(part.call, function, tuple(question.defines))
            checks[f"{key}_{label}"] = _simple_check(key, f"{key}.{label}", part, call)
            place = f"questions.{key}.parts.{label}".removesuffix(".parts.answers")
            recipes[f"{key}_{label}"] = Recipe(_source(part.inputs), place, question.file, call)

    leaving: dict[str, list[Region]] = {name: [] for name in recipes}
    corners: dict[str, Recipe] = {}
    for key, question in manifest.questions.items():
        for label, corner in question.corners.items():
            name, base = f"{key}_{label}", recipes.get(corner.of, Recipe("[{}]"))
            source = _source(corner.cases) if corner.cases else base.source
            file = question.file if question.is_module else ""
            region = Region(name, corner.when, source, file)
            place = f"questions.{key}.corners.{label}"
            corners[name] = Recipe(source, place, file, base.call, region, bool(corner.cases))
            checks[name] = _corner_check(checks[corner.of], f"{key}.{label}", label, corner)
            for other in _left_by(manifest, key, corner, checks):
                if corner.when and other in leaving:
                    leaving[other].append(region)

    for name, regions in leaving.items():
        if regions:
            recipes[name] = replace(recipes[name], outside=tuple(regions))
            # Checks of other questions may share the set, and keep the whole of it.
            narrowed = "-".join([str(checks[name].cases), *(region.corner for region in regions)])
            checks[name] = replace(checks[name], cases=narrowed)
    for key, question in manifest.questions.items():
        for label, corner in question.corners.items():
            name = f"{key}_{label}"
            others = tuple(region for region in leaving.get(corner.of, ()) if region.corner != name)
            recipes[name] = replace(corners[name], outside=others)
    return checks, {str(checks[name].cases): recipe for name, recipe in recipes.items()}


def _left_by(manifest: Manifest, key: str, corner: Corner, checks: dict[str, Check]) -> Collection[str]:
    """The checks that give up a corner's cases. Those of another function must keep them, or nothing tests them."""
    own = manifest.questions[key]
    if corner.leaves is not None:
        return {corner.of, *corner.leaves}
    if len(own.defines) > 1:
        return [corner.of]
    same_code = manifest.on_the_same_code(key)
    return [name for name, each in checks.items() if each.question in same_code]


def _simple_check(question: str, cases: str, part: Part, call: CallExpression) -> Check:
    options = comparison(part.compare)

    def compare(student: Student, case: Case) -> None:
        inputs = dict(vars(case))
        expected = inputs.pop(EXPECTED)
        inputs.pop(ORDINARY, None)
        try:
            answer = call.run(student, inputs)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            if not call.expression:
                raise
            # It works on the solution, so the cause is something that the student's code gave back.
            advice = " Is a `return` missing?" if "NoneType" in str(error) else ""
            fail(
                f"`{call.expression.strip()}` cannot be computed from what your code returned: {error}.{advice}"
            )
        expect(answer).equals(expected, **options)

    declare: Callable[..., Check] = check(question, cases)
    last_step = call.expression.rpartition(";")[2].strip()
    if kept := re.fullmatch(r"unchanged\(([\w.]+), *([^()]*)\)(.*)", last_step):
        last_step = f"{kept[1]}({kept[2]}){kept[3]} leaves its arguments unchanged, and"
    title = part.title or f"{last_step or call.function} gives the right answer."
    return replace(declare(compare), title=_one_line(title), hint=_one_line(part.hint))


def _corner_check(base: Check, cases: str, label: str, corner: Corner) -> Check:
    title = corner.title or f"The answer is right in this special case: {label.replace('_', ' ')}."

    def run(student: Student, case: Case) -> Any:
        try:
            return base.function(student, case)
        except CheckFailed as failure:
            if ORDINARY in vars(case):
                failure.message += (
                    " (This is an ordinary input. The special case counts once it is right too.)"
                )
            raise

    return replace(base, function=run, cases=cases, title=_one_line(title), hint=_one_line(corner.hint))


def _source(inputs: Inputs) -> str:
    if isinstance(inputs, dict):
        entries = ", ".join(f"{key!r}: ({strategy})" for key, strategy in inputs.items())
        return f"st.fixed_dictionaries({{{entries}}})" if inputs else "[{}]"
    return inputs.strip() if isinstance(inputs, str) else repr(inputs)


def _one_line(text: str) -> str:
    return " ".join(text.split())
