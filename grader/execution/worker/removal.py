"""Removing a folder that student code has filled, however deeply it nested things."""

import contextlib
import os


def remove(folder: str) -> None:
    empty(folder)
    with contextlib.suppress(OSError):
        os.rmdir(folder)


def empty(folder: str) -> None:
    """Never follows a link. `shutil.rmtree` would overflow the stack on a thousand nested folders."""
    pending = [folder]
    while pending:
        current = pending.pop()
        with contextlib.suppress(OSError), os.scandir(current) as entries:
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry.path)
                elif current == folder:
                    pending.append(entry.path)
                else:  # moved to the top, so that no path grows too long to name
                    pending.append(os.path.join(folder, os.urandom(12).hex()))
                    os.rename(entry.path, pending[-1])
        if current != folder:
            with contextlib.suppress(OSError):
                os.rmdir(current)
