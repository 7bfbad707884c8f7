"""From class exports to the page of similar pairs."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from grader.classroom.batch.store import INDEX
from grader.classroom.exports.reading import open_export
from grader.classroom.exports.uploads import Submitter
from grader.classroom.similarity.ranking import ComparedWork, Ranking, evidence
from grader.course.assignment import Assignment
from grader.errors import UsageError
from grader.grading.intake.reading import read_entries
from grader.grading.written.answers import AnswerSheet
from grader.report.html import templates


def read_works(
    assignment: Assignment, path: Path, is_earlier: bool, warnings: list[str]
) -> Iterator[ComparedWork]:
    """Adds to `warnings` whatever is not compared, and why."""
    if (path / INDEX).is_file():
        raise UsageError(f"{path} holds a batch's results; give the export that was graded")
    wanted = assignment.manifest.wanted()
    with open_export(path, wanted) as export:
        warnings += export.warnings
        for upload in export.uploads:
            submission = read_entries(upload.entries(), wanted, assignment.stubs)
            files, label = submission.files, ", ".join(map(_name, upload.students))
            left_out = dict.fromkeys(why for name, why in submission.problems.items() if name.endswith(".py"))
            warnings += [f"not compared for {label}: {why}" for why in left_out]
            sheets = [AnswerSheet(files[name]) for name in wanted if name in files and name.endswith(".yaml")]
            yield ComparedWork(
                label,
                {name: source for name, source in files.items() if name.endswith(".py")},
                tuple(name for sheet in sheets for name in sheet.collaborators()),
                str(path) if is_earlier else "",
                tuple(text for one in upload.students for text in (one.name, one.label, one.sid, one.email)),
            )


def starter_code(assignment: Assignment) -> ComparedWork:
    if not assignment.stubs:
        raise UsageError(f"{assignment.stub_folder} has no starter code; run `grader build {assignment.id}`")
    return ComparedWork(
        "starter", {str(path): path.read_bytes() for path in assignment.stub_folder.rglob("*.py")}
    )


def page(assignment: Assignment, ranking: Ranking, count: int) -> str:
    template = templates("grader.classroom.similarity").get_template("similar.html")
    return template.render(
        title=f"{assignment.id}: {assignment.manifest.title}",
        pairs=[(pair, evidence(pair, ranking)) for pair in ranking.pairs],
        count=count,
        usual=usual(ranking),
        declares=declares,
    )


def usual(ranking: Ranking) -> str:
    median, high = np.quantile(ranking.closest or [0], [0.5, 0.9], method="higher")
    return (
        f"In this class, the median submission's closest match scores {median:.2f}, "
        f"and nine in ten score {high:.2f} or less."
    )


def declares(work: ComparedWork, other: ComparedWork) -> bool:
    """Whether one of the other's names, ids or emails stands whole among the collaborators."""
    written = ", ".join(work.collaborators)
    return any(re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", written) for name in other.known_as if name)


def _name(student: Submitter) -> str:
    return f"{student.name} ({student.label})" if student.name not in student.label else student.label
