"""Putting the student's folder back as it was, so that no question or run meets another's files."""

import contextlib
import os
from collections.abc import Iterator

from grader.execution.worker.removal import remove

_MOST_KEPT_BYTES = 8 << 20


class FolderSnapshot:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._stamps: dict[str, tuple[int, int] | None] = {}
        """Of each file; None for a folder."""
        self._contents: dict[str, bytes] = {}
        for entry in self._walk():
            self._stamps[entry.path] = _stamp(entry)
            if entry.is_file(follow_symlinks=False) and entry.stat().st_size <= _MOST_KEPT_BYTES:
                with open(entry.path, "rb", buffering=0) as stream:
                    self._contents[entry.path] = stream.read()

    def restore(self) -> None:
        """A file that is still there is rewritten in place, as top-level code may hold it open."""
        stale = dict(self._stamps)
        for entry in self._walk():
            stamp = _stamp(entry)
            if entry.path in stale and stale[entry.path] == stamp:
                del stale[entry.path]
            elif stamp is None:
                remove(entry.path)
            elif stale.get(entry.path) is None:
                os.unlink(entry.path)
        for path, stamp in stale.items():
            if stamp is None:
                os.makedirs(path, exist_ok=True)
            elif path in self._contents:
                with open(path, "wb", buffering=0) as stream:
                    stream.write(self._contents[path])
                self._stamps[path] = _stamp(path)

    def _walk(self) -> Iterator[os.DirEntry[str]]:
        pending = [self._folder]
        while pending:
            with contextlib.suppress(FileNotFoundError):
                for entry in list(os.scandir(pending.pop())):
                    yield entry
                    if entry.is_dir(follow_symlinks=False) and self._stamps.get(entry.path, ()) is None:
                        pending.append(entry.path)


def _stamp(entry: os.DirEntry[str] | str) -> tuple[int, int] | None:
    if not isinstance(entry, str) and entry.is_dir(follow_symlinks=False):
        return None
    status = os.lstat(entry)
    return status.st_size, status.st_mtime_ns
