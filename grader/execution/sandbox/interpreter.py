"""The command and environment of a clean interpreter: none of the grader's variables, paths or memory."""

import os
import sys
from importlib.util import find_spec

from grader.files import cache_folder

_PASSED_ON = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "SYSTEMROOT", "PATH")
"""A conda Python on Windows finds its libraries through PATH."""


def package_folder() -> str:
    return os.path.dirname(os.path.abspath(str(sys.modules["grader"].__file__)))


def command(module: str, call: str) -> list[str]:
    """Runs `call` in `module`. Without `site`, an editable install cannot put the course on the path."""
    libraries = [
        folder for folder in sys.path if os.path.basename(folder) in ("site-packages", "dist-packages")
    ]
    if (numpy := find_spec("numpy")) and numpy.origin:
        libraries.append(os.path.dirname(os.path.dirname(numpy.origin)))
    home = os.path.dirname(package_folder())
    script = (
        f"import sys; sys.path[0] = {home!a}; import grader; del sys.path[0]; "
        f"sys.path += {list(dict.fromkeys(libraries))!a}; import {module} as m; m.{call}"
    )
    # On Windows a virtual environment's python.exe only launches the real one, whose time must be watched.
    python = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
    return [python, "-S", "-c", script]


def environment(hash_seed: int) -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _PASSED_ON if name in os.environ},
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "MALLOC_ARENA_MAX": "1",  # or each thread would take 64 MB of the memory limit
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONUTF8": "1",
        "MPLBACKEND": "Agg",
        "MPLCONFIGDIR": os.path.join(cache_folder(), "matplotlib"),  # its list of fonts takes seconds to make
        **dict.fromkeys(("USER", "LOGNAME", "USERNAME"), "student"),
    }
