"""Collecting the files that a program wrote."""

import contextlib
import os
import stat

from grader.execution.worker.faults import TooLarge

MAX_BYTES = 1 << 20


def collect(folder: str, names: list[str]) -> dict[str, bytes]:
    """Links are left out: the judge calls this too, once a worker has ended, and can read more than it could."""
    found, total = {}, 0
    for name in names:
        path = os.path.join(folder, name)
        with contextlib.suppress(OSError):
            status = os.lstat(path)
            if stat.S_ISREG(status.st_mode) and status.st_nlink == 1:
                if (total := total + status.st_size) > MAX_BYTES:
                    raise TooLarge(f"With {name}, your program's output files are larger than 1 MB.")
                with open(path, "rb", buffering=0) as stream:
                    found[name] = stream.read(status.st_size)
    return found
