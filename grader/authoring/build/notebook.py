"""The notebook that students get, made from the master. Code is published by allowlist, as in a stub."""

import re
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from grader.authoring.build.excerpts import bound_names, used_names
from grader.authoring.build.gaps import looks_like_a_mark
from grader.authoring.build.stubs import Starter, starter
from grader.course.assignment import Assignment
from grader.course.layout import ANSWER_HEADING
from grader.errors import UsageError
from grader.text import as_text

GIVEN, STAFF = "given", "staff"
"""The tags of a code cell that is published whole, and of any cell that is left out."""
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_HEADING = re.compile(r"^(#{1,6}) +(.*)", re.MULTILINE)
_YOUR_CODE = "# Your code goes here."
_YOUR_TEXT = "*Double-click here, and write your text in place of this line.*"
_HANDING_IN = "## Handing in\n\nSave the notebook, then run the next cell. It makes the file to upload."


@dataclass(frozen=True)
class _MasterCell:
    is_code: bool
    source: str
    tags: list[str]
    lines: range

    @property
    def heading(self) -> tuple[int, str]:
        """The level and words of the heading that it begins with. Without one, it is deeper than any."""
        found = None if self.is_code else _HEADING.match(self.source.lstrip())
        return (len(found[1]), found[2]) if found else (7, "")


def student_notebook(assignment: Assignment) -> bytes:
    import nbformat

    file = assignment.manifest.notebook
    master, code = _read_master(assignment), starter(assignment, file)
    published = _published_code(assignment, master, code)
    master = [cell for cell in master if STAFF not in cell.tags]
    answers = _answer_sections(assignment, master)
    places = {name: _check_place(assignment, name, master, code) for name in assignment.manifest.questions}

    cells: list[tuple[bool, str]] = []
    for at, cell in enumerate(master):
        question = next((name for name, section in answers.items() if at in section), None)
        if cell.is_code:
            cells.append((True, published[cell.lines] or _YOUR_CODE))
        elif not question:
            cells.append((False, cell.source))
        elif at == answers[question].start:
            cells.append((False, cell.source.lstrip().partition("\n")[0]))
        if question and at == answers[question][-1]:
            cells.append((False, _YOUR_TEXT))
        cells += [(True, f'grader.check("{name}")') for name, place in places.items() if place == at]
    setup = (
        files("grader.authoring.build")
        .joinpath("first_cell.txt")
        .read_text("utf-8")
        .replace("@ID@", assignment.id)
    )
    cells.insert(next((at for at, (is_code, _) in enumerate(cells) if is_code), 0), (True, setup.strip()))
    cells += [(False, _HANDING_IN), (True, "grader.upload()")]

    v4: Any = nbformat.v4
    made = [
        (v4.new_code_cell if is_code else v4.new_markdown_cell)(source, id=f"{assignment.id}-{number}")
        for number, (is_code, source) in enumerate(cells, 1)
    ]
    return f"{v4.writes(v4.new_notebook(cells=made, metadata={'kernelspec': _KERNEL}))}\n".encode()


def _read_master(assignment: Assignment) -> list[_MasterCell]:
    import jupytext

    path = assignment.folder / assignment.manifest.notebook
    text = as_text(path.read_bytes())
    lines = text.split("\n")
    starts = [number for number, line in enumerate(lines, 1) if re.match(r"# ?%%(\s|$)", line)]
    read = jupytext.reads(text, fmt="py:percent").cells
    if len(read) != len(starts):
        raise UsageError(f"{path}: begin every cell, the first too, with a line `# %%` or `# %% [markdown]`")
    cells = []
    for cell, start, stop in zip(read, starts, [*starts[1:], len(lines) + 1], strict=True):
        tags = list(cell.metadata.get("tags", []))
        if set(cell.metadata) - {"tags", "lines_to_next_cell", "cell_marker"} or set(tags) - {GIVEN, STAFF}:
            raise UsageError(
                f'{path}, line {start}: a cell may have only `tags=["{GIVEN}"]` or `tags=["{STAFF}"]` here'
            )
        is_code = cell.cell_type == "code"
        is_whole = STAFF not in tags and (GIVEN in tags or not is_code)
        if is_whole and any(map(looks_like_a_mark, re.findall(r"(?:#|<!--).*", cell.source))):
            raise UsageError(
                f"{path}, line {start}: this cell is published whole, so no mark can hide part of it"
            )
        cells.append(_MasterCell(is_code, cell.source, tags, range(start, stop)))
    return cells


def _published_code(assignment: Assignment, master: list[_MasterCell], code: Starter) -> dict[range, str]:
    """For each cell, by its lines."""
    file = assignment.manifest.notebook
    graded, parts = set(assignment.manifest.wanted()[file]), code.parts()
    own = {cell.lines: [node for node in code.body if node.lineno in cell.lines] for cell in master}
    given = [node for cell in master if GIVEN in cell.tags for node in own[cell.lines]]
    left_out = [node for cell in master if STAFF in cell.tags for node in own[cell.lines]]
    known = set[str]().union(*map(bound_names, [*parts, *given]))
    hidden = set[str]().union(*map(bound_names, code.body)) - known
    for node in code.body:
        fault = None
        if node in given and (names := bound_names(node) & graded):
            fault = f"a `{GIVEN}` cell would publish the solution's `{min(names)}`; move it to another cell"
        elif node in given and (names := used_names(node) & hidden):
            fault = f"this `{GIVEN}` cell needs `{min(names)}`, which students do not get; give that too"
        elif node in left_out and node in parts:
            fault = f"students need this statement; move it out of the `{STAFF}` cell"
        if fault:
            raise UsageError(f"{assignment.folder / file}, line {node.lineno}: {fault}")
    return {
        cell.lines: cell.source
        if GIVEN in cell.tags
        else "\n\n\n".join(parts[node] for node in own[cell.lines] if node in parts)
        for cell in master
    }


def _section(master: list[_MasterCell], start: int) -> range:
    level = master[start].heading[0]
    later = range(start + 1, len(master))
    return range(start, next((at for at in later if master[at].heading[0] <= level), len(master)))


def _answer_sections(assignment: Assignment, master: list[_MasterCell]) -> dict[str, range]:
    """The cells of each model answer."""
    file, sections = assignment.manifest.notebook, {}
    for name, question in assignment.manifest.questions.items():
        if question.manual and question.file == file:
            words = f"{ANSWER_HEADING} `{name}`"
            starts = [at for at, cell in enumerate(master) if cell.heading[1].strip() == words]
            if len(starts) != 1:
                raise UsageError(f"{assignment.folder / file}: begin one text cell with the line ### {words}")
            sections[name] = _section(master, starts[0])
    return sections


def _check_place(assignment: Assignment, question: str, master: list[_MasterCell], code: Starter) -> int:
    """The cell that its check follows: the last under its heading or, without one, the last with its code."""
    spec = assignment.manifest.questions[question]
    names = set(spec.defines if spec.file == assignment.manifest.notebook else ())
    lines = [node.lineno for node in code.body if bound_names(node) & names]
    places = [at for at, cell in enumerate(master) if any(line in cell.lines for line in lines)]
    headings = [at for at, cell in enumerate(master) if f"`{question}`" in cell.heading[1]]
    places += [_section(master, at)[-1] for at in headings[:1]]
    return max(places, default=len(master) - 1)
