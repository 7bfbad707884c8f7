"""A whole class at once: exports, batch grading and what staff learn from it."""
