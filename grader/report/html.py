"""Feedback as HTML: one self-contained page, and the fragment for one Gradescope test."""

import base64
import itertools
import re
from functools import cache

import jinja2
from markupsafe import Markup, escape

from grader.checking.pictures import Picture
from grader.course.assignment import Assignment
from grader.judge.grade import CheckResult, Grade
from grader.report import feedback, pictures
from grader.report.scoring import Entry, entries, number, totals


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
    scored = entries(assignment.manifest, grade)
    questions = {name: list(group) for name, group in itertools.groupby(scored, lambda entry: entry.question)}
    checks = {name: [check for entry in group for check in entry.checks] for name, group in questions.items()}
    return (
        templates()
        .get_template("page.html")
        .render(
            title=f"{grade.assignment}: {assignment.manifest.title}",
            grade=grade,
            notes=feedback.file_notes(grade),
            scored=scored,
            questions=questions,
            lessons={name: lesson(each) for name, each in checks.items()},
            drawn={name: _illustrated(each) for name, each in checks.items()},
        )
    )


def entry_html(entry: Entry) -> str:
    """Plain tags and no styles, as Gradescope sanitises them. It holds only what the student may see."""
    checks = entry.for_student()
    return (
        templates().get_template("entry.html").render(entry=entry, checks=checks, drawn=_illustrated(checks))
    )


def lesson(checks: list[CheckResult]) -> CheckResult | None:
    """The failure to show first."""
    failed = [check for check in checks if check.verdict not in ("passed", "not_run")]
    return min(failed, key=feedback.teaching_order, default=None)


def _illustrated(checks: list[CheckResult]) -> CheckResult | None:
    """One picture a question is enough, and each takes a tenth of a second."""
    return lesson([check for check in checks if check.failure and check.failure.picture])


def _prose(text: str) -> Markup:
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(feedback.printable(text)))))


def _data_url(picture: Picture) -> str:
    return f"data:image/png;base64,{base64.b64encode(pictures.png(picture)).decode()}"
