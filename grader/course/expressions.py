"""Python that an author writes in assignment.yaml: an expression, perhaps after some statements."""

import ast
import functools
from types import CodeType
from typing import Any

_FILE = "<assignment.yaml>"


@functools.cache
def compiled(source: str) -> tuple[CodeType, CodeType]:
    *steps, last = ast.parse(source.strip(), _FILE).body or [ast.Pass()]
    if not isinstance(last, ast.Expr):
        raise SyntaxError("it must end with an expression")
    return compile(ast.Module(steps, []), _FILE, "exec"), compile(ast.Expression(last.value), _FILE, "eval")


def evaluate(source: str, scope: dict[str, Any]) -> Any:
    steps, last = compiled(source)
    exec(steps, scope)
    return eval(last, scope)


@functools.cache
def names_in(source: str) -> frozenset[str]:
    """Those that it reads and does not set itself."""
    nodes = list(ast.walk(ast.parse(source.strip())))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return frozenset({node.id for node in names} - own)
