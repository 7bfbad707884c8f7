"""Hypothesis strategies that machine-learning homework keeps needing. Only `strategies.py` imports this."""

from grader.strategies.cases import Cases
from grader.strategies.tables import categorical_tables, tied_votes

__all__ = ["Cases", "categorical_tables", "tied_votes"]
