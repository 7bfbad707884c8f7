"""Where the running session has something that a fresh run from the top would not have."""

import builtins
import os
import re
from collections.abc import Collection, Iterator

from grader.student.notebooks.cells import NotebookCell, TopStatement, reached
from grader.student.notebooks.live import LiveNotebook

_MOST_WARNINGS = 5
_FULL_PATH = re.compile(r"""^[^#\n]*?["']((?:/|[A-Za-z]:[/\\])[^"'\n]+)["']""", re.MULTILINE)


def stale_warnings(notebook: LiveNotebook, graded: Collection[str], in_session: Collection[str]) -> list[str]:
    """Only about what the `graded` names rest on. `in_session` are the names that the kernel has."""
    names = notebook.rests_on(graded)
    live = {name for name in names if name in in_session and not hasattr(builtins, name)}
    warnings = [
        *_of_names(notebook, live, graded),
        *_used_too_early(notebook, names, live),
        *_of_runs(notebook, names),
        *_of_paths(notebook, names),
    ]
    return list(dict.fromkeys(warnings))[:_MOST_WARNINGS]


def _of_names(notebook: LiveNotebook, live: set[str], graded: Collection[str]) -> Iterator[str]:
    cells = notebook.cells
    for name in sorted(live):
        setters = [cell for cell in cells if name in cell.sets]
        is_unreadable = any(name in each.changes for cell in cells for each in cell.statements)
        if not setters and not is_unreadable and not any("*" in cell.sets for cell in cells):
            yield (
                f"`{name}` exists only in this session: no cell sets it now, so a fresh run from the top will "
                "not have it. Put it in a cell again."
            )
        elif setters and not notebook.knows_ids and not any(cell.is_saved for cell in setters):
            yield (  # once for the cell
                f"`{min(setters[0].sets & live)}` comes from a cell that is not in the saved notebook. "
                "If that cell is gone, a fresh run from the top will not have it. Save, and check again."
            )
        elif len(setters) > 1 and (name in graded or any(name in cell.definitions for cell in setters)):
            latest = max(setters, key=lambda cell: cell.runs[-1:])
            if latest.runs and latest is not setters[-1]:
                yield (
                    f"This session has the `{name}` of {_number(notebook, latest)}, but a fresh run from the top "
                    f"ends with that of {_number(notebook, setters[-1])}, which is the one that counts."
                )


def _used_too_early(notebook: LiveNotebook, names: set[str], live: set[str]) -> Iterator[str]:
    known: set[str] = set()
    definitions: list[TopStatement] = []
    for at, cell in enumerate(notebook.cells):
        for statement in cell.statements:
            if statement.is_definition:
                definitions.append(statement)
            elif (statement.sets | statement.changes) & names:
                for name in sorted(reached(statement.reads, definitions) & live - known - cell.sets):
                    if later := next((each for each in notebook.cells[at:] if name in each.sets), None):
                        yield (
                            f"`{name}` is used in {_number(notebook, cell)}, but is first set in "
                            f"{_number(notebook, later)}, so a fresh run from the top fails there. Move it up."
                        )
            known |= statement.sets


def _of_runs(notebook: LiveNotebook, names: set[str]) -> Iterator[str]:
    for at, cell in enumerate(notebook.cells):
        if not cell.runs or not any((each.sets | each.changes) & names for each in cell.statements):
            continue
        if (notebook.runs[cell.runs[-1]].source or "").strip() != cell.source.strip():
            yield f"You have changed {_number(notebook, cell)} since you ran it. The new text was checked."
        own: set[str] = set()
        for statement in cell.statements:
            for name in sorted(statement.accumulates & names - own):
                resets = [run for each in notebook.cells[:at] if name in each.sets for run in each.runs]
                if (times := sum(run > max(resets, default=-1) for run in cell.runs)) > 1:
                    yield (
                        f"`{name}` is changed each time that {_number(notebook, cell)} runs, and you ran it {times} "
                        "times. A fresh run from the top, which is what counts, runs it once."
                    )
            own |= statement.sets


def _of_paths(notebook: LiveNotebook, names: set[str]) -> Iterator[str]:
    for cell in notebook.cells:
        found = _FULL_PATH.search(cell.source) if cell.sets & names else None
        if found and os.path.isfile(found[1]):
            yield (
                f"The file `{found[1]}`, in {_number(notebook, cell)}, is not there when you are graded. "
                "Give its path from the notebook's folder, as in `data/NAME`."
            )


def _number(notebook: LiveNotebook, cell: NotebookCell) -> str:
    return f"cell {notebook.cells.index(cell) + 1}"
