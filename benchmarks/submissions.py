"""The synthetic submissions that are timed."""

import random
from collections.abc import Iterator

from grader.authoring.audit.mutants import mutants_of
from grader.authoring.audit.variants import read_variants
from grader.course.assignment import Assignment
from grader.course.mistakes import mistaken_files, read_mistakes

Files = dict[str, bytes]

_ALWAYS_TRIED = {"hw3": "predict-boundary-is-negative"}
"""A mistake in a helper that is called tens of thousands of times."""


def wrong_versions(assignment: Assignment, in_helper: bool) -> Iterator[tuple[str, Files]]:
    """Listed mistakes in a seeded order, then the audit's mutants. A helper is a question that another `uses`."""
    questions = assignment.manifest.questions
    helpers = {name for question in questions.values() for name in question.uses}
    hanging = {name for name, witness in assignment.store.witnesses.items() if witness.is_costly}
    mistakes, chance = read_mistakes(assignment), random.Random(0)
    names = chance.sample(sorted(mistakes), len(mistakes))
    for name in sorted(names, key=lambda name: name != _ALWAYS_TRIED.get(assignment.id)):
        if (mistakes[name].question in helpers) == in_helper and name not in hanging:
            yield f"`{name}`", mistaken_files(assignment, mistakes[name])
    if not in_helper:
        files = assignment.solution_files()
        mutants = [each for file in _python(files) for each in mutants_of(file, files[file].decode())]
        for mutant in chance.sample(mutants, len(mutants)):
            yield f"a mutant of line {mutant.line}", {**files, mutant.file: mutant.source.encode()}


def distinct_solution(assignment: Assignment, student: int) -> Files:
    files = assignment.solution_files()
    return files | {name: files[name] + f"\nSTUDENT = {student}\n".encode() for name in _python(files)}


def with_an_optimiser(assignment: Assignment) -> Files | None:
    """A correct variant. The first of torch's optimisers imports as much again as torch does."""
    for files in read_variants(assignment).values():
        if any(b"torch.optim" in source for source in files.values()):
            return assignment.solution_files() | files
    return None


def _python(files: Files) -> list[str]:
    return [name for name in files if name.endswith(".py")]
