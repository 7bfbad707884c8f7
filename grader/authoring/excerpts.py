"""Taking from a module just some of its definitions, with whatever they need."""

import ast
from collections.abc import Iterable


def bound_names(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return {
            each.id
            for each in ast.walk(node)
            if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
        }
    return set()


def used_names(node: ast.AST) -> set[str]:
    """Those read from outside it. A function's own variables are not."""
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    own = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    own |= {each.id for each in names if isinstance(each.ctx, ast.Store)}
    return {each.id for each in names} - (own if isinstance(node, ast.FunctionDef) else set())


def source_of(node: ast.stmt, source: str) -> str:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return "\n".join(source.split("\n")[first - 1 : node.end_lineno])


def excerpt(source: str, names: Iterable[str]) -> list[ast.stmt]:
    """The top-level statements that define `names` and all that those read, in their order."""
    body = ast.parse(source).body
    wanted = {*names, "annotations"}
    while True:
        chosen = [node for node in body if bound_names(node) & wanted]
        if (reached := wanted.union(*map(used_names, chosen))) == wanted:
            return chosen
        wanted = reached
