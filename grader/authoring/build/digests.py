"""Digests of just what each result of a build depends on, so that the next redoes only what changed."""

import ast
import hashlib
from pathlib import Path

import msgspec

from grader.authoring.build.excerpts import bound_names, used_names
from grader.course import staff_code
from grader.course.assignment import Assignment
from grader.course.declared import Recipe
from grader.course.expressions import names_in
from grader.course.layout import CHECKS, STRATEGIES
from grader.course.mistakes import Mistake

_READS_ANY_NAME = {"globals", "vars", "eval", "exec"}


def recipe_digests(assignment: Assignment) -> dict[str, str]:
    path = assignment.folder / STRATEGIES
    body = _tree(path).body if path.exists() else []
    shared = [assignment.seed, *_surroundings(assignment)]
    return {
        name: digest([shared, recipe, [ast.dump(node) for node in _needed(body, _names_read(recipe))]])
        for name, recipe in assignment.recipes.items()
    }


def check_digests(assignment: Assignment) -> dict[str, str]:
    """Of what decides a check's verdict on a case. Titles, hints and points do not."""
    path, manifest = assignment.folder / CHECKS, assignment.manifest
    body = _tree(path).body if path.exists() else []
    shared, digests = _surroundings(assignment), {}
    for name, check in assignment.checks.items():
        spec, corner = manifest.questions[check.question], assignment.corner_of(name)
        base = spec.corners[corner].of if corner else name
        part = spec.parts.get(base.removeprefix(f"{check.question}_"))
        code = [ast.dump(node) for node in _needed(body, {base})]
        if any(f"'{Path(STRATEGIES).stem}'" in statement for statement in code):  # it may import them
            code.append(assignment.drawn_from)
        rules = [part and (part.call, part.compare), spec.forbidden, manifest.limits_of(check.question)]
        digests[name] = digest([shared, base, code, rules])
    return digests


def mistake_digest(mistake: Mistake) -> str:
    return hashlib.sha256(repr((mistake.question, mistake.edits, mistake.code)).encode()).hexdigest()[:16]


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()[:16]


def _surroundings(assignment: Assignment) -> list[object]:
    sources = [path for path in assignment.source_files() if path != assignment.folder / STRATEGIES]
    return [assignment.data_digest, [ast.dump(_tree(path)) for path in sources]]


def _names_read(recipe: Recipe) -> set[str]:
    regions = [region for region in (recipe.corner, *recipe.outside) if region]
    sources = [recipe.source, *(text for region in regions for text in (region.source, region.when))]
    return set().union(*map(names_in, sources))


def _needed(body: list[ast.stmt], names: set[str]) -> list[ast.stmt]:
    """What defines `names` and all that they read, and whatever is not a plain definition."""
    functions = {node.name for node in body if isinstance(node, ast.FunctionDef)}

    def may_change_anything(node: ast.stmt) -> bool:
        decorators = getattr(node, "decorator_list", ())
        has_own_decorator = any(used_names(each) & functions for each in decorators)
        return has_own_decorator or bound_names(node) <= {"*"}

    while not names & _READS_ANY_NAME:
        chosen = [node for node in body if bound_names(node) & names or may_change_anything(node)]
        read = {each.id for node in chosen for each in ast.walk(node) if isinstance(each, ast.Name)}
        if read <= names:
            return chosen
        names = names | read
    return body


def _tree(path: Path) -> ast.Module:
    """Without its docstrings, which are edited often and draw nothing."""
    with staff_code.blamed_on(path):
        tree = ast.parse(path.read_bytes(), path)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            del node.body[0]
    return tree
