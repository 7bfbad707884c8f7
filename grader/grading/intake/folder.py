"""Listing the files of a folder on disk."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from grader.grading.intake import limits
from grader.grading.intake.debris import ENVIRONMENT_MARKERS, is_debris
from grader.grading.intake.entry import CHUNK_BYTES, Entry, outside_link, printable
from grader.grading.intake.limits import Refusal


def disk_entries(path: Path) -> Iterator[Entry]:
    try:
        if path.is_dir():
            yield from _walk(path.resolve())
        elif path.is_file():
            yield _entry(path, PurePosixPath(printable(path.name)))
        else:
            raise Refusal(f"{printable(path.name)} is neither a folder nor an ordinary file")
    except OSError as error:
        name = printable(os.path.basename(error.filename or path))
        raise Refusal(f"{name} cannot be read ({error.strerror})") from None


def _walk(root: Path) -> Iterator[Entry]:
    pending = [(root, PurePosixPath())]
    seen = 0
    while pending:
        folder, shown_folder = pending.pop()
        if len(shown_folder.parts) > limits.FOLDER_DEPTH:
            raise limits.too_deep()
        in_environment = any(os.path.lexists(folder / marker) for marker in ENVIRONMENT_MARKERS)
        with os.scandir(folder) as children:
            for child in children:
                if is_debris(child.name, in_environment):
                    continue
                seen += 1
                if seen > limits.FILES:
                    raise limits.too_many_files()
                shown = shown_folder / printable(child.name)
                if child.is_symlink() and not Path(os.path.realpath(child)).is_relative_to(root):
                    yield outside_link(shown)
                elif child.is_dir(follow_symlinks=False):
                    pending.append((Path(child), shown))
                elif os.path.isfile(child):  # not pipes or devices, which could block for ever
                    yield _entry(Path(child), shown)


def _entry(file: Path, shown: PurePosixPath) -> Entry:
    def chunks() -> Iterator[bytes]:
        try:
            with file.open("rb") as stream:
                while chunk := stream.read(CHUNK_BYTES):
                    yield chunk
        except OSError as error:
            raise Refusal(f"{shown} cannot be read ({error.strerror})") from None

    return Entry(shown, file.stat().st_size, chunks)
