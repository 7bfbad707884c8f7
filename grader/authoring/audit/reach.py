"""Which of a solution's statements a question can run, and whether two solutions differ there."""

import ast
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.authoring.build.excerpts import excerpt
from grader.course.manifest import Manifest, Question
from grader.text import as_text


def reached(files: dict[str, bytes], question: Question) -> dict[str, list[ast.stmt]]:
    """Top-level statements, by file. A module that is imported by its own name counts as a whole."""
    found: dict[str, dict[int, ast.stmt]] = {}
    unread = [(question.file, None if question.program else question.defines)]
    while unread:
        file, names = unread.pop()
        if file in files and file.endswith(".py"):
            source, known = as_text(files[file]), found.setdefault(file, {})
            statements = ast.parse(source).body if names is None else excerpt(source, names)
            new = [node for node in statements if node.lineno not in known]
            known.update({node.lineno: node for node in new})
            unread += _imported(file, new)
    return {file: [known[line] for line in sorted(known)] for file, known in found.items()}


def questions_by_line(
    manifest: Manifest, files: dict[str, bytes], given: dict[str, set[int]]
) -> dict[tuple[str, int], list[str]]:
    """For each line that students have to write, the questions that reach it: the most direct first."""
    reach = {name: reached(files, spec) for name, spec in manifest.questions.items() if spec.has_checks}
    lines: dict[tuple[str, int], list[str]] = {}
    for name in sorted(reach, key=lambda name: sum(map(len, reach[name].values()))):
        for file, statements in reach[name].items():
            for node in statements:
                for line in set(range(node.lineno, (node.end_lineno or 0) + 1)) - given.get(file, set()):
                    lines.setdefault((file, line), []).append(name)
    return lines


def essence(files: dict[str, bytes], question: Question) -> str:
    """Equal for two solutions of a question that differ only in layout, comments, annotations and local names."""
    if not question.file.endswith(".py"):
        return as_text(files[question.file])
    statements = [node for nodes in reached(files, question).values() for node in nodes]
    tree = ast.Module([node for node in statements if not isinstance(node, ast.Import | ast.ImportFrom)], [])
    nodes = list(ast.walk(tree))
    for node in nodes:
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [each for each in body if not _is_docstring(each)]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
    own: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.arg):
            node.arg, node.annotation = own.setdefault(node.arg, str(len(own))), None
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            own.setdefault(node.id, str(len(own)))
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = own.get(node.id, node.id)
    return ast.dump(tree)


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _imported(file: str, statements: list[ast.stmt]) -> Iterator[tuple[str, list[str] | None]]:
    """Each file that may be meant, with the names taken from it, or None for all."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            yield from ((f"{alias.name.replace('.', '/')}.py", None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = PurePosixPath(file).parts[: -node.level] if node.level else ()
            module = PurePosixPath(*package, *(node.module or "").split("."))
            names = [alias.name for alias in node.names]
            yield f"{module}.py", None if "*" in names else names
            yield from ((f"{module / name}.py", None) for name in names)
