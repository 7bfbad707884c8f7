"""The files in an upload that could be a wanted one."""

import re
from codecs import BOM_UTF8
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath

from grader.grading.intake import limits
from grader.grading.intake.entry import Entry
from grader.grading.intake.formats import is_notebook, is_source
from grader.grading.intake.limits import MB, Refusal
from grader.grading.intake.names import Match, is_python, match, shared_folders
from grader.grading.intake.upload import Upload


@dataclass(frozen=True)
class Candidate:
    path: PurePosixPath
    content: bytes
    match: Match
    written_beside: Mapping[str, bytes] = field(default_factory=dict)
    """The files that its notebook writes."""
    cells: list[tuple[int, int]] = field(default_factory=list)
    texts: list[tuple[int, str]] = field(default_factory=list)


def substance(content: bytes) -> list[bytes]:
    """What is left without comment lines, blank lines and the marks of one editor or another."""
    lines = (line.rstrip() for line in content.removeprefix(BOM_UTF8).splitlines())
    return [line for line in lines if line and not line.lstrip().startswith(b"#")]


def mentions(content: bytes, names: Collection[str]) -> bool:
    cannot_tell = not names or b"import *" in content or b"\0" in content
    return cannot_tell or any(name.encode() in content for name in names)


def _defined(content: bytes, names: Collection[str]) -> int:
    found = re.findall(rb"(?m)^(?:(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*lambda)", content)
    return len({(by_def or by_lambda).decode() for by_def, by_lambda in found} & set(names))


class Finder:
    def __init__(self, upload: Upload, wanted: Mapping[str, Collection[str]]) -> None:
        self._upload = upload
        self._wanted = wanted

    def by_name(self, name: str) -> Iterator[Candidate]:
        most = limits.TABLE_BYTES if name.endswith(".csv") else limits.SOURCE_BYTES
        for entry in self._upload.entries:
            closeness = match(entry.path.name, name)
            if closeness is Match.NONE or self._suits_another(entry.path, name) or self.holds_notebook(entry):
                continue
            if entry.size > most and closeness < Match.CONTAINS:
                raise Refusal(f"{entry.path} is larger than {most // MB} MB")
            if entry.size <= most:
                content = self._upload.read(entry)
                if closeness < Match.CONTAINS or mentions(content, self._wanted[name]):
                    yield Candidate(entry.path, content, closeness)

    def by_content(self, name: str) -> Iterator[Candidate]:
        """Notebooks, and Python files under any other name, that hold what the wanted file should."""
        names = self._wanted[name]
        for notebook in self._notebooks:
            written = notebook.written_beside
            closeness = match(f"{notebook.path.stem}.py", name)
            if own := written.get(name) or written.get(PurePosixPath(name).name):
                yield Candidate(notebook.path, own, Match.EXACT, written)
            elif _defined(notebook.content, names) or (not names and closeness <= Match.COPY):
                yield replace(notebook, match=closeness)
        scripts = [entry for entry in self._upload.entries if names and self._holds_python(entry)]
        # A helper module that happens to share one name with the assignment is not the wanted file.
        enough = 1 if len(scripts) == 1 else len(names) // 2 + 1
        for entry in filter(self.is_unclaimed, scripts):
            if entry.size > limits.SOURCE_BYTES:
                continue
            content = self._upload.read(entry).removeprefix(BOM_UTF8)
            if _defined(content, names) >= enough and b"from grader import" not in content:
                yield Candidate(entry.path, self._upload.read(entry), Match.NONE)

    def is_unclaimed(self, entry: Entry) -> bool:
        return all(match(entry.path.name, name) is Match.NONE for name in self._wanted)

    def holds_notebook(self, entry: Entry) -> bool:
        name = entry.path.name.lower()
        if not name.endswith((".ipynb", ".py", ".txt", ".json")):
            return False
        try:
            start = next(entry.chunks(), b"")
        except Refusal:  # it is reported if the file turns out to be needed
            start = b""
        return is_notebook(start) or (".ipynb" in name and not is_source(start))

    def _holds_python(self, entry: Entry) -> bool:
        name = entry.path.name.lower()
        return (is_python(name) or name.endswith(".ipynb")) and not self.holds_notebook(entry)

    def _suits_another(self, path: PurePosixPath, name: str) -> bool:
        distances = {each: (match(path.name, each), -shared_folders(path, each)) for each in self._wanted}
        return distances[name] > min(distances.values())

    @cached_property
    def _notebooks(self) -> list[Candidate]:
        notebooks = []
        for entry in self._upload.entries:
            if self.holds_notebook(entry):
                from grader.grading.intake.notebook import read_notebook

                try:
                    notebook = read_notebook(self._upload.read(entry))
                    notebooks.append(
                        Candidate(
                            entry.path,
                            notebook.code,
                            Match.NONE,
                            notebook.written,
                            notebook.cells,
                            notebook.texts,
                        )
                    )
                except Refusal as refusal:
                    self._upload.unopened.append(f"{entry.path} was refused: {refusal}.")
        return notebooks
