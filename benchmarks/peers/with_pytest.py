"""The peer pytest + Hypothesis."""

from plain import tests

globals().update({f"test_{name}": test for name, test in tests(live=True)})
