"""What the kit, the bundle, the wheel and the sdist hold."""

import io
import json
import re
import sys
import tarfile
import zipfile
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from grader.course import cases
from grader.course.course import Course
from grader.course.manifest import Manifest
from grader.release.bundle import NOT_INSTALLED
from grader.release.releasing import requirements
from grader.release.wheel import DISTRIBUTION, engine_wheel


@pytest.fixture
def assert_no_secrets(tmp_path):
    """No staff file, solution's function, hidden check or hidden case is among `files`."""

    def look(files, root):
        course, everything = Course(root), b"\0".join(files.values())
        published = {
            name: data for name, data in files.items() if not re.search(r"(^|/)grader/(?!published)", name)
        }
        for name in published:
            assert not re.search(r"reference/|variants/|tests/|examples/|mistakes|strategies|\.pyc$", name)
        for assignment in map(course.assignment, course.ids()):
            for name, solution in assignment.solution_files().items():
                assert solution not in everything
                stubs = [
                    data
                    for path, data in files.items()
                    if re.search(rf"{assignment.id}/(.grader/)?{name}", path)
                ]
                assert set(stubs) <= {assignment.stubs[name]}
            checks = b"".join(
                data for name, data in files.items() if name.endswith(f"{assignment.id}/.grader/checks.py")
            )
            for question in assignment.manifest.questions.values():
                for name in question.hidden.keys() - question.public.keys():
                    assert f"def {name}(".encode() not in checks
        stores = [data for name, data in published.items() if name.endswith("cases.bin")]
        assert stores
        for data in stores:
            (tmp_path / "cases.bin").write_bytes(data)
            store = cases.read(tmp_path / "cases.bin", "")
            assert all(key.endswith("/public") for key in [*store.lists, *store.signatures])
            assert not store.witnesses

    return look


def test_a_kit_holds_its_own_assignment_and_no_secret(grader, tiny_copy, tmp_path, unzip, assert_no_secrets):
    (tiny_copy / "assignments/tiny/solution.py").write_text("left here by a TA")
    grader("kit", "tiny", "-o", tmp_path / "kit.zip", cwd=tiny_copy)
    files = unzip(tmp_path / "kit.zip")
    visible = {name for name in files if "/.grader/" not in name}
    assert visible == {"tiny/README.md", "tiny/install.py"}, "unpacking it can replace no work"
    (wheel,) = (name for name in files if name.endswith(".whl"))
    assert wheel.removeprefix("tiny/.grader/").encode() in files["tiny/install.py"]
    engine = unzip(io.BytesIO(files[wheel]))
    assert_no_secrets(files | engine, tiny_copy)


@pytest.mark.slow
def test_the_packages_and_a_real_kit_hold_no_secret(
    packages, grader, repo, tmp_path, unzip, assert_no_secrets
):
    with tarfile.open(packages[0]) as archive:
        sdist = {each.name.partition("/")[2]: archive.extractfile(each).read() for each in archive}
    for files, prefix in [(sdist, ""), (unzip(packages[1]), "grader/published/")]:
        assert_no_secrets(files, repo)
        for assignment in map(Course(repo).assignment, Course(repo).ids()):
            handout = files[f"{prefix}handouts/{assignment.id}.md"].decode()
            manifest = assignment.manifest
            starters = [
                name.replace(".py", ".ipynb") if name == manifest.notebook else name
                for name in manifest.wanted()
            ]
            expected = [f"assignments/{assignment.id}/{name}" for name in starters]
            expected += [f"handouts/{figure}" for figure in re.findall(r"\]\((figures/.*?)\)", handout)]
            assert {prefix + name for name in expected} <= set(files)
    grader("kit", "hw3", "-o", tmp_path / "kit.zip")
    kit = unzip(tmp_path / "kit.zip")
    assert b"<math" in kit["hw3/handout.html"]
    assert_no_secrets(kit | unzip(io.BytesIO(next(kit[name] for name in kit if name.endswith(".whl")))), repo)


def test_a_bundle_is_ready_to_upload_and_grades_by_itself(grader, run, tiny, tmp_path, valid_results, solved):
    grader("bundle", "tiny", "-o", tmp_path / "autograder.zip", cwd=tiny)
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111
            assert re.fullmatch(rb"#![^\r]*", archive.read(name))
            assert not re.search(rb"@[A-Z]+@", archive.read(name))
        unfinished = valid_results(archive.read("run_autograder").split(b"UNFINISHED_RESULTS")[1][1:])
    assert "not your fault" in unfinished["output"]
    solved("\ndef centre(values):\n    raise ValueError('<script>')\n").rename(tmp_path / "submission")
    run(sys.executable, "-m", "grader.release.gradescope", "grade", tmp_path, "tiny")
    document = valid_results((tmp_path / "results/results.json").read_bytes())
    assert document["output"].startswith("Score so far: 5 of 6.\n9 more points")
    assert [test["name"] for test in unfinished["tests"]] == [test["name"] for test in document["tests"]]
    entries = {test["name"]: test for test in document["tests"]}
    assert "&lt;script&gt;" in entries["centre (public)"]["output"]
    assert entries["centre (hidden)"]["visibility"] == "after_published"


@pytest.mark.parametrize(
    ("command", "file", "old", "new"),
    [
        ("bundle", "reference/tiny/tiny.py", "2 * x", "x + x"),
        ("kit", "assignments/tiny/tiny.py", "raise NotImplementedError", "return 2 * x"),
    ],
)
def test_a_stale_assignment_is_refused(grader, tiny_copy, command, file, old, new):
    (tiny_copy / file).write_text((tiny_copy / file).read_text().replace(old, new))
    done = grader(command, "tiny", "-o", "out.zip", cwd=tiny_copy, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "stale" in done.stderr
    assert not (tiny_copy / "out.zip").exists()


@pytest.mark.slow
def test_a_solution_that_fails_here_is_refused(grader, tiny_copy, tmp_path):
    solution = tiny_copy / "reference/tiny/count.py"
    (needed := tmp_path / "only-on-the-authors-machine").touch()
    solution.write_text(f"{solution.read_text()}\nopen({str(needed)!r}).close()\n")
    grader("build", cwd=tiny_copy)
    needed.unlink()
    done = grader("bundle", "tiny", "-o", "out.zip", cwd=tiny_copy, check=False)
    assert done.returncode == 2
    assert "the solution fails `counts_lines`" in done.stderr


def test_every_dependency_is_pinned_to_a_version_that_it_allows(repo):
    lines = (repo / "grader/release/scripts/constraints.txt").read_text().splitlines()[1:]
    pins = {canonicalize_name(name): version for name, version in (line.split("==") for line in lines)}
    for requirement in map(Requirement, metadata.requires(DISTRIBUTION)):
        if "extra" not in str(requirement.marker) and requirement.name not in NOT_INSTALLED:
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier


@pytest.mark.parametrize("library", ["sklearn", "scikit-learn"])
def test_a_library_is_held_to_the_authors_version(library):
    released = json.loads(requirements(Manifest("Homework", {}, libraries=[library])))
    assert released == {library: f"scikit-learn<={metadata.version('scikit-learn')}"}


def test_a_wheel_changes_its_name_with_its_content_alone():
    assert engine_wheel(optional=["jinja2"]) == engine_wheel(optional=["jinja2"])
    assert engine_wheel(optional=["jinja2"]).name != engine_wheel(optional=[]).name, (
        "or pip would keep the other"
    )
