"""Taking from a module just some of its definitions, with whatever they need."""

import ast
from collections.abc import Iterable

Definition = ast.FunctionDef | ast.ClassDef


def bound_names(node: ast.stmt) -> set[str]:
    """The names that a top-level statement defines."""
    if isinstance(node, Definition):
        return {node.name}
    if is_import(node):
        return {imported_name(each) for each in ast.walk(node) if isinstance(each, ast.alias)}
    if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
        return stored_names(node)
    return set()


def is_import(node: ast.stmt) -> bool:
    """An import, or a `try` or `if` that only chooses among imports."""
    if isinstance(node, ast.Try | ast.If):
        inner = [each for each in ast.walk(node) if isinstance(each, ast.stmt) and each is not node]
        return is_import(node.body[0]) and all(is_import(each) or _is_fallback(each) for each in inner)
    return isinstance(node, ast.Import | ast.ImportFrom)


def imported_name(alias: ast.alias) -> str:
    return (alias.asname or alias.name).partition(".")[0]


def used_names(node: ast.AST) -> set[str]:
    """Those read from outside it. A function's own variables are not."""
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        own = set[str]().union(*(stored_names(each.target) for each in node.generators))
        return (_used_by(ast.iter_child_nodes(node)) - own) | used_names(node.generators[0].iter)
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        return _used_by(ast.iter_child_nodes(node))
    body: list[ast.AST] = [*node.body] if isinstance(node, ast.FunctionDef) else [node.body]
    own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    own = own.union(*map(stored_names, body))
    shared = {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}
    header = [each for each in ast.iter_child_nodes(node) if each not in body]
    return _used_by(header) | (_used_by(body) - own) | shared


def lines_of(node: ast.stmt) -> range:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or first) + 1)


def source_of(node: ast.stmt, source: str) -> str:
    lines = lines_of(node)
    return "\n".join(source.split("\n")[lines.start - 1 : lines.stop - 1])


def excerpt(source: str, names: Iterable[str]) -> list[ast.stmt]:
    """The top-level statements that define `names` and all that those read, in their order."""
    body = ast.parse(source).body
    wanted = {*names, "annotations", "*"}
    while True:
        chosen = [node for node in body if bound_names(node) & wanted]
        if (reached := wanted | _used_by(chosen)) == wanted:
            return chosen
        wanted = reached


def _used_by(nodes: Iterable[ast.AST]) -> set[str]:
    return set[str]().union(*map(used_names, nodes))


def stored_names(node: ast.AST) -> set[str]:
    """Those that it binds in its own scope."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Store) else set()
    if isinstance(node, Definition):
        return {node.name}
    if isinstance(node, ast.comprehension | ast.Lambda):
        return set()
    return set[str]().union(*map(stored_names, ast.iter_child_nodes(node)))


def _is_fallback(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (
        isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
    )
