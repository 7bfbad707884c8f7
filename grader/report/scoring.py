"""Points for a Grade: one entry for each question's public checks, and one for its hidden checks."""

from dataclasses import dataclass
from fractions import Fraction

from msgspec import structs

from grader.course.manifest import Manifest
from grader.judge.grade import CheckResult, Grade, Verdict


@dataclass(frozen=True)
class Entry:
    question: str
    hidden: bool
    checks: list[CheckResult]
    points: dict[str, Fraction]
    visible: bool
    """Whether the student sees it before grades are published."""

    @property
    def name(self) -> str:
        return f"{self.question} ({'hidden' if self.hidden else 'public'})"

    @property
    def score(self) -> Fraction:
        return sum((self.points[each.check] for each in self.checks if each.verdict == "passed"), Fraction())

    @property
    def maximum(self) -> Fraction:
        return sum(self.points.values(), Fraction())

    @property
    def verdict(self) -> Verdict:
        verdicts = [each.verdict for each in self.checks if each.verdict != "passed"]
        return "grader_error" if "grader_error" in verdicts else next(iter(verdicts), "passed")

    @property
    def mistake(self) -> str | None:
        return next((each.mistake for each in self.checks if each.mistake), None)

    def for_student(self) -> list[CheckResult]:
        """Hidden checks that show early give their verdict and hint, and nothing that came from a case."""
        if self.hidden and self.visible:
            return [structs.replace(each, failure=None, remarks=[]) for each in self.checks]
        return self.checks


def entries(manifest: Manifest, grade: Grade) -> list[Entry]:
    found = []
    for question, spec in manifest.questions.items():
        for hidden in (False, True):
            if checks := [
                each for each in grade.checks if (each.question, each.hidden) == (question, hidden)
            ]:
                visible = not hidden or (manifest.hidden_feedback == "hints" and spec.has_checks)
                found.append(Entry(question, hidden, checks, spec.points(hidden), visible))
    return found


def totals(chosen: list[Entry]) -> tuple[Fraction, Fraction]:
    """The score and the maximum."""
    return sum((each.score for each in chosen), Fraction()), sum(
        (each.maximum for each in chosen), Fraction()
    )


def number(points: Fraction) -> str:
    return f"{round(float(points), 2):g}"
