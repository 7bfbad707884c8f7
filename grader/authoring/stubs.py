"""The starter files. They are put together from an allowlist, never made by cutting a solution down."""

import ast
import textwrap

from grader.authoring.excerpts import bound_names, source_of, used_names
from grader.course.assignment import Assignment
from grader.course.layout import MANIFEST
from grader.course.manifest import Ask
from grader.errors import UsageError
from grader.judge.answers import COLLABORATORS, form_of

Definition = ast.FunctionDef | ast.ClassDef
_TO_DO = "raise NotImplementedError"


def stub(assignment: Assignment, file: str) -> str:
    questions = [question for question in assignment.manifest.questions.values() if question.file == file]
    if questions[0].asks:
        return _answer_sheet({name: ask for question in questions for name, ask in question.asks.items()})
    source = assignment.solution_files()[file].decode()
    tree = ast.parse(source)
    graded, provided = assignment.manifest.wanted()[file], assignment.manifest.provided.get(file, [])
    for name in (*graded, *provided):
        if not any(name in bound_names(node) for node in tree.body):
            raise UsageError(f"{assignment.folder / file} does not define `{name}`, which {MANIFEST} names")
    parts = []
    for node in tree.body:
        if isinstance(node, Definition) and node.name in graded:
            parts.append(_hollow(node, source))
        elif bound_names(node) & set(provided) or ("main" in provided and _is_main_guard(node)):
            parts.append(source_of(node, source))
    if any(question.program for question in questions) and "main" not in provided:
        parts.append(f'if __name__ == "__main__":\n    {_TO_DO}')
    needed = {"np", *used_names(ast.parse("\n".join(parts)))}
    imports = [
        node
        for node in tree.body
        if isinstance(node, ast.Import | ast.ImportFrom) and bound_names(node) & needed
    ]
    header = [source_of(tree.body[0], source)] if ast.get_docstring(tree) else []
    for node in imports:
        gap = (
            "\n"
            if node is imports[0] or node.lineno > (imports[imports.index(node) - 1].end_lineno or 0) + 1
            else ""
        )
        node.names = [
            alias for alias in node.names if (alias.asname or alias.name).partition(".")[0] in needed
        ]
        header.append(gap + ast.unparse(node))
    text = "\n".join(header).strip()
    for part in parts:
        spacious = part.startswith(("def ", "class ", "@")) or text.rpartition("\n")[2].startswith(" ")
        text += "\n" * (3 if spacious else 2) + part
    return text.strip() + "\n"


def signatures(assignment: Assignment, question: str) -> str:
    """For the handout."""
    spec = assignment.manifest.questions[question]
    source = assignment.solution_files()[spec.file].decode()
    lines = []
    for node in ast.parse(source).body:
        if isinstance(node, Definition) and node.name in spec.defines:
            lines.append(_header(node) + (" ..." if isinstance(node, ast.FunctionDef) else ""))
            lines += [f"    {_header(method)} ..." for method in _methods(node)]
    return "\n".join(lines)


def _hollow(node: Definition, source: str) -> str:
    indent = " " * node.col_offset
    lines = [indent + _header(node)]
    if ast.get_docstring(node):
        lines.append(source_of(node.body[0], source))
    if methods := _methods(node):
        return (
            "\n".join(lines) + "\n" * len(lines) + "\n\n".join(_hollow(method, source) for method in methods)
        )
    return "\n".join([*lines, f"{indent}    {_TO_DO}"])


def _header(node: Definition) -> str:
    if isinstance(node, ast.ClassDef):
        return f"class {node.name}:"
    returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    return f"def {node.name}({ast.unparse(node.args)}){returns}:"


def _methods(node: Definition) -> list[ast.FunctionDef]:
    members = node.body if isinstance(node, ast.ClassDef) else []
    methods = [member for member in members if isinstance(member, ast.FunctionDef)]
    return [
        each
        for each in methods
        if each.name[0] != "_" or (each.name == "__init__" and len(each.args.args) > 1)
    ]


def _is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__" in used_names(node.test)


def _answer_sheet(asks: dict[str, Ask]) -> str:
    blocks = ["# Write each answer after its colon. A number may be a decimal, a fraction or a percentage."]
    for name, ask in asks.items():
        prompt = textwrap.fill(
            f"{ask.prompt} ({form_of(ask)})", 100, initial_indent="# ", subsequent_indent="# "
        )
        blocks.append(f"{prompt}\n{name}:")
    blocks.append(f"# Everyone you discussed this homework with, or none.\n{COLLABORATORS}:")
    return "\n\n".join(blocks) + "\n"
