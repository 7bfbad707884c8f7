"""The one way to a grade: read, load, judge, carry forward, diagnose."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.libraries import offered
from grader.execution.sandbox.process import MachineFault
from grader.execution.sandbox.sandbox import Sandbox
from grader.grading import environment
from grader.grading.carry_forward import carry_forward
from grader.grading.diagnosis.results import diagnose
from grader.grading.intake.reading import read_submission
from grader.grading.judge.questions import ChooseCases, JudgeOptions, judge_all, our_fault
from grader.grading.judge.records import CheckRecord
from grader.grading.loading import products
from grader.grading.loading.loaded import LoadedSubmission, load
from grader.grading.submission import Submission
from grader.grading.verdicts import Grade, Work
from grader.grading.written import manual, marking
from grader.grading.written.answers import AnswerSheet

_proved: set[Path] = set()


@dataclass(frozen=True)
class Options:
    sandbox: Sandbox
    questions: Collection[str] | None = None
    explain: bool = True
    """Without it, only the verdicts are worked out."""
    evidence_seconds: float = 1.5
    """For each question and phase, the time to run on past a failure. It is spent only if the record is read."""
    stop_early: bool = False
    """After one failure, a question's other checks are `not_run`."""
    try_solution_first: bool = True
    """Where the solution has not yet earned full marks, it must before anybody else is graded."""
    choose_cases: ChooseCases | None = None
    """In place of the stored ones."""
    observe: Callable[[list[CheckRecord]], None] | None = None
    """Is shown what the judge saw."""


def grade(assignment: Assignment, upload: Path | Submission, options: Options) -> Grade:
    manifest = assignment.manifest
    chosen = [name for name in manifest.questions if not options.questions or name in options.questions]
    offered(manifest)  # a missing library gives its command before checks.py can trip on it
    assignment.store  # noqa: B018  # stale cases are refused here, not blamed on one check

    submission = (
        upload
        if isinstance(upload, Submission)
        else read_submission(upload, manifest.wanted(), assignment.stubs)
    )
    run = _run(
        assignment, submission, [name for name in chosen if not manifest.questions[name].asks], options
    )
    submission, records, notes = run.submission, run.records, run.notes
    if options.observe:
        options.observe(records)
    results = diagnose(assignment, submission, records, options.explain)

    collaborators = []
    for name in chosen:
        spec = manifest.questions[name]
        if spec.manual:
            results.append(manual.pending(assignment, name, run.work.get(name)))
        if spec.asks:
            results += marking.mark(assignment, name, submission)
            notes += marking.readability(assignment, name, submission)
            collaborators += AnswerSheet(submission.files.get(spec.file, b"")).collaborators()
    return Grade(
        assignment.id,
        checks=sorted(results, key=lambda result: (chosen.index(result.question), result.hidden)),
        taken=submission.taken,
        notes=list(dict.fromkeys([*submission.notes, *submission.problems.values(), *notes])),
        collaborators=collaborators,
        partial=not assignment.staff,
    )


@dataclass(frozen=True)
class _Run:
    submission: Submission
    """With the tables that its code wrote."""
    records: list[CheckRecord]
    notes: list[str]
    """On the top-level code."""
    work: dict[str, Work]


def _run(assignment: Assignment, submission: Submission, questions: list[str], options: Options) -> _Run:
    """The stages in which student code runs."""
    checked = [name for name in questions if assignment.manifest.questions[name].has_checks]
    marked = [name for name in questions if name not in checked and options.explain]
    seconds = options.evidence_seconds if options.explain or options.observe else 0
    try:
        options.sandbox.prove_confinement()
        if assignment.staff and options.try_solution_first:
            _require_working_machine(assignment, options.sandbox)
        with load(assignment, submission, options.sandbox, checked + marked) as loaded:
            loaded.submission = products.with_written_tables(loaded, checked)
            work = {name: _work(loaded, name) for name in marked}
            records = judge_all(
                loaded, checked, JudgeOptions(seconds, options.stop_early, options.choose_cases)
            )
            return _Run(loaded.submission, carry_forward(loaded, records), loaded.notes, work)
    except OSError as error:
        records = [
            CheckRecord(name, check, hidden, "grader_error", our_fault(assignment, error))
            for name in checked
            for hidden in (False, True)
            for check in assignment.manifest.questions[name].points(hidden)
        ]
        return _Run(submission, records, [], {})


def _work(loaded: LoadedSubmission, question: str) -> Work:
    spec = loaded.assignment.manifest.questions[question]
    section = manual.find_section(loaded.assignment, question, loaded.submission)
    runs = spec.file.endswith(".py") and spec.file in loaded.submission.files
    return Work(section.text, products.figures(loaded, question, section.lines) if runs else [])


def _require_working_machine(assignment: Assignment, sandbox: Sandbox) -> None:
    proof = environment.proof_file(assignment, sandbox)
    if proof in _proved or os.path.exists(proof):  # Path.exists raises in a closed home
        return
    options = Options(sandbox, explain=False, stop_early=True, try_solution_first=False)
    for result in grade(assignment, Submission(assignment.solution_files()), options).checks:
        if result.verdict not in ("passed", "pending"):
            # A hidden check's message could hold its case.
            cause = f": {result.failure.message}" if result.failure and not result.hidden else ""
            raise MachineFault(
                f"on this machine the solution itself gets `{result.verdict}` on `{result.check}`{cause}"
            )
    _proved.add(proof)
    environment.remember(proof)
