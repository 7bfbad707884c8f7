"""The folders that workers are given."""

import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from grader.execution.sandbox.process import MachineFault
from grader.execution.worker.removal import remove

__all__ = ["Folders", "remove"]

_LEAST_FREE_BYTES, _LEAST_FREE_FILES = 1 << 20, 20
_LARGEST_COPIED_BYTES = 1 << 20


class Folders:
    """All lie in `root`, which cannot be listed. So a folder's name is its secret."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._shared_files: dict[tuple[Path, int], str] = {}
        self.shared = self.create({})
        """Large files of the staff's, stored once. Every worker can read it."""

    def create(self, files: Mapping[str, bytes | Path]) -> str:
        """A new folder that a spare user id can take over. A Path is a file that every student may read."""
        folder = os.path.join(self.root, os.urandom(12).hex())
        mask = os.umask(0o022)
        try:
            os.mkdir(folder)
            for name, content in files.items():
                path = os.path.join(folder, name)
                if "/" in name:
                    os.makedirs(os.path.dirname(path), exist_ok=True)
                if isinstance(content, bytes):
                    with open(path, "wb") as stream:
                        stream.write(content)
                elif sys.platform != "win32" and content.stat().st_size > _LARGEST_COPIED_BYTES:
                    os.symlink(self._share(content), path)
                else:
                    shutil.copyfile(content, path)
        except OSError:
            remove(folder)
            raise
        finally:
            os.umask(mask)
        return folder

    def require_room(self) -> None:
        """After any failure, as a full disk makes correct code fail in every way."""
        few_files = False
        if sys.platform != "win32":
            disk = os.statvfs(self.root)
            few_files = disk.f_files > 0 and disk.f_favail < _LEAST_FREE_FILES
        if few_files or shutil.disk_usage(self.root).free < _LEAST_FREE_BYTES:
            raise MachineFault(f"the temporary folder {os.path.dirname(self.root)} is full")

    def _share(self, file: Path) -> str:
        if (key := (file, file.stat().st_mtime_ns)) not in self._shared_files:
            copy = shutil.copyfile(file, os.path.join(self.shared, os.urandom(12).hex()))
            os.chmod(copy, 0o444)
            self._shared_files[key] = copy
        return self._shared_files[key]
