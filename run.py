"""Sets up a virtual environment in .venv, then runs the grader or the tests in it.

python3 run.py grade hw3 examples/hw3-forgets-bias
python3 run.py test [PYTEST OPTIONS]
"""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Not `python -m`, which would import from the current folder: that may be a student's.
GRADER = str(PYTHON.with_name("grader"))


def set_up(extras: str) -> None:
    """Installs again only after pyproject.toml has changed."""
    stamp = ENVIRONMENT / f"installed{extras}"
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.is_file() and stamp.read_text() == digest:
        return
    print(f"Installing into {ENVIRONMENT} (about a minute, once) ...", file=sys.stderr)
    if not any(PYTHON.parent.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extras}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_text(digest)


def install_libraries(arguments: "list[str]") -> int:
    """Only those of the assignments that the command works on, as PyTorch is large."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--course", type=Path, nargs="?", default=ROOT, const=ROOT)
    known, words = parser.parse_known_args(arguments)
    if words[:1] == ["check"] and Path(".grader").is_dir():
        return subprocess.call([GRADER, "install"])
    manifests = {path.parent.name: path for path in known.course.glob("reference/*/assignment.yaml")}
    ids = [word for word in words if word in manifests]
    if not ids and words[:1] in (["build"], ["audit"]):
        ids = list(manifests)
    ids = [id for id in ids if re.search(rb"\blibraries\W*:", manifests[id].read_bytes())]
    if not ids or words[0] in ("install", "start", "similar") or {"-h", "--help"} & set(words):
        return 0
    return subprocess.call([GRADER, "install", *ids, "--course", str(known.course)])


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit(f"The grader needs Python 3.10 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("[dev]")
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    set_up("")
    return install_libraries(arguments) or subprocess.call([GRADER, *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
