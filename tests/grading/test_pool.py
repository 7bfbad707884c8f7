import os
import time

import psutil
import pytest

from grader.grading.pool import Pool, ProcessDied


def test_a_process_that_dies_takes_no_other_task_with_it():
    with Pool(2) as pool:
        bystander, fatal = pool.submit(time.sleep, 0.5), pool.submit(os._exit, 1)
        with pytest.raises(ProcessDied):
            fatal.result()
        assert bystander.result() is None and pool.submit(pow, 2, 3).result() == 8


def test_a_spoiled_result_is_tried_again_in_a_new_process():
    spoiled = set()
    with Pool(1, spoiled=spoiled.__contains__) as pool:
        first = pool.submit(os.getpid).result()
        assert pool.submit(os.getpid).result() == first
        spoiled.add(first)
        assert pool.submit(os.getpid).result() != first


def test_closing_stops_a_task_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with Pool(1) as pool:
        process = psutil.Process(pool.submit(os.getpid).result())
        started = [process, *process.children(recursive=True)]
        pool.submit(time.sleep, 1000)
        time.sleep(0.1)
    assert not psutil.wait_procs(started, 30)[1] and not list(tmp_path.iterdir())
