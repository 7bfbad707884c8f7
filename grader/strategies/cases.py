"""How an author declares a set of cases."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from hypothesis.strategies import SearchStrategy


@dataclass(frozen=True)
class Cases:
    """A strategy of dicts, how many to draw from it, and cases written out by the author."""

    strategy: SearchStrategy[dict[str, Any]] | None = None
    _: KW_ONLY
    public: int = 50
    hidden: int = 200
    fixed: Sequence[dict[str, Any]] = ()
    public_fixed: Sequence[dict[str, Any]] = ()
    hidden_fixed: Sequence[dict[str, Any]] = ()
