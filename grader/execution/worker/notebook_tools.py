"""What a notebook calls only to show things. There is no screen while it is graded, so these do nothing."""

import builtins
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

PACKAGES = ("grader", "IPython")


def install() -> None:
    vars(builtins)["display"] = _nothing
    if tqdm := sys.modules.get("tqdm"):  # its bars for notebooks need widgets
        sys.modules["tqdm.notebook"] = tqdm
        vars(tqdm).update(notebook=tqdm, tqdm_notebook=tqdm.tqdm, tnrange=tqdm.trange)


def offer(package: str) -> None:
    """One of PACKAGES, as student code imports it. Until then, libraries must find no sign of a notebook."""
    if package == "grader":
        _module("grader", start=_nothing, check=_nothing, upload=_nothing)
    elif package not in sys.modules:
        display = _module("IPython.display", __all__=["display", "clear_output"], __getattr__=_display_name)
        # Matplotlib reads the version of any IPython that it finds.
        _module("IPython", display=display, get_ipython=_nothing, version_info=(9, 0, 0, ""))


def _module(name: str, **members: Any) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members, __spec__=ModuleSpec(name, None), __path__=[])
    return module


def _display_name(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    return _nothing


def _nothing(*_: Any, **__: Any) -> None:
    return None
