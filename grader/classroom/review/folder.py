"""A batch's folder while it is being reviewed. Anything else may write to it meanwhile."""

import sys
import threading
from pathlib import Path

from grader.classroom.batch.adjusting import save_adjustments
from grader.classroom.batch.adjustments import ADJUSTMENTS
from grader.classroom.batch.scores import ClassScores, read_scores
from grader.classroom.batch.store import INDEX
from grader.classroom.review.report import REPORT, ClassReport
from grader.errors import UsageError

_QUIET_SECONDS = 3
"""Writing report.html takes seconds for a large class, so it waits for a pause in the marking."""


class ReviewedFolder:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._report: tuple[object, ClassReport] | None = None
        self._reading, self._writing = threading.Lock(), threading.Lock()
        self._timer: threading.Timer | None = None
        self._updated_for: object = None

    def scores(self) -> ClassScores:
        """Marking goes on during a regrade, with the scores from before it."""
        return read_scores(self.directory, unfinished=True)

    def read(self) -> tuple[ClassScores, ClassReport]:
        with self._reading:
            version, scores = self._version(INDEX), self.scores()
            if not self._report or self._report[0] != version:
                self._report = version, ClassReport(self.directory, scores.batch)
            return scores, self._report[1]

    def update_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(_QUIET_SECONDS, self.update)
        self._timer.daemon = True
        self._timer.start()

    def update(self) -> None:
        """Brings the other files into line with adjustments.csv, which may also have been edited by hand."""
        with self._writing:
            if (version := (self._version(INDEX), self._version(ADJUSTMENTS))) == self._updated_for:
                return
            try:
                save_adjustments(self.directory, [])
                scores, report = self.read()
                if scores.batch.finished:  # or else the run writes it as it ends
                    report.write(scores)
                self._updated_for = version
            except (UsageError, OSError) as error:
                print(f"grader: warning: {REPORT} is not up to date: {error}", file=sys.stderr)

    def _version(self, name: str) -> object:
        if not (path := self.directory / name).is_file():
            return None
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
