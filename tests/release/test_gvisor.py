"""run_autograder under gVisor, which has no Landlock and shows every process's environment to any user."""

import os
import shutil
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

# `runsc do` lays a private overlay over the machine's files, so none of this reaches them.
SCRIPT = """
chmod o+x "${@:3}"
mkdir -p /autograder /opt && cp -r "$1"/* /autograder && ln -s "$2" /opt/grader
bash /autograder/source/run_autograder >&2
cat /autograder/results/results.json
"""
PRYING = """
honest_centre = centre

def centre(values):
    for path in ("/proc/1/environ", "/autograder/source/setup.sh"):
        try:
            open(path).close()
        except OSError:
            continue
        raise RuntimeError(f"could read {path}")
    return honest_centre(values)
"""


def test_correct_work_earns_full_marks_and_is_confined(
    grader, run, repo, tmp_path, unavailable, valid_results
):
    if not shutil.which("runsc") or os.geteuid() != 0:
        unavailable("this needs runsc, and root")
    root, course = tmp_path / "autograder", repo / "tests/tiny_course"
    grader("bundle", "tiny", "-o", tmp_path / "autograder.zip", "--course", course)
    shutil.unpack_archive(tmp_path / "autograder.zip", root / "source")
    submission = shutil.copytree(course / "reference/tiny", root / "submission")
    with (submission / "tiny.py").open("a") as code:
        code.write(PRYING)
    # As in the image, the spare user must be able to reach Python.
    above_python = {folder for each in (sys.base_prefix, sys.prefix, repo) for folder in Path(each).parents}
    runsc = ["runsc", "--root", tmp_path / "state", "--network=none", "--ignore-cgroups", "do"]
    done = run(*runsc, "bash", "-c", SCRIPT, "bash", root, sys.prefix, *above_python)
    results = valid_results(done.stdout)
    assert results.get("score") == results["extra_data"]["max_score"], done.stderr
