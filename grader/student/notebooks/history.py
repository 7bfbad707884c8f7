"""What the kernel has been told of the notebook: the cells that were run, and those that were deleted."""

import contextlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Saves = dict[str, int]
"""When each notebook in the folder was last saved."""


@dataclass(frozen=True)
class CellRun:
    cell_id: str | None
    """Not every editor sends one."""
    source: str | None
    """None if the cell was deleted."""
    saves: Saves
    """As they were then. So the order of a run and a save is known without comparing two clocks."""


def saves_in(folder: Path) -> Saves:
    saves = {}
    for path in folder.glob("[!.]*.ipynb"):
        with contextlib.suppress(OSError):
            saves[path.name] = path.stat().st_mtime_ns
    return saves


class History:
    def __init__(self, shell: Any, folder: Path) -> None:
        self._shell, self._folder = shell, folder
        saves = saves_in(folder)
        self.runs = [
            CellRun(None, source, saves) for source in shell.history_manager.input_hist_raw if source
        ]
        shell.events.register("pre_run_cell", self._record)

    def _record(self, info: Any) -> None:
        saves = saves_in(self._folder)
        request = getattr(self._shell, "parent_header", None) or {}
        self.runs += [
            CellRun(id, None, saves) for id in request.get("metadata", {}).get("deletedCells") or ()
        ]
        if info.store_history:  # editors run code of their own too
            self.runs.append(CellRun(getattr(info, "cell_id", None), info.raw_cell, saves))
