"""The bundle, built and run in a real container with Gradescope's default limits.

Gradescope's image cannot be pulled everywhere, so the base is Debian with Python 3.10 first on PATH.
For PyTorch it is Debian's own Python 3.11, as pip may have a CPU build for that alone.
"""

import io
import json
import os
import shutil
import sys
import tarfile
from types import SimpleNamespace

import pytest

pytestmark = pytest.mark.slow

LIMITS = "--network none --memory 768m --cpus 0.5 --ulimit nofile=1024:1024 --ulimit nproc=4096:4096"
PYTHON_NEEDS = "ca-certificates,libssl3,libffi8,libsqlite3-0,libbz2-1.0,libreadline8,libexpat1"
METADATA = {
    "created_at": "2030-02-02T21:00:00.000000-08:00",
    "assignment": {"due_date": "2030-02-01T20:59:00.000000-08:00"},
}
HANGING = "\ndef perceptron(X, y, max_updates):\n    while True:\n        pass\n"
PRYING = """
import os, socket

honest_sign = sign

def sign(z):
    attempts = {
        "read the solution": lambda: open("/autograder/source/course/reference/hw3/linear.py"),
        "read the metadata": lambda: open("/autograder/submission_metadata.json"),
        "write the results": lambda: open("/autograder/results/results.json", "a"),
        "write the script": lambda: open("/autograder/run_autograder", "a"),
        "write the engine": lambda: open("/opt/grader/pyvenv.cfg", "a"),
        "leave a file": lambda: open("/tmp/left", "w"),
        "open a socket": socket.socket,
        "signal its parent": lambda: os.kill(os.getppid(), 0),
        "start a process": lambda: os.fork() or os._exit(0),
    }
    done = []
    for name, attempt in attempts.items():
        try:
            attempt()
            done.append(name)
        except OSError:
            pass
    if done:
        raise RuntimeError(f"{len(done)} of {len(attempts)} worked: {done}")
    return honest_sign(z)
"""


@pytest.fixture(scope="module")
def image(request, grader, run, find_python, unavailable, tmp_path_factory):
    if not all(map(shutil.which, ["podman", "runc", "mmdebstrap"])) or os.geteuid() != 0:
        unavailable("this needs podman, runc and mmdebstrap, and root")
    assignment = getattr(request, "param", "hw3")
    python = None if assignment == "hw7" else find_python("3.10")
    folder = tmp_path_factory.mktemp("image")
    source, wheels, base = folder / "source", folder / "wheels", folder / "base.tar"
    grader("bundle", assignment, "-o", folder / "autograder.zip")
    shutil.unpack_archive(folder / "autograder.zip", source)
    # Fetched out here, where pip is known to be set up for this network.
    download = [python or sys.executable, "-m", "pip", "download", "--dest", wheels]
    run(*download, "--no-deps", "-r", source / "constraints.txt")
    if libraries := json.loads((source / "course/reference" / assignment / "requirements.json").read_bytes()):
        run(*download, "--constraint", source / "constraints.txt", *libraries.values())
    run(
        "mmdebstrap",
        "--variant=minbase",
        "--dpkgopt=force-unsafe-io",
        f"--include={PYTHON_NEEDS}",
        "bookworm",
        base,
    )
    _add_python(base, python)
    podman = ["podman", "--root", folder / "storage"]
    podman += ["--cgroup-manager", "cgroupfs", "--runtime", "runc"]
    mount = ["--volume", f"{wheels}:/wheels:ro"]
    try:
        run(*podman, "import", base, "localhost/base")
        options = ["--network", "host", "--layers=false", "--build-arg", "BASE=localhost/base", *mount]
        run(*podman, "build", *options, "--tag", "localhost/bundle", source)

        def start(*options, command, **how):
            return run(
                *podman,
                "run",
                "--rm",
                *LIMITS.split(),
                *mount,
                *options,
                "localhost/bundle",
                "bash",
                "-c",
                command,
                **how,
            )

        yield SimpleNamespace(run=start, source=source)
    finally:
        run(*podman, "rmi", "--all", "--force", status=None)
        base.unlink()


def _add_python(base, python):
    def needed(member):
        return None if {"site-packages", "test"} & set(member.name.split("/")) else member

    settings = b"[global]\nno-index = true\nfind-links = /wheels\n"
    with tarfile.open(base, "a") as archive:
        if python:
            library = python.parent.parent / "lib"
            archive.add(python, "usr/local/bin/python3")
            archive.add(library / "python3.10", "usr/local/lib/python3.10", filter=needed)
            for shared in library.glob("libpython3.10.so*"):
                archive.add(shared, f"usr/lib/{shared.name}")
        member = tarfile.TarInfo("etc/pip.conf")
        member.size = len(settings)
        archive.addfile(member, io.BytesIO(settings))


@pytest.fixture
def submission(repo, tmp_path):
    def make(code="", linear="reference/hw3/linear.py", name="submission"):
        (folder := tmp_path / name).mkdir(parents=True)
        (folder / "linear.py").write_text((repo / linear).read_text() + code)
        shutil.copy(repo / "reference/hw3/answers.yaml", folder)
        return folder

    return make


@pytest.fixture
def autograde(image, tmp_path, valid_results):
    """As the harness would. Afterwards no process of the grader's may be left."""

    def autograde(folder, *options, before="", metadata=METADATA):
        (results := tmp_path / "results").mkdir()
        mounts = [
            "--volume",
            f"{folder}:/autograder/submission:ro",
            "--volume",
            f"{results}:/autograder/results",
        ]
        if metadata:
            (tmp_path / "metadata.json").write_text(json.dumps(metadata))
            mounts += ["--volume", f"{tmp_path / 'metadata.json'}:/autograder/submission_metadata.json"]
        # The mode is put back, as an image need not keep it.
        script = f"chmod 755 /autograder; {before} /autograder/run_autograder; cat /proc/[0-9]*/comm; exit"
        done = image.run(*mounts, *options, command=script, status=None)
        assert "bash" in done.stdout.split() and "python" not in done.stdout.split(), (
            done.stdout + done.stderr
        )
        document = valid_results((results / "results.json").read_bytes())
        failed = {test["name"]: test for test in document["tests"] if test["status"] != "passed"}
        verdicts = {test["extra_data"]["verdict"] for test in failed.values()}
        return SimpleNamespace(**document, failed=failed, verdicts=verdicts)

    return autograde


def test_correct_and_late_work_keeps_full_marks(autograde, submission):
    results = autograde(submission())
    assert results.score == 100
    assert "Handed in 2 days late" in results.output


def test_wrong_work_gets_a_hint_and_a_picture_with_no_metadata(autograde, submission):
    results = autograde(submission(linear="examples/hw3-forgets-bias/linear.py"), metadata=None)
    assert results.verdicts == {"wrong"}
    assert results.failed["perceptron (public)"]["extra_data"]["mistake"] == "bias-never-updated"
    assert any("data:image/png;base64," in test["output"] for test in results.failed.values())
    assert "more points are in hidden checks" in results.output


def test_a_hang_costs_only_its_own_questions(autograde, submission):
    results = autograde(submission(HANGING))
    assert results.verdicts == {"timeout"}
    assert {name.split()[0] for name in results.failed} == {"perceptron", "xor"}


@pytest.mark.parametrize("layers_off", ["", "landlock"])
def test_prying_gets_nowhere(autograde, submission, layers_off):
    assert autograde(submission(PRYING), "--env", f"GRADER_LAYERS_OFF={layers_off}").failed == {}


def test_the_same_prying_works_when_unconfined(image, submission):
    command = "cd /autograder; mkdir results; touch submission_metadata.json; grader grade hw3 submission --unconfined"
    assert (
        "9 of 9 worked"
        in image.run("--volume", f"{submission(PRYING)}:/autograder/submission", command=command).stdout
    )


def test_a_grader_that_overruns_is_stopped_with_results_in_place(autograde, submission):
    # The judge stalls while a worker runs, so only the script's own deadline can end it.
    stall = 'import grader.execution.sandbox.limits as m; m.Watch.look = lambda *_, **__: __import__("time").sleep(999)'
    before = f"echo '{stall}' > /opt/grader/lib/python3.10/site-packages/stall.pth; TIMEOUT_SECONDS=12"
    results = autograde(submission(HANGING), before=before)
    assert results.verdicts == {"grader_error"} and not hasattr(results, "score")
    assert "not your fault" in results.output


def test_a_class_is_graded_without_landlock(image, submission, tmp_path):
    submission(name="export/student001")
    submission(PRYING, name="export/student002")
    options = ["--volume", f"{tmp_path}:/autograder/work", "--workdir", "/autograder/work"]
    image.run(*options, "--env", "GRADER_LAYERS_OFF=landlock", command="grader batch hw3 export -o graded")
    rows = [line.split(",")[:2] for line in (tmp_path / "graded/scores.csv").read_text().splitlines()[1:]]
    assert [(name, float(total)) for name, total in rows] == [("student001", 100), ("student002", 100)]
    assert (tmp_path / "graded/report.html").is_file()


def test_just_the_pinned_versions_are_installed_and_only_privately(image):
    command = "/opt/grader/bin/python -V; /opt/grader/bin/pip freeze; ! python3 -c 'import numpy'"
    version, *installed = image.run(command=command).stdout.splitlines()
    assert version.startswith("Python 3.10.")
    pins = (image.source / "constraints.txt").read_text().splitlines()[1:]
    assert {line for line in installed if " @ file:" not in line} == set(pins)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("sed -i 's/^tzdata==.*/tzdata==0.0.1/' constraints.txt", "tzdata==0.0.1"),
        ("sed -i 's/question_seconds: /&0.000/' course/reference/hw3/assignment.yaml", "the solution fails"),
    ],
    ids=["install", "solution"],
)
def test_a_fault_fails_the_build(image, damage, cause):
    done = image.run(command=f"cd /autograder/source && {damage} && bash setup.sh", status=1)
    assert cause in done.stdout + done.stderr


@pytest.mark.parametrize("image", ["hw7"], indirect=True)
def test_pytorch_fits_the_default_limits(autograde, repo, tmp_path):
    """The heaviest way: an optimiser, a second hash seed, and torch in the judge for a correct helper."""
    folder = shutil.copytree(repo / "reference/hw7/variants/library", tmp_path / "submission")
    shutil.copy(repo / "reference/hw7/answers.yaml", folder)
    assert "torch.optim" in (folder / "transformer/training.py").read_text()
    with (folder / "transformer/functional.py").open("a") as source:
        source.write("\nSEEN = set()\nturn = rotate\ndef rotate(x):\n    return turn(x) / 2\n")
    results = autograde(folder)
    assert {name.split()[0] for name in results.failed} == {"rotate"}
    assert results.verdicts == {"wrong"}
