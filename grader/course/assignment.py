"""One assignment, from the staff's folder or from the copy that students receive."""

import functools
import hashlib
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec

from grader.checking.checks import Case, CaseSet, Check
from grader.course import cases, staff_code
from grader.course.cases import Store, phase
from grader.course.declared import Recipe, expanded, require_agreement
from grader.course.layout import (
    ARRAYS,
    CASES,
    CHECKS,
    MANIFEST,
    MISTAKES,
    NOTEBOOK_CODE,
    PUBLISHED,
    UNTOUCHED,
    notebook_of,
)
from grader.course.manifest import Manifest, Question, read_manifest
from grader.course.published import data_in, is_kept_twice
from grader.errors import UsageError


class Assignment:
    """`folder` holds the manifest, the checks and the cases; `stub_folder` what students start from."""

    def __init__(self, id: str, folder: Path, stub_folder: Path, staff: bool, seed: str = "") -> None:
        self.id, self.folder, self.stub_folder, self.staff = id, folder, stub_folder, staff
        self.seed, self.array_folder = seed, folder / ARRAYS
        self.manifest: Manifest = read_manifest(folder / MANIFEST)
        self.original = self
        """As it is on disk, for one that has other cases or questions."""
        self._solutions: dict[str, ModuleType] = {}

    @classmethod
    def published(cls, stub_folder: Path) -> "Assignment":
        """The public part alone, from a student's folder or an installed assignment."""
        folder = stub_folder / PUBLISHED
        return cls((folder / "id").read_text("utf-8").strip(), folder, stub_folder, staff=False)

    @property
    def checks(self) -> dict[str, Check]:
        return self._declared[0]

    @property
    def recipes(self) -> dict[str, Recipe]:
        """How each set of cases is drawn."""
        return self._declared[1]

    def corner_of(self, check: str) -> str | None:
        """The corner that a check tests, if it tests one."""
        for key, question in self.manifest.questions.items():
            for label in question.corners:
                if check == f"{key}_{label}":
                    return label
        return None

    @cached_property
    def _declared(self) -> tuple[dict[str, Check], dict[str, Recipe]]:
        path = self.folder / CHECKS
        found = vars(staff_code.run_file(path)) if path.exists() else {}
        written = {name: value for name, value in found.items() if isinstance(value, Check)}
        require_agreement(self.manifest, written, self.folder, self.staff)
        checks, recipes = expanded(self.manifest, written)
        scored = {name for each in self.manifest.questions.values() for name in (*each.public, *each.hidden)}
        checks = {name: check for name, check in checks.items() if name in scored}
        used = {check.cases for check in checks.values()}
        return checks, {name: recipe for name, recipe in recipes.items() if name in used}

    def needed_lists(self) -> list[tuple[str, bool]]:
        """Each case set in use, with whether it is its hidden list."""
        needed = [
            (cases_name, hidden)
            for hidden in ((False, True) if self.staff else (False,))
            for question in self.manifest.questions.values()
            for name in (question.hidden if hidden else question.public)
            if (cases_name := self.checks[name].cases)
        ]
        return list(dict.fromkeys(needed))

    @cached_property
    def store(self) -> Store:
        """Refused when stale."""
        fix = f"run `grader build {self.id}`" if self.staff else "get a fresh copy of the assignment"
        needed = self.needed_lists()
        store = cases.read(self.folder / CASES, fix)
        current = not self.staff or (store.drawn_from, store.judged_by) == (self.drawn_from, self.judged_by)
        if not current or any(f"{name}/{phase(hidden)}" not in store.lists for name, hidden in needed):
            raise UsageError(f"{self.folder / CASES} is stale; {fix}")
        for name in store.arrays:
            if not (self.array_folder / name).is_file():
                raise UsageError(f"{self.array_folder / name} is missing; {fix}")
        return store

    def with_store(self, store: Store) -> "Assignment":
        """The same assignment on other cases."""
        other = self._copy()
        other.store = store
        return other

    def with_questions(self, questions: dict[str, Question]) -> "Assignment":
        """The same assignment with fewer checks, or other limits."""
        other = self._copy()
        other.store, other.manifest = self.store, msgspec.structs.replace(self.manifest, questions=questions)
        return other

    def _copy(self) -> "Assignment":
        other = Assignment.__new__(Assignment)
        vars(other).update(vars(self), _declared=self._declared)
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process reads the files for itself, once."""
        place = self.id, self.folder, self.stub_folder, self.staff, self.seed
        return _reopened, (place, None if self.original is self else (self.store, self.manifest.questions))

    def cases(self, check: str, hidden: bool) -> CaseSet:
        if (name := self.checks[check].cases) is None:
            return CaseSet([Case()])
        return _unpacked(self.store.lists[f"{name}/{phase(hidden)}"].packed, self.array_folder)

    def count(self, check: str, hidden: bool) -> int:
        if hidden and not self.staff:
            return self.store.counts.get(f"{check}/hidden", 0)
        name = self.checks[check].cases
        return len(self.store.lists[f"{name}/{phase(hidden)}"].origins) if name else 1

    def solution_files(self) -> dict[str, bytes]:
        return {name: _read(self.folder / name) for name in self.manifest.wanted()}

    @cached_property
    def scratch(self) -> staff_code.ScratchFolder:
        return staff_code.ScratchFolder(self.folder / "data")

    def solution(self, file: str) -> ModuleType:
        if file not in self._solutions:
            folder = self.folder.resolve()
            with self.scratch.entered():
                self._solutions[file] = staff_code.run_file(folder / file, folder)
        return self._solutions[file]

    @cached_property
    def stubs(self) -> dict[str, bytes]:
        folder, ending = (self.stub_folder, "") if self.staff else (self.folder, UNTOUCHED)
        paths = {name: folder / f"{name}{ending}" for name in self.manifest.wanted()}
        if self.manifest.notebook:
            paths[self.manifest.notebook] = self.stub_folder / PUBLISHED / NOTEBOOK_CODE
        return {name: path.read_bytes() for name, path in paths.items() if path.is_file()}

    def starter_notebook(self) -> bytes | None:
        path = self.stub_folder / PUBLISHED / f"{notebook_of(self.manifest.notebook)}{UNTOUCHED}"
        return path.read_bytes() if path.is_file() else None

    @cached_property
    def drawn_from(self) -> str:
        digest = self._digest([*self.source_files(), *self._data()])
        declared = [recipe for recipe in self.recipes.values() if recipe != Recipe(recipe.source)]
        if declared or self.seed:
            return hashlib.sha256(msgspec.json.encode([digest, self.seed, declared])).hexdigest()
        return digest

    @cached_property
    def data_digest(self) -> str:
        return self._digest(self._data())

    @cached_property
    def judged_by(self) -> str:
        return self._digest([self.folder / CHECKS, self.folder / MISTAKES])

    @cached_property
    def verdict_digest(self) -> str:
        """Of everything in the assignment that decides a Grade. Points do not."""
        manifest = msgspec.to_builtins(self.manifest)
        for question in manifest["questions"].values():
            question.update({key: list(question.get(key, ())) for key in ("public", "hidden")})
            question.setdefault("asks", {})
            for key in ("asks", "parts", "corners"):
                for each in question.get(key, {}).values():
                    each["points"] = 0
        files = [self.folder / name for name in (CASES, CHECKS, *self.manifest.wanted())]
        return hashlib.sha256(msgspec.json.encode([manifest, self._digest(files)])).hexdigest()

    def source_files(self) -> list[Path]:
        """The staff's Python files, but for the checks: strategies, the solution, support and their helpers."""
        packages = {name.partition("/")[0] for name in (*self.manifest.wanted(), *self.manifest.support)}
        nested = [path for package in packages for path in (self.folder / package).glob("**/[!.]*.py")]
        return sorted({*self.folder.glob("[!.]*.py"), *nested} - {self.folder / CHECKS})

    def data_files(self) -> list[Path]:
        return list(self._data_by_name().values())

    def _data_by_name(self) -> dict[str, Path]:
        data = data_in(self.folder)
        if self.staff:
            return data
        visible = data_in(self.stub_folder)
        if not data:
            return visible
        return {name: path for name, path in visible.items() if not is_kept_twice(path)} | data

    def hidden_files(self) -> list[Path]:
        """Data for strategies.py to put into cases, which students never receive."""
        return sorted(path for path in self.folder.glob("hidden_data/**/[!.]*") if path.is_file())

    def staff_files(self) -> dict[str, Path]:
        """What lies beside student code when it runs, by its name there: `support` and `data/`."""
        support = {name: self.folder / name for name in self.manifest.support}
        for path in support.values():
            if not path.is_file():
                raise UsageError(f"{path} is missing; {MANIFEST} names it under `support`")
        return support | self._data_by_name()

    def _data(self) -> list[Path]:
        return [path for path in (*self.data_files(), *self.hidden_files()) if path.suffix != ".md"]

    def _digest(self, paths: Iterable[Path]) -> str:
        digest = hashlib.sha256()
        for name, path in sorted((path.relative_to(self.folder).as_posix(), path) for path in paths):
            if path.is_file():
                digest.update(_hash(path) + name.encode())
        return digest.hexdigest()


_opened = functools.cache(Assignment)


def _reopened(place: tuple[Any, ...], changes: tuple[Store, dict[str, Question]] | None) -> Assignment:
    assignment = _opened(*place)
    return assignment.with_store(changes[0]).with_questions(changes[1]) if changes else assignment


@functools.lru_cache(maxsize=256)
def _unpacked(packed: bytes, array_folder: Path) -> CaseSet:
    return CaseSet(Case(**case) for case in cases.unpack(packed, array_folder))


def _hash(path: Path) -> bytes:
    """Of what `_read` gives, a piece at a time, as a data set may be larger than the memory to spare."""
    digest = hashlib.sha256()
    with path.open("rb") as stream:
        piece = stream.read(1 << 20).removeprefix(b"\xef\xbb\xbf")
        while piece:
            following = stream.read(1 << 20)
            if piece.endswith(b"\r") and following:
                piece, following = piece[:-1], b"\r" + following
            digest.update(piece.replace(b"\r\n", b"\n"))
            piece = following
    return digest.digest()


def _read(path: Path) -> bytes:
    """The same however git or an editor ends its lines."""
    try:
        return path.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    except FileNotFoundError:
        raise UsageError(f"{path} is missing; {MANIFEST} names it") from None
