"""Compiling a module one top-level statement at a time, so that a fault in one spares the rest."""

import __future__

import ast
import re
from collections import deque
from collections.abc import Iterator
from importlib.util import decode_source
from types import CodeType

Statement = tuple[int, str | None, CodeType | tuple[str, int]]
"""Its first line, the name that it defines, and its code or else a syntax error's message and line."""

_DEFINITION = re.compile(r"^(?:async +)?(?:def|class) +(\w+)", re.MULTILINE)
_CONTINUATIONS = ("else", "elif", "except", "finally", ")", "]", "}")


def compile_whole(source: bytes, filename: str) -> list[Statement]:
    try:
        return [(1, None, compile(source, filename, "exec", dont_inherit=True))]
    except (SyntaxError, ValueError) as error:
        return [(1, None, _fault(error, 1))]


def compile_statements(source: bytes, filename: str) -> list[Statement]:
    try:
        return list(_compile_each(ast.parse(source, filename), filename, 0))
    except (SyntaxError, ValueError):
        pass
    try:
        text = decode_source(source)
    except (SyntaxError, ValueError):
        return [(1, None, ("this file is not UTF-8 text; save it as UTF-8", 1))]
    return list(_compile_chunks(text, filename))


def _compile_chunks(text: str, filename: str) -> Iterator[Statement]:
    flags = __future__.annotations.compiler_flag  # the chunk that asks for it is compiled apart
    chunks = deque(_chunks(text, 1))
    while chunks:
        line, chunk = chunks.popleft()
        try:
            yield from _compile_each(ast.parse("\n" * (line - 1) + chunk, filename), filename, flags)
        except (SyntaxError, ValueError) as error:
            definitions = list(_DEFINITION.finditer(chunk))
            if (
                len(definitions) > 1
            ):  # unclosed triple quotes swallowed the next one, so cut afresh from there
                own, rest = chunk[: definitions[1].start()], chunk[definitions[1].start() :]
                rest += "".join(later for _, later in chunks)
                chunks = deque([(line, own), *_chunks(rest, line + own.count("\n"))])
            else:
                yield line, definitions[0][1] if definitions else None, _fault(error, line)


def _compile_each(tree: ast.Module, filename: str, flags: int) -> Iterator[Statement]:
    for node in tree.body:
        name = getattr(node, "name", None)
        try:
            code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
        except SyntaxError as error:
            yield node.lineno, name, _fault(error, node.lineno)
        else:
            flags |= code.co_flags & __future__.annotations.compiler_flag
            yield node.lineno, name, code


def _fault(error: Exception, line: int) -> tuple[str, int]:
    return (error.msg, error.lineno or line) if isinstance(error, SyntaxError) else (str(error), line)


def _chunks(text: str, first_line: int) -> Iterator[tuple[int, str]]:
    """Cut source with syntax errors where parso sees a new top-level statement begin."""
    import parso
    from parso.utils import split_lines

    lines = split_lines(text, keepends=True)
    starts = {1}
    leaf = parso.parse(text).get_first_leaf()  # type: ignore[no-untyped-call]
    previous = ""
    while leaf:
        if leaf.column == 0 and leaf.value.strip():
            statement = leaf
            while statement.parent.parent and statement.parent.start_pos == leaf.start_pos:
                statement = statement.parent
            at_top = statement.parent.parent is None or leaf.value in ("def", "class")
            if at_top and leaf.value not in _CONTINUATIONS and previous != "@":
                starts.add(leaf.line)
            previous = leaf.value
        leaf = leaf.get_next_leaf()
    ordered = sorted(starts)
    for start, end in zip(ordered, [*ordered[1:], len(lines) + 1], strict=True):
        yield first_line + start - 1, "".join(lines[start - 1 : end - 1])
