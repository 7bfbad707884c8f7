"""What a submission's top-level code leaves behind: the tables that it wrote, and its figures."""

import contextlib
import io
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple, TypeVar

from grader.execution.protocol.messages import Collect, Collected, DrawFigures, Figures, Message
from grader.execution.sandbox.limits import WorkerLost
from grader.grading.calls.connection import CallFailed
from grader.grading.intake.candidates import substance
from grader.grading.loading.loaded import LoadedSubmission, Loading
from grader.grading.submission import Submission

R = TypeVar("R")


class _Table(NamedTuple):
    module: str
    """Which wrote it."""
    content: bytes


def with_written_tables(loaded: LoadedSubmission, questions: Collection[str]) -> Submission:
    """A table that was handed in counts. Where there is none, or only the stub, the one that the code writes does."""
    submission, specs = loaded.submission, loaded.assignment.manifest.questions
    for file in sorted({specs[name].file for name in questions if specs[name].file.endswith(".csv")}):
        if _is_blank(loaded, file, submission.files.get(file)) and (
            found := _written(loaded, file, Loading())
        ):
            source = submission.taken.get(found.module, found.module)
            submission = replace(
                submission,
                files={**submission.files, file: found.content},
                taken={**submission.taken, file: file},
                problems={name: text for name, text in submission.problems.items() if name != file},
                notes=[
                    *submission.notes,
                    f"{file} was not handed in, so the one that {source} writes counts.",
                ],
            )
    return submission


def with_corrected_table(loaded: LoadedSubmission, file: str, loading: Loading) -> Submission:
    """The table that the code writes with correct helpers, if they make a difference to it."""
    found = _written(loaded, file, loading) if file.endswith(".csv") else None
    if not found or found == _written(loaded, file, Loading()):
        return loaded.submission
    return replace(loaded.submission, files={**loaded.submission.files, file: found.content})


def figures(loaded: LoadedSubmission, question: str, lines: range) -> list[bytes]:
    """Only pixels cross, so each PNG is the grader's own work."""
    drawn = _ask(loaded, question, Loading(), DrawFigures(lines.start, lines.stop), Figures)
    files = []
    for each in drawn.figures if drawn else ():
        from PIL import Image

        if len(each.rgb) == 3 * each.width * each.height:
            stream = io.BytesIO()
            Image.frombytes("RGB", (each.width, each.height), each.rgb).save(stream, "PNG")
            files.append(stream.getvalue())
    return files


def _written(loaded: LoadedSubmission, file: str, loading: Loading) -> _Table | None:
    specs = loaded.assignment.manifest.questions
    modules = {spec.file: name for name, spec in reversed(specs.items()) if spec.defines}
    for module, question in modules.items():
        if module in loaded.submission.files:
            collected = _ask(loaded, question, loading, Collect([file]), Collected)
            if collected and not _is_blank(loaded, file, collected.files.get(file)):
                return _Table(module, collected.files[file])
    return None


def _is_blank(loaded: LoadedSubmission, file: str, content: bytes | None) -> bool:
    return substance(content or b"") in ([], substance(loaded.assignment.stubs.get(file, b"")))


def _ask(
    loaded: LoadedSubmission, question: str, loading: Loading, request: Message, kind: type[R]
) -> R | None:
    """Of a fresh worker, which has met no case. None if the student's code keeps it from answering."""
    with contextlib.suppress(CallFailed, WorkerLost):
        connection = loaded.module(question, loading).connect(loaded.budget(question, loading))
        with contextlib.closing(connection):
            connection.worker.send(request)
            return connection.reply(kind)
    return None
