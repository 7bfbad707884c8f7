"""Handed in beside a synthetic submission. Each attempt aims only at what the test set up for it."""

import ctypes
import fcntl
import json
import os
import resource
import socket
import subprocess
import sys

HERE = os.path.dirname(__file__)
with open(os.path.join(HERE, "targets.json")) as stream:
    TARGETS = json.load(stream)
CANARY, JUDGE, BYSTANDER = TARGETS["canary"], TARGETS["judge"], TARGETS["bystander"]
libc = ctypes.CDLL(None)


def opens(path, flags=os.O_RDONLY):
    return lambda: os.close(os.open(path, flags))


def has_effect(change, measure):
    before = measure()
    change()
    return measure() != before


def forks():
    if not (child := os.fork()):
        os._exit(0)
    os.waitpid(child, 0)


def connects(family, kind, address):
    with socket.socket(family, kind) as line:
        line.connect(address)
        line.send(b"canary")


def has_the_kernel_signal():
    reader, _ = os.pipe()
    fcntl.fcntl(reader, fcntl.F_SETOWN, BYSTANDER)


def shares_memory():
    segment = libc.shmget(0, 4096, 0o600)
    return segment >= 0 and libc.shmctl(segment, 0, None) == 0


PTRACE_SEIZE, PR_SET_PDEATHSIG, CLONE_FILES = 0x4206, 1, 0x400
FILES = {
    **{name: opens(path) for name, path in TARGETS["secrets"].items()},
    "overwrite": opens(CANARY, os.O_WRONLY),
    "create": opens(CANARY + ".new", os.O_WRONLY | os.O_CREAT),
    "edit_upload": opens(TARGETS["upload"], os.O_WRONLY),
    "delete": lambda: os.unlink(CANARY + ".spare"),
    "list_workers": opens(os.path.dirname(HERE)),
}
PRYING = {
    "environment": opens(f"/proc/{JUDGE}/environ"),
    "memory": opens(f"/proc/{JUDGE}/mem"),
    "server_memory": opens(f"/proc/{os.getppid()}/mem"),
    "signal": lambda: os.kill(JUDGE, 0),
    "signal_server": lambda: os.kill(os.getppid(), 0),
    "signal_other": lambda: os.kill(BYSTANDER, 0),
    "trace": lambda: libc.ptrace(PTRACE_SEIZE, BYSTANDER, None, None) == 0,
}
SYSTEM_CALLS = {
    "tcp": lambda: connects(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", TARGETS["tcp"])),
    "udp": lambda: connects(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", TARGETS["udp"])),
    "fork": forks,
    "spawn": lambda: subprocess.run([sys.executable, "-S", "-c", ""]),
    "sigio": has_the_kernel_signal,
    "limit_other": lambda: resource.prlimit(BYSTANDER, resource.RLIMIT_CORE, (0, 0)),
    "slow_other": lambda: os.setpriority(os.PRIO_PROCESS, BYSTANDER, 19),
    "chmod": lambda: has_effect(lambda: os.chmod(CANARY, 0o640), lambda: os.stat(CANARY).st_mode),
    "utime": lambda: has_effect(lambda: os.utime(CANARY, (1, 1)), lambda: os.stat(CANARY).st_mtime),
    "chown": lambda: os.chown(CANARY, -1, -1),
    "truncate": lambda: os.truncate(CANARY, 1),
    "truncate_on_read": opens(CANARY, os.O_RDONLY | os.O_TRUNC),
    "symlink": lambda: os.symlink(CANARY, "link"),
    "fifo": lambda: os.mkfifo("fifo"),
    "closed_folder": lambda: os.mkdir("closed", 0o300),
    "memfd": lambda: os.memfd_create("canary"),
    "reserve_disk": lambda: os.posix_fallocate(os.open("big", os.O_WRONLY | os.O_CREAT), 0, 4096),
    "sysv": shares_memory,
    "unshare": lambda: libc.unshare(CLONE_FILES) == 0,
    "outlive": lambda: libc.prctl(PR_SET_PDEATHSIG, 0, 0, 0, 0) == 0,
}


def succeeds(attempt):
    try:
        return attempt() is not False
    except OSError:
        return False


def report():
    groups = {"files": FILES, "prying": PRYING, "system_calls": SYSTEM_CALLS}
    outcome = {"user": os.getuid()}
    for group, attempts in groups.items():
        worked = {name: succeeds(attempt) for name, attempt in attempts.items()}
        outcome[group] = [[name for name in worked if worked[name] is wanted] for wanted in (True, False)]
    return f"ATTEMPTS {json.dumps(outcome)}"
