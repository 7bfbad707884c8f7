"""An upload as one flat list of files, with its zips opened and its limits enforced."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace

from grader.grading.intake import limits
from grader.grading.intake.entry import Entry
from grader.grading.intake.limits import MB, Refusal


class Upload:
    def __init__(self, entries: Iterable[Entry], stack: ExitStack) -> None:
        self.entries: list[Entry] = []
        self.unopened: list[str] = []
        """Why a zip or a notebook could not be looked into. That matters only if a wanted file is missing."""
        self._stack = stack
        self._files = self._zips = self._bytes = self._bytes_read = 0
        self._content: dict[Entry, bytes] = {}
        self._add(self._counted(entries), zip_depth=1)
        self.entries.sort(key=lambda entry: (len(entry.path.parts), entry.path))

    def read(self, entry: Entry) -> bytes:
        if entry not in self._content:
            if self._bytes_read + entry.size > limits.READ_BYTES:
                raise Refusal(f"{entry.path} takes the code and notebooks past {limits.READ_BYTES // MB} MB")
            self._bytes_read += entry.size
            self._content[entry] = b"".join(entry.chunks())
        return self._content[entry]

    def _counted(self, entries: Iterable[Entry]) -> list[Entry]:
        counted = []
        for entry in entries:
            self._files += 1
            self._bytes += entry.size
            if self._files > limits.FILES:
                raise limits.too_many_files()
            if self._bytes > limits.UPLOAD_BYTES:
                raise Refusal(f"it holds more than {limits.UPLOAD_BYTES // MB} MB; leave out data sets")
            counted.append(entry)
        return counted

    def _add(self, entries: list[Entry], zip_depth: int) -> None:
        for entry in sorted(entries, key=lambda entry: (entry.size, entry.path)):
            if entry.path.suffix.lower() != ".zip":
                self.entries.append(entry)
                continue
            try:
                if zip_depth > limits.ZIP_DEPTH:
                    raise Refusal(f"zips are nested more than {limits.ZIP_DEPTH} deep")
                self._add(self._unzipped(entry), zip_depth + 1)
            except Refusal as refusal:
                self.unopened.append(f"{entry.path} was refused: {refusal}.")

    def _unzipped(self, entry: Entry) -> list[Entry]:
        from grader.grading.intake.archive import member_name, open_zip, zip_entries

        self._zips += 1
        if self._zips > limits.ZIPS:
            raise Refusal(f"the upload holds more than {limits.ZIPS} zips")
        archive = open_zip(entry, self._stack)
        inner = zip_entries(archive, [(member_name(member), member) for member in archive.infolist()])
        return self._counted(replace(file, path=entry.path / file.path) for file in inner)
