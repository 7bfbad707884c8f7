"""The gradebook as a CSV, as a summary for staff, and as one student's working."""

from collections.abc import Iterator
from itertools import chain

from grader.classroom.gradebook.course_grade import CourseGrade, ItemGrade, pieces, rounded
from grader.classroom.gradebook.gradebook import Gradebook
from grader.classroom.gradebook.roster import Person
from grader.course.policy import Policy
from grader.spreadsheet import Cell

CourseGrades = dict[Person, CourseGrade]


def gradebook_rows(gradebook: Gradebook, grades: CourseGrades) -> Iterator[list[Cell]]:
    header: list[Cell] = ["name", "sid", "email", "final", "so far", "weight graded", "grace days left"]
    policy, items = gradebook.policy, pieces(gradebook.policy)
    if policy.letters:
        header.append("letter")
    if policy.drop_lowest:
        header.append("dropped homework")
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
        if policy.letters:
            row.append(_letter(policy, grade))
        if policy.drop_lowest:
            row.append(" ".join(outcome.item for outcome in grade.outcomes if outcome.dropped))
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


def explanation(policy: Policy, student: Person, grade: CourseGrade) -> str:
    """To be sent to the student, so it holds nothing about anyone else."""
    lines = [str(student)]
    for outcome in grade.outcomes:
        if outcome.percent is None:
            result = "excused" if outcome.excused else "open, not counted yet"
        elif outcome.dropped:
            result = f"{_shown(outcome.percent)}%, dropped{' for now' if grade.final is None else ''}"
        else:
            earned = _shown(outcome.percent * outcome.weight / 100)
            result = f"{_shown(outcome.percent)}%, which earns {earned} of its {_shown(outcome.weight)} course points"
        lines += ["", f"{outcome.item}: {result}", *(f"  {step}" for step in outcome.steps)]
    lines.append("")
    if grade.grace_left is not None:
        lines.append(f"Grace days left: {grade.grace_left}")
    if grade.final is not None:
        letter = _letter(policy, grade)
        lines.append(f"Course grade: {_shown(grade.final)}%{f' ({letter})' if letter else ''}")
    elif grade.so_far is not None:
        lines.append(f"So far: {_shown(grade.so_far)}%, on {rounded(grade.weight_graded):g}% of the course")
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
        "Look at these": sorted(chain(gradebook.matcher.unmatched(), *gradebook.notices.values())),
        "Open, so left empty and not counted as 0": open_grades,
    }
    lines = _listed(sections)
    if gradebook.matcher.unmatched():
        lines += ["Students who dropped the course are not listed if you name them with --dropped FILE.", ""]
    if any(score.state == "missing" for scores in gradebook.scores.values() for score in scores.values()):
        lines += ["Once you are sure that missing work will not come, --zero-missing counts it as 0.", ""]
    finals = sum(grade.final is not None for grade in grades.values())
    return "\n".join([*lines, f"{finals} of {len(grades)} students have a final grade."])


def caveats(gradebook: Gradebook, student: Person) -> str:
    """For staff: whatever could make one student's working wrong. It names nobody else either."""
    notices = sorted(gradebook.notices[student])
    if strangers := len(gradebook.matcher.unmatched()):
        notices.append(
            f"Rows that match no student: {strangers}. Run without --explain to see whether one is theirs"
        )
    return "\n".join(_listed({"For staff: left out": gradebook.gaps(), "For staff: look at these": notices}))


def _listed(sections: dict[str, list[str]]) -> list[str]:
    lines = []
    for title, entries in sections.items():
        if entries:
            lines += [f"{title} ({len(entries)}):", *(f"  {entry}" for entry in entries), ""]
    return lines


def _score(outcome: ItemGrade) -> Cell:
    return "EX" if outcome.excused else _rounded(outcome.percent)


def _rounded(number: float | None) -> float | None:
    return None if number is None else rounded(number)


def _shown(number: float) -> str:
    return f"{rounded(number):.2f}"


def _letter(policy: Policy, grade: CourseGrade) -> str | None:
    """By the grade as it is printed, so that the two never disagree."""
    return None if grade.final is None else policy.letter(rounded(grade.final))
