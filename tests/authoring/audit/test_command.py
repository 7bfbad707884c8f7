import json
import signal
import subprocess
import sys
import time

import psutil
import pytest


def test_missing_variants_are_noted_and_fail_nothing(grader, tiny_copy):
    done = grader(
        "audit", "--json", "--seeds", 0, "--jobs", 1, "--question", "double", cwd=tiny_copy, check=False
    )
    document = json.loads(done.stdout)
    assert done.returncode == 0
    assert "other correct solutions" in document["assignments"][0]["unproved"][0]
    assert document["totals"]["mutants"]["caught"] == document["totals"]["mutants"]["total"] == 5


@pytest.mark.parametrize(
    ("options", "files", "cause"),
    [
        (["--question", "doubel"], {}, "did you mean `double`?"),
        (["--jobs", "0"], {}, "--jobs must be"),
        ([], {"variants/a/tiny.py": "def double(x:"}, "SyntaxError"),
        ([], {"tiny.py": ""}, "run `grader build tiny`"),
    ],
)
def test_faults_are_refused_in_one_line(grader, tiny_copy, options, files, cause):
    for name, text in files.items():
        path = tiny_copy / "reference/tiny" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    done = grader("audit", *options, cwd=tiny_copy, check=False)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1) and cause in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_no_process_outlives_an_audit(tiny_copy, ending):
    command = [sys.executable, "-m", "grader", "audit", "--seeds", "200", "--jobs", "2"]
    with psutil.Popen(command, cwd=tiny_copy, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as audit:
        while len(started := audit.children(recursive=True)) < 5:  # two judges, their servers, a tracker
            time.sleep(0.1)
        audit.send_signal(ending)
        assert audit.wait(120) in (130, -signal.SIGTERM)
    for _ in range(600):
        if not (left := list(filter(running, started))):
            break
        time.sleep(0.1)
    assert not left


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
