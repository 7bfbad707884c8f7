"""Confinement of student code on Linux, and the canary that shows whether it holds."""
