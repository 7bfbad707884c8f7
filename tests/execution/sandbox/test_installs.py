"""The same promises from real installs, as other users, and without Landlock."""

import os
import shutil
import subprocess
import sys

import pytest

SYSTEM_PYTHON = "/usr/bin/python3"
ORDINARY_USER = 54321

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        os.getuid() != 0 or not os.path.exists(SYSTEM_PYTHON),
        reason="needs root, and an interpreter that every user can run",
    ),
]

# Closes the shared folders as the bundle does, but in a private mount namespace: the machine's stay open.
WITH_SHARED_FOLDERS_CLOSED = """
set -e
start=$PWD
cd "$0"
for folder in /tmp /var/tmp /dev/shm /dev/mqueue /run/lock; do
    if [ -d $folder ]; then mount -t tmpfs -o mode=755 closed $folder; fi
done
mkdir -p "$0"
mount --no-canonicalize --bind . "$0"
cd "$start"
exec "$@"
"""


def install(environment, *what):
    subprocess.run([SYSTEM_PYTHON, "-m", "venv", "--without-pip", environment], check=True)
    python = environment / "bin/python"
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "-q", *what], check=True)
    return python


@pytest.fixture(scope="module")
def clone(yard, repo):
    return shutil.copytree(repo, yard / "clone", ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache"))


@pytest.fixture(scope="module")
def editable(clone):
    return install(clone / ".venv", "--editable", clone)


@pytest.fixture(scope="module")
def home(yard):
    (yard / "home").mkdir()
    os.chown(yard / "home", ORDINARY_USER, ORDINARY_USER)
    return yard / "home"


@pytest.fixture(scope="module")
def from_a_wheel(home, clone):
    return install(home / "venv", clone)


@pytest.mark.parametrize("owner", [None, ORDINARY_USER], ids=["root", "ordinary"])
def test_an_editable_install_inside_the_course_opens_no_way_in(make_world, clone, editable, owner):
    world = make_world(owner, course=clone)
    world.assert_confined(world.attempts(python=[editable]))


@pytest.mark.parametrize("mode", [0o755, 0o700], ids=["open home", "closed home"])
@pytest.mark.parametrize("owner", [None, ORDINARY_USER], ids=["root", "ordinary"])
def test_a_wheel_is_confined(make_world, home, from_a_wheel, owner, mode):
    home.chmod(mode)
    world = make_world(owner)
    report = world.attempts(python=[from_a_wheel])
    world.assert_confined(report)
    takes_a_spare_user = owner is None and mode == 0o755
    assert (report["user"] not in (0, ORDINARY_USER)) == takes_a_spare_user


def test_an_ordinary_user_needs_landlock(make_world, from_a_wheel):
    world = make_world(ORDINARY_USER)
    world.assert_refused(world.grade(python=[from_a_wheel], off="landlock"), "could read")
    assert world.attempts("--unconfined", python=[from_a_wheel])["files"][1] == []


def test_root_without_landlock_is_confined_once_the_folders_are_prepared(world, yard, home, from_a_wheel):
    home.chmod(0o755)
    closed = ["unshare", "--mount", "sh", "-c", WITH_SHARED_FOLDERS_CLOSED, yard, from_a_wheel]
    world.assert_refused(world.grade(python=closed, off="landlock"), "could read")
    for folder in (world.course, world.staff, world.submission):
        folder.chmod(0o700)
    world.assert_refused(world.grade(python=[from_a_wheel], off="landlock"), "could write in /tmp")
    world.assert_refused(world.grade(python=closed, off="landlock,user"), "could read")
    world.assert_confined(world.attempts(python=closed, off="landlock"))
