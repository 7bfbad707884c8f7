"""Makes your starter files, and installs the grader that came with this folder. It needs Python 3.10 or later.

Run it again whenever you like: it never replaces a file of yours.
"""

import filecmp
import importlib.util
import os
import shutil
import site
import subprocess
import sys

# Old syntax throughout, so that an old Python gets as far as the message.
FOLDER = os.path.dirname(os.path.abspath(__file__))
CHECKS = os.path.join(FOLDER, ".grader")
WHEEL = os.path.join(CHECKS, "@WHEEL@")


def lay_out_stubs():  # type: () -> None
    for parent, _, names in os.walk(CHECKS):
        for name in names:
            source = os.path.join(parent, name)
            target, ending = os.path.splitext(os.path.relpath(source, CHECKS))
            path = os.path.join(FOLDER, target)
            if ending == ".stub" and not os.path.lexists(path):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                shutil.copyfile(source, path)
                print("Made " + target)
            elif ending == ".whl" and source != WHEEL:  # from an earlier kit
                os.remove(source)


def environment():  # type: () -> tuple[str, str]
    """The Python to install into, and the command that activates it if it is not active."""
    if sys.prefix != sys.base_prefix or os.path.isdir(os.path.join(sys.prefix, "conda-meta")):
        return sys.executable, ""
    # The system's own Python is best left alone.
    run([sys.executable, "-m", "venv", os.path.join(FOLDER, ".venv")], "No virtual environment could be made")
    if os.name == "nt":
        return os.path.join(FOLDER, ".venv", "Scripts", "python.exe"), r".venv\Scripts\activate"
    return os.path.join(FOLDER, ".venv", "bin", "python"), "source .venv/bin/activate"


def run(command, failure):  # type: (list[str], str) -> None
    sys.stdout.flush()
    if subprocess.call(command, cwd=CHECKS):  # where no file of yours can stand in for a library
        sys.exit(failure + "; the cause is above.")


def install(python, in_cell=False):  # type: (str, bool) -> None
    step = run_in_cell if in_cell else run
    print("Installing the grader and its libraries. This can take a few minutes.")
    step([python, "-m", "pip", "install", "--quiet", WHEEL], "The installation failed")
    step([python, "-m", "grader", "install"], "The assignment's libraries were not installed")


def run_in_cell(command, failure):  # type: (list[str], str) -> None
    """A cell does not show what another process prints."""
    done = subprocess.run(command, cwd=CHECKS, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        raise RuntimeError(failure + ":\n" + done.stdout.decode(errors="replace"))


def set_up_notebook():  # type: () -> None
    """For a notebook's first cell. It installs into the kernel's own Python, which needs no restart."""
    lay_out_stubs()
    found = importlib.util.find_spec("grader")
    installed = os.path.join(os.path.dirname(found.origin), "engine.txt") if found and found.origin else ""
    # A grader that came from no kit has no such file, and is left alone.
    is_older = os.path.isfile(installed) and not filecmp.cmp(
        installed, os.path.join(CHECKS, "engine.txt"), False
    )
    if not installed or is_older:
        install(sys.executable, in_cell=True)
        if site.ENABLE_USER_SITE:
            site.addsitedir(site.getusersitepackages())  # pip may just have made that folder
        importlib.invalidate_caches()
    if is_older and "grader" in sys.modules:
        print("The grader was updated. Restart the kernel to use the new one.")


def main():  # type: () -> None
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("The grader needs Python 3.10 or later, and this is " + sys.version.split()[0] + ".")
    if not os.path.isfile(WHEEL):
        sys.exit(
            "The hidden folder .grader is missing or incomplete. Unpack the whole kit, then run this again."
        )
    lay_out_stubs()
    python, activate = environment()
    install(python)
    print("Installed. In this folder, run:\n")
    if activate:
        print("    " + activate + "    (once in each new terminal)")
    print("    grader check")


if __name__ == "__main__":
    main()
