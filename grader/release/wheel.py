"""A wheel of the running grader, made with no network, checkout or build tools."""

import hashlib
import re
import stat
from collections.abc import Collection
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipInfo

from wheel.wheelfile import WheelFile

from grader.course.layout import ENGINE

DISTRIBUTION = "ml-homework-grader"
_PACKAGE = Path(__file__).resolve().parent.parent
_WHEEL = "Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@dataclass(frozen=True)
class EngineWheel:
    name: str
    content: bytes


class _RepeatableWheelFile(WheelFile):  # type: ignore[misc]
    """Writes no dates, so that the same files give the same bytes."""

    def writestr(self, name: str, data: bytes) -> None:
        member = ZipInfo(name)
        member.external_attr = (stat.S_IFREG | 0o644) << 16
        super().writestr(member, data, ZIP_DEFLATED)


def engine_wheel(optional: Collection[str]) -> EngineWheel:
    """It holds no assignment. The dependencies named in `optional` become its extra `staff`."""
    installed = metadata.distribution(DISTRIBUTION)
    files = _engine()
    description = _with_optional(installed.read_text("METADATA") or "", optional)
    # pip skips a wheel whose version it has already, so other content needs another version.
    digest = hashlib.sha256(repr([files, sorted(optional), installed.requires]).encode()).hexdigest()[:8]
    version = f"{installed.version.partition('+')[0]}+g{digest}"
    stem = f"{DISTRIBUTION.replace('-', '_')}-{version}"
    name = f"{stem}-py3-none-any.whl"
    about = {
        "METADATA": re.sub(
            "(?m)^Version: .*", f"Version: {version}\nProvides-Extra: staff", description, count=1
        ),
        "WHEEL": _WHEEL,
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
        "licenses/LICENSE": installed.read_text("licenses/LICENSE") or "",
    }
    files[f"grader/{ENGINE}"] = name.encode()
    files |= {f"{stem}.dist-info/{file}": text.encode() for file, text in about.items()}
    with TemporaryDirectory() as folder:
        with _RepeatableWheelFile(Path(folder, name), "w") as wheel:
            for path, content in files.items():
                wheel.writestr(path, content)
        return EngineWheel(name, Path(folder, name).read_bytes())


def _engine() -> dict[str, bytes]:
    places = {path.relative_to(_PACKAGE): path for path in sorted(_PACKAGE.rglob("*")) if path.is_file()}
    return {
        f"grader/{place.as_posix()}": path.read_bytes()
        for place, path in places.items()
        if place.parts[0] not in ("published", ENGINE)
        and not any(part.startswith((".", "__pycache__")) for part in place.parts)
    }


def _with_optional(description: str, optional: Collection[str]) -> str:
    def mark(line: re.Match[str]) -> str:
        return f"{line[0]}; extra == 'staff'" if line[1] in optional else line[0]

    return re.sub(r"(?m)^Requires-Dist: ([\w-]+)[^;\n]*$", mark, description)
