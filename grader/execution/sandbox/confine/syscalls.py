"""Which system calls student code may make. Any call that is not listed fails with ENOSYS.

So a call that a later kernel adds is closed by default, and the C library falls back to an older one
(from clone3, whose flags a filter cannot see, to clone). Names that an architecture lacks are skipped.
"""

import fcntl
import os
import socket
import termios

# Stands for the worker's process id, which is known only after the fork. No real id is this large.
OWN_PID = 0x7A11_ED1D

ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev lseek sendfile ftruncate fsync fdatasync
    close close_range dup dup2 dup3 pipe pipe2 flock fadvise64
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir rename renameat unlink unlinkat rmdir
    brk mmap munmap mremap mprotect madvise msync mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait wait4 waitid
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall pause alarm getitimer setitimer nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit setrlimit
    getpid gettid getppid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    uname sysinfo getrandom exit exit_group
    sendto recvfrom sendmsg recvmsg getsockname getsockopt shutdown
"""

# Reported as done, with no effect. Landlock does not cover them, yet shutil.copy has to work in the
# student's folder. MKL stops if it cannot choose its core.
IGNORED = "chmod fchmod fchmodat utime utimes utimensat listxattr llistxattr flistxattr sched_setaffinity"

# What students try by accident gets a PermissionError, which explains itself better than ENOSYS.
REFUSED = """
    fork vfork execve execveat socket ptrace setpriority chown fchown lchown fchownat
    truncate link linkat symlink symlinkat mknod mknodat
"""

_INT = 0xFFFF_FFFF
_CLONE_THREAD = 0x1_0000
_CLONE_NAMESPACES = 0x7E02_0000
_PR_SET_PDEATHSIG, _PR_SET_NAME, _PR_GET_NAME = 1, 15, 16
_OWNER = 0o700
_SOCKET_TYPE = 0xF

# A condition (argument, mask, value) holds when `argument & mask == value`.
Condition = tuple[int, int, int]
Rule = tuple[str, list[Condition]]


def _one_of(call: str, argument: int, *values: int) -> list[Rule]:
    return [(call, [(argument, _INT, value)]) for value in values]


def _without_truncating_on_read(call: str, flags: int) -> list[Rule]:
    # O_RDONLY | O_TRUNC empties a file, and Landlock sees that only from Linux 6.2.
    return [
        (call, [(flags, os.O_TRUNC, 0)]),
        (call, [(flags, os.O_ACCMODE, os.O_WRONLY)]),
        (call, [(flags, os.O_ACCMODE, os.O_RDWR)]),
    ]


ALLOWED_IF: list[Rule] = [
    ("clone", [(0, _CLONE_THREAD | _CLONE_NAMESPACES, _CLONE_THREAD)]),
    *_without_truncating_on_read("open", 1),
    *_without_truncating_on_read("openat", 2),
    # Every folder stays open to its owner, so that it can be measured and removed.
    ("mkdir", [(1, _OWNER, _OWNER)]),
    ("mkdirat", [(2, _OWNER, _OWNER)]),
    ("umask", [(0, _OWNER, 0)]),
    # asyncio needs such a pair. Unlike a datagram socket, it can reach nothing but its own other end.
    ("socketpair", [(0, _INT, socket.AF_UNIX), (1, _SOCKET_TYPE, socket.SOCK_STREAM)]),
    *_one_of("prlimit64", 0, 0),
    *_one_of("prctl", 0, _PR_SET_NAME, _PR_GET_NAME),
    # Not F_SETOWN, which would have the kernel signal another process.
    *_one_of("fcntl", 1, fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD),
    *_one_of("fcntl", 1, fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_GETLK, fcntl.F_SETLK, fcntl.F_SETLKW),
    *_one_of("ioctl", 1, termios.TCGETS, termios.TIOCGWINSZ, termios.FIONREAD, termios.FIONBIO),
    *_one_of("ioctl", 1, termios.FIOCLEX, termios.FIONCLEX),
]

NEW_PROCESS: list[Rule] = [("clone", [(0, _CLONE_THREAD, 0)])]
SIGNAL_ITSELF: list[Rule] = [*_one_of("kill", 0, OWN_PID), *_one_of("tgkill", 0, OWN_PID)]

# In a worker that is to be copied, these wait for the judge's answer instead. See supervisor.py.
SUPERVISED: list[Rule] = [*NEW_PROCESS, ("kill", []), ("tgkill", []), *_one_of("prctl", 0, _PR_SET_PDEATHSIG)]
