"""`grader similar`: pairs of submissions that share code."""
