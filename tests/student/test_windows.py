"""A kit on Windows, under Wine, in a conda Python whose NumPy uses MKL, as Anaconda's does."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import PureWindowsPath

import pytest

from grader.course.course import Course

pytestmark = pytest.mark.slow

HABITS = """
import asyncio, getpass, os, pathlib, tempfile
import matplotlib.pyplot as plt
from tqdm import tqdm
os.chdir(os.path.dirname(__file__))
(pathlib.Path(__file__).parent / "run.log").write_text(getpass.getuser())
asyncio.run(asyncio.sleep(0))
tempfile.TemporaryFile().close()
plain_sign = sign
def sign(z, drawn=[]):
    if not drawn:
        drawn += plt.plot(list(tqdm(range(3))))
    return plain_sign(z)
"""
MISTAKES = """
import os, time
def sign(z):
    os._exit(3)
def flatten(image):
    while True:
        pass
def separation_constraints(X, y):
    return [np.ones(10**7) for _ in range(8)]
def fewest_mistakes(*_):
    time.sleep(3)
def predict(*arguments):
    return predict(*arguments)
"""


def on_windows(path):
    return str(PureWindowsPath("Z:/", *path.parts[1:]))


@pytest.fixture(scope="module")
def python(run, unavailable, tmp_path_factory):
    """Runs Windows's python.exe, with its conda environment active."""
    for program in ("wine", "micromamba"):
        if not shutil.which(program):
            unavailable(f"{program} is not installed")
    root = tmp_path_factory.mktemp("windows")
    conda = root / "conda"
    packages = ("python=3.11", "numpy", "libblas=*=*mkl")
    run("micromamba", "create", "-qy", "-p", conda, "--platform=win-64", "-c", "conda-forge", *packages)
    shutil.rmtree(conda / "lib")  # pip, unpacked where Linux would have it
    env = {
        "WINEPREFIX": str(root / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",  # Wine's own C library lacks complex numbers
        "WINEPATH": ";".join(on_windows(conda / part) for part in ("", "Library/bin", "Scripts")),
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": on_windows(root / "wheels"),
        "PIP_CERT": "",
    }

    def python(*arguments, **how):
        return run("wine", conda / "python.exe", *arguments, env=env, timeout=300, **how)

    python.wheels = root / "wheels"
    # Not captured: Wine's services would hold the pipes open.
    quiet = {"env": os.environ | env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    (root / "wine").mkdir()
    subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
    try:
        subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quiet)
        python("-m", "ensurepip")
        yield python
    finally:
        subprocess.run(["wineserver", "--kill"], **quiet)  # of this prefix alone


@pytest.fixture(scope="module")
def kits(python, grader, run, tmp_path_factory):
    place = tmp_path_factory.mktemp("kits") / "Zoë Ng"
    for id in ("hw1", "hw3"):
        grader("kit", id, "-o", place / "kit.zip")
        shutil.unpack_archive(place / "kit.zip", place)
    (wheel,) = place.glob("hw1/.grader/*.whl")
    platform = ("--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:")
    run(sys.executable, "-m", "pip", "download", *platform, "--dest", python.wheels, wheel, "colorama")
    for id in ("hw1", "hw3"):
        python("install.py", cwd=place / id)
    return place


@pytest.fixture
def check_on_both(kits, python, grader, repo, tmp_path):
    """Checks the solution with code added to its files. Returns the public verdicts, which must agree."""

    def verdicts(output):
        public = [test for test in json.loads(output)["tests"] if "(public)" in test["name"]]
        return {
            test["extra_data"]["question"]: (test["extra_data"]["verdict"], test["score"]) for test in public
        }

    def check(id, added, *questions, call_seconds=None):
        folder = shutil.copytree(kits / id, tmp_path / "devoir été")
        for name, content in Course(repo).assignment(id).solution_files().items():
            (folder / name).write_text(
                f"{content.decode()}\n{added.get(name, '')}\n", "utf-8", newline="\r\n"
            )
        if call_seconds:
            manifest = folder / ".grader/assignment.yaml"
            manifest.write_text(
                re.sub(r"call_seconds: [\d.]+", f"call_seconds: {call_seconds}", manifest.read_text())
            )
        linux = grader("check", *questions, "--json", cwd=folder, check=False)
        windows = python("-m", "grader", "check", *questions, "--json", cwd=folder, status=linux.returncode)
        assert verdicts(windows.stdout) == verdicts(linux.stdout)
        return {question: verdict for question, (verdict, _) in verdicts(windows.stdout).items()}

    return check


@pytest.mark.parametrize(("id", "added"), [("hw1", {}), ("hw3", {"linear.py": HABITS})])
def test_correct_work_passes(check_on_both, id, added):
    assert set(check_on_both(id, added).values()) == {"passed"}


def test_wrong_work_fails_as_on_linux(check_on_both):
    added = {"evaluation.py": "def error_rate(*_):\n    print('λ → 2')\n    return 0.5"}
    assert check_on_both("hw1", added, "error_rate") == {"error_rate": "wrong"}


def test_the_limits_hold(check_on_both):
    expected = {
        "sign": "crashed",
        "flatten": "timeout",
        "predict": "raised",
        "fewest_mistakes": "timeout",
        "constraints": "memory",
    }
    assert check_on_both("hw3", {"linear.py": MISTAKES}, *expected, call_seconds=0.75) == expected


def test_pytest_runs_on_the_numpy_that_was_there(kits, python, repo, tmp_path):
    folder = shutil.copytree(kits / "hw3", tmp_path / "hw3")
    shutil.copy(repo / "reference/hw3/linear.py", folder)
    assert "passed" in python("-m", "pytest", "-k", "flatten", cwd=folder).stdout
    script = (
        "from importlib.metadata import distribution; print(distribution('numpy').read_text('INSTALLER'))"
    )
    assert python("-c", script).stdout.strip() == "conda"
