"""A batch's folder while it is being reviewed. Anything else may write to it meanwhile."""

import sys
import threading
from pathlib import Path

from grader.classroom.batch.scores import ClassScores, read_scores
from grader.classroom.batch.store import INDEX
from grader.classroom.review.report import REPORT, ClassReport
from grader.errors import UsageError

_QUIET_SECONDS = 3
"""Writing report.html takes seconds for a large class, so it waits for a pause in the marking."""


class ReviewedFolder:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._report: tuple[tuple[int, int], ClassReport] | None = None
        self._reading, self._writing = threading.Lock(), threading.Lock()
        self._timer: threading.Timer | None = None
        self._outdated = False

    def read(self) -> tuple[ClassScores, ClassReport]:
        with self._reading:
            index = self.directory / INDEX
            version = (index.stat().st_ino, index.stat().st_mtime_ns) if index.exists() else (0, 0)
            scores = read_scores(self.directory)
            if not self._report or self._report[0] != version:
                self._report = version, ClassReport(self.directory, scores.batch)
            return scores, self._report[1]

    def rewrite_report_soon(self) -> None:
        self._outdated = True
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(_QUIET_SECONDS, self.rewrite_report)
        self._timer.daemon = True
        self._timer.start()

    def rewrite_report(self) -> None:
        with self._writing:
            if not self._outdated:
                return
            self._outdated = False
            try:
                scores, report = self.read()
                report.write(scores)
            except (UsageError, OSError) as error:
                print(f"grader: warning: {REPORT} is not up to date: {error}", file=sys.stderr)
