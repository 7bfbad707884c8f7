"""From an upload to a Grade. `grade.grade` is the only way in."""
