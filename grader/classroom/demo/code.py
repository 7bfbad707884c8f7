"""The source files of synthetic students."""

import ast
import builtins
import symtable
from random import Random

from grader.text import as_text

_OPERATORS = ("+", "-", "*", "//", "%")


def with_scratch_work(source: bytes, random: Random) -> bytes:
    """Adds a function that is never called and that no one else has, as a student's own experiments would."""
    lines = ["def scratch(a, b):"]
    for _ in range(10):
        first, second = random.sample("ab", 2)
        operators, numbers = random.choices(_OPERATORS, k=2), random.sample(range(2, 100), 2)
        lines.append(
            f"    {first} = ({first} {operators[0]} {numbers[0]}) + {second} {operators[1]} {numbers[1]}"
        )
    function = ast.unparse(ast.parse("\n".join([*lines, "    return a, b"])))
    return source + f"\n\n{function}\n".encode()


def renamed_copy(source: bytes) -> bytes:
    """The same program without its comments, and with other names for its local variables."""
    tree = ast.parse(source)
    variables = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    # A name that is also a parameter, an attribute or a global would have to change there too.
    used_otherwise = {
        text
        for node in ast.walk(tree)
        if not isinstance(node, ast.Name)
        for _, value in ast.iter_fields(node)
        for text in (value if isinstance(value, list) else [value])
        if isinstance(text, str)
    }
    used_otherwise.update(symtable.symtable(as_text(source), "copy", "exec").get_identifiers(), dir(builtins))
    local = sorted({node.id for node in variables if isinstance(node.ctx, ast.Store)} - used_otherwise)
    for node in variables:
        if node.id in local:
            node.id = f"value_{local.index(node.id)}"
    return f"{ast.unparse(tree)}\n".encode()
