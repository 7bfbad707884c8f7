"""Listing the files of a zip. Nothing is ever unpacked under a name that the zip chose."""

import io
import posixpath
import re
import stat
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from grader.grading.intake import limits
from grader.grading.intake.debris import ENVIRONMENT_MARKERS, is_debris
from grader.grading.intake.entry import CHUNK_BYTES, Entry, outside_link, printable
from grader.grading.intake.limits import Refusal

DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError, RuntimeError, OSError)
_OUTSIDE = re.compile(r"/|[A-Za-z]:/|\.\.(/|$)")
_LINK_BYTES = 4096
_UTF8_FLAG = 0x800


class _BoundedReader(io.BufferedReader):
    """zipfile reads its index in one piece, and then takes ten times that size in memory."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > limits.ZIP_INDEX_BYTES:
            raise limits.too_many_files()
        return super().read(size)


def open_zip(entry: Entry, stack: ExitStack) -> ZipFile:
    """Opens a nameless copy, because a zip inside a zip cannot be searched in place."""
    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
    copy.writelines(entry.chunks())
    copy.flush()
    try:
        reader = stack.enter_context(_BoundedReader(io.FileIO(copy.fileno(), closefd=False)))
        return stack.enter_context(ZipFile(reader))
    except DAMAGE:
        raise Refusal(f"{entry.path} is damaged, or is not a zip; make the zip again") from None


def member_name(member: ZipInfo) -> str:
    """The path as its author saw it."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:  # macOS and some Linux tools write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return posixpath.normpath(name.replace("\\", "/"))  # PowerShell writes backslashes


def is_folder(member: ZipInfo) -> bool:
    return member.filename.endswith(("/", "\\"))


def zip_entries(archive: ZipFile, members: Sequence[tuple[str, ZipInfo]]) -> Iterator[Entry]:
    """`members` pairs each file with its name in the upload, which may be one part of the archive."""
    environments = {
        name[: marker.start()]
        for name, _ in members
        for marker in re.finditer("[^/]+", name[:_LINK_BYTES])
        if marker[0] in ENVIRONMENT_MARKERS
    }
    by_name = dict(members)
    for name, member in members:
        if _OUTSIDE.match(name):
            raise limits.leads_outside("archive path", printable(name[:200]))
        if is_folder(member) or _in_debris(name, environments):
            continue
        shown = PurePosixPath(printable(name))
        target: ZipInfo | None = member
        if _is_link(member):
            link = next(_chunks(archive, member, shown), b"")[:_LINK_BYTES].decode(errors="replace")
            linked = posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
            if _OUTSIDE.match(linked):
                yield outside_link(shown)
                continue
            target = by_name.get(linked)
        if target and not _is_link(target) and not is_folder(target):
            yield Entry(shown, target.file_size, partial(_chunks, archive, target, shown))


def _in_debris(name: str, environments: set[str]) -> bool:
    folder = ""
    for depth, part in enumerate(name.split("/")):
        if depth > limits.FOLDER_DEPTH:
            raise limits.too_deep()
        if is_debris(part, folder in environments):
            return True
        folder += part + "/"
    return False


def _is_link(member: ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)


def _chunks(archive: ZipFile, member: ZipInfo, shown: PurePosixPath) -> Iterator[bytes]:
    if member.flag_bits & 1:
        raise Refusal(f"{shown} is protected by a password; zip it without one")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound the other methods
        raise Refusal(f"{shown} is compressed in an unusual way; zip it with the default settings")
    try:
        with archive.open(member) as stream:
            while chunk := stream.read(CHUNK_BYTES):
                yield chunk
    except DAMAGE:
        raise Refusal(f"{shown} is damaged inside its zip; make the zip again") from None
