"""A synthetic class, made of an assignment's correct variants and named mistakes."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from random import Random

from grader.classroom.demo.code import renamed_copy, with_scratch_work
from grader.course.assignment import Assignment
from grader.course.mistakes import mistaken_files, read_mistakes
from grader.execution.sandbox.sandbox import Sandbox
from grader.grading.grade import Options, grade
from grader.grading.submission import Submission
from grader.grading.written.answers import COLLABORATORS, AnswerSheet
from grader.text import as_text

_MOST_MISTAKES = 10
_LATE_SHARE = 0.15
_LABEL = "# Synthetic submission of {}, made by `grader demo-class`. No person wrote it.\n"


@dataclass
class SyntheticStudent:
    name: str
    sid: str
    email: str
    days_late: int
    files: dict[str, bytes] = field(default_factory=dict)
    mistake: str | None = None
    other_fault: str | None = None
    """Planted where the assignment names no mistakes."""
    wrong_answer: str | None = None
    handed_in_the_wrong_file: bool = False
    copied_from: str | None = None


def synthetic_class(
    assignment: Assignment, size: int, seed: int, most_days_late: int
) -> list[SyntheticStudent]:
    """A third make one mistake each, but for one with the wrong file. One of the others copies."""
    random = Random(seed)
    digits = max(3, len(str(size)))
    students = [
        SyntheticStudent(f"Student {n:0{digits}}", f"{n:06}", f"student{n:0{digits}}@example.edu", 0)
        for n in range(1, size + 1)
    ]
    for place, student in enumerate(random.sample(students, round(size * _LATE_SHARE))):
        student.days_late = 1 + place % most_days_late
    shuffled, named = random.sample(students, size), _named_mistakes(assignment, random)
    faults = named or _other_faults(assignment, random)
    wrong = round(size / 3) if faults else 0
    correct = _correct_solutions(assignment)
    for place, student in enumerate(shuffled):
        files = correct[place % len(correct)]
        if place < wrong:  # a few mistakes are common and many are rare, as in a real class
            [fault] = random.choices(list(faults), [1 / (n + 1) for n in range(len(faults))])
            student.mistake, student.other_fault = (fault, None) if named else (None, fault)
            files = faults[fault]
        student.files = {
            name: with_scratch_work(source, random) if name.endswith(".py") else source
            for name, source in files.items()
        }
    for student in shuffled[1:wrong:3]:
        _plant_a_wrong_answer(assignment, student, random)
    if wrong > 3:
        lost = shuffled[0]
        lost.mistake = lost.other_fault = None
        lost.files, lost.handed_in_the_wrong_file = {"notes.txt": b"To do.\n"}, True
    if size - wrong > 1:
        _plant_a_copy(*shuffled[-2:])
    for student in students:
        label = _LABEL.format(student.name).encode()
        student.files = {
            name: source if name.endswith(".csv") else label + source
            for name, source in student.files.items()
        }
    return students


def _plant_a_wrong_answer(assignment: Assignment, student: SyntheticStudent, random: Random) -> None:
    """No mistake names it, so it shows how the report groups failures by behaviour."""
    for question in assignment.manifest.questions.values():
        for name, ask in question.asks.items():
            right = AnswerSheet(student.files[question.file]).answer(name, ask)
            if isinstance(right, Fraction):
                student.wrong_answer = (
                    f"{name}: {float(right) + int(ask.tolerance) + random.choice((1, 1, 2)):g}"
                )
                line = re.compile(rf"^{re.escape(name)}\s*:.*$", re.MULTILINE)
                sheet = line.sub(student.wrong_answer, as_text(student.files[question.file]))
                student.files[question.file] = sheet.encode()
                return


def _plant_a_copy(original: SyntheticStudent, copier: SyntheticStudent) -> None:
    copier.copied_from = original.sid
    declaration = f"\n{COLLABORATORS}: {original.name}\n".encode()
    copier.files = dict(original.files)
    for name, source in original.files.items():
        if name.endswith(".py"):
            copier.files[name] = renamed_copy(source)
        elif name.endswith(".yaml"):
            copier.files[name] = source.rstrip() + declaration


def _correct_solutions(assignment: Assignment) -> list[dict[str, bytes]]:
    solution = assignment.solution_files()
    variants = map(_sources, sorted(assignment.folder.glob("variants/[!.]*")))
    return [solution, *(solution | files for files in variants if files)]


def _sources(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("[!.]*.py"))
    }


def _other_faults(assignment: Assignment, random: Random) -> dict[str, dict[str, bytes]]:
    """The mistakes that are only audited, or else files that were left as they were handed out."""
    mistakes, solution = read_mistakes(assignment), assignment.solution_files()
    chosen = random.sample(sorted(mistakes), min(len(mistakes), _MOST_MISTAKES))
    return {name: mistaken_files(assignment, mistakes[name]) for name in chosen} or {
        f"did not start {name}": solution | {name: stub}
        for name, stub in assignment.stubs.items()
        if name.endswith(".py")
    }


def _named_mistakes(assignment: Assignment, random: Random) -> dict[str, dict[str, bytes]]:
    mistakes = read_mistakes(assignment)
    names = sorted(name for name, mistake in mistakes.items() if mistake.says)
    chosen = random.sample(names, min(len(names), _MOST_MISTAKES))
    planted = {name: mistaken_files(assignment, mistakes[name]) for name in chosen}
    with Sandbox(confined=False, filtered=True) as sandbox:  # the code is the course's own
        return {
            name: files for name, files in planted.items() if _names(assignment, files, sandbox) == {name}
        }


def _names(assignment: Assignment, files: dict[str, bytes], sandbox: Sandbox) -> set[str]:
    """Some mistakes look like any typo and get no name, and one in a shared helper can get two."""
    graded = grade(assignment, Submission(files), Options(sandbox))
    return {check.mistake for check in graded.checks if check.mistake}
