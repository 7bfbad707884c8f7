"""The entry point. Only the chosen command's module is imported, so that each starts fast."""

import argparse
import atexit
import gc
import importlib
import io
import os
import sys

from grader.errors import UsageError

COMMANDS = {
    "start": "write an assignment's starter files, data and handout",
    "check": "run the public checks on the current folder",
    "install": "install the libraries that assignments need",
    "grade": "grade one submission",
    "batch": "grade a whole class",
    "review": "read, mark and adjust a graded class in the browser",
    "feedback": "write each student's feedback page, in a zip for Canvas or Moodle",
    "gradebook": "apply the late policy and the weights",
    "similar": "rank pairs of submissions that look alike",
    "demo-class": "generate a synthetic class to try the staff commands on",
    "kit": "write the zip to hand to students",
    "bundle": "write Gradescope's autograder.zip",
    "new": "add a small working assignment",
    "build": "draw the cases and write the students' files",
    "audit": "try the checks on wrong and on correct solutions",
}


def main() -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting BLAS threads is much of NumPy's import
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # torch's threads spin, and a solution's tensors are small
    gc.set_threshold(50_000)  # collections during the imports find nothing, and slow every command's start
    atexit.register(gc.freeze)  # nor does the last one, at exit
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        args = _parser().parse_args()
        return int(args.run(args))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UsageError, OSError) as error:
        print(f"grader: {error}", file=sys.stderr)
        return 2
    except ModuleNotFoundError as error:
        from grader.course.layout import INSTALLED_ENGINE

        if not INSTALLED_ENGINE.is_file():
            raise
        print(
            f"grader: this needs `{error.name}`, and a kit installs only what `grader check` and pytest need. "
            "Run the kit's install.py again or, for the other commands, install the whole project",
            file=sys.stderr,
        )
        return 2
    except KeyboardInterrupt:
        print("grader: interrupted", file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="grader", description="Grade machine-learning homework.")
    commands = parser.add_subparsers(metavar="COMMAND", required=True, parser_class=_OneLineParser)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if sys.argv[1:2] == [name]:
            module = importlib.import_module(f"grader.cli.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


class _OneLineParser(argparse.ArgumentParser):
    def error(self, message: str):  # type: ignore[no-untyped-def]  # importing typing would slow --help
        raise UsageError(f"{message}; see `{self.prog} --help`")
