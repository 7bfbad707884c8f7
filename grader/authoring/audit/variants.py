"""variants/: other correct solutions, which must get full marks too."""

from grader.authoring.audit.reach import essence
from grader.authoring.trials import Files
from grader.course import staff_code
from grader.course.assignment import Assignment
from grader.text import as_text

VARIANTS = "variants"


def read_variants(assignment: Assignment) -> dict[str, Files]:
    variants: dict[str, Files] = {}
    wanted = assignment.manifest.wanted()
    for folder in sorted(assignment.folder.glob(f"{VARIANTS}/[!.]*")):
        for path in sorted(folder.glob("**/[!.]*")):
            if (name := path.relative_to(folder).as_posix()) in wanted or path.suffix == ".py":
                source = as_text(path.read_bytes())
                if path.suffix == ".py":
                    with staff_code.blamed_on(path):
                        compile(source, path, "exec", dont_inherit=True)
                variants.setdefault(f"{VARIANTS}/{folder.name}", {})[name] = source.encode()
    return variants


def distinct_variants(assignment: Assignment, variants: dict[str, Files], question: str) -> int:
    spec, solution = assignment.manifest.questions[question], assignment.solution_files()
    return len({essence(solution | files, spec) for files in variants.values()} - {essence(solution, spec)})
