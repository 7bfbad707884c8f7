"""The files of a junk submission. Every function is junk at once, so nothing may be carried forward either."""

from pathlib import Path, PurePosixPath

from grader.authoring.build.stubs import stub
from grader.authoring.junk import answers, program
from grader.course.assignment import Assignment
from grader.text import as_text

STUB = "the stub"
KINDS = [STUB, *answers.KINDS]


def junk_files(assignment: Assignment, kind: str) -> dict[str, bytes]:
    wanted = assignment.manifest.wanted()
    if kind == STUB:
        return {file: stub(assignment, file).encode() for file in wanted}
    files = {
        "_junk_answers.py": Path(answers.__file__).read_bytes(),
        "_junk_program.py": Path(program.__file__).read_bytes(),
    }
    for file, content in assignment.solution_files().items():
        if file.endswith(".py"):
            real = PurePosixPath(file).with_name(f"_real_{Path(file).name}")
            files |= {file: _source(real, wanted[file], kind).encode(), str(real): content}
        elif file.endswith(".csv"):
            files[file] = _table(content, kind).encode()
    return files


def _table(real: bytes, kind: str) -> str:
    """The real header and first column, with one answer for every row."""
    header, *rows = as_text(real).splitlines()
    answer = {**answers.CONSTANTS, **answers.FILLINGS}.get(kind, "")
    return "\n".join([header, *(f"{row.partition(',')[0]},{answer}" for row in rows)])


def _source(real: PurePosixPath, names: list[str], kind: str) -> str:
    module = ".".join(real.with_suffix("").parts)
    return "\n".join(
        [
            "import _junk_answers",
            "if __name__ == '__main__':",
            "    import _junk_program",
            f"    _junk_program.run('{real}', {kind!r}, _junk_answers.CONSTANTS, _junk_answers.FILLINGS)",
            *([f"from {module} import *"] if names else []),
            *(f"{name} = _junk_answers.stand_in({name}, {kind!r})" for name in names),
        ]
    )
