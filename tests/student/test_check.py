"""`grader start` and `grader check`."""

import json
import shutil
import sys
import zipfile

import pytest

WRONG_DOUBLE = "\ndef double(x):\n    print('λ → 2')\n    return 3 * x\n"


def test_start_never_overwrites_work(grader, tiny, tmp_path):
    folder = tmp_path / "tiny"
    grader("start", "tiny", "--course", tiny, cwd=tmp_path)
    (folder / "tiny.py").write_text("mine")
    (folder / "count.py").unlink()
    (folder / ".grader/checks.py").write_text("damaged")
    assert "Kept your tiny.py." in grader("start", "tiny", folder, "--course", tiny).stdout
    assert (folder / "tiny.py").read_text() == "mine"
    for name in ("count.py", ".grader/checks.py"):
        assert (folder / name).read_bytes() == (tiny / "assignments/tiny" / name).read_bytes()
    assert "holds another assignment" in grader("start", "hw3", folder, check=False).stderr


def test_a_solution_passes_and_leaves_nothing_behind(grader, solved, tmp_path):
    folder = solved("\nimport helper\nopen('scribble.txt', 'w').close()\n")
    (folder / "helper.py").touch()
    (temporary := tmp_path / "temporary").mkdir()
    before = set(tmp_path.rglob("*"))
    # Nothing can be written below a file, even by root.
    done = grader("check", cwd=folder, env={"HOME": str(folder / "helper.py"), "TMPDIR": str(temporary)})
    assert "9 more points are in hidden checks" in done.stdout
    assert set(tmp_path.rglob("*")) == before


def test_the_zip_gets_the_public_verdicts_that_check_gave(grader, solved, tiny, valid_results):
    folder = solved(WRONG_DOUBLE)
    (folder / "count.py").unlink()
    done = grader("check", "--zip", "work.zip", cwd=folder, env={"PYTHONIOENCODING": "cp1252"}, check=False)
    assert done.returncode == 1
    assert "Warning: it has no count.py" in done.stdout
    assert r"\u03bb \u2192 2" in done.stdout
    assert "Fix `double` first" in done.stdout
    graded = valid_results(grader("grade", "tiny", folder / "work.zip", "--json", "--course", tiny).stdout)
    final = {
        test["extra_data"]["question"]: test["score"] for test in graded["tests"] if "public" in test["name"]
    }
    rows = [line.split() for line in done.stdout.split("\n\n")[1].splitlines()]
    local = {row[0]: int(row[1].partition("/")[0]) for row in rows if row[0] in final}
    assert local == {**final, "quadruple": 0}, "only the mistake carried forward may differ"
    assert final == {"double": 0, "quadruple": 1, "centre": 1, "tally": 1, "freeze": 1, "count_program": 0}


def test_an_earlier_zip_never_stands_in_for_the_files(grader, solved):
    folder = solved()
    grader("check", "double", "--zip", "work.zip", cwd=folder)
    shutil.copy(folder / ".grader/tiny.py.stub", folder / "tiny.py")
    assert "not written yet" in grader("check", "double", cwd=folder, check=False).stdout


def test_a_notebook_beats_the_untouched_stub_as_on_gradescope(grader, solved):
    folder = solved()
    cells = [{"cell_type": "code", "source": (folder / "tiny.py").read_text()}]
    (folder / "work.ipynb").write_text(json.dumps({"cells": cells}))
    shutil.copy(folder / ".grader/tiny.py.stub", folder / "tiny.py")
    assert "work.ipynb (as tiny.py)" in grader("check", "double", "--zip", "work.zip", cwd=folder).stdout
    assert set(zipfile.ZipFile(folder / "work.zip").namelist()) == {"work.ipynb", "count.py", "answers.yaml"}


def test_json_is_all_that_is_printed(grader, solved, valid_results):
    done = grader(
        "check", "double", "centre", "--json", "--zip", "w.zip", cwd=solved(WRONG_DOUBLE), check=False
    )
    document = valid_results(done.stdout)
    scores = {test["name"]: test["score"] for test in document["tests"]}
    assert (scores["double (public)"], scores["centre (public)"], done.returncode) == (0, 1, 1)
    assert document["extra_data"]["partial"]


@pytest.mark.parametrize(("answer", "status"), [("0.9", 0), ("", 1), ("a quarter or so", 1)])
def test_written_answers_need_only_be_readable(grader, solved, answer, status):
    folder = solved()
    (folder / "answers.yaml").write_text(f"quarter: {answer}\nodd: yes\ncolour: loud\n")
    assert grader("check", "written", cwd=folder, check=False).returncode == status


@pytest.mark.parametrize(
    ("arguments", "place", "cause"),
    [
        (["duble"], ".", "`double`"),
        (["--zip", "tiny.py"], ".", "would overwrite"),
        ([], "..", "grader start"),
    ],
)
def test_misuse_is_one_line(grader, solved, arguments, place, cause):
    done = grader("check", *arguments, cwd=solved() / place, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


WITHOUT_UNIX = """#!{python} -S
import os, sys
if sys.argv[1] != "-S":  # the grader, and not one of its workers
    import site
    site.main()
    import platformdirs, psutil, subprocess  # each has other code for Windows
    sys.executable = __file__
import signal, socket
sys.modules.update(dict.fromkeys("resource fcntl pwd grp termios tty pty syslog readline".split()))
for module, names in [
    (os, "fork forkpty setsid killpg getuid geteuid chown wait4 register_at_fork O_NONBLOCK O_NOFOLLOW"),
    (socket, "AF_UNIX send_fds recv_fds"),
    (signal, "SIGALRM SIGXCPU alarm setitimer"),
]:
    for name in names.split():
        delattr(module, name)
if sys.argv[1] == "-S":
    exec(sys.argv[3])
else:
    from grader.cli.main import main
    sys.exit(main())
"""


def test_it_works_without_fork_or_unix_modules(run, solved, tmp_path):
    python = tmp_path / "python"
    python.write_text(WITHOUT_UNIX.format(python=sys.executable))
    python.chmod(0o755)
    folder = solved(
        """
        def double(x):
            import os
            return x if hasattr(os, "fork") else 2 * x

        def centre(values):
            while True:
                pass
        """
    )
    (folder / "count.py").write_text("import sys\nopen(sys.argv[2], 'w').write('-1')\n")
    report = run(python, "check", "double", "centre", "count_program", cwd=folder, status=1).stdout
    rows = {row[0]: row[3] for row in (line.split(maxsplit=3) for line in report.splitlines()[3:6])}
    assert rows == {"double": "passed", "centre": "ran out of time", "count_program": "wrong answer"}
