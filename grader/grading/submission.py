"""What a student handed in, once it has been found and unpacked."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath


@dataclass(frozen=True)
class Submission:
    files: dict[str, bytes]
    """Relative POSIX path to content: the wanted files under their proper names, and their helpers."""
    taken: dict[str, str] = field(default_factory=dict)
    """Wanted name to the path in the upload that was taken for it."""
    problems: dict[str, str] = field(default_factory=dict)
    """Wanted name to the reason why it is not in `files`."""
    notes: list[str] = field(default_factory=list)
    other_versions: list[str] = field(default_factory=list)
    """Those of the notes that tell of other work which could have been graded instead."""
    cells: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    """For each file joined from a notebook: the line at which each code cell starts, and the cell's number.

    Cells are counted from 1, text cells included. A cell's code has the lines that it has in the notebook.
    """

    texts: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    """For each such file, its text cells, each with the line of the code that follows it."""

    def locate(self, file: str, line: int) -> str:
        """A line of one of `files`, as its author would look for it."""
        for start, number in reversed(self.cells.get(file, [])):
            if start <= line:
                notebook = PurePosixPath(self.taken.get(file, file)).name
                return f"{notebook}, cell {number}, line {line - start + 1}"
        return f"{file}, line {line}"
