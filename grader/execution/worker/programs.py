"""Running a script as `python script.py ARGS` would, again and again in one process.

A fork would cost several times the run. A run that leaves anything behind is the process's last, and the judge
repeats a run that fails in a process of its own.
"""

import _thread
import atexit
import contextlib
import gc
import io
import os
import sys
from types import ModuleType

from grader.execution.protocol.messages import ProgramEnded, RunProgram
from grader.execution.worker import outputs, surroundings
from grader.execution.worker.folder import FolderSnapshot
from grader.execution.worker.importing import Importer


class ProgramRunner:
    def __init__(self, importer: Importer, folder: str, file: str) -> None:
        self._importer, self._folder, self._file = importer, folder, file
        self._snapshot = FolderSnapshot(folder)
        self._runs = 0

    def run(self, request: RunProgram) -> ProgramEnded:
        os.chdir(self._folder)
        self._snapshot.restore()
        for name in request.outputs:  # one that was handed in is not this run's work
            with contextlib.suppress(OSError):
                os.unlink(name)
        for name, text in request.files.items():
            with open(name, "wb") as stream:
                stream.write(text.encode())
        surroundings.reseed()
        sys.argv, path, modules = [self._file, *request.arguments], sys.path[:], len(sys.modules)
        self._runs += 1
        gc.freeze()  # so that only this run's objects are looked through afterwards
        try:
            left_threads = self._run_main()
        finally:
            sys.path[:] = path
        gc.collect()
        # A first run, or a new import, fills caches too. Objects that any other run leaves are its own.
        left_objects = self._runs > 1 and len(sys.modules) == modules and len(gc.get_objects()) > _OUR_OBJECTS
        return ProgramEnded(
            outputs.collect(self._folder, request.outputs), not (left_threads or left_objects)
        )

    def _run_main(self) -> bool:
        """Returns whether it left threads running."""
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = os.path.join(self._folder, self._file)
        try:
            self._importer.exec_module(main)
        except SystemExit as ending:
            if ending.code not in (None, 0):
                raise
        finally:
            own_modules = self._importer.forget_modules()
        left_threads = _thread._count() > 0
        _shut_down([main, *own_modules])
        return left_threads


_OUR_OBJECTS = 6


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
