"""Turning a Jupyter notebook into plain Python. Its magics and shell lines are dropped, never run."""

import re
from codecs import BOM_UTF8
from dataclasses import dataclass
from pathlib import PurePosixPath

import msgspec
from IPython.core.inputtransformer2 import TransformerManager

from grader.intake import limits
from grader.intake.entry import printable
from grader.intake.limits import MB, Refusal

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
_PYTHON_CELL_MAGICS = {"time", "capture", "prun"}
_TIMED_LINE = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)
_MAYBE_MAGIC = re.compile(r"^[ \t]*[%!?,;/]|=[ \t]*[%!]|\?[ \t]*$", re.MULTILINE)
_IPYTHON_CALL = re.compile(
    r"get_ipython\(\)\.(system|getoutput|run_line_magic|run_cell_magic|show_usage)\(.*"
)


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


def read_notebook(content: bytes) -> Notebook:
    code = []
    written: dict[str, bytes] = {}
    for cell in _code_cells(content):
        magic = _CELL_MAGIC.match(cell)
        body = cell[magic.end() :] if magic else cell
        if not magic or magic[1] in _PYTHON_CELL_MAGICS:
            code.append(_without_magics(body))
        elif magic[1] in ("writefile", "file") and (words := magic[2].split()):
            name = printable(PurePosixPath(words[-1].strip("'\"")).name)
            earlier = written.get(name, b"") if {"-a", "--append"} & set(words) else b""
            written[name] = earlier + body.removesuffix("\n").encode() + b"\n"
    return Notebook("\n\n".join(code).encode(), written)


def _code_cells(content: bytes) -> list[str]:
    try:
        document = msgspec.json.decode(content.removeprefix(BOM_UTF8), type=_Document)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal("it is not a readable notebook; save it again from Jupyter") from None
    cells = [
        "".join(cell.source).replace("\r\n", "\n") for cell in document.cells if cell.cell_type == "code"
    ]
    if sum(map(len, cells)) > limits.SOURCE_BYTES:
        raise Refusal(f"it holds more than {limits.SOURCE_BYTES // MB} MB of code")
    # IPython reads a cell afresh for each magic in it.
    if sum(len(cell) * len(_MAYBE_MAGIC.findall(cell)) for cell in cells) > limits.NOTEBOOK_MAGIC_WORK:
        raise Refusal("it holds too many magics and shell lines")
    return cells


def _without_magics(cell: str) -> str:
    try:
        python: str = TransformerManager().transform_cell(_TIMED_LINE.sub(r"\1", cell))  # type: ignore[no-untyped-call]
    except Exception:  # IPython too treats any failure here as the cell's syntax error
        return cell + "\n"
    return _IPYTHON_CALL.sub("None", python)
