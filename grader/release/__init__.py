"""Releasing an assignment: the kit for students, the bundle for Gradescope, and what runs there."""
