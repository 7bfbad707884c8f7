"""mistakes.yaml: named mistakes, each written as a change to the solution."""

import ast

from grader.course import yamlfile
from grader.course.assignment import Assignment
from grader.course.layout import MISTAKES
from grader.course.yamlfile import Strict, suggestion
from grader.errors import UsageError
from grader.text import as_text


class Edit(Strict, frozen=True):
    old: str
    new: str


class Mistake(Strict, frozen=True):
    question: str
    says: str = ""
    """Without it the mistake is only audited, and never named to a student."""
    edits: list[Edit] = []
    code: str = ""
    also: list[str] = []


def read_mistakes(assignment: Assignment) -> dict[str, Mistake]:
    path = assignment.folder / MISTAKES
    mistakes = yamlfile.load(path, dict[str, Mistake]) if path.exists() else {}
    questions = [
        name
        for name, question in assignment.manifest.questions.items()
        if question.has_checks and question.file.endswith(".py")
    ]
    for name, mistake in mistakes.items():
        try:
            if mistake.question not in questions:
                raise ValueError(
                    f"no question `{mistake.question}`; {suggestion(mistake.question, questions)}"
                )
            if not mistake.edits and not mistake.code:
                raise ValueError("give it `edits` or `code`")
            for code in (None, *mistake.also):
                ast.parse(
                    mistaken_files(assignment, mistake, code)[
                        assignment.manifest.questions[mistake.question].file
                    ]
                )
        except (ValueError, SyntaxError) as error:
            raise UsageError(f"{path}: at `{name}`: {error}") from None
    return mistakes


def mistaken_files(assignment: Assignment, mistake: Mistake, also: str | None = None) -> dict[str, bytes]:
    """The solution with the mistake made, or with one of its `also` versions."""
    files = assignment.solution_files()
    file = assignment.manifest.questions[mistake.question].file
    source = as_text(files[file])
    for edit in [] if also else mistake.edits:
        if (count := source.count(edit.old)) != 1:
            raise ValueError(f"{edit.old!r} occurs {count} times in {file}; quote text that occurs once")
        source = source.replace(edit.old, edit.new)
    if code := also or mistake.code:
        source = with_definitions(source, code)
    return {**files, file: source.encode()}


def with_definitions(source: str, code: str) -> str:
    """`code`'s definitions take the place of their namesakes; its other statements come before them all."""
    tree, new = ast.parse(source), ast.parse(code).body
    old = {_name(node): at for at, node in enumerate(tree.body) if _name(node)}
    for node in new:
        if _name(node) in old:
            tree.body[old[_name(node)]] = node
    definitions = (
        at for at, node in enumerate(tree.body) if isinstance(node, (ast.FunctionDef, ast.ClassDef))
    )
    first = next(definitions, len(tree.body))
    tree.body[first:first] = [node for node in new if _name(node) not in old]
    return ast.unparse(tree) + "\n"


def _name(node: ast.stmt) -> str | None:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return name
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
            return "__main__"
    return None
