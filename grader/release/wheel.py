"""A wheel of the running grader, made with no network, checkout or build tools."""

import base64
import csv
import hashlib
import io
import re
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path

from grader.errors import UsageError
from grader.student.archive import zipped

DISTRIBUTION = "ml-homework-grader"
_PACKAGE = Path(__file__).resolve().parent.parent
_WHEEL = "Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def engine_wheel(published: Mapping[str, Path], libraries: Sequence[str]) -> tuple[str, bytes]:
    """Its file name and content. It holds no assignments but `published`, and also requires `libraries`."""
    installed = metadata.distribution(DISTRIBUTION)
    sources = {**_engine(), **{f"grader/published/{name}": path for name, path in published.items()}}
    files = {name: path.read_bytes() for name, path in sources.items()}
    requires = "".join(f"\nRequires-Dist: {requirement}" for requirement in _requirements(libraries))
    # pip skips a wheel whose version it has already, so other content needs another version.
    digest = hashlib.sha256(_record(files) + requires.encode()).hexdigest()[:8]
    version = f"{installed.version.partition('+')[0]}+g{digest}"
    stem = f"{DISTRIBUTION.replace('-', '_')}-{version}"
    description = installed.read_text("METADATA") or ""
    about = {
        "METADATA": re.sub("(?m)^Version: .*", f"Version: {version}{requires}", description, count=1),
        "WHEEL": _WHEEL,
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
        "licenses/LICENSE": installed.read_text("licenses/LICENSE") or "",
    }
    files |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items()}
    record = f"{stem}.dist-info/RECORD"
    return f"{stem}-py3-none-any.whl", zipped({**files, record: _record(files) + f"{record},,\n".encode()})


def _engine() -> dict[str, Path]:
    places = {path.relative_to(_PACKAGE): path for path in sorted(_PACKAGE.rglob("*")) if path.is_file()}
    return {
        f"grader/{place.as_posix()}": path
        for place, path in places.items()
        if place.parts[0] != "published"
        and not any(part.startswith((".", "__pycache__")) for part in place.parts)
    }


def _requirements(libraries: Sequence[str]) -> list[str]:
    """No newer than the author's, whose own version may not exist for an older Python."""
    providers = metadata.packages_distributions() if libraries else {}
    if missing := [name for name in libraries if name not in providers]:
        raise UsageError(f"the assignment allows the library `{missing[0]}`; install it here first")
    return [
        f"{each}<={metadata.version(each).partition('+')[0]}"
        for name in libraries
        for each in providers[name]
    ]


def _record(files: Mapping[str, bytes]) -> bytes:
    table = io.StringIO()
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        csv.writer(table, lineterminator="\n").writerow([name, f"sha256={digest}", len(content)])
    return table.getvalue().encode()
