"""Small changes to a solution, one token or one statement each.

They are made on parso's tree, so the rest of the text stays as written, and every Python gives the same list.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import parso
from parso.utils import split_lines

_OPERATORS = {
    "+": ["-"],
    "-": ["+"],
    "*": ["/", "+"],
    "/": ["*", "//"],
    "//": ["/"],
    "%": ["//"],
    "**": ["*"],
    "@": ["*"],
    "&": ["|"],
    "|": ["&"],
    "+=": ["-=", "="],
    "-=": ["+=", "="],
    "*=": ["/=", "="],
    "/=": ["*=", "="],
    "<": ["<=", ">="],
    "<=": ["<", ">"],
    ">": [">=", "<="],
    ">=": [">", "<"],
    "==": ["!="],
    "!=": ["=="],
    "in": ["not in"],
    "is": ["is not"],
    "and": ["or"],
    "or": ["and"],
}
_OPERATIONS = (
    "arith_expr",
    "term",
    "power",
    "and_expr",
    "expr",
    "expr_stmt",
    "comparison",
    "and_test",
    "or_test",
)
_OPPOSITES = [
    ("True", "False"),
    ("break", "continue"),
    ("min", "max"),
    ("argmin", "argmax"),
    ("minimum", "maximum"),
    ("any", "all"),
]
_WORDS = {word: other for pair in _OPPOSITES for word, other in (pair, pair[::-1])}
_NOT_BEHAVIOUR = ("string", "import_name", "import_from", "assert_stmt")


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    old: str
    new: str
    """The line before and after, stripped."""
    source: str


def mutants_of(file: str, source: str) -> list[Mutant]:
    lines = split_lines(source, keepends=True)
    found: dict[str, Mutant] = {}
    for node, text in _changes(parso.parse(source)):  # type: ignore[no-untyped-call]
        (first, start), (last, end) = node.start_pos, node.end_pos
        line = lines[first - 1][:start] + text + lines[last - 1][end:]
        changed = "".join([*lines[: first - 1], line, *lines[last:]])
        try:
            meaning = ast.dump(ast.parse(changed))
        except SyntaxError:
            continue
        found.setdefault(meaning, Mutant(file, first, lines[first - 1].strip(), line.strip(), changed))
    found.pop(ast.dump(ast.parse(source)), None)
    return list(found.values())


def _changes(node: Any) -> Iterator[tuple[Any, str]]:
    for child in node.children:
        if _is_inert(child):
            continue
        if node.type == "simple_stmt" and child.type not in ("newline", "operator"):
            yield child, "pass"
        if hasattr(child, "children"):
            yield from _changes(child)
        else:
            yield from ((child, text) for text in _replacements(child))


def _is_inert(node: Any) -> bool:
    """Docstrings, imports, annotations and a solution's checks on itself are not what is graded."""
    before = getattr(node.get_previous_sibling(), "value", None)
    is_annotation = before == "->" or (before == ":" and node.parent.type in ("tfpdef", "annassign"))
    is_guard = node.type == "argument" and node.get_first_leaf().value == "strict"
    return node.type in _NOT_BEHAVIOUR or is_annotation or is_guard


def _replacements(leaf: Any) -> list[str]:
    value, role = leaf.value, leaf.parent.type
    if leaf.type == "number":
        number = ast.literal_eval(value)
        if isinstance(number, int):
            return [repr(number + 1), repr(number - 1)]
        return [repr(2 * number), "0.0"] if number else ["1.0"]
    if leaf.type in ("operator", "keyword") and role in _OPERATIONS and value in _OPERATORS:
        return _OPERATORS[value]
    if (role, value) in (("factor", "-"), ("factor", "~"), ("not_test", "not"), ("comp_op", "not")):
        return [""]
    is_call = leaf.type == "name" and leaf.get_next_leaf().value == "("
    return [_WORDS[value]] if value in _WORDS and (is_call or leaf.type == "keyword") else []
