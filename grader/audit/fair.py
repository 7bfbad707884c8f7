"""Grading correct solutions, on the stored cases and on others."""

import functools
from importlib.util import decode_source

from grader.audit.findings import Run
from grader.audit.reach import essence
from grader.audit.runs import run_solution
from grader.authoring.drawing import draw_lists
from grader.authoring.sources import read_case_sets
from grader.course import staff_code
from grader.course.assignment import Assignment
from grader.course.cases import CaseList, Store

VARIANTS = "variants"

Files = dict[str, bytes]
_case_sets = functools.cache(read_case_sets)


def read_variants(assignment: Assignment) -> dict[str, Files]:
    variants: dict[str, Files] = {}
    for path in sorted(assignment.folder.glob(f"{VARIANTS}/*/[!.]*.py")):
        with staff_code.blamed_on(path):
            source = decode_source(path.read_bytes())
            compile(source, path, "exec", dont_inherit=True)
        variants.setdefault(f"{VARIANTS}/{path.parent.name}", {})[path.name] = source.encode()
    return variants


def distinct_variants(assignment: Assignment, variants: dict[str, Files], question: str) -> int:
    spec, solution = assignment.manifest.questions[question], assignment.solution_files()
    return len({essence(solution | files, spec) for files in variants.values()} - {essence(solution, spec)})


def draw(assignment: Assignment, name: str, seed: int) -> dict[str, CaseList]:
    return draw_lists(assignment, name, _case_sets(assignment)[name], f"{assignment.id}/{seed}")


def try_correct(
    assignment: Assignment, solutions: dict[str, Files], questions: list[str], seed: int, store: Store | None
) -> list[Run]:
    assignment = assignment.with_store(store) if store else assignment
    solution = assignment.solution_files()
    return [
        run
        for name, files in solutions.items()
        for run in run_solution(assignment, name, solution | files, questions, seed, correct=True)
    ]
