import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

REPO = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def repo():
    return REPO


@pytest.fixture(scope="session")
def grader():
    """Runs the real command. With `check`, anything but exit 0 fails the test."""

    def run(*args, cwd=REPO, env=None, check=True):
        done = subprocess.run(
            [sys.executable, "-m", "grader", *map(str, args)],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    return run
