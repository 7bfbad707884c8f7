"""Calling student code from the judge, and answering its calls."""
