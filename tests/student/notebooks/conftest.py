import json
import shutil

import jupytext
import nbformat
import pytest

from grader.execution.sandbox.sandbox import Sandbox
from grader.student.starting import lay_out, starter_files

PARAGRAPH = "I would choose k = 5, as <b>smaller</b> ones follow the noise."


class Homework:
    """A student's hw6 folder, whose notebook is filled in with the solution."""

    def __init__(self, repo, folder):
        lay_out(starter_files(repo, "hw6"), folder)
        shutil.copy(repo / "reference/hw6/answers.yaml", folder)
        self.folder, self.path, self.paragraph = folder, folder / "regression.ipynb", PARAGRAPH
        self.notebook = nbformat.read(self.path, 4)
        master = jupytext.read(repo / "reference/hw6/regression.py").cells
        solutions = [cell for cell in master if cell.cell_type == "code" and not cell.metadata.get("tags")]
        gaps = [cell for cell in self.code[2:] if not cell.source.startswith("grader.")]
        for gap, solution in zip(gaps, solutions, strict=True):
            gap.source = solution.source
        self.cell("Double-click here").source = PARAGRAPH
        self.save()

    @property
    def code(self):
        return [cell for cell in self.notebook.cells if cell.cell_type == "code"]

    def cell(self, text):
        return next(cell for cell in [*self.code, *self.notebook.cells] if text in cell.source)

    def number(self, text):
        return self.notebook.cells.index(self.cell(text)) + 1

    def edit(self, old, new):
        cell = self.cell(old)
        cell.source = cell.source.replace(old, new)
        return cell

    def add(self, source, after, kind="code"):
        cell = getattr(nbformat.v4, f"new_{kind}_cell")(source)
        self.notebook.cells.insert(self.number(after), cell)
        return cell

    def save(self):
        self.path.write_text(json.dumps(self.notebook), "utf-8")


@pytest.fixture
def homework(repo, tmp_path):
    return Homework(repo, tmp_path / "hw6")


@pytest.fixture(scope="session")
def confined():
    with Sandbox() as sandbox:
        yield sandbox
