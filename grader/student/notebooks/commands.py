"""`grader.start()`, `grader.check()` and `grader.upload()`: what a student's notebook calls."""

import atexit
import functools
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ParamSpec

from grader.course.assignment import Assignment
from grader.course.layout import CASES, PUBLISHED, notebook_of
from grader.course.published import student_folder
from grader.errors import UsageError
from grader.execution.sandbox.sandbox import Sandbox
from grader.files import write_atomically
from grader.student import checking
from grader.student.archive import zipped
from grader.student.notebooks.history import History
from grader.student.notebooks.live import LiveNotebook, live_notebook
from grader.student.notebooks.showing import UploadZip, cell_report
from grader.student.notebooks.stale import stale_warnings

P = ParamSpec("P")


class _Kernel:
    """What lasts from one check to the next."""

    def __init__(self, shell: Any) -> None:
        if not (folder := student_folder(Path.cwd().resolve())):
            raise UsageError(
                f"this is not an assignment's folder, as it has no {PUBLISHED}; run the first cell"
            )
        self.shell, self.folder, self.history = shell, folder, History(shell, folder)
        self._sandbox: Sandbox | None = Sandbox(confined=False, filtered=True)  # the code is the user's own
        atexit.register(self._close)

    @property
    def assignment(self) -> Assignment:
        return _published(self.folder, (self.folder / PUBLISHED / CASES).stat().st_mtime_ns)

    def check(self, questions: Sequence[str]) -> tuple[LiveNotebook, checking.Checked, list[str]]:
        """With the warnings."""
        assignment, manifest = self.assignment, self.assignment.manifest
        chosen = checking.chosen_questions(assignment, questions)
        specs = [manifest.questions[name] for name in chosen]
        usual_name = notebook_of(manifest.notebook or next(iter(manifest.wanted())))
        notebook = live_notebook(self.folder, usual_name, self.history.runs)
        graded = {name for spec in specs for name in spec.defines}
        # What lies below a function cannot change its verdict, and may take long to run.
        content = notebook.content(graded if questions and all(spec.defines for spec in specs) else None)
        sandbox = self._sandbox = self._sandbox or Sandbox(confined=False, filtered=True)
        try:
            checked = checking.check_folder(assignment, chosen, sandbox, {notebook.name: content})
        except BaseException:  # such as the Stop button, in the middle of a conversation with a worker
            self._close()
            raise
        if any(
            not spec.defines and not spec.asks for spec in specs
        ):  # a plot or a table may rest on anything
            graded |= {name for cell in notebook.cells for name in cell.reads}
        in_session = self.shell.user_ns.keys() - self.shell.user_ns_hidden.keys()
        note = checking.engine_note(self.folder)
        return notebook, checked, [*filter(None, [note]), *stale_warnings(notebook, graded, in_session)]

    def _close(self) -> None:
        sandbox, self._sandbox = self._sandbox, None
        if sandbox:
            sandbox.__exit__()


@functools.lru_cache(maxsize=1)
def _published(folder: Path, stamp: int) -> Assignment:
    """Read again when a newer kit is unpacked."""
    return Assignment.published(folder)


@functools.cache
def _kernel() -> _Kernel:
    ipython = sys.modules.get("IPython")
    if not (shell := ipython and ipython.get_ipython()):
        raise UsageError("this works only in a notebook; in a terminal, run `grader check`")
    return _Kernel(shell)


def _command(function: Callable[P, None]) -> Callable[P, None]:
    """A traceback through the grader would hide the message."""

    @functools.wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            function(*args, **kwargs)
        except UsageError as error:
            print(f"grader: {error}", file=sys.stderr)

    return run


@_command
def start() -> None:
    """Begins to follow the cells that are run. Without it, the first check does."""
    print(f"Ready for {_kernel().assignment.id}.")


@_command
def check(*questions: str) -> None:
    """Runs the public checks of these questions, or of all, on the notebook as it stands."""
    _, checked, warnings = _kernel().check(questions)
    _show(cell_report(_kernel().assignment.manifest, checked, warnings))


@_command
def upload() -> None:
    """Checks everything, and writes the zip to hand in."""
    kernel = _kernel()
    notebook, checked, warnings = kernel.check(())
    path = kernel.folder / f"upload-{kernel.assignment.id}.zip"
    files = checking.upload(checked, kernel.folder)
    write_atomically(path, content := zipped(files))
    lines = checking.upload_lines(path.name, files, checked)
    if "google.colab" in sys.modules:
        from google.colab.files import download

        download(str(path))
    else:
        lines.append(
            f"Text cells are as {notebook.name} was last saved. After any change, save and run this again."
        )
    _show(cell_report(kernel.assignment.manifest, checked, warnings, UploadZip(path.name, content, lines)))


def _show(report: dict[str, str]) -> None:
    _kernel().shell.display_pub.publish(report, {})
