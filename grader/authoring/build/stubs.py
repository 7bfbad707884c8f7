"""The starter files. They are put together from an allowlist: a body is published only if provided or marked."""

import ast
import copy
from collections.abc import Collection
from pathlib import Path

from grader.authoring.build.answer_sheet import answer_sheet
from grader.authoring.build.excerpts import (
    Definition,
    bound_names,
    imported_name,
    is_import,
    lines_of,
    source_of,
    used_names,
)
from grader.authoring.build.gaps import TO_DO, find_gaps, without_gaps
from grader.course.assignment import Assignment
from grader.course.layout import MANIFEST
from grader.errors import UsageError
from grader.text import as_text

_ALWAYS_IMPORTED = {"np", "pd", "torch", "annotations", "*"}
_NOT_AN_INTERFACE = ("__repr__", "__post_init__")


def stub(assignment: Assignment, file: str) -> str:
    manifest = assignment.manifest
    questions = [question for question in manifest.questions.values() if question.file == file]
    if questions[0].asks:
        return answer_sheet({name: ask for question in questions for name, ask in question.asks.items()})
    if file.endswith(".csv"):
        return as_text(assignment.solution_files()[file]).partition("\n")[0] + "\n"  # the column names
    text = starter(assignment, file).text()
    if any(question.program for question in questions) and "main" not in manifest.provided.get(file, []):
        text = _joined([text, f'if __name__ == "__main__":\n    {TO_DO}'])
    return text + "\n"


def signatures(assignment: Assignment, question: str) -> str:
    """For the handout."""
    spec = assignment.manifest.questions[question]
    lines = []
    for node in starter(assignment, spec.file).body:
        if isinstance(node, Definition) and node.name in spec.defines:
            lines.append(_header(node) + (" ..." if isinstance(node, ast.FunctionDef) else ""))
            if isinstance(node, ast.ClassDef):
                lines += [f"    {_header(method)} ..." for method in node.body if _is_interface(method)]
    return "\n".join(lines)


def given_lines(assignment: Assignment, file: str) -> set[int]:
    """The lines of the solution that students receive as working code, and so do not have to write."""
    return starter(assignment, file).given_lines()


def starter(assignment: Assignment, file: str) -> "Starter":
    manifest = assignment.manifest
    source = as_text(assignment.solution_files()[file])
    return Starter(source, assignment.folder / file, manifest.wanted()[file], manifest.provided.get(file, []))


class Starter:
    """What students get of one module. `provided` holds top-level names, and methods as "Class.method"."""

    def __init__(self, source: str, path: Path, graded: Collection[str], provided: Collection[str]) -> None:
        self._source, self._path, self._graded, self._provided = source, path, graded, provided
        self._tree = ast.parse(source)
        self.body = self._tree.body
        self._gaps = find_gaps(source, path)
        self._functions = {
            name: node for top in self.body for name, node in _named(top) if isinstance(node, ast.FunctionDef)
        }
        known = {*self._functions, *(name for node in self.body for name in bound_names(node))}
        for name in (*graded, *provided):
            if name not in known:
                raise UsageError(f"{path} does not define `{name}`, which {MANIFEST} names")
        self._gapped = {self._function_around(gap) for gap in self._gaps}

    def text(self) -> str:
        parts = self.parts()
        header = [source_of(self.body[0], self._source)] if ast.get_docstring(self._tree) else []
        imports, last = "", None
        for node in filter(is_import, parts):
            imports += ("\n" if last and node.lineno == last + 1 else "\n\n") + parts[node]
            last = node.end_lineno
        return _joined([*header, imports.strip(), *(parts[node] for node in parts if not is_import(node))])

    def parts(self) -> dict[ast.stmt, str]:
        """The published form of each top-level statement that has one, in their order."""
        needed = {*self._graded, *(name.partition(".")[0] for name in self._provided)}
        parts: dict[ast.stmt, str] = {}
        while True:
            for node in self.body:
                wanted = needed | _ALWAYS_IMPORTED if is_import(node) else needed
                if self._is_given(node) or bound_names(node) & wanted:
                    parts[node] = self._part(node, needed)
            reached = needed.union(*(self._needs(node, text) for node, text in parts.items()))
            if reached == needed:
                return {node: parts[node] for node in self.body if node in parts}
            needed = reached

    def given_lines(self) -> set[int]:
        whole = [node for node in self.body if self._is_given(node)]
        whole += [node for name, node in self._functions.items() if name in {*self._provided, *self._gapped}]
        return {line for node in whole for line in lines_of(node)}.difference(*self._gaps)

    def _is_given(self, node: ast.stmt) -> bool:
        is_main_guard = isinstance(node, ast.If) and "__name__" in used_names(node.test)
        if bound_names(node) & set(self._graded) or is_import(node):
            return False
        return bool(bound_names(node) & set(self._provided)) or (is_main_guard and "main" in self._provided)

    def _part(self, node: ast.stmt, needed: set[str]) -> str:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node = copy.copy(node)
            node.names = [alias for alias in node.names if imported_name(alias) in needed | _ALWAYS_IMPORTED]
            return ast.unparse(node)
        if self._is_given(node):
            return self._cut(node)
        if isinstance(node, Definition):
            return self._outline(node, node.name)
        if graded := sorted(bound_names(node) & set(self._graded)):
            return "\n".join(f"{name} = None" for name in graded)
        return source_of(node, self._source)

    def _outline(self, node: Definition, name: str) -> str:
        if name in self._gapped or (
            isinstance(node, ast.FunctionDef) and name in self._provided and "." in name
        ):
            return self._cut(node)
        indent = " " * node.col_offset
        decorators = [f"@{ast.unparse(each)}" for each in node.decorator_list]
        lines = [indent + line for line in (*decorators, _header(node))]
        if ast.get_docstring(node):
            docstring = ast.get_source_segment(self._source, node.body[0])
            lines.append(f"{indent}    {docstring}")
        if isinstance(node, ast.FunctionDef):
            return "\n".join([*lines, f"{indent}    {TO_DO}"])
        if members := self._members(node):
            return "\n".join(lines) + ("\n\n" if ast.get_docstring(node) else "\n") + "\n\n".join(members)
        return "\n".join(lines if ast.get_docstring(node) else [*lines, f"{indent}    pass"])

    def _members(self, node: ast.ClassDef) -> list[str]:
        """Its methods, after the fields of a dataclass or named tuple and the constants in their signatures."""
        methods = [
            self._outline(each, name)
            for name, each in _named(node)[1:]
            if _is_interface(each) or name in {*self._provided, *self._gapped}
        ]
        read = set[str]().union(*(used_names(self._parsed(text, node)) for text in methods))
        fields = [
            f"    {ast.unparse(each)}"
            for each in node.body
            if isinstance(each, ast.Assign | ast.AnnAssign)
            and (
                bound_names(each) & read
                or (isinstance(each, ast.AnnAssign) and (node.decorator_list or node.bases))
            )
        ]
        return ["\n".join(fields), *methods] if fields else methods

    def _cut(self, node: ast.stmt) -> str:
        return without_gaps(self._source, self._gaps, lines_of(node))

    def _function_around(self, gap: range) -> str:
        published = {*self._graded, *self._provided}
        inside = [node for node in ast.walk(self._tree) if isinstance(node, ast.stmt) and node.lineno in gap]
        for name, node in self._functions.items():
            is_around = node.lineno < gap.start < lines_of(node).stop and all(
                each.lineno in lines_of(node) and lines_of(each).stop <= gap.stop for each in inside
            )
            if is_around and inside and {name, name.partition(".")[0]} & published:
                return name
        raise UsageError(
            f"{self._path}, lines {gap.start} to {gap[-1]}: marks must enclose whole statements of one function "
            f"that {MANIFEST} lists, or whose class it lists, under `defines` or `provided`"
        )

    def _needs(self, node: ast.stmt, text: str) -> set[str]:
        """The names that a published part reads. It may not run anything that is not published whole."""
        published = self._parsed(text, node)
        needs = used_names(published) & used_names(node)  # what a gap assigns is not the module's
        for other in self.body:
            is_hollow = isinstance(other, Definition) and other is not node and not self._is_given(other)
            for name in bound_names(other) & needs if is_hollow else ():
                if name in _run_on_import(published) or (
                    name not in self._graded and name in _called(published)
                ):
                    raise UsageError(
                        f"{self._path}, line {node.lineno}: the stub cannot work without `{name}`; "
                        f"to publish it, list it under `provided` in {MANIFEST}"
                    )
        return needs

    def _parsed(self, text: str, node: ast.stmt) -> ast.Module:
        try:
            return ast.parse(f"if 1:\n{text}" if text[0].isspace() else text)
        except SyntaxError:
            raise UsageError(
                f"{self._path}, line {node.lineno}: without its marked lines this is not valid Python; "
                "put the marks around whole statements"
            ) from None


def _named(node: ast.stmt) -> list[tuple[str, Definition]]:
    """A definition and its methods, with their names."""
    if not isinstance(node, Definition):
        return []
    members = node.body if isinstance(node, ast.ClassDef) else []
    methods = [(f"{node.name}.{each.name}", each) for each in members if isinstance(each, ast.FunctionDef)]
    return [(node.name, node), *methods]


def _is_interface(method: ast.stmt) -> bool:
    if not isinstance(method, ast.FunctionDef) or method.name in _NOT_AN_INTERFACE:
        return False
    if method.name == "__init__":
        return sum(isinstance(each, ast.arg) for each in ast.walk(method.args)) > 1
    return not method.name.startswith("_") or method.name.endswith("__")


def _header(node: ast.stmt) -> str:
    bare: Definition = copy.copy(node)  # type: ignore[assignment]
    bare.body, bare.decorator_list = [ast.Pass()], []
    return ast.unparse(bare).rpartition("\n")[0]


def _called(node: ast.AST) -> set[str]:
    callees = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
    return {each.id for each in callees if isinstance(each, ast.Name)}


def _run_on_import(node: ast.AST) -> set[str]:
    """The names that are called, or used as decorators, outside any function's body and the main guard."""
    if isinstance(node, ast.If | ast.Lambda):
        return set()
    if isinstance(node, ast.Call):
        return _called(node)
    decorators = {each.id for each in getattr(node, "decorator_list", ()) if isinstance(each, ast.Name)}
    skipped = node.body if isinstance(node, ast.FunctionDef) else []
    return decorators.union(
        *(_run_on_import(each) for each in ast.iter_child_nodes(node) if each not in skipped)
    )


def _joined(parts: list[str]) -> str:
    text = ""
    for part in parts:
        is_spacious = part.startswith(("def ", "class ", "@")) or text.rpartition("\n")[2].startswith(" ")
        if part:
            text += "\n" * (3 if is_spacious else 2) + part
    return text.strip()
