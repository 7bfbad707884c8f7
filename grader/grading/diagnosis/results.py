"""From the judge's records to what a student reads."""

from typing import Any

from msgspec.structs import replace

from grader.checking.pictures import as_plain_data
from grader.course.assignment import Assignment
from grader.grading.calls.connection import CallFailed
from grader.grading.diagnosis import named_mistakes, remarks, reproduction
from grader.grading.diagnosis.findings import CauseFinder
from grader.grading.diagnosis.sources import Sources
from grader.grading.judge.records import CaseRecord, CheckRecord
from grader.grading.submission import Submission
from grader.grading.verdicts import CheckResult, Failure, Finding, Measure

_Mistakes = dict[str, tuple[str, set[str]]]
"""By question: the mistake that was named, and the checks that it explains."""


def diagnose(
    assignment: Assignment, submission: Submission, records: list[CheckRecord], explain: bool
) -> list[CheckResult]:
    sources = Sources(assignment, submission)
    phases: dict[tuple[str, bool], list[CheckRecord]] = {}
    for record in records:
        phases.setdefault((record.question, record.hidden), []).append(record)
    results, mistakes = [], _Mistakes()
    for own in phases.values():
        plain = [_result(assignment, record, failure=_bare_failure(record)) for record in own]
        try:
            results += _explained(sources, own, records, mistakes) if explain else plain
        except Exception as error:  # the verdicts stand, so a fault in explaining them must not lose them
            remark = f"The grader could not explain this result ({type(error).__name__}). The score stands."
            results += [replace(plain[0], remarks=[remark]), *plain[1:]]
    return results


def _explained(
    sources: Sources, own: list[CheckRecord], records: list[CheckRecord], mistakes: _Mistakes
) -> list[CheckResult]:
    """One phase of one question. What a student sees early comes from public cases alone."""
    assignment, question = sources.assignment, own[0].question
    known = [each for each in records if each.hidden <= own[0].hidden]
    if named := mistakes.get(question) or named_mistakes.recognise(assignment, own):
        mistakes[question] = named
    notes = remarks.of_question(sources, own, known)
    causes = CauseFinder(sources, [each for each in known if _same_code(assignment, question, each.question)])
    results = []
    for record in own:
        details: dict[str, Any] = {
            "failure": _failure(sources, record),
            "remarks": notes.get(record.check, []),
        }
        if named and record.check in named[1] and record.first_failure:
            advice = assignment.store.advice[named[0]]
            details |= {
                "mistake": named[0],
                "advice": advice,
                "finding": Finding("mistake", advice, named[0]),
            }
        elif record.falls_short:
            details["finding"] = causes.find(record)
        results.append(_result(assignment, record, **details))
    return results


def _same_code(assignment: Assignment, first: str, second: str) -> bool:
    one, other = (assignment.manifest.questions[name] for name in (first, second))
    return first == second or (not one.program and (one.file, one.defines) == (other.file, other.defines))


def _result(assignment: Assignment, record: CheckRecord, **details: Any) -> CheckResult:
    name = record.check
    check = assignment.checks.get(name)  # students' copies have no hidden checks
    title = check.title if check else name.replace("_", " ").capitalize()
    # A hint is about the check's rule, so it cannot apply to code that gave no answer.
    applies = record.verdict == "wrong" and (record.first_failure or record.score)
    measure = None
    if score := record.score:
        measure = Measure(score.name, score.value, score.share, score.leaderboard)
    return CheckResult(
        record.question,
        name,
        record.hidden,
        record.verdict,
        assignment.count(name, record.hidden),
        title,
        check.hint if check and applies else "",
        measure=measure,
        **details,
    )


def _bare_failure(record: CheckRecord) -> Failure | None:
    if (first := record.first_failure) and first.failure:
        return Failure(
            first.failure.message, case=next(at for at, run in enumerate(record.runs) if run is first)
        )
    if record.falls_short and (score := record.score):
        marks = f"Points rise from none at {score.zero_at:g} to all at {score.full_at:g}."
        return Failure(
            f"Your {score.name} is {score.value:.4g}, which earns {score.share:.0%} of this check. {marks}"
        )
    return Failure(record.reason) if record.reason else None


def _failure(sources: Sources, record: CheckRecord) -> Failure | None:
    bare, first = _bare_failure(record), record.first_failure
    if not bare or not first or not (failure := first.failure):
        return bare and _with_worst_case(sources, record, bare)
    spec, message, alone = (
        sources.assignment.manifest.questions[record.question],
        failure.message,
        record.alone,
    )
    if record.needs_earlier_calls:
        message += " Run alone, this case passes: is something kept from earlier calls, or left to chance?"
    for name in set(spec.defines) & set(record.overwritten):
        if failure.verdict != "wrong":
            message += f" Your `{name}` is overwritten at {sources.locate(*record.overwritten[name])}."
    frames = failure.frames if isinstance(failure, CallFailed) else []
    if not frames and failure.verdict == "wrong" and alone and alone.trace and alone.trace.returned:
        frames = [alone.trace.returned] if len(first.calls) == 1 or _judged_last_reply(first) else []
    places = [(frame.file, frame.line) for frame in frames if sources.line(frame.file, frame.line)]
    shows_input = failure.verdict not in ("missing", "unimplemented")
    return Failure(
        message,
        calls=reproduction.paste_lines(sources, spec.file, first.calls) if shows_input else [],
        expected=failure.shown(failure.expected),
        got=failure.shown(failure.got),
        where=[f"{sources.locate(*place)}: {sources.line(*place)}" for place in places],
        places=places,
        printed=first.printed,
        picture=as_plain_data(failure.picture),
        case=bare.case,
        behaviour=f"{bare.case}:{named_mistakes.behaviour(failure, first.last_reply):08x}",
    )


def _with_worst_case(sources: Sources, record: CheckRecord, failure: Failure) -> Failure:
    """Of a sliding score that fell short."""
    if not (scored := [(run.score, run) for run in record.runs if run.score]):
        return failure
    score, run = min(scored, key=lambda pair: pair[0].share)
    message = failure.message
    if len(scored) > 1:
        message += f" That is the mean of {len(scored)} cases; this one earns {score.share:.0%}."
    file = sources.assignment.manifest.questions[record.question].file
    calls = reproduction.paste_lines(sources, file, run.calls)
    return replace(failure, message=f"{message} {score.detail}".rstrip(), calls=calls)


def _judged_last_reply(run: CaseRecord) -> bool:
    """Of several calls, only the last one's return line is known."""
    return bool(run.failure and run.failure.got is run.last_reply)
