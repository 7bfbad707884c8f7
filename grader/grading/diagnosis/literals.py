"""A value as Python source that makes it again."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.layout import ARRAYS, PUBLISHED
from grader.execution.protocol.dataframes import is_a
from grader.execution.protocol.kinds import is_masked
from grader.execution.protocol.stored_arrays import StoredArray
from grader.execution.protocol.tensors import Tensor

_WIDTH = 90
_MOST_ENTRIES = 100_000
_USUAL_TYPES = ("float64", "int64", "bool")


def literal(value: Any, other: Callable[[Any], str], indent: int = 0) -> str:
    """`other` writes what is not plain data. `indent` is the column at which the text starts."""

    def inner(item: Any, offset: int) -> str:
        return literal(item, other, indent + offset)

    if isinstance(value, StoredArray) and value.file:
        return f'np.load("{PUBLISHED}/{ARRAYS}/{value.file.name}")'
    if (isinstance(value, np.ndarray) or is_a(value, "DataFrame", "Series")) and value.size > _MOST_ENTRIES:
        return f'"<values of shape {value.shape}, too many to show>"'
    if isinstance(value, Tensor):
        if not value.size:
            return f"torch.empty({value.shape}, dtype=torch.{value.type_name})"
        dtype = "" if value.type_name in ("float32", "int64", "bool") else f", dtype=torch.{value.type_name}"
        flag = ", requires_grad=True" if value.requires_grad else ""
        return f"torch.tensor({inner(_as_lists(value), 13)}{dtype}{flag})"
    if is_masked(value):
        return f"np.ma.array({inner(np.asarray(value.data), 12)}, mask={np.ma.getmaskarray(value).tolist()})"
    if isinstance(value, np.ndarray):
        if not value.size:
            return f"np.empty({value.shape}, dtype={str(value.dtype)!r})"
        usual = value.dtype.name in _USUAL_TYPES or value.dtype.kind == "U"
        dtype = "" if usual else f", dtype={str(value.dtype)!r}"
        maker = "np.asfortranarray" if value.flags.fnc else "np.array"
        return f"{maker}({inner(_as_lists(value), len(maker) + 1)}{dtype})"
    if is_a(value, "DataFrame"):
        columns = {name: _column(column) for name, column in value.items()}
        return f"pd.DataFrame({inner(columns, 13)}{_index(value.index, inner)})"
    if is_a(value, "Series"):
        name = "" if value.name is None else f", name={inner(value.name, 0)}"
        return f"pd.Series({inner(_column(value), 10)}{_index(value.index, inner)}{name})"
    if isinstance(value, _Typed):
        return f"pd.array({inner(value.cells, 9)}, dtype={value.dtype!r})"
    if isinstance(value, dict):
        keys = [inner(key, 1) for key in value]
        items = [
            f"{key}: {inner(item, len(key) + 3)}" for key, item in zip(keys, value.values(), strict=True)
        ]
        return _joined("{", items, "}", indent, True)
    if isinstance(value, (list, tuple)):
        opening, closing = "[]" if isinstance(value, list) else ("(", ",)" if len(value) == 1 else ")")
        nested = any(isinstance(item, (list, tuple, dict, np.ndarray)) for item in value)
        return _joined(opening, [inner(item, 1) for item in value], closing, indent, nested)
    if isinstance(value, set) and value:
        return _joined("{", sorted(inner(item, 1) for item in value), "}", indent, False)
    if is_a(value, "Timestamp", "Timedelta", "Interval"):
        return f"pd.{value!r}"
    value = value.item() if isinstance(value, np.generic) else value
    return f"float('{value}')" if isinstance(value, float) and not np.isfinite(value) else other(value)


class _Typed:
    """A column whose type pandas would not infer from its cells."""

    def __init__(self, cells: list[Any], dtype: str) -> None:
        self.cells, self.dtype = cells, dtype


def _column(column: Any) -> Any:
    dtype = str(column.dtype)
    blank = np.nan if dtype in ("float64", "object", "str") else None
    cells = [blank if gone else cell for cell, gone in zip(column.tolist(), column.isna(), strict=True)]
    return cells if dtype in (*_USUAL_TYPES, "object", "str") else _Typed(cells, dtype)


def _index(index: Any, inner: Callable[[Any, int], str]) -> str:
    if index.name is None and index.tolist() == list(range(len(index))):
        return ""
    if index.names == [None]:
        return f", index={inner(index.tolist(), 0)}"
    return f", index=pd.Index({inner(index.tolist(), 0)}).set_names({inner(list(index.names), 0)})"


def _as_lists(array: Any) -> Any:
    """With the shortest digits that give the same entry: a float32 0.1 is not 0.10000000149."""
    array = np.asarray(array)
    if array.dtype.kind in "Mm":
        return array.astype(np.int64).tolist()
    return (
        array.astype(str).astype(float).tolist()
        if array.dtype.name in ("float16", "float32")
        else array.tolist()
    )


def _joined(opening: str, items: list[str], closing: str, indent: int, may_wrap: bool) -> str:
    too_wide = indent + sum(map(len, items)) + 2 * len(items) > _WIDTH
    return opening + (",\n" + " " * (indent + 1) if too_wide and may_wrap else ", ").join(items) + closing
