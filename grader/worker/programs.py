"""Running a script as `python script.py ARGS` would, again and again in one process.

A fork would cost ten times the run. What a run leaves behind is cleared as far as is simple; should the rest
make a later run fail, the judge repeats that run in a new worker.
"""

import _thread
import atexit
import contextlib
import gc
import io
import os
import sys
from types import ModuleType

from grader.worker import outputs, surroundings
from grader.worker.importing import Importer
from grader.worker.removal import empty


def run(
    importer: Importer,
    scratch: str,
    file: str,
    arguments: list[str],
    files: dict[str, str],
    wanted: list[str],
) -> tuple[dict[str, bytes], bool]:
    """The files that it wrote, and whether this process is fit for another run."""
    os.chdir(scratch)
    empty(scratch)
    for name, text in files.items():
        with open(name, "wb", buffering=0) as stream:
            stream.write(text.encode())
    surroundings.reseed()
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = os.path.join(importer.code, file)
    sys.argv, path = [file, *arguments], sys.path[:]
    gc.freeze()  # so that only this run's objects are looked through afterwards
    try:
        importer.exec_module(main)
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    finally:
        sys.path[:] = path
        own_modules = importer.forget_modules()
    left_threads = _thread._count() > 0
    _shut_down([main, *own_modules])
    return outputs.collect(scratch, wanted), not left_threads


def _shut_down(modules: list[ModuleType]) -> None:
    """What an interpreter does on its way out that a program's files depend on."""
    if _thread._count() and (threading := sys.modules.get("threading")):
        threading._shutdown()
    atexit._run_exitfuncs()
    for item in gc.get_objects():
        if isinstance(item, (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            with contextlib.suppress(OSError, ValueError):
                item.flush()
    for module in modules:
        vars(module).clear()
    gc.collect()
