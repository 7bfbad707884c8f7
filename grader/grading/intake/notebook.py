"""Turning a Jupyter notebook into plain Python. Its magics and shell lines are dropped, never run."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

import msgspec

from grader.grading.intake import limits
from grader.grading.intake.entry import printable
from grader.grading.intake.limits import MB, Refusal
from grader.grading.intake.magics import without_magics
from grader.text import as_text

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
_PYTHON_CELL_MAGICS = {"time", "capture", "prun"}
_GAP = "\n\n"


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Document(msgspec.Struct):
    cells: list[_Cell]


@dataclass(frozen=True)
class Notebook:
    code: bytes
    written: dict[str, bytes]
    """File name to content, from `%%writefile` cells."""
    cells: list[tuple[int, int]]
    """As in `Submission.cells`."""


def read_notebook(content: bytes) -> Notebook:
    code, starts, line = [], [], 1
    written: dict[str, bytes] = {}
    for number, cell in _code_cells(content).items():
        magic = _CELL_MAGIC.match(cell)
        body = cell[magic.end() :] if magic else cell
        if not magic or magic[1] in _PYTHON_CELL_MAGICS:
            blanked = "\n" * magic[0].count("\n") if magic else ""
            code.append(blanked + without_magics(body.removesuffix("\n") + "\n"))
            starts.append((line, number))
            line += code[-1].count("\n") + _GAP.count("\n")
        elif magic[1] in ("writefile", "file") and (words := magic[2].split()):
            name = _inside(PurePosixPath(printable(words[-1].strip("'\"").replace("\\", "/"))))
            earlier = written.get(name, b"") if {"-a", "--append"} & set(words) else b""
            written[name] = earlier + body.removesuffix("\n").encode() + b"\n"
    return Notebook(_GAP.join(code).encode(), written, starts)


def _inside(path: PurePosixPath) -> str:
    """A path such as /content/tree.py means nothing here, so only its last part is kept."""
    if path.is_absolute() or ".." in path.parts or ":" in str(path):
        return path.name.rpartition(":")[2].lstrip(".")
    return str(path)


def _code_cells(content: bytes) -> dict[int, str]:
    try:
        document = msgspec.json.decode(as_text(content), type=_Document)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal("it is not a readable notebook; save it again from Jupyter") from None
    cells = {
        number: re.sub(r"\r\n?", "\n", "".join(cell.source))
        for number, cell in enumerate(document.cells, 1)
        if cell.cell_type == "code"
    }
    if sum(map(len, cells.values())) > limits.SOURCE_BYTES:
        raise Refusal(f"it holds more than {limits.SOURCE_BYTES // MB} MB of code")
    return cells
