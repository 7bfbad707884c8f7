"""Running an assignment's own Python files: checks, strategies and solutions."""

import contextlib
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from grader.errors import UsageError


def run_file(path: Path) -> ModuleType:
    """Its neighbours can be imported meanwhile. Nothing stays in `sys.modules`, as assignments share names."""
    module = ModuleType(path.stem)
    module.__file__ = str(path)
    with blamed_on(path), _importable(path.parent):
        sys.modules.setdefault(path.stem, module)  # dataclasses look their module up
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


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
    own = [frame for frame in frames if Path(frame.filename).parent == path.parent]
    place = f"{own[-1].filename}, line {own[-1].lineno}" if own else str(path)
    return f"{place}: {type(error).__name__}: {' '.join(str(error).split())[:500]}"


@contextlib.contextmanager
def _importable(folder: Path) -> Iterator[None]:
    known = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in set(sys.modules) - known:
            if (getattr(sys.modules[name], "__file__", None) or "").startswith(str(folder)):
                del sys.modules[name]
