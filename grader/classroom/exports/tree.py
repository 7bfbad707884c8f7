"""An export as a tree of names, the same whether it is a folder or a zip. No content is read until asked."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol
from zipfile import ZipFile, ZipInfo

from grader.errors import UsageError
from grader.grading.intake import limits
from grader.grading.intake.archive import DAMAGE, is_folder, member_name, zip_entries
from grader.grading.intake.debris import is_debris
from grader.grading.intake.entry import Entry, printable
from grader.grading.intake.folder import disk_entries


class ExportNode(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def is_folder(self) -> bool: ...

    def children(self) -> Sequence["ExportNode"]:
        """In order of name, without debris."""

    def entries(self) -> Iterator[Entry]:
        """A folder's files, relative to it; or the one file."""


def open_tree(path: Path, stack: ExitStack) -> ExportNode:
    if path.is_dir():
        return _OnDisk(path.resolve())
    if not path.exists():
        raise UsageError(f"{path}: no such file or folder")
    if not path.is_file():
        raise UsageError(f"{path} is neither a folder nor a zip")
    try:
        archive = stack.enter_context(ZipFile(path))
    except DAMAGE:
        raise UsageError(f"{path} is neither a folder nor a readable zip; download it again") from None
    return _Zipped(archive, path.stem, archive.infolist(), depth=0)


@dataclass(frozen=True)
class _OnDisk:
    path: Path

    @property
    def name(self) -> str:
        return printable(self.path.name)

    @property
    def is_folder(self) -> bool:
        return os.path.isdir(self.path) or (self.path.is_symlink() and not os.path.isfile(self.path))

    def children(self) -> Sequence[ExportNode]:
        if self.path.is_symlink():
            return []
        names = sorted(name for name in os.listdir(self.path) if not is_debris(name))
        return [_OnDisk(self.path / name) for name in names]

    def entries(self) -> Iterator[Entry]:
        if self.path.is_symlink():  # it could lead to a classmate's work, or to the solution
            raise limits.leads_outside("link", self.name)
        yield from disk_entries(self.path)


@dataclass(frozen=True)
class _Zipped:
    archive: ZipFile
    name: str
    members: list[ZipInfo]
    depth: int
    """How many parts of each member's path lead to this node."""

    @property
    def is_folder(self) -> bool:
        return not self.depth or any(is_folder(m) or len(_parts(m)) > self.depth for m in self.members)

    def children(self) -> Sequence[ExportNode]:
        groups = defaultdict(list)
        for member in self.members:
            parts = _parts(member)
            if len(parts) > self.depth and not is_debris(parts[self.depth]):
                groups[parts[self.depth]].append(member)
        return [
            _Zipped(self.archive, printable(name), groups[name], self.depth + 1) for name in sorted(groups)
        ]

    def entries(self) -> Iterator[Entry]:
        start = self.depth if self.is_folder else self.depth - 1
        members = [(posixpath.normpath("/".join(_parts(m)[start:])), m) for m in self.members]
        return zip_entries(self.archive, members)


def _parts(member: ZipInfo) -> list[str]:
    """Not normalised: `a/../b/x.py` stays with student a, to be refused, and never becomes b's file."""
    parts = member.filename.replace("\\", "/").split("/")
    if ".." not in parts:
        parts = member_name(member).split("/")
    return [part for part in parts if part not in ("", ".")]
