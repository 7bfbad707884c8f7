"""Things worth knowing that cost no points."""

from grader.grading.diagnosis.sources import Sources
from grader.grading.judge.records import CheckRecord

_MAX_REMARKS = 6


def of_question(sources: Sources, own: list[CheckRecord], known: list[CheckRecord]) -> dict[str, list[str]]:
    """By check, for one phase of a question. `known` has the other questions' records too."""
    remarks: dict[str, list[str]] = {record.check: [] for record in own}
    remarks[own[0].check] += _habits(sources, own[0])[:_MAX_REMARKS]
    for record in own:
        if record.forgiven_for:
            names = _listed(record.forgiven_for)
            remarks[record.check].append(
                f"This failed only because of your {names}. It was judged with ours, so the mistake costs once."
            )
        elif record.falls_short and (called := _called(record, record.not_only_for)):
            remarks[record.check].append(
                f"This also fails with our {_listed(called)}, so it has a mistake of its own. What is shown here "
                f"may come from your {_listed(called)}: fix that first."
            )
    first = next((record for record in own if record.falls_short), None)
    if first and not sources.assignment.staff and (helpers := _failed_helpers_called(sources, first, known)):
        remarks[first.check].append(
            f"Fix {_listed(helpers)} first: this calls that code. In the real grading, a check that fails only "
            "for that reason still earns its points."
        )
    return remarks


def _habits(sources: Sources, record: CheckRecord) -> list[str]:
    manifest, habits = sources.assignment.manifest, record.habits
    file = manifest.questions[record.question].file
    remarks = [
        f"`{function}` changes its argument `{sources.parameter(file, None, function, at)}` in place, "
        "which alters its caller's data. Work on a copy."
        for function, at in habits.changed_arguments
    ]
    remarks += habits.liberties
    remarks += [f"{sources.locate(*note.place)}: {note.text[:700]}" for note in habits.notes]
    if habits.near_time_limit:
        call_seconds, question_seconds, _ = manifest.limits_of(record.question)
        remarks.insert(
            0,
            f"Your code comes near this question's time limits: {call_seconds:g} s for one call and "
            f"{question_seconds:g} s in all. Make it faster, as the grading machine may be slower than this one.",
        )
    return remarks


def _failed_helpers_called(sources: Sources, record: CheckRecord, known: list[CheckRecord]) -> list[str]:
    specs = sources.assignment.manifest.questions
    failed = {each.question for each in known if each.falls_short}
    helpers = [
        name
        for question in specs[record.question].uses
        if question in failed
        for name in specs[question].defines
    ]
    return _called(record, helpers)


def _called(record: CheckRecord, names: list[str]) -> list[str]:
    called = record.alone.trace.called if record.alone and record.alone.trace else []
    return [name for name in dict.fromkeys(names) if name in called]


def _listed(names: list[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)
