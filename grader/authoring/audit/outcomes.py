"""What an audit found. `--json` prints these as they are."""

from typing import Literal

import msgspec

from grader.grading.verdicts import Verdict

FORMAT = 1

GapKind = Literal[
    "uncaught mistake",
    "surviving mutant",
    "stale equivalent",
    "costly corner",
    "no public check",
    "correct solution marked down",
    "junk earns points",
    "grader error",
    "wrong names",
]


class Gap(msgspec.Struct, frozen=True):
    kind: GapKind
    message: str


class WrongSolution(msgspec.Struct, kw_only=True):
    question: str
    verdict: Verdict = "passed"
    """Of the first check that it fails."""
    check: str = ""
    message: str = ""
    costs: dict[str, float] = {}
    """The points that it loses, by question."""
    corners: list[str] = []
    """The corners of its question that it fails, if it fails nothing else there."""
    caught_in_public: bool = False
    caught_by_fixed: bool = False

    @property
    def cost(self) -> float:
        return sum(self.costs.values())

    @property
    def caught(self) -> bool:
        return self.verdict not in ("passed", "grader_error")


class MistakeOutcome(WrongSolution, kw_only=True):
    mistake: str
    also: int
    """0 for the version that the signature came from; from 1, the held-out versions."""
    is_named: bool
    """Whether it has words of its own for the student."""
    names: list[str]
    """The mistakes that its feedback names."""
    cause: str
    """What its feedback gives as the cause."""

    @property
    def label(self) -> str:
        return f"{self.mistake} (also {self.also})" if self.also else self.mistake


class MutantOutcome(WrongSolution, kw_only=True):
    file: str
    line: int
    old: str
    new: str
    equivalent: str = ""
    """The reason given in equivalent.yaml."""


class AuditRun(msgspec.Struct, frozen=True):
    """A correct or a worthless solution, on one question."""

    question: str
    solution: str
    seed: int
    """0 for the stored cases."""
    passed: list[str]
    failed: list[str]
    errors: list[str]
    """The last two hold each check's name with its message."""


class AuditResult(msgspec.Struct, kw_only=True):
    assignment: str
    title: str
    seeds: int
    points: dict[str, float]
    """What each coding question is worth."""
    variants: dict[str, int]
    """For each question, how many variants differ from each other and from the solution."""
    mistakes: list[MistakeOutcome]
    mutants: list[MutantOutcome]
    correct: list[AuditRun]
    junk: list[AuditRun]
    gaps: list[Gap] = []
    unproved: list[str] = []
    """What the audit could not show, for lack of mistakes or variants. These fail nothing."""

    @property
    def wrong_solutions(self) -> list[MistakeOutcome | MutantOutcome]:
        return [*self.mistakes, *self.mutants]


class Naming(msgspec.Struct, frozen=True):
    versions: int
    given: int
    right: int


def naming(mistakes: list[MistakeOutcome], held_out: bool) -> Naming:
    chosen = [each for each in mistakes if each.is_named and bool(each.also) == held_out]
    given = [each for each in chosen if each.names]
    return Naming(len(chosen), len(given), sum(each.names == [each.mistake] for each in given))
