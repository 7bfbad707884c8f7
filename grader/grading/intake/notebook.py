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
_MOST_TEXT = 20_000
"""Of one text cell, in which a pasted picture can take megabytes."""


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
    texts: list[tuple[int, str]]
    """As in `Submission.texts`."""


def read_notebook(content: bytes) -> Notebook:
    code, starts, line = [], [], 1
    written: dict[str, bytes] = {}
    texts = []
    for number, (is_code, cell) in enumerate(_cells(content), 1):
        if not is_code:
            texts.append((line, cell[:_MOST_TEXT]))
            continue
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
    return Notebook(_GAP.join(code).encode(), written, starts, texts)


def _inside(path: PurePosixPath) -> str:
    """A path such as /content/tree.py means nothing here, so only its last part is kept."""
    if path.is_absolute() or ".." in path.parts or ":" in str(path):
        return path.name.rpartition(":")[2].lstrip(".")
    return str(path)


def _cells(content: bytes) -> list[tuple[bool, str]]:
    """Each with whether it is code."""
    try:
        document = msgspec.json.decode(as_text(content), type=_Document)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal("it is not a readable notebook; save it again from Jupyter") from None
    cells = [
        (cell.cell_type == "code", re.sub(r"\r\n?", "\n", "".join(cell.source))) for cell in document.cells
    ]
    if sum(len(source) for is_code, source in cells if is_code) > limits.SOURCE_BYTES:
        raise Refusal(f"it holds more than {limits.SOURCE_BYTES // MB} MB of code")
    return cells
