"""equivalent.yaml: the mutants that behave as the solution does, each with the author's reason."""

import json

from grader.authoring.audit.mutants import Mutant
from grader.authoring.audit.outcomes import MutantOutcome
from grader.course import yamlfile
from grader.course.assignment import Assignment
from grader.errors import UsageError

EQUIVALENT = "equivalent.yaml"

Key = tuple[str, str, str]


class Equivalent(yamlfile.Strict, frozen=True):
    file: str
    old: str
    new: str
    reason: str


def key(change: Equivalent | Mutant | MutantOutcome) -> Key:
    """Without line numbers, so that an entry outlives edits elsewhere in the file."""
    return change.file, change.old.strip(), change.new.strip()


def read_equivalents(assignment: Assignment) -> dict[Key, str]:
    path = assignment.folder / EQUIVALENT
    entries = yamlfile.load(path, list[Equivalent]) if path.exists() else []
    for place, each in enumerate(entries, start=1):
        if not each.reason.strip():
            raise UsageError(f"{path}: at `{place}.reason`: say why `{each.new}` changes no behaviour")
    return {key(each): each.reason for each in entries}


def entry(mutant: MutantOutcome) -> str:
    old, new = (json.dumps(text, ensure_ascii=False) for text in (mutant.old, mutant.new))
    return f'- {{file: {mutant.file}, old: {old}, new: {new}, reason: ""}}'
