"""From a folder, zip, notebook or single file to a Submission."""

import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from grader.errors import UsageError
from grader.grading.intake.candidates import Candidate, Finder
from grader.grading.intake.choosing import choose, listing
from grader.grading.intake.companions import companions
from grader.grading.intake.entry import Entry
from grader.grading.intake.folder import disk_entries
from grader.grading.intake.formats import why_unreadable
from grader.grading.intake.limits import Refusal
from grader.grading.intake.upload import Upload
from grader.grading.submission import Submission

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
    problems, absent, notes = {}, [], []
    for name, defines in wanted.items():
        try:
            candidate, others = choose(finder, name, defines, stubs.get(name, b""))
        except Refusal as refusal:
            problems[name] = f"No {name} was graded: {refusal}."
            continue
        if candidate is None:
            absent.append(name)
            continue
        if fault := why_unreadable(candidate.content, python=name.endswith(".py")):
            problems[name] = f"{candidate.path} {fault}."
            continue
        chosen[name] = candidate
        if others:
            notes.append(f"Graded {candidate.path} as {name}, and not {listing(others)}.")
    taken = {candidate.path for candidate in chosen.values()}
    unused = [entry for entry in upload.entries if absent and entry.path not in taken]
    problems |= {name: _not_found(name, wanted[name], upload, finder, unused) for name in absent}
    files, left_out = companions(upload, chosen, wanted)
    return Submission(
        files | {name: candidate.content for name, candidate in chosen.items()},
        taken={name: str(candidate.path) for name, candidate in chosen.items()},
        problems=problems,
        notes=notes + (upload.unopened + left_out)[:_MOST_NOTES],
        other_versions=notes,
        cells={name: candidate.cells for name, candidate in chosen.items() if candidate.cells},
        texts={name: candidate.texts for name, candidate in chosen.items() if candidate.cells},
    )


def _not_found(
    name: str, defines: Collection[str], upload: Upload, finder: Finder, unused: list[Entry]
) -> str:
    if upload.unopened:
        return " ".join([f"{name} was not found.", *upload.unopened[:3]])
    if not upload.entries:
        return f"{name} was not found: the upload holds no files."
    wanted = PurePosixPath(name)
    alike = [
        each for each in unused if each.path.suffix.lower() == wanted.suffix and finder.is_unclaimed(each)
    ]
    exported = [
        each for each in unused if each.path.stem.lower() == wanted.stem.lower() and finder.is_unclaimed(each)
    ]
    if any(entry.path.suffix.lower() in (".tar", ".tgz", ".gz", ".rar", ".7z") for entry in unused):
        advice = "The only kind of archive that is opened is a zip."
    elif defines and any(map(finder.holds_notebook, upload.entries)):
        advice = f"A notebook will do only if it defines {' or '.join(defines)}."
    elif exported:
        advice = f"{exported[0].path} is another kind of file; hand in the {wanted.suffix} file itself."
    elif alike:
        advice = f"Add it. If you handed it in under another name, rename it to {wanted.name}."
    else:
        advice = "Add it, and hand in all of your files together."
    return f"{name} was not found; the upload holds {listing(upload.entries)}. {advice}"
