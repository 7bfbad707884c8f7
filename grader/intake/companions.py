"""The helper modules and small data files that lie beside the chosen files."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePosixPath

from grader.intake import limits
from grader.intake.candidates import Candidate
from grader.intake.choosing import listing
from grader.intake.entry import Entry
from grader.intake.limits import MB, Refusal
from grader.intake.upload import Upload

_DATA_ENDINGS = {".csv", ".tsv", ".txt", ".dat", ".data", ".json", ".yaml", ".yml", ".npy", ".npz", ".pkl"}
_PATH_BYTES = 200


def companions(
    upload: Upload, chosen: Mapping[str, Candidate], wanted: Collection[str]
) -> tuple[dict[str, bytes], list[str]]:
    """The files by their place relative to the chosen ones, and notes on what was left out."""
    code = [candidate for name, candidate in chosen.items() if name.endswith(".py")]
    reserved = {name.lower() for name in wanted}
    files = {
        name: content
        for candidate in code
        for name, content in list(candidate.written_beside.items())[: limits.COMPANION_FILES]
        if _is_companion(PurePosixPath(name)) and name.lower() not in reserved
    }
    room = limits.COMPANION_BYTES
    left_out, notes = [], []
    for place, entry in sorted(_beside(upload, code), key=lambda pair: _priority(*pair)):
        if str(place) in files or str(place).lower() in reserved:
            continue
        if entry.size > min(room, limits.SOURCE_BYTES) or len(files) >= limits.COMPANION_FILES:
            left_out.append(entry)
            continue
        room -= entry.size
        try:
            files[str(place)] = upload.read(entry)
        except Refusal as refusal:
            notes.append(f"Left out: {refusal}.")
    if left_out:
        notes.append(
            f"Left out {listing(left_out)}: helper and data files may be {limits.SOURCE_BYTES // MB} MB "
            f"each, {limits.COMPANION_BYTES // MB} MB together and {limits.COMPANION_FILES} in number."
        )
    return files, notes


def _beside(upload: Upload, code: list[Candidate]) -> Iterator[tuple[PurePosixPath, Entry]]:
    # A chosen file stays under its own name too only if another file could import it by that name.
    moved = {candidate.path for candidate in code if not candidate.path.stem.isidentifier()}
    for folder in dict.fromkeys(candidate.path.parent for candidate in code):
        for entry in upload.entries:
            if entry.path not in moved and entry.path.is_relative_to(folder):
                place = entry.path.relative_to(folder)
                if _is_companion(place):
                    yield place, entry


def _is_companion(place: PurePosixPath) -> bool:
    return (
        (place.suffix == ".py" or place.suffix.lower() in _DATA_ENDINGS)
        and "." not in str(place.parent).strip(".")  # no zip's content, and no folder named like a file
        and len(str(place).encode()) <= _PATH_BYTES
    )


def _priority(place: PurePosixPath, entry: Entry) -> tuple[bool, int, int]:
    return place.suffix != ".py", len(place.parts), entry.size
