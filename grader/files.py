"""Writing files so that a crash or a full disk never leaves half of one."""

import os
from pathlib import Path


def cache_folder() -> str:
    """For what is only slow to work out again. It may not exist, or be writable."""
    import platformdirs

    return platformdirs.user_cache_dir("ml-homework-grader", appauthor=False)


def write_atomically(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():  # renaming over /dev/null or a pipe would destroy it
        path.write_bytes(data)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
