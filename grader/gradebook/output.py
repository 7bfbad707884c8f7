"""The gradebook as a CSV, as a Canvas import file, and as one student's working."""

from collections.abc import Iterator
from itertools import chain

from grader.gradebook.book import Book
from grader.gradebook.roster import Person
from grader.gradebook.standing import Outcome, Standing, pieces
from grader.spreadsheet import Cell

Standings = dict[Person, Standing]


def gradebook_rows(book: Book, standings: Standings) -> Iterator[list[Cell]]:
    header: list[Cell] = ["name", "sid", "email", "final", "so far", "weight graded", "grace days left"]
    items = pieces(book.policy)
    for item, parts in items.items():
        header.append(item)
        if item in book.policy.homework:
            header += [*(f"{piece} points" for piece in parts), f"{item} days late", f"{item} grace days"]
    yield [*header, "open"]
    for student, standing in standings.items():
        row: list[Cell] = [student.name, student.sid, student.email]
        row += [
            *map(_rounded, (standing.final, standing.so_far, standing.weight_graded)),
            standing.grace_left,
        ]
        for outcome in standing.outcomes:
            row.append(_score(outcome))
            if outcome.item in book.policy.homework:
                marks = [book.marks.get(piece, {}).get(student) for piece in items[outcome.item]]
                row += [
                    mark.points if mark and mark.state in ("graded", "zeroed") else None for mark in marks
                ]
                row += [outcome.days_late, outcome.grace_spent]
        yield [*row, "; ".join(why for outcome in standing.outcomes for why in outcome.waiting_for)]


def canvas_rows(book: Book, standings: Standings) -> Iterator[list[Cell]]:
    """Only items with scores: an empty column would wipe what Canvas already holds."""
    decided = {o.item for standing in standings.values() for o in standing.outcomes if _score(o) is not None}
    items = [item for item in pieces(book.policy) if item in decided]
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *items]
    yield ["Points Possible", None, None, None, None, *[100] * len(items)]
    for student, standing in standings.items():
        identity = [
            student.name,
            student.canvas_id,
            student.sid,
            student.login or student.email,
            student.section,
        ]
        yield [*identity, *(_score(outcome) for outcome in standing.outcomes if outcome.item in decided)]


def explanation(student: Person, standing: Standing) -> str:
    lines = [str(student)]
    for outcome in standing.outcomes:
        if outcome.percent is None:
            result = "excused" if outcome.excused else "open, not counted yet"
        else:
            earned = outcome.percent * outcome.weight / 100
            result = (
                f"{outcome.percent:.2f}%, which earns {earned:.2f} of its {outcome.weight:.2f} course points"
            )
        lines += ["", f"{outcome.item}: {result}", *(f"  {step}" for step in outcome.steps)]
    lines.append("")
    if standing.grace_left is not None:
        lines.append(f"Grace days left: {standing.grace_left}")
    if standing.final is not None:
        lines.append(f"Course grade: {standing.final:.2f}%")
    elif standing.so_far is not None:
        lines.append(f"So far: {standing.so_far:.2f}%, on {standing.weight_graded:.4g}% of the course")
    else:
        lines.append("Nothing is graded yet.")
    return "\n".join(lines)


def summary(book: Book, standings: Standings) -> str:
    """Everything that needs a person. What is open for the whole class is said once, not for each student."""
    not_given = tuple(f"{p}:" for parts in pieces(book.policy).values() for p in parts if p not in book.marks)
    open_grades = [
        f"{student}: {why}"
        for student, standing in standings.items()
        for outcome in standing.outcomes
        for why in outcome.waiting_for
        if not why.startswith(not_given)
    ]
    sections = {
        "Left out": book.gaps(),
        "Look at these": sorted(chain(book.matcher.unmatched, *book.notices.values())),
        "Open, so left empty and not counted as 0": open_grades,
    }
    lines = _listed(sections)
    if any(mark.state == "missing" for marks in book.marks.values() for mark in marks.values()):
        lines += ["Once you are sure that missing work will not come, --zero-missing counts it as 0.", ""]
    finals = sum(standing.final is not None for standing in standings.values())
    return "\n".join([*lines, f"{finals} of {len(standings)} students have a final grade."])


def caveats(book: Book, student: Person) -> str:
    """Whatever could make one student's working wrong."""
    sections = {
        "Left out": book.gaps(),
        "Look at these": sorted(book.notices[student]),
        "Rows that match no student, and could be this one's": sorted(book.matcher.unmatched),
    }
    return "\n".join(_listed(sections))


def _listed(sections: dict[str, list[str]]) -> list[str]:
    lines = []
    for title, entries in sections.items():
        if entries:
            lines += [f"{title} ({len(entries)}):", *(f"  {entry}" for entry in entries), ""]
    return lines


def _score(outcome: Outcome) -> Cell:
    return "EX" if outcome.excused else _rounded(outcome.percent)


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(float(number), 2)
