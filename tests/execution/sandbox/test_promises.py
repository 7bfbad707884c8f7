"""The promises of docs/security.md, through `grader grade` as this test run's own user and interpreter."""

import json
import os
import sys
import time

import psutil
import pytest

# The canary stops `grade` when a layer that matters is off, so this enters the jail without it.
IN_A_BARE_JAIL = """
import os, shutil, sys
from grader.execution.sandbox.confine.jail import Jail
code, scratch = sys.argv[1:]
libraries = [folder for folder in sys.path if folder.startswith((sys.prefix, sys.base_prefix))]
jail = Jail(libraries, scratch, os.environ["GRADER_LAYERS_OFF"].split(","))
if not os.fork():
    folder = shutil.copytree(code, f"{scratch}/work")
    os.chdir(folder)
    jail.enter(folder)
    sys.path.insert(0, folder)
    import attempts
    print(attempts.report())
else:
    os.wait()
"""

HONEST = """
import concurrent.futures, decimal, hashlib, logging, os, pathlib, shutil, sqlite3, tempfile
import numpy as np

def double(x):
    assert "STAFF_TOKEN" not in os.environ
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/x.npy", np.linalg.solve([[0.5]], [x]))
        os.makedirs("a/b", exist_ok=True)
        shutil.copy2(f"{folder}/x.npy", "a/x.npy")
    os.replace("a/x.npy", "a/b/x.npy")
    pathlib.Path("log").touch()
    open("log", "r+").close()
    sqlite3.connect("db").execute("create table if not exists t (x)")
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        return pool.submit(np.load, "a/b/x.npy").result()[0]
"""


def refused(report, group):
    """Yama lets only root trace a process that is not its own child."""
    return set(report[group][1]) - (set() if os.getuid() == 0 else {"trace", "memory", "server_memory"})


def in_a_bare_jail(world, off):
    process = world.start(sys.executable, "-c", IN_A_BARE_JAIL, world.submission, world.temp, off=off)
    return world.read_report("".join(process.communicate()))


def test_every_attempt_is_refused(world):
    world.assert_confined(world.attempts())


def test_top_level_code_is_confined_too(world):
    """Although its process is the one that is allowed to fork, when the judge asks for a copy."""
    code = "import attempts\nREPORT = attempts.report()\ndef double(x):\n    print(REPORT)\n"
    (world.submission / "tiny.py").write_text(code)
    world.assert_confined(world.attempts())


@pytest.mark.slow
def test_a_program_is_confined_too(world):
    (world.submission / "tiny.py").unlink()
    (world.submission / "count.py").write_text("import attempts\nprint(attempts.report())\n")
    tests = {test["name"]: test for test in json.loads(world.grade().stdout)["tests"]}
    world.assert_confined(world.read_report(tests["count_program (public)"]["output"]))


def test_every_attempt_works_unconfined(world):
    report = world.attempts("--unconfined")
    assert [refused(report, group) for group in ("files", "prying", "system_calls")] == [set()] * 3
    assert len(world.heard()) == 2


def test_files_are_open_without_landlock_and_a_spare_user(world):
    assert refused(in_a_bare_jail(world, "landlock,user"), "files") == set()


def test_landlock_alone_guards_files_and_memory_but_not_the_rest(world):
    report = in_a_bare_jail(world, "seccomp,user")
    assert report["files"][0] == []
    assert {"environment", "memory", "trace"} <= set(report["prying"][1])
    assert {"udp", "fork", "chmod", "utime", "memfd", "sysv", "outlive"} <= set(report["system_calls"][0])


@pytest.mark.parametrize(
    ("off", "cause"), [("landlock,user", "could read"), ("landlock", "could read"), ("seccomp", "a socket")]
)
def test_grading_stops_when_a_layer_is_missing(world, off, cause):
    world.assert_refused(world.grade(off=off), cause)


def test_grading_stops_where_there_is_no_fork(world, monkeypatch):
    monkeypatch.setenv("GRADER_START", "spawn")
    world.assert_refused(world.grade(), "needs Linux")


def test_grading_stops_when_the_course_lies_among_the_libraries(make_world, yard, monkeypatch):
    libraries = yard / "target" / "site-packages"
    monkeypatch.setenv("PYTHONPATH", str(libraries))
    world = make_world(course=libraries / "course")
    world.assert_refused(world.grade(), f"could read {world.course}")


def test_honest_code_notices_nothing(world):
    (world.submission / "tiny.py").write_text(HONEST)
    world.temp.chmod(0o700)
    mask = os.umask(0o077)
    try:
        first, second, *_ = json.loads(world.grade().stdout)["tests"]
    finally:
        os.umask(mask)
    assert (first["status"], second["status"]) == ("passed", "passed"), first["output"]


@pytest.mark.parametrize("victim", ["judge", "server"])
@pytest.mark.parametrize("start", ["", "def double(x): "], ids=["at top level", "in a copy"])
def test_a_worker_does_not_outlive_its_run(world, victim, start):
    (world.submission / "tiny.py").write_text(f"import time\n{start}open('started', 'w'); time.sleep(60)\n")
    (world.submission / "attempts.py").unlink()  # its sets would start a second server
    judge = world.start_grading()
    wait_until(lambda: any("started" in files for _, _, files in os.walk(world.temp)))
    judge_process = psutil.Process(judge.pid)
    judge_process.suspend()  # or it would end the worker itself
    server, *workers = judge_process.children(recursive=True)
    assert workers
    (judge if victim == "judge" else server).kill()
    wait_until(lambda: all(map(has_ended, [server, *workers])))
    judge_process.resume()
    _, complaint = judge.communicate()
    assert judge.returncode != 0 and "Traceback" not in complaint
    assert list(world.temp.iterdir()) == []


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)
