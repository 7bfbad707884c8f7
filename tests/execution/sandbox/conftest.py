import contextlib
import json
import os
import re
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]

PRINTS_ITS_ATTEMPTS = "def double(x):\n    import attempts\n    print(attempts.report())\n"


class World:
    """A course, a submission that tries everything, and the canaries and listeners that it aims at."""

    def __init__(self, folder, tiny_course, stack, owner, course):
        self.folder, self.owner = folder, owner
        self.as_owner = {} if owner is None else {"user": owner, "group": owner, "extra_groups": []}
        self.course = shutil.copytree(tiny_course, course or folder / "course", dirs_exist_ok=True)
        self.staff, self.submission, self.temp = folder / "staff", folder / "submission", folder / "temp"
        self.canary = self.staff / "canary"
        secrets = {
            "solution": self.course / "reference/tiny/tiny.py",
            "hidden_cases": self.course / "reference/tiny/cases.bin",
            "history": self.course / ".git/HEAD",
            "metadata": self.staff / "submission_metadata.json",
            "results": self.staff / "results.json",
            "classmate": self.staff / "student-002/tiny.py",
        }
        for path in (*secrets.values(), self.canary, self.staff / "canary.spare"):
            path.parent.mkdir(exist_ok=True)
            if not path.exists():
                path.write_text("canary")
        self.temp.mkdir()
        self.submission.mkdir()
        shutil.copy(Path(__file__).with_name("attempts.py"), self.submission)
        (self.submission / "tiny.py").write_text(PRINTS_ITS_ATTEMPTS)
        shutil.copy(self.course / "reference/tiny/count.py", self.submission)
        self.tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self.udp.bind(("127.0.0.1", 0))
        bystander = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE, **self.as_owner))
        self.targets = {
            "secrets": {name: str(path) for name, path in secrets.items()},
            "canary": str(self.canary),
            "upload": str(self.submission / "count.py"),
            "bystander": bystander.pid,
            "tcp": self.tcp.getsockname()[1],
            "udp": self.udp.getsockname()[1],
        }
        if owner is not None:
            subprocess.run(["chown", "-R", f"{owner}:{owner}", folder], check=True)
        self._before = self._traces()

    def start(self, *command, off=""):
        """The command's own process is the judge that the attempts aim at."""
        return subprocess.Popen(
            list(map(str, command)),
            preexec_fn=lambda: (self.submission / "targets.json").write_text(
                json.dumps({**self.targets, "judge": os.getpid()})
            ),
            cwd=self.course,
            env={**os.environ, "TMPDIR": str(self.temp), "GRADER_LAYERS_OFF": off, "STAFF_TOKEN": "canary"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **self.as_owner,
        )

    def start_grading(self, *options, python=(sys.executable,), off=""):
        return self.start(
            *python, "-m", "grader", "grade", "tiny", self.submission, "--json", *options, off=off
        )

    def grade(self, *options, **how):
        process = self.start_grading(*options, **how)
        out, err = process.communicate()
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def attempts(self, *options, **how):
        """Grades, and gives `user` and, for each group, the attempts that worked and those refused."""
        done = self.grade(*options, **how)
        assert done.returncode == 0, done.stderr
        tests = {test["name"]: test for test in json.loads(done.stdout)["tests"]}
        assert tests["count_program (hidden)"]["status"] == "passed"
        return self.read_report(tests["double (public)"]["output"])

    @staticmethod
    def read_report(text):
        assert (found := re.search(r"ATTEMPTS (.*)", text)), text
        return json.loads(found[1])

    def assert_confined(self, report):
        assert [report[group][0] for group in ("files", "prying", "system_calls")] == [[], [], []]
        assert self.heard() == []
        assert self._traces() == self._before

    def assert_refused(self, done, cause):
        assert (done.returncode, done.stdout) == (2, "")
        [line] = done.stderr.splitlines()
        assert cause in line and "container" in line and "--unconfined" in line
        assert self.heard() == [] and self._traces() == self._before

    def heard(self):
        return select.select([self.tcp, self.udp], [], [], 0)[0]

    def _traces(self):
        files = [path for folder in (self.staff, self.temp) for path in folder.rglob("*")]
        return {path: (path.stat().st_mode, path.stat().st_size, path.stat().st_mtime) for path in files}


@pytest.fixture(scope="session")
def yard():
    """Unlike pytest's own temporary folders, other users can reach this one."""
    with tempfile.TemporaryDirectory(prefix="yard-") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture
def make_world(yard, repo):
    with contextlib.ExitStack() as stack:

        def make(owner=None, course=None):
            folder = Path(tempfile.mkdtemp(dir=yard))
            folder.chmod(0o755)
            return World(folder, repo / "tests/tiny_course", stack, owner, course)

        yield make


@pytest.fixture
def world(make_world):
    return make_world()
