"""The gradebook as a CSV, as a Canvas import file, and as one student's working."""

from collections.abc import Iterator
from itertools import chain

from grader.classroom.gradebook.course_grade import CourseGrade, ItemGrade, pieces
from grader.classroom.gradebook.gradebook import Gradebook
from grader.classroom.gradebook.roster import Person
from grader.spreadsheet import Cell

CourseGrades = dict[Person, CourseGrade]


def gradebook_rows(gradebook: Gradebook, grades: CourseGrades) -> Iterator[list[Cell]]:
    header: list[Cell] = ["name", "sid", "email", "final", "so far", "weight graded", "grace days left"]
    items = pieces(gradebook.policy)
    for item, parts in items.items():
        header.append(item)
        if item in gradebook.policy.homework:
            header += [*(f"{piece} points" for piece in parts), f"{item} days late", f"{item} grace days"]
    yield [*header, "open"]
    for student, grade in grades.items():
        row: list[Cell] = [student.name, student.sid, student.email]
        row += [
            *map(_rounded, (grade.final, grade.so_far, grade.weight_graded)),
            grade.grace_left,
        ]
        for outcome in grade.outcomes:
            row.append(_score(outcome))
            if outcome.item in gradebook.policy.homework:
                scores = [gradebook.scores.get(piece, {}).get(student) for piece in items[outcome.item]]
                row += [
                    score.points if score and score.state in ("graded", "zeroed") else None
                    for score in scores
                ]
                row += [outcome.days_late, outcome.grace_spent]
        yield [*row, "; ".join(why for outcome in grade.outcomes for why in outcome.waiting_for)]


def canvas_rows(gradebook: Gradebook, grades: CourseGrades) -> Iterator[list[Cell]]:
    """Only items with scores: an empty column would wipe what Canvas already holds."""
    decided = {o.item for grade in grades.values() for o in grade.outcomes if _score(o) is not None}
    items = [item for item in pieces(gradebook.policy) if item in decided]
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *items]
    yield ["Points Possible", None, None, None, None, *[100] * len(items)]
    for student, grade in grades.items():
        identity = [
            student.name,
            student.canvas_id,
            student.sid,
            student.login or student.email,
            student.section,
        ]
        yield [*identity, *(_score(outcome) for outcome in grade.outcomes if outcome.item in decided)]


def explanation(student: Person, grade: CourseGrade) -> str:
    lines = [str(student)]
    for outcome in grade.outcomes:
        if outcome.percent is None:
            result = "excused" if outcome.excused else "open, not counted yet"
        else:
            earned = outcome.percent * outcome.weight / 100
            result = (
                f"{outcome.percent:.2f}%, which earns {earned:.2f} of its {outcome.weight:.2f} course points"
            )
        lines += ["", f"{outcome.item}: {result}", *(f"  {step}" for step in outcome.steps)]
    lines.append("")
    if grade.grace_left is not None:
        lines.append(f"Grace days left: {grade.grace_left}")
    if grade.final is not None:
        lines.append(f"Course grade: {grade.final:.2f}%")
    elif grade.so_far is not None:
        lines.append(f"So far: {grade.so_far:.2f}%, on {grade.weight_graded:.4g}% of the course")
    else:
        lines.append("Nothing is graded yet.")
    return "\n".join(lines)


def summary(gradebook: Gradebook, grades: CourseGrades) -> str:
    """Everything that needs a person. What is open for the whole class is said once, not for each student."""
    not_given = tuple(
        f"{p}:" for parts in pieces(gradebook.policy).values() for p in parts if p not in gradebook.scores
    )
    open_grades = [
        f"{student}: {why}"
        for student, grade in grades.items()
        for outcome in grade.outcomes
        for why in outcome.waiting_for
        if not why.startswith(not_given)
    ]
    sections = {
        "Left out": gradebook.gaps(),
        "Look at these": sorted(chain(gradebook.matcher.unmatched, *gradebook.notices.values())),
        "Open, so left empty and not counted as 0": open_grades,
    }
    lines = _listed(sections)
    if any(score.state == "missing" for scores in gradebook.scores.values() for score in scores.values()):
        lines += ["Once you are sure that missing work will not come, --zero-missing counts it as 0.", ""]
    finals = sum(grade.final is not None for grade in grades.values())
    return "\n".join([*lines, f"{finals} of {len(grades)} students have a final grade."])


def caveats(gradebook: Gradebook, student: Person) -> str:
    """Whatever could make one student's working wrong."""
    sections = {
        "Left out": gradebook.gaps(),
        "Look at these": sorted(gradebook.notices[student]),
        "Rows that match no student, and could be this one's": sorted(gradebook.matcher.unmatched),
    }
    return "\n".join(_listed(sections))


def _listed(sections: dict[str, list[str]]) -> list[str]:
    lines = []
    for title, entries in sections.items():
        if entries:
            lines += [f"{title} ({len(entries)}):", *(f"  {entry}" for entry in entries), ""]
    return lines


def _score(outcome: ItemGrade) -> Cell:
    return "EX" if outcome.excused else _rounded(outcome.percent)


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(float(number), 2)
