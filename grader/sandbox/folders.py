"""The folders that workers are given."""

import os
import shutil
from collections.abc import Mapping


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


def remove(folder: str) -> None:
    try:
        os.rmdir(folder)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
