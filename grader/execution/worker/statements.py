"""Compiling a module one top-level statement at a time, so that a fault in one spares the rest."""

import __future__

import ast
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import decode_source
from types import CodeType

from grader.execution.worker.libraries import OptionalImports, names_imported

_DEFINITION = re.compile(r"^(?:async +)?(?:def|class) +(\w+)", re.MULTILINE)
_CONTINUATIONS = ("else", "elif", "except", "finally", ")", "]", "}")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


@dataclass(frozen=True)
class Statement:
    line: int
    code: CodeType | SyntaxError
    defines: str | None = None
    node: ast.stmt | None = None

    def names(self) -> list[str]:
        """Those that it would set."""
        if self.defines:
            return [self.defines]
        names = []
        for node in ast.walk(self.node) if self.node else ():
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.append(node.id)
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                names += names_imported(node)
        return names

    def computes(self) -> bool:
        """False for an import, a definition or a plain constant."""
        if self.defines or not self.node:
            return False
        return any(isinstance(node, (ast.Call, *_LOOPS)) for node in ast.walk(self.node))


@dataclass
class Compiler:
    """Of one file."""

    filename: str
    loops: set[int] = field(default_factory=set)
    """The lines on which a loop begins."""
    _flags: int = 0

    def whole(self, source: bytes) -> list[Statement]:
        try:
            return [Statement(1, self._compile(ast.parse(self._text(source), self.filename).body))]
        except (SyntaxError, ValueError) as error:
            return [Statement(1, self._fault(error, 1))]

    def statements(self, source: bytes, cells: Sequence[int]) -> list[Statement]:
        """`cells` are the lines at which a notebook's cells begin. No fault reaches beyond its cell."""
        try:
            lines = self._text(source).split("\n")
        except SyntaxError as error:
            return [Statement(1, error, defines="*")]
        starts = sorted({1, *cells})
        found: list[Statement] = []
        for start, end in zip(starts, [*starts[1:], len(lines) + 1], strict=True):
            text = "\n".join(lines[start - 1 : end - 1]) + "\n"
            try:
                found += self._each(text, start)
            except (SyntaxError, ValueError):
                found += self._around_errors(text, start)
        return found

    def _text(self, source: bytes) -> str:
        try:
            return decode_source(source)
        except (SyntaxError, ValueError):
            raise self._fault(ValueError("this file is not UTF-8 text; save it as UTF-8"), 1) from None

    def _around_errors(self, text: str, first_line: int) -> Iterator[Statement]:
        chunks = deque(_chunks(text, first_line))
        while chunks:
            line, chunk = chunks.popleft()
            try:
                yield from self._each(chunk, line)
            except (SyntaxError, ValueError) as error:
                definitions = list(_DEFINITION.finditer(chunk))
                if later := [each for each in definitions if chunk[: each.start()].strip()]:
                    # Unclosed triple quotes swallowed a definition, so cut afresh from there.
                    own, rest = chunk[: later[0].start()], chunk[later[0].start() :]
                    rest += "".join(each for _, each in chunks)
                    chunks = deque([(line, own), *_chunks(rest, line + own.count("\n"))])
                else:
                    yield Statement(
                        line, self._fault(error, line), definitions[0][1] if definitions else None
                    )

    def _each(self, text: str, first_line: int) -> list[Statement]:
        found = []
        for node in ast.parse("\n" * (first_line - 1) + text, self.filename).body:
            name = node.name if isinstance(node, _DEFINITIONS) else None
            try:
                code: CodeType | SyntaxError = self._compile([node])
                self._flags |= getattr(code, "co_flags", 0) & _LAZY_ANNOTATIONS
            except SyntaxError as error:
                code = self._fault(error, node.lineno)
            found.append(Statement(node.lineno, code, name, node))
        return found

    def _compile(self, body: list[ast.stmt]) -> CodeType:
        module = ast.Module(body, [])
        kinds = set()
        for node in ast.walk(module):
            kinds.add(type(node))
            if isinstance(node, _LOOPS):
                self.loops.add(node.lineno)
        if kinds & {ast.Import, ast.ImportFrom}:
            ast.fix_missing_locations(OptionalImports().visit(module))
        code: CodeType = compile(module, self.filename, "exec", self._flags, dont_inherit=True)
        return code

    def _fault(self, error: Exception, line: int) -> SyntaxError:
        if isinstance(error, SyntaxError):
            return SyntaxError(error.msg, (self.filename, error.lineno or line, 1, None))
        return SyntaxError(str(error), (self.filename, line, 1, None))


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
