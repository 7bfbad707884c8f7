"""The folders that workers are given."""

import os
from collections.abc import Mapping

from grader.worker.removal import remove

__all__ = ["create", "remove"]


def create(root: str, files: Mapping[str, bytes]) -> str:
    """A new folder that a spare user id can read. Its name is its secret: `root` cannot be listed."""
    folder = os.path.join(root, os.urandom(12).hex())
    mask = os.umask(0o022)
    try:
        os.mkdir(folder)
        for name, content in files.items():
            path = os.path.join(folder, name)
            if "/" in name:
                os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "wb") as stream:
                stream.write(content)
    finally:
        os.umask(mask)
    return folder
