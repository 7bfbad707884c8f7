"""Checking and handing in from inside a notebook."""
