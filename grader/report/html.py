"""Feedback as HTML: one self-contained page, and the fragment for one Gradescope test."""

import base64
import io
import itertools
import re
from collections.abc import Callable
from functools import cache, partial

import jinja2
from markupsafe import Markup, escape

from grader.checking.pictures import Picture
from grader.course.assignment import Assignment
from grader.course.manifest import Manifest
from grader.grading.verdicts import CheckResult, Grade
from grader.report import feedback, pictures
from grader.report.results import MAX_OUTPUT
from grader.report.scoring import (
    NO_CHANGES,
    ScoredEntry,
    StaffChanges,
    entries,
    first_failure,
    number,
    totals,
    without_cases,
)

_FIGURE_SIDES = (900, 600, 400, 250)
"""In pixels, tried in turn until a student's figures fit in one Gradescope test."""


@cache
def templates(package: str = "grader.report") -> jinja2.Environment:
    """A package's templates, on top of the shared ones here. Every value is escaped."""
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package), jinja2.PackageLoader("grader.report")]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: feedback.printable(value) if type(value) is str else value,
    )
    environment.filters.update(number=number, prose=_prose, png=_data_url, caption=pictures.caption)
    environment.globals.update(
        details=feedback.details, headline=feedback.headline, totals=totals, WORDS=feedback.VERDICT_WORDS
    )
    return environment


def page(assignment: Assignment, grade: Grade) -> str:
    return student_page(assignment.manifest, grade, hidden_inputs=True)


def student_page(
    manifest: Manifest, grade: Grade, hidden_inputs: bool, changes: StaffChanges = NO_CHANGES, name: str = ""
) -> str:
    """With a `name`, the page is addressed to that student."""
    scored = entries(manifest, grade, changes)
    questions = {key: list(group) for key, group in itertools.groupby(scored, lambda entry: entry.question)}
    checks = {
        key: [
            without_cases(check) if check.hidden and not hidden_inputs else check
            for entry in group
            for check in entry.checks
        ]
        for key, group in questions.items()
    }
    template = templates().get_template("page.html")
    return template.render(
        title=f"{grade.assignment}: {manifest.title}",
        name=name,
        grade=grade,
        changes=changes,
        notices=[] if changes.settles_total else feedback.notices(scored, grade),
        notes=feedback.file_notes(grade),
        scored=scored,
        questions=questions,
        checks=checks,
        pieces={key: feedback.details_of_each(each) for key, each in checks.items()},
        lessons={key: first_failure(each) for key, each in checks.items()},
        drawn={key: _illustrated(each) for key, each in checks.items()},
        outcome=feedback.outcome,
        figure_url=partial(image_url, "png"),
    )


def entry_html(entry: ScoredEntry) -> str:
    """Plain tags and no styles, as Gradescope sanitises them. It holds only what the student may see."""
    checks = entry.for_student()

    def render(figure_url: Callable[[bytes], str]) -> str:
        template = templates().get_template("entry.html")
        return template.render(
            entry=entry,
            checks=checks,
            pieces=feedback.details_of_each(checks),
            drawn=_illustrated(checks),
            figure_url=figure_url,
            pending_note=feedback.PENDING_NOTE,
        )

    html = render(partial(image_url, "png"))
    for side in _FIGURE_SIDES:
        if len(html) > MAX_OUTPUT and any(check.work for check in checks):
            html = render(partial(_shrunk_url, side))
    return html


def _illustrated(checks: list[CheckResult]) -> CheckResult | None:
    """One picture a question is enough, and each takes a tenth of a second."""
    return first_failure(check for check in checks if check.failure and check.failure.picture)


def _prose(text: str) -> Markup:
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(feedback.printable(text)))))


def _data_url(picture: Picture) -> str:
    return image_url("png", pictures.png(picture))


def _shrunk_url(side: int, png: bytes) -> str:
    from PIL import Image

    image, stream = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB"), io.BytesIO()
    image.thumbnail((side, side))
    image.save(stream, "JPEG", quality=70)
    return image_url("jpeg", stream.getvalue())


def image_url(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
