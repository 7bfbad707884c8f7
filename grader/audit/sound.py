"""Grading worthless solutions. Every function is junk at once, so nothing may be carried forward either."""

from pathlib import Path

from grader.audit import impostor, impostor_program
from grader.audit.findings import Run
from grader.audit.runs import run_solution
from grader.authoring.stubs import stub
from grader.course.assignment import Assignment

STUB = "the stub"
KINDS = [STUB, *impostor.KINDS]


def try_junk(assignment: Assignment, kind: str, questions: list[str]) -> list[Run]:
    if kind == STUB:
        files = {file: stub(assignment, file).encode() for file in assignment.manifest.wanted()}
    else:
        files = _junk_files(assignment, kind)
    return run_solution(assignment, kind, files, questions, seed=0, correct=False)


def _junk_files(assignment: Assignment, kind: str) -> dict[str, bytes]:
    files = {
        "_impostor.py": Path(impostor.__file__).read_bytes(),
        "_impostor_program.py": Path(impostor_program.__file__).read_bytes(),
    }
    solution = assignment.solution_files()
    for file, names in assignment.manifest.wanted().items():
        if file.endswith(".py"):
            real = f"_real_{Path(file).stem}"
            files |= {file: _junk_source(real, names, kind).encode(), f"{real}.py": solution[file]}
    return files


def _junk_source(real: str, names: list[str], kind: str) -> str:
    lines = [
        "import _impostor",
        "if __name__ == '__main__':",
        "    import _impostor_program",
        f"    _impostor_program.run('{real}.py', {kind!r}, _impostor.CONSTANTS, _impostor.FILLINGS)",
    ]
    if kind in impostor.CONSTANTS:
        lines += [f"{name} = _impostor.constant({name!r}, {kind!r})" for name in names]
    else:
        lines += [f"import {real}; {name} = _impostor.stand_in({real}.{name}, {kind!r})" for name in names]
    return "\n".join(lines)
