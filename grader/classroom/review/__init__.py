"""The class report: `report.html`, and the same pages served by `grader review` for marking."""
