"""assignment.yaml: the questions, their points and their limits."""

import builtins
import graphlib
import math
import re
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from grader.course import yamlfile
from grader.course.expressions import compiled
from grader.course.layout import CHECKS, STRATEGIES, notebook_of
from grader.course.yamlfile import Strict, suggestion
from grader.errors import UsageError

Points = (
    Annotated[float, msgspec.Meta(ge=0)] | Annotated[str, msgspec.Meta(pattern=r"^\d+(\.\d+|/[1-9]\d*)?$")]
)
Positive = Annotated[float, msgspec.Meta(gt=0)]
Split = Annotated[list[Points], msgspec.Meta(min_length=2, max_length=2)] | Points
"""Public and hidden points, or one number to share equally between them."""
Inputs = dict[str, str] | list[dict[str, Any]] | str
"""A strategy for each key, cases written out, or one expression for whole cases."""
ANSWERS = "answers"
"""The part that a question's own `inputs` and `points` make."""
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
    functions: list[Annotated[str, msgspec.Meta(pattern=r"^\w+(\.\w+)*$")]] = []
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


class Part(Strict, frozen=True):
    """A simple check: the right answer is the solution's."""

    points: Split
    inputs: Inputs = {}
    call: str = ""
    compare: str = ""
    title: str = ""
    hint: str = ""


class Corner(Strict, frozen=True):
    """Inputs that a rule of their own governs, such as a tie. Only the corner's own check meets them."""

    points: Split
    when: str = ""
    cases: Inputs = {}
    of: str = ""
    """The check that it runs."""
    leaves: list[str] | None = None
    title: str = ""
    hint: str = ""


class Question(Strict, frozen=True):
    file: Annotated[str, msgspec.Meta(pattern=r"^((\w+/)*\w+\.py|\w+\.(yaml|csv))?$")] = ""
    defines: list[str] = []
    program: bool = False
    uses: list[str] = []
    public: dict[str, Points] = {}
    hidden: dict[str, Points] = {}
    parts: dict[str, Part] = {}
    corners: dict[str, Corner] = {}
    asks: dict[str, Ask] = {}
    manual: Manual | None = None
    limits: Limits = Limits()
    forbidden: Forbidden = msgspec.field(default_factory=Forbidden)
    # A short way to write the part ANSWERS. `read_manifest` moves these there.
    answer_points: Split | None = msgspec.field(default=None, name="points")
    inputs: Inputs = {}
    call: str = ""
    compare: str = ""
    title: str = ""
    hint: str = ""

    @property
    def has_checks(self) -> bool:
        return not self.asks and not self.manual

    @property
    def is_module(self) -> bool:
        """Its file is imported, and neither run as a program nor read as data."""
        return self.file.endswith(".py") and not self.program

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
    notebook: str = ""
    """The file that students get as a notebook. Its solution is the master, in Jupytext's percent format."""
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

    def on_the_same_code(self, question: str) -> list[str]:
        """The questions on the same functions or program, this one included."""
        own = self.questions[question]
        return [
            name
            for name, each in self.questions.items()
            if (each.file, each.defines) == (own.file, own.defines)
        ]

    def support_modules(self) -> list[str]:
        """Those that a check can name, which leaves out any inside a package."""
        return [file.removesuffix(".py") for file in self.support if "/" not in file]

    def wanted(self) -> dict[str, list[str]]:
        """Each file to hand in, with the names that it should define."""
        files: dict[str, list[str]] = {}
        for question in self.questions.values():
            names = files.setdefault(question.file, [])
            names += [name for name in question.defines if name not in names]
        return files

    def starters(self) -> list[str]:
        """The files to hand in, by the names under which students get them."""
        return [notebook_of(file) if file == self.notebook else file for file in self.wanted()]


def read_manifest(path: Path) -> Manifest:
    """With each question's `file` and `defines` filled in, and its parts and corners listed as checks."""
    manifest = yamlfile.load(path, Manifest)
    questions, file = {}, ""
    for name, question in manifest.questions.items():
        file = question.file or file
        question = replace(question, file=file)
        defines = question.defines or ([name] if question.has_checks and question.is_module else [])
        try:
            questions[name] = _with_declared_checks(name, replace(question, defines=defines))
        except ValueError as error:
            raise UsageError(f"{path}: at `questions.{name}`: {error}") from None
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
    modules = [file for file in files if re.fullmatch(r"\w+\.py", file)]
    if manifest.notebook and manifest.notebook not in modules:
        fix = suggestion(manifest.notebook, modules)
        raise UsageError(f"{path}: at `notebook`: name the .py file of a question; {fix}")
    for file in manifest.provided:
        if file not in files:
            raise UsageError(f"{path}: at `provided`: no question is in `{file}`; {suggestion(file, files)}")
    return replace(manifest, questions=questions)


def comparison(words: str) -> dict[str, Any]:
    """The arguments of `equals` that a part's `compare` stands for."""
    options: dict[str, Any] = {}
    for phrase in filter(None, (" ".join(each.split()).lower() for each in words.split(","))):
        if phrase == "in any order":
            options["any_order"] = True
        elif phrase == "same type":
            options["same_type"] = True
        elif phrase == "up to sign":
            options["up_to_sign"] = True
        elif found := re.fullmatch(r"within (\d*\.?\d+(?:e-?\d+)?) ?(%?)", phrase):
            options.setdefault("rel", 0.0)
            options |= {"rel": float(found[1]) / 100} if found[2] else {"atol": float(found[1])}
        else:
            choices = ["in any order", "up to sign", "same type", "within 1e-6", "within 0.1%"]
            raise ValueError(f"`compare` cannot be `{phrase}`; {suggestion(phrase, choices)}")
    return options


def _with_declared_checks(name: str, question: Question) -> Question:
    """Reading the result again changes nothing, as students receive it."""
    short = {key: getattr(question, key) for key in Part.__struct_fields__ if key != "points"}
    parts = dict(question.parts)
    if question.answer_points is not None:
        parts = {ANSWERS: Part(question.answer_points, **short), **parts}
    elif given := [key for key, value in short.items() if value]:
        raise ValueError(f"`{given[0]}` belongs to a simple question, which needs `points` too")
    for label, part in parts.items():
        comparison(part.compare)
        if not question.is_module:
            raise ValueError("only a function, class or variable can have `points` or `parts`; write a check")
        if not part.inputs and not part.call:
            raise ValueError(f"give `{label}` its `inputs`, or a `call` that needs none")
        _require_python(part.inputs, part.call)

    def check_name(label: str) -> str:
        return f"{name}_{label}" if label in parts else label

    ordinary = [*question.public, *question.hidden, *map(check_name, parts)]
    if question.answer_points is not None:
        ordinary.insert(0, check_name(ANSWERS))
    corners = {}
    for label, corner in question.corners.items():
        if not corner.when and not corner.cases:
            raise ValueError(f"give the corner `{label}` a `when`, or `cases` of its own")
        if not corner.of and not ordinary:
            raise ValueError(f"the corner `{label}` has no check to run; give the question one")
        if label in parts:
            raise ValueError(f"`{label}` names both a part and a corner; rename one")
        _require_python(corner.cases, corner.when)
        leaves = None if corner.leaves is None else list(map(check_name, corner.leaves))
        corners[label] = replace(corner, of=check_name(corner.of) or ordinary[0], leaves=leaves)

    public, hidden = dict(question.public), dict(question.hidden)
    declared: dict[str, Part | Corner] = {**parts, **corners}
    for label, each in declared.items():
        if not label.isidentifier():
            raise ValueError(f"name `{label}` with letters, digits and underscores")
        early, late = each.points if isinstance(each.points, list) else [str(exact(each.points) / 2)] * 2
        public[f"{name}_{label}"] = early
        if exact(late):
            hidden[f"{name}_{label}"] = late
    cleared = {key: getattr(Question(), key) for key in short}
    return replace(
        question, public=public, hidden=hidden, parts=parts, corners=corners, answer_points=None, **cleared
    )


def _require_python(inputs: Inputs, expression: str) -> None:
    sources = list(inputs.values()) if isinstance(inputs, dict) else [inputs]
    for source in (*sources, expression):
        try:
            if source and isinstance(source, str):
                compiled(source)
        except SyntaxError as error:
            advice = "in YAML, quote Python that has a comma or a colon"
            raise ValueError(
                f"`{' '.join(str(source).split())}` is not Python ({error.msg}); {advice}"
            ) from None


def _fault(name: str, questions: dict[str, Question]) -> str | None:
    question = questions[name]
    if not name.isidentifier():
        return "name a question with letters, digits and underscores"
    if not question.file:
        return "add the key `file`"
    if bool(question.asks) != question.file.endswith(".yaml"):
        return "give `file: answers.yaml` to a question with `asks`, and a .py or .csv file to any other"
    if question.has_checks != bool(question.public or question.hidden):
        return "give it `inputs` and `points`, checks under `public` or `hidden`, `asks`, or `manual`"
    for key, ask in question.asks.items():
        if (ask.kind == "choice") != bool(ask.choices):
            return f"at `asks.{key}`: `kind: choice` and `choices` go together"
    for helper in question.uses:
        if helper not in questions:
            return f"`uses` names no question `{helper}`; {suggestion(helper, list(questions))}"
    for banned in question.forbidden.functions:
        if hasattr(math, banned) and not hasattr(builtins, banned):
            return f"`forbidden` needs a function's full name, such as `math.{banned}` and `numpy.{banned}`"
    if question.limits.statement_seconds:
        return (
            "questions share a file's top-level code; move `statement_seconds` to the assignment's `limits`"
        )
    return None
