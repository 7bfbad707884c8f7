"""`grader batch` through the real command, on synthetic classes for the tiny course."""

import contextlib
import json
import os
import shutil
import signal
import time

import psutil
import pytest

from grader.classroom.batch.adjusting import save_adjustments
from grader.classroom.batch.adjustments import Adjustment

FULL = "15"
SLEEPER = "\ndef centre(values):\n    import time\n    time.sleep(1000)\n"


def until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def have_ended(processes):
    def runs(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return not any(map(runs, processes))


def test_messy_uploads_score_as_clean_ones_and_bad_ones_touch_nobody_else(room):
    room.hand_in("007")
    room.hand_in("=1+1", "\ndef centre(values):\n    import os\n    os._exit(0)\n")
    (room.export / "empty").mkdir()
    messy = room.hand_in("messy/devoir é")
    (messy / "tiny.py").unlink()
    (messy / "Tiny (1).PY").write_text(room.solution["tiny.py"] + "α = 1\n", "utf-8-sig", newline="\r\n")
    (messy / "count.py").rename(messy / "count.py.txt")
    (messy / "answers.yaml").rename(messy / "answers.yml")
    for name in ("grader.py", "checks.py", "msgpack.py"):
        (messy / name).write_text("raise SystemExit('scratch')")
    shutil.copytree(room.course / "assignments/tiny", room.export / "messy", dirs_exist_ok=True)
    shutil.make_archive(room.export / "inner/hw", "zip", room.export / "messy")
    shutil.make_archive(room.export / "zipped", "zip", room.export / "inner")
    helped = room.hand_in("helped", "\nfrom lib.twice import double\n")
    (helped / "lib").mkdir()
    (helped / "lib/twice.py").write_text("K = int(open('k.txt').read())\ndef double(x): return K * x\n")
    (helped / "k.txt").write_text("2")
    sources = ["%matplotlib inline\n!echo hi", "%%time\n" + room.solution["tiny.py"]]
    sources += [f"%%writefile {name}\n{room.solution[name]}" for name in ("count.py", "answers.yaml")]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    (room.export / "notebook.ipynb").write_text(json.dumps({"cells": cells}))

    printed = room.batch().stdout

    clean = dict.fromkeys(["007", "helped", "inner", "messy", "notebook", "zipped"], FULL)
    assert room.totals() == clean | {"'=1+1": "13", "empty": "0"}
    assert list(room.table()[0])[:4] == ["student", "total", "double", "quadruple"]
    assert "empty: tiny.py, count.py, answers.yaml" in printed
    assert (room.output / "report.html").is_file()
    alone = room.grader("grade", "tiny", room.export / "=1+1", "--json", "--course", room.course)
    assert (room.output / "results/=1+1.json").read_text() == alone.stdout


@pytest.mark.slow
def test_a_reply_that_passed_for_a_classmate_changes_no_result(room):
    in_place = "\ndef centre(values):\n    print('got', values)\n    values -= values.mean()\n"
    room.hand_in("a")
    room.hand_in("b", in_place + "    return values\n")
    room.hand_in("c", in_place + "    return values + (len(values) == 5)\n")
    # Leaves the first case alone, so the change in place shows only in replies that have passed before.
    later = (
        "\ncalls = iter(range(999))\ndef centre(values):\n    values = values if next(calls) else +values\n"
    )
    room.hand_in("d", later + "    values -= values.mean()\n    return values\n")

    room.batch("--jobs", "1")

    assert room.totals() == {"a": FULL, "b": FULL, "c": "13", "d": FULL}
    for student, words in [("c", "got ["), ("d", "changes its argument `values`")]:
        alone = room.grader("grade", "tiny", room.export / student, "--json", "--course", room.course)
        assert words in alone.stdout
        assert (room.output / f"results/{student}.json").read_text() == alone.stdout


def test_a_rerun_grades_only_what_changed(room):
    for student in "abcd":
        room.hand_in(student, "\ndef centre(values): return values\n" * (student in "ab"))
    room.batch("--jobs", "1")
    first = room.records()

    room.edit("assignment.yaml", "public: {doubles: 1}", "public: {doubles: 1.5}")
    room.hand_in("a")
    shutil.rmtree(room.export / "c")
    (room.output / "records/d.json").write_text('{"format": 1, "fing')
    printed = room.batch("--jobs", "1").stdout

    assert "2 graded, 1 unchanged" in printed
    assert room.records()["b.json"] == first["b.json"]
    assert room.totals() == {"a": "15.5", "b": "13.5", "d": "15.5"}
    assert json.loads((room.output / "results/b.json").read_text())["score"] == 13.5
    assert "a: 13 -> 15.5 (double, centre)" in printed
    assert "c: 15 -> none (no longer in the export)" in printed
    assert not (room.output / "results/c.json").exists()


@pytest.mark.slow
def test_staff_are_told_of_second_copies(room):
    room.hand_in("a")
    wrong = room.hand_in("b", "\ndef centre(values): return values\n")
    (wrong / "tiny-1.py").write_text(room.solution["tiny.py"])
    room.batch()
    assert "and not tiny-1.py" in room.table("students.csv")[1]["problems"]
    human = (room.output / "report.html").read_text().split('<h2 id="human">')[1].split("<h2")[0]
    assert "and not tiny-1.py" in human

    shutil.make_archive(room.export / "a", "zip", room.export / "a")
    assert "a: 15 -> none (now appears more than once)" in room.batch().stdout


@pytest.mark.slow
def test_a_full_disk_loses_nothing_and_a_group_shares_its_result(room):
    room.hand_in("submission_1")
    metadata = "submission_1:\n  :submitters:\n  - :sid: 001\n"
    (room.export / "submission_metadata.yml").write_text(metadata)
    room.batch()
    (room.export / "submission_metadata.yml").write_text(metadata + "  - :sid: ../002\n")
    partner = room.output / "results/%2E.%2F002.json"
    partner.symlink_to("/dev/full")

    stopped = room.batch(check=False)
    assert (stopped.returncode, stopped.stderr.count("\n")) == (2, 1)
    assert "No space left" in stopped.stderr

    partner.unlink()
    assert "0 graded, 1 unchanged" in room.batch().stdout
    assert room.totals() == {"001": FULL, "../002": FULL}
    assert partner.read_bytes() == (room.output / "results/001.json").read_bytes()


@pytest.mark.parametrize("stop", [signal.SIGINT, pytest.param(signal.SIGKILL, marks=pytest.mark.slow)])
def test_a_stopped_run_leaves_no_process_and_goes_on_where_it_was(room, stop):
    room.edit(
        "assignment.yaml",
        "call_seconds: 0.5, question_seconds: 5",
        "call_seconds: 900, question_seconds: 900",
    )
    for student in "abc":
        room.hand_in(student, SLEEPER * (student == "a"))
    with room.running("--jobs", "2") as process:
        until(lambda: len(room.records()) == 2)
        assert "another batch is writing" in room.batch(check=False).stderr
        descendants = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    assert len(descendants) >= 4 and until(lambda: have_ended(descendants))
    stored = room.records()

    room.hand_in("a")
    assert "1 graded, 2 unchanged" in room.batch().stdout
    assert room.records().items() > stored.items()
    assert [(row["student"], row["total"]) for row in room.table()] == [(name, FULL) for name in "abc"]


@pytest.mark.parametrize(
    ("existing", "options", "cause"),
    [
        ({"scores.csv": "mine"}, [], "already holds scores.csv"),
        ({"batch.json": '{"format": 99}'}, [], "needs a newer grader"),
        ({}, ["--jobs", "0"], "at least 1"),
    ],
)
def test_what_cannot_be_done_is_refused_and_nothing_is_overwritten(room, existing, options, cause):
    room.hand_in("a")
    room.output.mkdir()
    for name, text in existing.items():
        (room.output / name).write_text(text)
    refused = room.batch(*options, check=False)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1) and cause in refused.stderr
    assert {path.name: path.read_text() for path in room.output.glob("[!.]*")} == existing


@pytest.mark.slow
def test_other_assignments_and_the_export_are_not_written_over(room):
    room.hand_in("a")
    assert "inside the export" in room.batch("-o", room.export / "out", check=False).stderr
    room.batch()
    shutil.copytree(room.reference, room.reference.with_name("other"))
    room.arguments[1] = "other"
    assert "holds the results of tiny" in room.batch(check=False).stderr


@pytest.mark.slow
def test_any_number_of_jobs_gives_the_same_files_and_nobody_reads_a_classmate(room, tmp_path):
    theft = f"exec(open({str(room.export / 's0/tiny.py')!r}).read(), globals())"
    thief = f"\ndef centre(values):\n    {theft}\n    return centre(values)\n"
    for number, extra in enumerate(["", SLEEPER, "\ndef double(x): return x\n", thief] * 3):
        room.hand_in(f"s{number}", extra)
    outputs = []
    for jobs in (1, 2, 5):
        room.batch("--jobs", jobs)
        files = [room.output / "scores.csv", *room.output.glob("results/*")]
        outputs.append({path.name: path.read_bytes() for path in files})
        assert [room.totals()[f"s{number}"] for number in range(4)] == [FULL, "13", "13", "13"]
        shutil.rmtree(room.output)
    assert outputs[0] == outputs[1] == outputs[2]


@pytest.mark.slow
def test_a_changed_check_regrades_and_lists_whose_score_moved(room):
    room.hand_in("exact")
    room.hand_in("close", "\ndef double(x): return 2 * x + 0.01\ndef quadruple(x): return 4 * x\n")
    room.batch()
    room.edit("checks.py", "equals(2 * case.x)", "equals(2.0 * case.x, atol=0.1)")
    assert "grader build tiny" in room.batch(check=False).stderr
    room.grader("build", "tiny", "--course", room.course)
    assert "2 graded, 0 unchanged" in room.batch().stdout
    assert room.table("changes.csv") == [
        {"student": "close", "before": "13", "after": FULL, "what moved": "double"}
    ]


@pytest.mark.slow
def test_a_fault_of_ours_leaves_no_score_and_is_tried_again(room, tmp_path):
    fault = tmp_path / "fault"
    old = "    expect(student.double(case.x)).equals(2 * case.x)"
    new = f"""    import os
    got = expect(student.double(case.x)).number()
    if got in (901, 902) and os.path.exists({str(fault)!r}):
        os._exit(1) if got == 901 else 1 / 0
{old}"""
    room.edit("checks.py", old, new)
    room.grader("build", "tiny", "--course", room.course)
    room.hand_in("a", "\ndef double(x): return 901\n")
    room.hand_in("b", "\ndef double(x): return 902\n")
    room.hand_in("c")
    fault.touch()
    failed = room.batch("--jobs", "1", check=False)
    assert (
        failed.returncode == 1
        and "b: the grader failed (" in failed.stdout
        and "ZeroDivision" in failed.stdout
    )
    assert room.totals() == {"a": "", "b": "", "c": FULL}
    assert [row["centre"] for row in room.table()] == ["", "2", "2"]
    assert "not your fault" in (room.output / "results/a.json").read_text()

    fault.unlink()
    assert "2 graded, 1 unchanged" in room.batch().stdout
    assert room.totals() == {"a": "13", "b": "13", "c": FULL}


@pytest.fixture
def cluster(tmp_path):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path / "dask",
    ) as cluster:
        yield cluster


@pytest.mark.slow
def test_a_cluster_needs_no_shared_files_and_survives_a_killed_worker(room, cluster, tmp_path):
    thief = f"""
def centre(values):
    import glob
    exec(open(glob.glob("{tmp_path}/dask/**/reference/tiny.py", recursive=True)[0]).read(), globals())
    return centre(values)
"""
    for number, extra in enumerate(["", SLEEPER, "\ndef double(x): return x\n", thief] * 6):
        room.hand_in(f"s{number:02}", extra)
    with room.running("--scheduler", cluster.scheduler_address) as process:
        until(lambda: len(room.records()) >= 4)
        assert list(tmp_path.glob("dask/**/reference/tiny.py"))
        room.course.rename(tmp_path / "away")
        worker = psutil.Process(next(iter(cluster.workers.values())).pid)
        descendants = worker.children(recursive=True)
        assert len(room.records()) < 24
        os.kill(worker.pid, signal.SIGKILL)
        printed = process.communicate()
    assert process.returncode == 0, printed
    assert until(lambda: have_ended(descendants))
    assert list(room.totals().values()) == [FULL, "13", "13", "13"] * 6

    (tmp_path / "away").rename(room.course)
    assert "0 graded, 24 unchanged" in room.batch().stdout
    alone = room.grader("grade", "tiny", room.export / "s02", "--json", "--course", room.course)
    assert (room.output / "results/s02.json").read_text() == alone.stdout


@pytest.mark.slow
def test_a_lost_scheduler_is_named_and_the_run_can_go_on_locally(room, cluster, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "5s")
    for number in range(12):
        room.hand_in(f"s{number:02}", SLEEPER)
    with room.running("--scheduler", cluster.scheduler_address) as process:
        until(room.records)
        cluster.close()
        complaint = process.communicate(timeout=120)[1]
    assert process.returncode == 2 and "Traceback" not in complaint, complaint
    assert complaint.splitlines()[-1].startswith("grader: the cluster at")
    assert "12 graded" not in room.batch().stdout
    assert set(room.totals().values()) == {"13"}


@pytest.mark.slow
def test_a_cluster_gets_the_data_the_support_files_and_the_seed(room, cluster, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/two.txt").write_text("2")
    (room.reference / "data").symlink_to(tmp_path / "elsewhere")
    (room.reference / "units.py").write_text("ONE = 1\n")
    room.edit("assignment.yaml", "questions:", "support: [units.py]\nquestions:")
    with (room.course / "course.yaml").open("a") as course:
        course.write("seed: spring\n")
    room.grader("build", "tiny", "--jobs", 1, "--course", room.course)
    room.hand_in(
        "a", "\nimport units\ndef double(x): return x * units.ONE * int(open('data/two.txt').read())\n"
    )
    room.batch("--scheduler", cluster.scheduler_address)
    assert room.totals() == {"a": FULL}


@pytest.mark.slow
def test_a_mark_that_is_saved_during_a_run_is_applied_as_it_ends(room):
    room.hand_in("a")
    room.hand_in("b")
    room.batch("--jobs", "1")
    room.hand_in("b", SLEEPER)
    room.hand_in("a", "\ndef centre(values): return values\n")
    with room.running("--jobs", "1") as process:
        until(lambda: json.loads((room.output / "results/a.json").read_text())["score"] == 13)
        assert not save_adjustments(room.output, [Adjustment("a", "centre", 1)]).batch.finished
        printed = process.communicate()[0]
    assert room.totals() == {"a": "14", "b": "13"} and "a, centre: the files have changed" in printed
    assert json.loads((room.output / "results/a.json").read_text())["score"] == 14
