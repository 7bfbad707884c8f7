"""One assignment's audit: handing its work to the pool, and collecting what comes back."""

from concurrent.futures import Future

from grader.audit import fair, sound, strong
from grader.audit.equivalents import key, read_equivalents
from grader.audit.findings import Findings, MutantFinding, Run
from grader.audit.gaps import gaps, stale_equivalents
from grader.audit.mutants import mutants_of
from grader.audit.pool import Pool
from grader.audit.reach import questions_by_line
from grader.course.assignment import Assignment
from grader.course.cases import Store
from grader.course.mistakes import read_mistakes


def audit(assignments: list[Assignment], questions: list[str], seeds: int, jobs: int) -> list[Findings]:
    """Each stage is queued for every assignment before the next waits for it, so that no core idles."""
    audits = [_Audit(assignment, questions, seeds) for assignment in assignments]
    with Pool(jobs) as pool:
        for stage in (_Audit.time_solution, _Audit.start, _Audit.try_mutants, _Audit.try_other_seeds):
            for each in audits:
                stage(each, pool)
        return [each.findings() for each in audits]


class _Audit:
    def __init__(self, assignment: Assignment, chosen: list[str], seeds: int) -> None:
        """Reads all of the author's files, so that a fault in one is reported before any work is done."""
        assignment.store  # noqa: B018
        self._assignment, self._seeds = assignment, seeds
        self._specs = {name: spec for name, spec in assignment.manifest.questions.items() if spec.has_checks}
        self._questions = [name for name in self._specs if not chosen or name in chosen]
        self._mistakes, self._equivalents = read_mistakes(assignment), read_equivalents(assignment)
        self._variants = fair.read_variants(assignment)
        files = assignment.solution_files()
        lines = questions_by_line(assignment.manifest, files)
        self._mutants = {
            mutant: lines[file, mutant.line]
            for file in dict.fromkeys(spec.file for spec in self._specs.values())
            for mutant in mutants_of(file, files[file].decode())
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
        self._correct: list[Future[list[Run]]] = []

    def time_solution(self, pool: Pool) -> None:
        needed = dict.fromkeys(name for reaching in self._chosen_mutants.values() for name in reaching)
        self._patience = {name: pool.submit(strong.patience, self._assignment, name) for name in needed}

    def start(self, pool: Pool) -> None:
        assignment = self._assignment
        sets = dict.fromkeys(
            name
            for check in assignment.checks.values()
            if check.question in self._questions and (name := check.cases)
        )
        self._drawn = {
            seed: [pool.submit(fair.draw, assignment, name, seed) for name in sets]
            for seed in range(1, self._seeds + 1)
        }
        self._try_correct(pool, 0, None)
        self._tried_mistakes = [
            pool.submit(strong.try_mistake, assignment, name, mistake, also)
            for name, mistake in self._mistakes.items()
            if mistake.question in self._questions
            for also in range(len(mistake.also) + 1)
        ]
        self._junk = [
            pool.submit(sound.try_junk, assignment, kind, self._questions)
            for kind in (sound.KINDS if self._questions else [])
        ]

    def try_mutants(self, pool: Pool) -> None:
        """One that is listed as equivalent gets the real limits: only they can show its entry to be stale."""
        limits = tuple((name, seconds.result()) for name, seconds in self._patience.items())
        self._tried_mutants = [
            pool.submit(
                strong.try_mutant,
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
            self._try_correct(pool, seed, Store(lists=lists))

    def findings(self) -> Findings:
        assignment = self._assignment
        mutants: list[MutantFinding] = [each.result() for each in self._tried_mutants]
        for mutant in mutants:
            mutant.equivalent = self._equivalents.get(key(mutant), "") if mutant.verdict == "passed" else ""
        findings = Findings(
            assignment=assignment.id,
            title=assignment.manifest.title,
            seeds=self._seeds,
            variants={
                name: fair.distinct_variants(assignment, self._variants, name) for name in self._questions
            },
            mistakes=[each.result() for each in self._tried_mistakes],
            mutants=mutants,
            correct=[run for each in self._correct for run in each.result()],
            junk=[run for each in self._junk for run in each.result()],
        )
        untried = {key(mutant) for mutant in self._mutants if mutant not in self._chosen_mutants}
        listed = [each for each in self._equivalents if each not in untried]
        findings.gaps = [*gaps(findings), *stale_equivalents(listed, mutants)]
        return findings

    def _try_correct(self, pool: Pool, seed: int, store: Store | None) -> None:
        """A file's questions go together, as they share their runs of a program."""
        for file in dict.fromkeys(self._specs[name].file for name in self._questions):
            questions = [name for name in self._questions if self._specs[name].file == file]
            variants = {name: files for name, files in self._variants.items() if file in files}
            solutions = {"the solution": {}, **variants}
            self._correct.append(
                pool.submit(fair.try_correct, self._assignment, solutions, questions, seed, store)
            )
