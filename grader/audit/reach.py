"""Which of a solution's statements a question can run, and whether two solutions differ there."""

import ast

from grader.authoring.excerpts import bound_names, excerpt
from grader.course.manifest import Manifest, Question


def reached(files: dict[str, bytes], question: Question) -> dict[str, list[ast.stmt]]:
    """Top-level statements, by file. A file that is imported counts as a whole."""
    source = files[question.file].decode()
    found = {question.file: ast.parse(source).body if question.program else excerpt(source, question.defines)}
    unread = [question.file]
    while unread:
        for file in _imported(found[unread.pop()]):
            if file in files and file not in found:
                found[file] = ast.parse(files[file]).body
                unread.append(file)
    return found


def questions_by_line(manifest: Manifest, files: dict[str, bytes]) -> dict[tuple[str, int], list[str]]:
    """For each line that students have to write, the questions that reach it: the most direct first."""
    reach = {name: reached(files, spec) for name, spec in manifest.questions.items() if spec.has_checks}
    lines: dict[tuple[str, int], list[str]] = {}
    for name in sorted(reach, key=lambda name: sum(map(len, reach[name].values()))):
        for file, statements in reach[name].items():
            for node in statements:
                if not bound_names(node) & set(manifest.provided.get(file, [])):
                    for line in range(node.lineno, (node.end_lineno or 0) + 1):
                        lines.setdefault((file, line), []).append(name)
    return lines


def essence(files: dict[str, bytes], question: Question) -> str:
    """Equal for two solutions of a question that differ only in layout, comments, annotations and local names."""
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


def _imported(statements: list[ast.stmt]) -> list[str]:
    return [
        f"{getattr(node, 'module', None) or alias.name}.py"
        for statement in statements
        for node in ast.walk(statement)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
