"""Copies of a worker that has run the student's top-level code. Nothing that the original says is trusted."""

import signal
import socket

from grader.execution.protocol import messages
from grader.execution.sandbox.forking import ForkedProcess
from grader.execution.sandbox.limits import Budget, Watch
from grader.execution.sandbox.worker import Worker

_PATIENCE_SECONDS = 10


class Original:
    """It has one copy at a time, and is stopped except while it makes or collects that."""

    def __init__(self, worker: Worker) -> None:
        assert isinstance(worker.process, ForkedProcess)
        self._worker, self._process, self._usable = worker, worker.process, True
        self._process.signal(signal.SIGSTOP)

    def copy(self, budget: Budget) -> Worker | None:
        """None if the original does not do as it is asked. It is then ended, with any copy."""
        if not self._usable:
            return None
        ours, theirs = socket.socketpair()
        supervisor = self._process.supervisor
        if supervisor:
            supervisor.allow_one_fork()
        self._process.signal(signal.SIGCONT)
        process = ForkedProcess(self._process.pid, ours, supervisor, lambda: self._reap(process))
        try:
            with theirs:
                self._process.write_with_descriptor(messages.Fork(), theirs.fileno())
            copy = Worker(process, self._worker.folder, budget, ready=True)
            ready = copy.receive_within(_PATIENCE_SECONDS)
        except OSError:
            ready = None
        self._process.signal(signal.SIGSTOP)
        if not isinstance(ready, messages.Ready) or (supervisor and supervisor.copy != ready.pid):
            ours.close()
            self.end()
            return None
        process.pid = ready.pid
        copy.watch = Watch(ready.pid, copy.folder, budget, just_forked=True)
        return copy

    def end(self) -> None:
        self._usable = False
        self._worker.end()

    def _reap(self, copy: ForkedProcess) -> messages.Reaped:
        copy.signal(signal.SIGKILL)
        self._worker.send(messages.Reap())
        self._process.signal(signal.SIGCONT)
        reaped = self._worker.receive_within(_PATIENCE_SECONDS)
        self._process.signal(signal.SIGSTOP)
        if isinstance(reaped, messages.Reaped):
            return reaped
        self.end()
        return messages.Reaped(-signal.SIGKILL, 0.0)
