"""assignment.yaml: the questions, their points and their limits."""

import graphlib
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from grader.course import yamlfile
from grader.course.layout import CHECKS, STRATEGIES
from grader.course.yamlfile import Strict, suggestion
from grader.errors import UsageError

Points = (
    Annotated[float, msgspec.Meta(ge=0)] | Annotated[str, msgspec.Meta(pattern=r"^\d+(\.\d+|/[1-9]\d*)?$")]
)
Positive = Annotated[float, msgspec.Meta(gt=0)]
MANUAL = "manual"
"""The name of a manual question's only check."""


def exact(points: float | str) -> Fraction:
    """So that ten tenths, and three thirds, make one."""
    return Fraction(str(points))


class Limits(Strict, frozen=True):
    call_seconds: Positive | None = None
    question_seconds: Positive | None = None
    memory_mb: Annotated[int, msgspec.Meta(ge=32)] | None = None
    statement_seconds: Positive | None = None
    """For one top-level statement. Questions share their files, so only the assignment sets it."""


class QuestionLimits(NamedTuple):
    call_seconds: float
    question_seconds: float
    memory_mb: int


class Forbidden(Strict, frozen=True):
    functions: list[Annotated[str, msgspec.Meta(pattern=r"^\w+(\.\w+)+$")]] = []
    complex_numbers: bool = False
    loops: bool = False


class Ask(Strict, frozen=True):
    prompt: str
    kind: Literal["number", "boolean", "choice"]
    points: Points
    choices: list[str] = []
    tolerance: Annotated[float, msgspec.Meta(ge=0)] = 0.001


class Manual(Strict, frozen=True):
    """A question that a person marks."""

    prompt: str
    points: Points
    rubric: dict[str, Points] = {}
    """Each thing to look for, with the points that it earns."""


class Question(Strict, frozen=True):
    file: Annotated[str, msgspec.Meta(pattern=r"^((\w+/)*\w+\.py|\w+\.(yaml|csv))?$")] = ""
    defines: list[str] = []
    program: bool = False
    uses: list[str] = []
    public: dict[str, Points] = {}
    hidden: dict[str, Points] = {}
    asks: dict[str, Ask] = {}
    manual: Manual | None = None
    limits: Limits = Limits()
    forbidden: Forbidden = msgspec.field(default_factory=Forbidden)

    @property
    def has_checks(self) -> bool:
        return not self.asks and not self.manual

    def points(self, hidden: bool) -> dict[str, Fraction]:
        """Of each check in one phase. Written answers and a person's mark count as hidden checks."""
        asks = {name: ask.points for name, ask in self.asks.items()}
        if self.manual:
            asks[MANUAL] = self.manual.points
        return {
            name: exact(value) for name, value in ({**self.hidden, **asks} if hidden else self.public).items()
        }


class Manifest(Strict, frozen=True):
    title: str
    questions: Annotated[dict[str, Question], msgspec.Meta(min_length=1)]
    limits: Limits = Limits()
    hidden_feedback: Literal["after_published", "hints"] = "after_published"
    provided: dict[str, list[str]] = {}
    libraries: list[str] = []
    without_libraries: list[Literal["matplotlib", "tqdm"]] = []
    support: list[Annotated[str, msgspec.Meta(pattern=r"^(\w+/)*\w+\.py$")]] = []
    """Modules that the staff own. Students get a copy, and the staff's is the one that runs."""
    submissions_per_day: Annotated[int, msgspec.Meta(ge=1)] | None = None

    @property
    def statement_seconds(self) -> float:
        return self.limits.statement_seconds or self.limits_of().call_seconds

    def limits_of(self, question: str | None = None) -> QuestionLimits:
        own, shared = self.questions[question].limits if question else Limits(), self.limits
        return QuestionLimits(
            own.call_seconds or shared.call_seconds or 2,
            own.question_seconds or shared.question_seconds or 15,
            own.memory_mb or shared.memory_mb or 400,
        )

    def total(self, hidden: bool) -> Fraction:
        points = [value for each in self.questions.values() for value in each.points(hidden).values()]
        return sum(points, Fraction())

    def wanted(self) -> dict[str, list[str]]:
        """Each file to hand in, with the names that it should define."""
        files: dict[str, list[str]] = {}
        for question in self.questions.values():
            names = files.setdefault(question.file, [])
            names += [name for name in question.defines if name not in names]
        return files


def read_manifest(path: Path) -> Manifest:
    """With each question's `file` and `defines` filled in."""
    manifest = yamlfile.load(path, Manifest)
    questions, file = {}, ""
    for name, question in manifest.questions.items():
        file = question.file or file
        is_called = question.has_checks and file.endswith(".py") and not question.program
        defines = question.defines or ([name] if is_called else [])
        questions[name] = replace(question, file=file, defines=defines)
    for name in questions:
        if fault := _fault(name, questions):
            raise UsageError(f"{path}: at `questions.{name}`: {fault}")
    try:
        graphlib.TopologicalSorter({name: each.uses for name, each in questions.items()}).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1][::-1]
        raise UsageError(
            f"{path}: at `questions.{cycle[0]}`: `uses` leads back to this question "
            f"({' uses '.join(cycle)}); remove one link of the cycle"
        ) from None
    files = sorted({question.file for question in questions.values()})
    for file in manifest.support:
        if file in (*files, CHECKS, STRATEGIES):
            raise UsageError(f"{path}: at `support`: students would receive all of `{file}`; remove it")
    for file in manifest.provided:
        if file not in files:
            raise UsageError(f"{path}: at `provided`: no question is in `{file}`; {suggestion(file, files)}")
    return replace(manifest, questions=questions)


def _fault(name: str, questions: dict[str, Question]) -> str | None:
    question = questions[name]
    if not name.isidentifier():
        return "name a question with letters, digits and underscores"
    if not question.file:
        return "add the key `file`"
    if bool(question.asks) != question.file.endswith(".yaml"):
        return "give `file: answers.yaml` to a question with `asks`, and a .py or .csv file to any other"
    if question.has_checks != bool(question.public or question.hidden):
        return "list its checks under `public` or `hidden`, or else give it `asks` or `manual`"
    for key, ask in question.asks.items():
        if (ask.kind == "choice") != bool(ask.choices):
            return f"at `asks.{key}`: `kind: choice` and `choices` go together"
    for helper in question.uses:
        if helper not in questions:
            return f"`uses` names no question `{helper}`; {suggestion(helper, list(questions))}"
    if question.program and question.uses:
        return "a program depends on no other question; remove `uses`"
    if question.limits.statement_seconds:
        return (
            "questions share a file's top-level code; move `statement_seconds` to the assignment's `limits`"
        )
    return None
