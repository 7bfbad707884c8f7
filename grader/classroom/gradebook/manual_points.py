"""The points that people gave on Gradescope: every question of its grades CSV but the autograder."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.classroom.batch.adjustments import TOTAL
from grader.classroom.gradebook.groups import Groups
from grader.classroom.gradebook.matching import StudentMatcher, maybe_theirs
from grader.classroom.gradebook.roster import IDENTITY_COLUMNS, Person, people
from grader.classroom.gradebook.scores import (
    SUBMITTED,
    PartScore,
    QuestionColumn,
    ScoreFile,
    question_columns,
    says_no_submission,
    waiting_for_marks,
)
from grader.classroom.gradebook.times import DateReader
from grader.csv_table import CsvRow, CsvTable, heading, read_table
from grader.errors import UsageError


def manual_points_alone(path: Path, dates: DateReader | None) -> ScoreFile:
    """As the whole of a part."""
    table, columns = _read(path)
    status, submitted = table.column("Status"), table.column(*SUBMITTED)
    dates = dates and dates.of(table, submitted)
    maximum = sum(each.maximum for each in columns)
    scores = []
    for row, person in people(table):
        when = dates.moment(row, submitted) if dates and row[submitted] else None
        score = PartScore("missing", 0, maximum)
        if not says_no_submission(row[status]):
            score = _with_marks(PartScore("graded", 0, maximum, when), table, row, columns)
        scores.append((row.place, person, score))
    return ScoreFile(path, maximum, scores)


def add_manual_points(
    scores: dict[Person, PartScore], batch: ScoreFile, path: Path, matcher: StudentMatcher
) -> None:
    """A column that names a manual question of the batch marks it. Any other adds to the maximum too."""
    table, columns = _read(path)
    questions = _questions(table, columns, batch)
    extra = [each for each in columns if each not in questions]
    matched, strays = matcher.rows(table, Groups())
    rows: dict[Person, CsvRow] = {}
    for row, student in matched:
        if rows.setdefault(student, row) is not row:
            raise row.error(f"a second row for {student}; keep that of the work that was graded")
    for student, score in scores.items():
        if TOTAL in score.set_by_staff:
            continue
        score = replace(score, maximum=score.maximum + sum(each.maximum for each in extra))
        if score.state == "graded" or score.unmarked:
            wanted = [each._replace(title=name) for each, name in questions.items() if name in score.unmarked]
            elsewhere = [name for name in score.unmarked if name not in questions.values()]
            score = _with_marks(score, table, rows.get(student, CsvRow("", [])), wanted + extra, elsewhere)
        scores[student] = score
    scores |= {each: maybe_theirs(row.place) for row, each in strays if scores[each].unmarked}


def _read(path: Path) -> tuple[CsvTable, list[QuestionColumn]]:
    table = read_table(path, ("Total Score", *IDENTITY_COLUMNS))
    columns = [each for each in question_columns(table) if not each.is_autograder]
    if not any(each.maximum for each in columns):
        raise UsageError(
            f"{path} has no column of manual points, such as `2: Style (5.0 pts)`; "
            "download the grades from that assignment's page on Gradescope"
        )
    return table, columns


def _questions(
    table: CsvTable, columns: list[QuestionColumn], batch: ScoreFile
) -> Mapping[QuestionColumn, str]:
    names = {heading(name): name for name in batch.manual_questions}
    questions = {each: names[heading(each.title)] for each in columns if heading(each.title) in names}
    for column, name in questions.items():
        if column.maximum != batch.manual_questions[name] or list(questions.values()).count(name) > 1:
            raise UsageError(
                f"{table.path}: `{name}` needs one column, worth {batch.manual_questions[name]:g} points "
                f"as in assignment.yaml; found `{table.header[column.column]}`"
            )
    # Such a column may be the question under another name, which would then count twice.
    for name in names.values():
        for column in columns:
            if name not in questions.values() and column not in questions:
                raise UsageError(
                    f"{table.path}: no column is named after the manual question `{name}`; if it is "
                    f"`{column.title}`, rename that column, and otherwise add an empty one for it"
                )
    return questions


def _with_marks(
    score: PartScore,
    table: CsvTable,
    row: CsvRow,
    columns: list[QuestionColumn],
    elsewhere: Sequence[str] = (),
) -> PartScore:
    points = sum(table.number(row, each.column, each.maximum) for each in columns if row[each.column])
    score = replace(score, state="graded", points=score.points + points, unmarked=(), why="")
    unmarked = (*elsewhere, *(each.title for each in columns if not row[each.column]))
    return waiting_for_marks(score, unmarked) if unmarked else score
