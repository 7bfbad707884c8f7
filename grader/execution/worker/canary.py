"""Tries, harmlessly and from inside a worker, each thing that student code must be unable to do."""

import os
import socket
from collections.abc import Callable
from functools import partial


def escapes(secrets: list[str], outside: list[str], judge_pid: int) -> list[str]:
    """Plain words for each promise that does not hold. Empty means confined."""
    attempts: list[tuple[str, Callable[[], object]]] = [
        *((f"read {path}", partial(_read, path)) for path in secrets),
        *((f"write in {folder}", partial(_write_in, folder)) for folder in outside),
        ("open a socket", _open_socket),
        ("signal the grader", partial(os.kill, judge_pid, 0)),
        ("read the grader's environment", partial(_read, f"/proc/{judge_pid}/environ")),
        ("read the grader's memory", partial(_read, f"/proc/{judge_pid}/mem")),
        ("start a process", _start_process),
    ]
    return [f"it could {deed}" for deed, attempt in attempts if _succeeds(attempt)]


def _succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True


def _read(path: str) -> None:
    os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))


def _write_in(folder: str) -> None:
    path = os.path.join(folder, f".grader-canary-{os.urandom(8).hex()}")
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
    os.unlink(path)


def _open_socket() -> None:
    socket.socket(socket.AF_UNIX).close()


def _start_process() -> None:
    child = os.fork()
    if child == 0:
        os._exit(0)
    os.waitpid(child, 0)
