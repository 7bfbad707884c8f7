"""What a submission's top-level code leaves behind: the tables that it wrote, and its figures."""

import contextlib
import io
from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from grader.execution.protocol.messages import Collect, Collected, DrawFigures, Figures, Message
from grader.execution.sandbox.limits import WorkerLost
from grader.grading.calls.connection import CallFailed
from grader.grading.intake.candidates import substance
from grader.grading.loading.loaded import LoadedSubmission, Loading
from grader.grading.submission import Submission

R = TypeVar("R")


def with_written_tables(loaded: LoadedSubmission, questions: Collection[str], loading: Loading) -> Submission:
    """A table that was handed in counts. Where there is none, or only the stub, the one that the code writes does.

    With correct helpers, the point is to see what the code writes now.
    """
    assignment, submission = loaded.assignment, loaded.submission
    specs = assignment.manifest.questions
    lacking = {
        file
        for name in questions
        if (file := specs[name].file).endswith(".csv")
        and (loading.helpers or _is_blank(loaded, file, submission.files.get(file)))
    }
    modules = {spec.file: name for name, spec in reversed(specs.items()) if spec.defines}
    for module, question in modules.items():
        if not lacking or module not in submission.files:
            continue
        collected = _ask(loaded, question, loading, Collect(sorted(lacking)), Collected)
        for file in sorted(lacking):
            if collected and not _is_blank(loaded, file, content := collected.files.get(file)):
                lacking.remove(file)
                source = submission.taken.get(module, module)
                submission = replace(
                    submission,
                    files={**submission.files, file: content or b""},
                    taken={**submission.taken, file: file},
                    problems={name: text for name, text in submission.problems.items() if name != file},
                    notes=[
                        *submission.notes,
                        f"{file} was not handed in, so the one that {source} writes counts.",
                    ],
                )
    return submission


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
