"""The notebook as it stands: the saved file, brought up to date with the cells that were run since."""

import difflib
import json
import os
import sys
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.errors import UsageError
from grader.student.notebooks.cells import NotebookCell, reached
from grader.student.notebooks.history import CellRun, saves_in
from grader.text import as_text


@dataclass(frozen=True)
class LiveNotebook:
    name: str
    cells: list[NotebookCell]
    runs: list[CellRun]
    knows_ids: bool
    """Whether the editor names cells as the file does, so that an edited cell is told from a new one."""

    def rests_on(self, names: Collection[str]) -> set[str]:
        return reached(names, [statement for cell in self.cells for statement in cell.statements])

    def content(self, needed: Collection[str] | None = None) -> bytes:
        """As a file with no outputs. Given `needed`, it ends at the last cell that can affect those names."""
        cells = self.cells
        if needed is not None:
            names = self.rests_on(needed) | {"*"}
            touching = [
                at
                for at, cell in enumerate(cells)
                if any((each.sets | each.changes) & names for each in cell.statements)
            ]
            cells = cells[: touching[-1] + 1] if touching else cells
        unrun: dict[str, Any] = {"outputs": [], "execution_count": None}
        written = [
            {"cell_type": cell.kind, "id": f"cell-{number}", "metadata": {}, "source": cell.source}
            | (unrun if cell.kind == "code" else {})
            for number, cell in enumerate(cells, 1)
        ]
        return json.dumps(
            {"cells": written, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1
        ).encode()


def live_notebook(folder: Path, usual_name: str, runs: list[CellRun]) -> LiveNotebook:
    if "google.colab" in sys.modules:  # there is no file, and the page tells what it holds
        return merged(usual_name, _cells_of(_from_colab()), runs, saved_at=-1)
    saves = saves_in(folder)
    documents = {name: _read(folder / name) for name in saves}
    opened = os.path.basename(os.environ.get("JPY_SESSION_NAME", ""))
    sources = {run.source.strip() for run in runs if run.source}

    def likeness(name: str) -> tuple[bool, int, int]:
        return name == opened, sum(cell.source.strip() in sources for cell in documents[name]), saves[name]

    name = max(documents, key=likeness, default=usual_name)
    return merged(name, documents.get(name, []), runs, saves.get(name))


def merged(name: str, saved: list[NotebookCell], runs: list[CellRun], saved_at: int | None) -> LiveNotebook:
    """Of a cell's saved text and the text that was run, the later counts."""
    cells = list(saved)
    by_id = {cell.id: cell for cell in cells if cell.id}
    knows_ids = any(run.cell_id in by_id for run in runs)
    previous: NotebookCell | None = None
    for at, run in enumerate(runs):
        is_news = run.saves.get(name) == saved_at
        cell = by_id.get(run.cell_id or "")
        if run.source is None:
            if is_news and cell in cells:
                cells.remove(by_id.pop(run.cell_id or ""))
            continue
        new = NotebookCell("code", run.source, run.cell_id, is_saved=False)
        is_named = knows_ids and bool(run.cell_id)
        if not cell and not is_named:
            cell = _same_cell(new, cells, may_differ=is_news)
        if not cell and is_news and (is_named or new.sets):
            cells.insert(_place(new, cells, previous), cell := new)
        if cell:
            cell.source = run.source if is_news else cell.source
            cell.runs.append(at)
            previous = by_id[run.cell_id or cell.id or "?"] = cell
    return LiveNotebook(name, cells, runs, knows_ids)


def _same_cell(new: NotebookCell, cells: list[NotebookCell], may_differ: bool) -> NotebookCell | None:
    """For an editor that does not say which cell it runs: the one with that text, or that sets the same names."""
    code = [cell for cell in cells if cell.kind == "code"]
    equal = [cell for cell in code if cell.source.strip() == new.source.strip()]
    if equal or not may_differ:
        return min(equal, key=lambda cell: len(cell.runs), default=None)
    alike = {
        cell: difflib.SequenceMatcher(None, cell.source, new.source).ratio()
        for cell in code
        if cell.sets & new.sets or new.statements == [] or not new.sets
    }
    earlier = [cell for cell in alike if alike[cell] > 0.7 or set() < cell.sets <= new.sets]
    return max(earlier, key=alike.__getitem__, default=None)


def _place(new: NotebookCell, cells: list[NotebookCell], previous: NotebookCell | None) -> int:
    """Until the next save: after the cell that was run before it, but ahead of any cell that needs it."""
    place = cells.index(previous) + 1 if previous in cells else len(cells)
    known: set[str] = set()
    for at, cell in enumerate(cells[:place]):
        known |= cell.sets
        if cell.reads & new.sets - known:
            place = at
            break
    replaced = [at + 1 for at, cell in enumerate(cells) if cell.definitions & new.sets]
    return max([place, *replaced])


def _read(path: Path) -> list[NotebookCell]:
    try:
        return _cells_of(json.loads(as_text(path.read_bytes())))
    except (OSError, ValueError, LookupError, TypeError):
        return []


def _cells_of(document: Any) -> list[NotebookCell]:
    return [
        NotebookCell(cell["cell_type"], "".join(cell["source"]), cell.get("id") or cell["metadata"].get("id"))
        for cell in document["cells"]
    ]


def _from_colab() -> Any:
    from google.colab import _message

    if not (reply := _message.blocking_request("get_ipynb", timeout_sec=30)):
        raise UsageError("Colab did not send the notebook; keep its tab open, and run this cell again")
    return reply["ipynb"]
