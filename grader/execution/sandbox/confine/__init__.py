"""Confinement of student code on Linux."""
