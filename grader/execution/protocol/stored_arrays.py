"""Large arrays of the staff's, which each process maps from a file and so never copies."""

from pathlib import Path
from typing import Any, Literal

import numpy as np


class StoredArray(np.ndarray[Any, Any]):
    file: Path | None = None
    """None for a slice of one, or anything else that NumPy derives from it."""


def mapped(file: Path, mode: Literal["r", "c"] = "r") -> StoredArray:
    """With "c", it may be written to, which changes neither the file nor another mapping."""
    array: StoredArray = np.load(file, mmap_mode=mode).view(StoredArray)
    array.file = file
    return array
