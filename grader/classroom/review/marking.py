"""Marking one manual question down the class."""

from pathlib import Path

from grader.classroom.batch.scores import ClassScores
from grader.classroom.batch.store import read_record
from grader.classroom.review.findings import by_question
from grader.classroom.review.pages import render, submissions
from grader.classroom.review.student import manual_questions


def marking_page(
    directory: Path, scores: ClassScores, question: str, at: str, go: str, hide_names: bool, nonce: str
) -> str:
    """Shows the submission `at`, or from there the `next`, the `previous`, or the next that is `unmarked`."""
    everyone = submissions(scores)
    # The ids are digests, so their order gives no name away.
    order = sorted(everyone) if hide_names else list(everyone)
    left = {key for key, members in everyone.items() if any(question in each.pending for each in members)}
    place = order.index(at) if at in everyone else -1
    if go == "unmarked" or place < 0:
        onwards = [*range(place + 1, len(order)), *range(place + 1)]
        place = next((each for each in onwards if order[each] in left), max(place, 0))
    else:
        place = (place + {"next": 1, "previous": -1}.get(go, 0)) % len(order)
    members, batch = everyone[order[place]], scores.batch
    return render(
        "marking.html",
        title=f"{batch.assignment}: {question}",
        batch=batch,
        question=question,
        manual=manual_questions(batch)[question],
        key=order[place],
        members=members,
        checks=by_question(read_record(directory, members[0].row).grade)[question],
        place=place + 1,
        count=len(order),
        left=len(left),
        hide_names=hide_names,
        served=True,
        nonce=nonce,
    )
