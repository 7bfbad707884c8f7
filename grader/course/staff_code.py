"""Running an assignment's own Python files: checks, strategies and solutions."""

import contextlib
import os
import shutil
import sys
import tempfile
import traceback
import weakref
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from grader.errors import UsageError


def run_file(path: Path, root: Path | None = None) -> ModuleType:
    """What is in `root` can be imported meanwhile. Nothing stays in `sys.modules`, as assignments share names."""
    root = root or path.parent
    parts = path.relative_to(root).with_suffix("").parts
    module = ModuleType(".".join(parts))
    module.__file__, module.__package__ = str(path), ".".join(parts[:-1])
    with blamed_on(path), _importable(root):
        sys.modules.setdefault(module.__name__, module)  # dataclasses look their module up
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True, optimize=0), vars(module))
    return module


class ScratchFolder:
    """Where the solution runs, so that it finds `data/` as student code does. What it writes or plots is dropped."""

    def __init__(self, data: Path) -> None:
        os.environ.setdefault("MPLBACKEND", "Agg")
        self._path = tempfile.mkdtemp()
        weakref.finalize(self, shutil.rmtree, self._path, ignore_errors=True)
        if data.is_dir():
            shutil.copytree(data, Path(self._path, "data"))

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        start = os.getcwd()
        os.chdir(self._path)
        try:
            yield
        finally:
            os.chdir(start)


@contextlib.contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """Turns an exception in an author's code into one line that names its place."""
    try:
        yield
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(describe_error(error, path)) from error


def describe_error(error: BaseException, path: Path) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(path.parent)]
    place = f"{own[-1].filename}, line {own[-1].lineno}" if own else str(path)
    return f"{place}: {type(error).__name__}: {' '.join(str(error).split())[:500]}"


@contextlib.contextmanager
def _importable(folder: Path) -> Iterator[None]:
    known = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        own = [name for name in set(sys.modules) - known if _is_in(sys.modules[name], folder)]
        sys.path.remove(str(folder))
        for name in own:
            del sys.modules[name]


def _is_in(module: ModuleType, folder: Path) -> bool:
    # A package with no __init__.py has no file, only the folders of its spec.
    spec = getattr(module, "__spec__", None)
    places = [getattr(module, "__file__", None), *(getattr(spec, "submodule_search_locations", None) or ())]
    return any(isinstance(place, str) and Path(place).is_relative_to(folder) for place in places)
