"""What an audit found. `--json` prints these as they are."""

from typing import Literal

import msgspec

from grader.judge.grade import Verdict

FORMAT = 1

GapKind = Literal[
    "uncaught mistake",
    "surviving mutant",
    "stale equivalent",
    "too few variants",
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
    caught_by_fixed: bool = False
    names: list[str] = []
    """The mistakes that its feedback names."""

    @property
    def caught(self) -> bool:
        return self.verdict not in ("passed", "grader_error")


class MistakeFinding(WrongSolution, kw_only=True):
    mistake: str
    also: int
    """0 for the version that the signature came from; from 1, the held-out versions."""


class MutantFinding(WrongSolution, kw_only=True):
    file: str
    line: int
    old: str
    new: str
    equivalent: str = ""
    """The reason given in equivalent.yaml."""


class Run(msgspec.Struct, frozen=True):
    """A correct or a worthless solution, on one question."""

    question: str
    solution: str
    seed: int
    """0 for the stored cases."""
    passed: list[str]
    failed: list[str]
    errors: list[str]
    """The last two hold each check's name with its message."""


class Findings(msgspec.Struct, kw_only=True):
    assignment: str
    title: str
    seeds: int
    variants: dict[str, int]
    """For each question, how many variants differ from each other and from the solution."""
    mistakes: list[MistakeFinding]
    mutants: list[MutantFinding]
    correct: list[Run]
    junk: list[Run]
    gaps: list[Gap] = []


class Naming(msgspec.Struct, frozen=True):
    versions: int
    given: int
    right: int


def naming(mistakes: list[MistakeFinding], held_out: bool) -> Naming:
    chosen = [each for each in mistakes if bool(each.also) == held_out]
    given = [each for each in chosen if each.names]
    return Naming(len(chosen), len(given), sum(each.names == [each.mistake] for each in given))
