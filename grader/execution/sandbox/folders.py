"""The folders that workers are given."""

import contextlib
import hashlib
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
        self.shared = self.create({})
        """Large files of the staff's, stored once. No worker can list it."""
        os.chmod(self.shared, 0o711)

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
                    identity = repr((content, content.stat().st_mtime_ns)).encode()
                    os.symlink(self.share(content, hashlib.sha256(identity).hexdigest()), path)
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

    def share(self, file: Path, name: str) -> str:
        """Whoever knows `name` can read it. It stands for the content, which is copied only once."""
        if not os.path.exists(path := os.path.join(self.shared, name)):
            try:
                shutil.copyfile(file, path)
                os.chmod(path, 0o644)
            except OSError:
                with contextlib.suppress(OSError):
                    os.unlink(path)
                raise
        return path
