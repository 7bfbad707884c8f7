"""The helper modules and data files that go into the working folder with the chosen files."""

import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from importlib.util import find_spec
from pathlib import PurePosixPath

from grader.grading.intake import limits
from grader.grading.intake.candidates import Candidate
from grader.grading.intake.choosing import listing
from grader.grading.intake.entry import Entry
from grader.grading.intake.limits import MB, Refusal
from grader.grading.intake.names import is_spare, original_name
from grader.grading.intake.upload import Upload

_FOR_PEOPLE = {
    *(".pdf", ".html", ".md", ".tex", ".doc", ".docx", ".pptx", ".ipynb"),
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".mp4", ".mov"),
}
_PATH_BYTES = 200
_HERE = PurePosixPath()


def companions(
    upload: Upload, chosen: Mapping[str, Candidate], wanted: Collection[str]
) -> tuple[dict[str, bytes], list[str]]:
    """The files by their place in the working folder, and notes on what was left out."""
    code = {PurePosixPath(name): candidate for name, candidate in chosen.items() if name.endswith(".py")}
    folder = _Folder(upload, wanted, [candidate.content for candidate in code.values()])
    for candidate in code.values():
        for name, content in list(candidate.written_beside.items())[: limits.COMPANION_FILES]:
            folder.write(PurePosixPath(name), content)
    beside = sorted(_beside(upload, code), key=lambda pair: (len(pair[0].parts), pair[1].size))
    taken = {candidate.path for candidate in chosen.values()}
    strays = _strays([entry for entry in upload.entries if entry.path not in taken], beside)
    for place, entry in beside:
        if place.suffix == ".py":
            folder.copy(place, entry)
    while found := [place for place in strays if folder.is_named(place) and not _is_library(place)]:
        for place in found:  # which may name others in turn
            folder.copy(place, strays.pop(place))
    for place, entry in sorted(beside, key=lambda pair: not folder.is_named(pair[0])):
        if place.suffix != ".py" and (place.suffix.lower() not in _FOR_PEOPLE or folder.is_named(place)):
            folder.copy(place, entry)
    for module in code:
        if module.parent != _HERE:
            _complete_package(folder, module)
    return folder.files, folder.notes()


class _Folder:
    """The first file to claim a place keeps it."""

    def __init__(self, upload: Upload, wanted: Collection[str], sources: list[bytes]) -> None:
        self.files: dict[str, bytes] = {}
        self.code = b"\n".join(sources)
        self._upload = upload
        self._words = _words(self.code)
        self._reserved = {name.lower() for name in wanted}  # as Windows and macOS compare names
        self._places = set(map(PurePosixPath, wanted))
        self._folders = {parent for place in self._places for parent in place.parents}
        self._room = limits.COMPANION_BYTES
        self._too_large: dict[Entry, None] = {}
        self._unreadable: list[str] = []

    def is_named(self, place: PurePosixPath) -> bool:
        """Whether the code so far holds the words of the file's name."""
        return _words((place.stem if place.suffix == ".py" else place.name).encode()) <= self._words

    def write(self, place: PurePosixPath, content: bytes) -> None:
        if not self._is_free(place):
            return
        self.files[str(place)] = content
        self._places.add(place)
        self._folders.update(place.parents)
        if place.suffix == ".py":
            self.code += b"\n" + content
            self._words |= _words(content)

    def copy(self, place: PurePosixPath, entry: Entry) -> None:
        if not self._is_free(place):
            return
        most = limits.SOURCE_BYTES if place.suffix == ".py" or not self.is_named(place) else self._room
        if entry.size > min(most, self._room) or len(self.files) >= limits.COMPANION_FILES:
            if self.is_named(place) and place.parts[0] != "data":  # the staff supply that folder
                self._too_large[entry] = None
            return
        self._room -= entry.size
        try:
            self.write(place, self._upload.read(entry))
        except Refusal as refusal:
            self._unreadable.append(f"Left out: {refusal}.")

    def notes(self) -> list[str]:
        if not self._too_large:
            return self._unreadable
        return [
            *self._unreadable,
            f"Left out {listing(list(self._too_large))}: helper and data files may be "
            f"{limits.COMPANION_BYTES // MB} MB together and {limits.COMPANION_FILES} in number, "
            f"and a module {limits.SOURCE_BYTES // MB} MB.",
        ]

    def _is_free(self, place: PurePosixPath) -> bool:
        return (
            len(str(place).encode()) <= _PATH_BYTES
            and not any(part.lower().endswith(".zip") for part in place.parent.parts)
            and str(place).lower() not in self._reserved
            and place not in self._places
            and place not in self._folders
            and self._places.isdisjoint(place.parents)
        )


def _beside(upload: Upload, code: Mapping[PurePosixPath, Candidate]) -> Iterator[tuple[PurePosixPath, Entry]]:
    """Each file in or below the folder of a chosen one, with its place."""
    # A chosen file stays under its own name too only if another file could import it by that name.
    moved = {
        candidate.path
        for module, candidate in code.items()
        if module.parent != _HERE or not candidate.path.stem.isidentifier()
    }
    folders: dict[tuple[PurePosixPath, PurePosixPath], None] = {}
    for module, candidate in code.items():
        found, package = candidate.path.parent, module.parent
        depth = len(package.parts)
        kept_its_folder = depth and found.parts[-depth:] == package.parts
        folders[found, package] = None
        folders[found.parents[depth - 1] if kept_its_folder else found, _HERE] = None
    for found, place in folders:
        for entry in upload.entries:
            if entry.path not in moved and entry.path.is_relative_to(found):
                yield place / entry.path.relative_to(found), entry


def _strays(entries: list[Entry], beside: list[tuple[PurePosixPath, Entry]]) -> dict[PurePosixPath, Entry]:
    """Where code would look for a file that an upload renamed, or that lies elsewhere, if only one does."""
    places = defaultdict(list)
    for place, entry in beside:
        places[entry].append(place)
    claims = defaultdict(list)
    for entry in entries:
        if entry not in places:
            if not is_spare(entry.path):
                for name in {entry.path.name, original_name(entry.path.name)}:
                    claims[PurePosixPath(name)].append(entry)
            continue
        for place in places[entry]:
            claims[place.with_name(original_name(place.name))].append(entry)
    present = {place for place, _ in beside}
    return {place: own[0] for place, own in claims.items() if len(own) == 1 and place not in present}


def _is_library(place: PurePosixPath) -> bool:
    """`random_2.py` must not stand in for `random`."""
    if place.suffix != ".py" or place.parent != _HERE or not place.stem.isidentifier():
        return False
    return place.stem in sys.stdlib_module_names or place.stem in sys.modules or bool(find_spec(place.stem))


def _complete_package(folder: _Folder, module: PurePosixPath) -> None:
    for package in module.parents[:-1]:
        folder.write(package / "__init__.py", b"")
    alone = PurePosixPath(module.name)
    if re.search(rb"(?m)^\s*(from|import) +%b\b" % module.stem.encode(), folder.code) and not _is_library(
        alone
    ):
        # A sibling imported as it is when run from inside the package. A copy would be a second module.
        dotted = ".".join(module.with_suffix("").parts)
        folder.write(
            alone, f"import sys\nimport {dotted}\nsys.modules[__name__] = sys.modules['{dotted}']\n".encode()
        )


def _words(text: bytes) -> set[bytes]:
    return set(re.findall(rb"[\w\x80-\xff]+", text))
