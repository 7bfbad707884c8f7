"""Getting an assignment to students and to Gradescope."""
