"""Running a script as `python script.py ARGS` would, in a process that already has NumPy."""

import atexit
import contextlib
import gc
import io
import os
import sys
from types import ModuleType

from grader.worker.importing import Importer


def run_as_main(importer: Importer, file: str, arguments: list[str]) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = os.path.join(importer.code, file)
    sys.argv = [file, *arguments]
    try:
        importer.exec_module(main)
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    _shut_down()


def _shut_down() -> None:
    """What an interpreter does on its way out that a program's files depend on."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    for item in gc.get_objects():  # few: the fork server's own are frozen
        if isinstance(item, (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            with contextlib.suppress(OSError, ValueError):
                item.flush()
    gc.collect()
