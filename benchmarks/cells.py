"""Runs the notebook in the current folder in IPython, and checks each question twice from a cell.

Prints, as JSON, the seconds that each question's second check took.
"""

import contextlib
import io
import json
import sys

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from timing import seconds


def main(notebook: str, questions: list[str]) -> None:
    shell, took = InteractiveShell.instance(), {}

    def run(source: str) -> str:
        with contextlib.redirect_stdout(io.StringIO()) as shown:
            shell.run_cell(source, store_history=True).raise_error()
        return shown.getvalue()

    run("import grader; grader.start()")
    for cell in nbformat.read(notebook, 4).cells:
        if cell.cell_type == "code":
            run(cell.source)
    for question in questions:
        check = f"grader.check({question!r})"
        if question not in (report := run(check)):
            raise RuntimeError(f"{check} showed {report!r}")
        took[question] = seconds(lambda check=check: run(check))
    print(json.dumps(took))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
