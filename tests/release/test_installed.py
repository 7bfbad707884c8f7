"""The grader installed outside the checkout, on the oldest and the newest Python and NumPy."""

import json
import shutil
import zipfile

import pytest

from grader.course.course import Course
from grader.course.mistakes import mistaken_files, read_mistakes

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def oldest(packages, find_python, run, tmp_path_factory):
    """From the wheel."""
    folder = tmp_path_factory.mktemp("oldest")
    run(find_python("3.10"), "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--no-compile", packages[1], "numpy==1.26.*")
    return folder / "bin"


@pytest.fixture(scope="module")
def newest(oldest, find_python, run, repo, tmp_path_factory):
    """From a kit, which an installed grader made."""
    folder = tmp_path_factory.mktemp("newest")
    run(oldest / "grader", "kit", "hw3", "-o", "kit.zip", "--course", repo, cwd=folder)
    shutil.unpack_archive(folder / "kit.zip", folder)
    assert "source .venv/bin/activate" in run(find_python("3.13"), "install.py", cwd=folder / "hw3").stdout
    run(folder / "hw3/.venv/bin/python", "-c", "import numpy; assert numpy.__version__ >= '2'")
    return folder / "hw3/.venv/bin"


def test_a_kit_checks_work_after_one_command(newest, run, repo):
    folder = newest.parent.parent
    assert "not written yet" in run(newest / "grader", "check", cwd=folder, status=1).stdout
    for name in ("linear.py", "answers.yaml"):
        shutil.copy(repo / "reference/hw3" / name, folder)
    run(newest / "grader", "check", "--zip", "work.zip", cwd=folder)
    assert "install.py" not in zipfile.ZipFile(folder / "work.zip").namelist()
    run(newest / "pytest", cwd=folder)
    assert len(json.loads(run(newest / "pip", "list", "--format=json").stdout)) <= 28


def test_a_newer_kit_keeps_the_work_and_the_packages(newest, run):
    folder = newest.parent.parent
    checks = (folder / ".grader/checks.py").read_bytes()
    for name in ("linear.py", ".grader/checks.py", ".grader/engine.txt"):
        (folder / name).write_text("# earlier\n")
    assert "python install.py" in run(newest / "grader", "check", cwd=folder, status=None).stderr
    run(newest / "pip", "install", "--no-compile", "tqdm==4.66.1")
    packages = run(newest / "pip", "freeze").stdout
    shutil.unpack_archive(folder.parent / "kit.zip", folder.parent)
    run(newest / "python", "install.py", cwd=folder)
    assert (folder / "linear.py").read_text() == "# earlier\n"
    assert (folder / ".grader/checks.py").read_bytes() == checks
    assert run(newest / "pip", "freeze").stdout == packages


def test_the_wheel_serves_students_staff_and_authors(oldest, run, repo, tmp_path, valid_results):
    def grader(*arguments, cwd=tmp_path, **how):
        return run(oldest / "grader", *arguments, cwd=cwd, **how).stdout

    grader("start", "hw3")
    assert (tmp_path / "hw3/handout.html").is_file()
    shutil.copy(repo / "reference/hw3/linear.py", tmp_path / "hw3")
    grader("check", "perceptron", cwd=tmp_path / "hw3")
    run(oldest / "pytest", "linear.py", cwd=tmp_path / "hw3")
    partial = valid_results(grader("grade", "hw3", "hw3", "--json"))
    assert partial["extra_data"]["partial"]
    assert partial["score"] == Course(repo).assignment("hw3").manifest.total(hidden=False)
    (own := tmp_path / "own").mkdir()
    grader("new", "first", cwd=own)
    grader("bundle", "first", "-o", "autograder.zip", cwd=own)
    assert "course/reference/first/cases.bin" in zipfile.ZipFile(own / "autograder.zip").namelist()


@pytest.mark.parametrize("id", ["hw1", "hw2", "hw3", "hw4", "hw5"])
def test_both_score_alike(oldest, newest, run, repo, tmp_path, valid_results, id):
    assignment = Course(repo).assignment(id)
    solution = assignment.solution_files()
    mistakes = list(read_mistakes(assignment).values())
    for at, mistake in enumerate([None, mistakes[len(mistakes) // 2], mistakes[-1]]):
        (folder := tmp_path / str(at)).mkdir()
        for name, content in (mistaken_files(assignment, mistake) if mistake else solution).items():
            (folder / name).write_bytes(content)
        old, new = (
            valid_results(run(each / "grader", "grade", id, folder, "--json", "--course", repo).stdout)
            for each in (oldest, newest)
        )
        assert (old["score"] == old["extra_data"]["max_score"]) == (mistake is None)
        for before, after in zip(old["tests"], new["tests"], strict=True):
            assert (before["score"], before["extra_data"]) == (after["score"], after["extra_data"])


def test_it_installs_from_a_git_url(oldest, run, repo, tmp_path):
    """Into a folder of its own, which borrows the libraries of `oldest`."""
    run(oldest / "pip", "install", "--no-deps", "--target", tmp_path / "site", f"git+{repo.as_uri()}")
    assert (tmp_path / "site/grader/published/assignments/hw3/linear.py").is_file()
    grader, env = tmp_path / "site/bin/grader", {"PYTHONPATH": str(tmp_path / "site")}
    run(grader, "start", "hw3", cwd=tmp_path, env=env)
    assert "not written yet" in run(grader, "check", "sign", cwd=tmp_path / "hw3", env=env, status=1).stdout
