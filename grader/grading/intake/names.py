"""How closely a file's name matches a wanted one."""

import re
from enum import IntEnum
from pathlib import PurePosixPath

_COPY_MARKS = re.compile(r"^copy of |( ?\(\d+\)|[-_ ]{1,3}(\d+|copy)|-[0-9a-f-]{36}){1,4}$", re.IGNORECASE)
_SPARE_WORDS = {"old", "older", "backup", "backups", "bak", "scratch", "draft", "drafts", "starter", "trash"}
_NOT_THE_WORK = {"test", "tests", "check", "checks", "plot", "plots", "demo", "example", "util", "utils"}
_ENDINGS = {".yaml": (".yaml", ".yml")}


class Match(IntEnum):
    EXACT = 0
    RESPELT = 1  # Linear.PY, linear.py.txt, answers.yml
    COPY = 2  # linear (1).py, linear-2.py
    CONTAINS = 3  # student001_linear_final.py
    NONE = 4


def match(name: str, wanted: str) -> Match:
    """`wanted` may be a path, of which only the last part counts."""
    wanted = wanted.rpartition("/")[2]
    if name == wanted:
        return Match.EXACT
    if _words(wanted.lower())[0] not in name.lower():  # settles most files quickly
        return Match.NONE
    target = PurePosixPath(wanted.lower())
    stem = _stem(name.lower(), _ENDINGS.get(target.suffix, (target.suffix,)))
    if stem is None and name.lower() == f"{target.stem}.txt":
        return Match.CONTAINS
    if stem is None:
        return Match.NONE
    words = _words(target.stem)
    if "".join(_words(stem)) == "".join(words):
        return Match.RESPELT
    if "".join(_words(_COPY_MARKS.sub("", stem))) == "".join(words):
        return Match.COPY
    own_words = _words(stem)
    extra = set(own_words) - set(words)
    if f" {' '.join(words)} " in f" {' '.join(own_words)} " and not extra & _NOT_THE_WORK:
        return Match.CONTAINS
    return Match.NONE


def original_name(name: str) -> str:
    """Before an upload or an editor changed it: helpers.py for helpers-1.py or helpers.py.txt."""
    path = PurePosixPath(name[:255])
    if stem := _stem(path.name, (".py",)):
        return f"{_COPY_MARKS.sub('', stem) or stem}.py"
    return (_COPY_MARKS.sub("", path.stem) or path.stem) + path.suffix


def shared_folders(path: PurePosixPath, wanted: str) -> int:
    """How many of the folders around a wanted module are around this file too."""
    pairs = zip(reversed(path.parent.parts), reversed(PurePosixPath(wanted).parent.parts), strict=False)
    return sum(match(f"{own}.py", f"{folder}.py") is not Match.NONE for own, folder in pairs)


def is_python(name: str) -> bool:
    return _stem(name.lower(), (".py",)) is not None


def is_spare(path: PurePosixPath) -> bool:
    """The student's own naming says that this is not the version to grade."""
    return not _SPARE_WORDS.isdisjoint(_words(str(path).lower()))


def _stem(name: str, endings: tuple[str, ...]) -> str | None:
    """Editors that hide endings add one more: linear.py.txt, linear.py.py, linear.py (1).txt."""
    path = PurePosixPath(name[:255])
    inner = PurePosixPath(_COPY_MARKS.sub("", path.stem))
    if inner.suffix in endings and path.suffix in (*endings, ".txt"):
        return inner.stem
    return path.stem if path.suffix in endings else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", text)
