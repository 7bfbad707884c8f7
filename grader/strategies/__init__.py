"""Hypothesis strategies that machine-learning homework keeps needing. Only `strategies.py` imports this."""

from grader.strategies.cases import Cases

__all__ = ["Cases"]
