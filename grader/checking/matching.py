"""Pairing the items of two lists whose order is free, when equality allows a tolerance."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np


def first_unmatched(
    wanted: Sequence[Any], offered: Sequence[Any], fits: Callable[[Any, Any], bool]
) -> list[Any]:
    """A list of the first wanted item that cannot have an offered one to itself; empty if each can."""
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for at, item in enumerate(offered):
        alike[_outline(item, 5)].append(at)
    owners: dict[int, int] = {}
    for at, item in enumerate(wanted):
        likely = alike[_outline(item, 5)]
        if likely and likely[-1] not in owners and fits(item, offered[likely[-1]]):
            owners[likely.pop()] = at
        elif not _make_room(at, wanted, offered, owners, fits):
            return [item]
    return []


def _make_room(
    start: int,
    wanted: Sequence[Any],
    offered: Sequence[Any],
    owners: dict[int, int],
    fits: Callable[[Any, Any], bool],
) -> bool:
    """Looks for a chain of swaps that ends at a free item, as the first fit may be another's only one."""
    queue: list[tuple[int, list[tuple[int, int]]]] = [(start, [])]
    seen = {_outline(wanted[start], 17)}
    for at, swaps in queue:
        for partner in sorted(range(len(offered)), key=owners.__contains__):
            owner = owners.get(partner)
            if owner is not None and _outline(wanted[owner], 17) in seen:
                continue
            if fits(wanted[at], offered[partner]):
                if owner is None:
                    owners.update([*swaps, (partner, at)])
                    return True
                seen.add(_outline(wanted[owner], 17))
                queue.append((owner, [*swaps, (partner, at)]))
    return False


def _outline(item: Any, digits: int, depth: int = 0) -> Hashable:
    """Equal for items that agree to so many digits."""
    if isinstance(item, (np.ndarray, np.generic)):
        item = item.tolist()
    if isinstance(item, dict):
        item = list(item.items())
    if isinstance(item, (list, tuple)) and depth < 8:
        return tuple(_outline(each, digits, depth + 1) for each in item)
    if isinstance(item, float):
        return float(f"{item:.{digits}g}") if item == item else "nan"
    return item if isinstance(item, (int, str)) else id(item)
