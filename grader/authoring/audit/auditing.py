"""One assignment's audit: handing its work to the pool, and collecting what comes back."""

from concurrent.futures import Future

from grader.authoring.audit import runs, wrong_solutions
from grader.authoring.audit.equivalents import key, read_equivalents
from grader.authoring.audit.gaps import gaps, hidden_rules, stale_equivalents, unproved
from grader.authoring.audit.mutants import mutants_of
from grader.authoring.audit.outcomes import AuditResult, AuditRun, MutantOutcome
from grader.authoring.audit.reach import questions_by_line
from grader.authoring.audit.variants import distinct_variants, read_variants
from grader.authoring.build.storing import draw_set, remove_unused_arrays
from grader.authoring.build.stubs import given_lines
from grader.authoring.junk.submissions import KINDS
from grader.course.assignment import Assignment
from grader.course.cases import Store
from grader.course.manifest import exact
from grader.course.mistakes import read_mistakes
from grader.grading.pool import Pool
from grader.text import as_text


def audit(assignments: list[Assignment], questions: list[str], seeds: int, jobs: int) -> list[AuditResult]:
    """Each stage is queued for every assignment before the next waits for it, so that no core idles."""
    audits = [_Audit(assignment, questions, seeds) for assignment in assignments]
    with Pool(jobs, progress="auditing") as pool:
        for stage in (_Audit.time_solution, _Audit.start, _Audit.try_mutants, _Audit.try_other_seeds):
            for each in audits:
                stage(each, pool)
        results = [each.result() for each in audits]
    for assignment in assignments:
        remove_unused_arrays(assignment)
    return results


class _Audit:
    def __init__(self, assignment: Assignment, chosen: list[str], seeds: int) -> None:
        """Reads all of the author's files, so that a fault in one is reported before any work is done."""
        assignment.store  # noqa: B018
        self._assignment, self._seeds = assignment, seeds
        self._specs = {name: spec for name, spec in assignment.manifest.questions.items() if spec.has_checks}
        self._questions = [name for name in self._specs if not chosen or name in chosen]
        self._mistakes, self._equivalents = read_mistakes(assignment), read_equivalents(assignment)
        self._variants = read_variants(assignment)
        files = assignment.solution_files()
        given = {file: given_lines(assignment, file) for file in files if file.endswith(".py")}
        lines = questions_by_line(assignment.manifest, files, given)
        self._mutants = {
            mutant: lines[file, mutant.line]
            for file in dict.fromkeys(spec.file for spec in self._specs.values() if spec.file.endswith(".py"))
            for mutant in mutants_of(file, as_text(files[file]))
            if (file, mutant.line) in lines
        }
        self._chosen_mutants = {
            mutant: reaching
            for mutant, reaching in self._mutants.items()
            if any(
                name in self._questions
                for name in reaching
                if name == reaching[0] or self._specs[name].program
            )
        }
        self._correct: list[Future[list[AuditRun]]] = []

    def time_solution(self, pool: Pool) -> None:
        needed = dict.fromkeys(name for reaching in self._chosen_mutants.values() for name in reaching)
        self._call_limits = {
            name: pool.submit(wrong_solutions.call_limit, self._assignment, name) for name in needed
        }

    def start(self, pool: Pool) -> None:
        assignment = self._assignment
        sets = dict.fromkeys(
            name
            for check in assignment.checks.values()
            if check.question in self._questions and (name := check.cases)
        )
        self._drawn = {
            seed: [pool.submit(draw_set, assignment, name, str(seed)) for name in sets]
            for seed in range(1, self._seeds + 1)
        }
        self._try_correct(pool, 0, assignment)
        self._tried_mistakes = [
            pool.submit(wrong_solutions.try_mistake, assignment, name, mistake, also)
            for name, mistake in self._mistakes.items()
            if mistake.question in self._questions
            for also in range(len(mistake.also) + 1)
        ]
        self._junk = [
            pool.submit(runs.try_junk, assignment, kind, self._questions)
            for kind in (KINDS if self._questions else [])
        ]

    def try_mutants(self, pool: Pool) -> None:
        """One that is listed as equivalent gets the real limits: only they can show its entry to be stale."""
        limits = tuple((name, seconds.result()) for name, seconds in self._call_limits.items())
        self._tried_mutants = [
            pool.submit(
                wrong_solutions.try_mutant,
                self._assignment,
                mutant,
                reaching,
                () if key(mutant) in self._equivalents else limits,
            )
            for mutant, reaching in self._chosen_mutants.items()
        ]

    def try_other_seeds(self, pool: Pool) -> None:
        for seed, drawn in self._drawn.items():
            lists = {name: cases for each in drawn for name, cases in each.result().items()}
            self._try_correct(pool, seed, self._assignment.with_store(Store(lists=lists)))

    def result(self) -> AuditResult:
        assignment = self._assignment
        mutants: list[MutantOutcome] = [each.result() for each in self._tried_mutants]
        for mutant in mutants:
            mutant.equivalent = self._equivalents.get(key(mutant), "") if mutant.verdict == "passed" else ""
        result = AuditResult(
            assignment=assignment.id,
            title=assignment.manifest.title,
            seeds=self._seeds,
            points={
                name: float(sum(map(exact, [*spec.public.values(), *spec.hidden.values()])))
                for name, spec in self._specs.items()
            },
            variants={name: distinct_variants(assignment, self._variants, name) for name in self._questions},
            mistakes=[each.result() for each in self._tried_mistakes],
            mutants=mutants,
            correct=[run for each in self._correct for run in each.result()],
            junk=[run for each in self._junk for run in each.result()],
        )
        untried = {key(mutant) for mutant in self._mutants if mutant not in self._chosen_mutants}
        listed = [each for each in self._equivalents if each not in untried]
        chosen = {name: self._specs[name] for name in self._questions}
        result.gaps = [*hidden_rules(chosen), *gaps(result), *stale_equivalents(listed, mutants)]
        result.unproved = unproved(result)
        return result

    def _try_correct(self, pool: Pool, seed: int, assignment: Assignment) -> None:
        """A file's questions go together, as they share their runs of a program."""
        for file in dict.fromkeys(self._specs[name].file for name in self._questions):
            questions = [name for name in self._questions if self._specs[name].file == file]
            variants = {name: files for name, files in self._variants.items() if file in files}
            for name, files in {"the solution": {}, **variants}.items():
                self._correct.append(pool.submit(runs.try_correct, assignment, name, files, questions, seed))
