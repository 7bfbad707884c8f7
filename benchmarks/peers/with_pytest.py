"""The peer pytest + Hypothesis."""

from plain import planned

globals().update({f"test_{name}": test for name, test in planned(live=True).items()})
