"""From a folder, zip, notebook or single file to a Submission."""

import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from grader.errors import UsageError
from grader.intake.candidates import Candidate, Finder
from grader.intake.choosing import choose, listing
from grader.intake.companions import companions
from grader.intake.entry import Entry
from grader.intake.folder import disk_entries
from grader.intake.limits import Refusal
from grader.intake.upload import Upload
from grader.submission import Submission

_MOST_NOTES = 10


def read_submission(
    path: Path, wanted: Mapping[str, Collection[str]], stubs: Mapping[str, bytes]
) -> Submission:
    """`wanted` maps each file name to the top-level names it should define; `stubs` are the starter files."""
    if not os.path.exists(path):
        raise UsageError(f"{path}: no such file or folder")
    return read_entries(disk_entries(path), wanted, stubs)


def read_entries(
    entries: Iterable[Entry], wanted: Mapping[str, Collection[str]], stubs: Mapping[str, bytes]
) -> Submission:
    with ExitStack() as stack:
        try:
            upload = Upload(entries, stack)
        except Refusal as refusal:
            return Submission({}, problems=dict.fromkeys(wanted, f"The upload was refused: {refusal}."))
        return _assemble(upload, wanted, stubs)


def _assemble(
    upload: Upload, wanted: Mapping[str, Collection[str]], stubs: Mapping[str, bytes]
) -> Submission:
    finder = Finder(upload, wanted)
    chosen: dict[str, Candidate] = {}
    problems, notes = {}, []
    for name, defines in wanted.items():
        try:
            candidate, others = choose(finder, name, defines, stubs.get(name, b""))
        except Refusal as refusal:
            problems[name] = f"No {name} was graded: {refusal}."
            continue
        if candidate is None:
            problems[name] = _not_found(name, defines, upload)
            continue
        chosen[name] = candidate
        if others:
            notes.append(f"Graded {candidate.path} as {name}, and not {listing(others)}.")
    files, left_out = companions(upload, chosen, wanted)
    return Submission(
        files | {name: candidate.content for name, candidate in chosen.items()},
        taken={name: str(candidate.path) for name, candidate in chosen.items()},
        problems=problems,
        notes=notes + (upload.passed_over + left_out)[:_MOST_NOTES],
        passed_over=notes,
        cells={name: candidate.cells for name, candidate in chosen.items() if candidate.cells},
    )


def _not_found(name: str, defines: Collection[str], upload: Upload) -> str:
    if upload.passed_over:
        return " ".join([f"{name} was not found.", *upload.passed_over[:3]])
    if not upload.entries:
        return f"{name} was not found: the upload holds no files."
    if any(entry.path.suffix.lower() in (".tar", ".tgz", ".gz", ".rar", ".7z") for entry in upload.entries):
        mend = "The only kind of archive that is opened is a zip."
    elif defines and any(entry.path.suffix == ".ipynb" for entry in upload.entries):
        mend = f"A notebook will do only if it defines {' or '.join(defines)}."
    else:
        mend = f"Add it, or rename your file to {name}."
    return f"{name} was not found; the upload holds {listing(upload.entries)}. {mend}"
