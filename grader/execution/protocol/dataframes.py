"""pandas values as plain data: labels, types and missing values included. pandas is imported only to unpack one."""

import functools
import re
import sys
from types import ModuleType
from typing import Any

import numpy as np

_NULLABLE = re.compile(r"U?Int(8|16|32|64)|Float(32|64)|boolean|string")
_MAX_COLUMNS = 10_000


def is_a(item: Any, *names: str) -> bool:
    """Whether it is an instance of one of these pandas classes, without importing pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(item, _classes(pandas, names))


@functools.cache
def _classes(pandas: ModuleType, names: tuple[str, ...]) -> tuple[Any, ...]:
    return tuple(getattr(pandas, name, ()) for name in names)


def holds(item: Any) -> bool:
    pd: Any = sys.modules.get("pandas")
    if not hasattr(pd, "NA"):
        return False
    if item is pd.NA or item is pd.NaT or is_a(item, "Timestamp", "Timedelta", "Interval", "MultiIndex"):
        return True
    if is_a(item, "DataFrame"):
        return holds(item.index) and holds(item.columns) and all(map(_known_type, item.dtypes))
    if is_a(item, "Series"):
        return holds(item.index) and _known_type(item.dtype)
    return isinstance(item, (pd.Index, pd.api.extensions.ExtensionArray)) and _known_type(item.dtype)


def _known_type(dtype: Any) -> bool:
    if isinstance(dtype, np.dtype) or is_a(dtype, "StringDtype", "DatetimeTZDtype", "IntervalDtype"):
        return True
    return (
        holds(dtype.categories) if is_a(dtype, "CategoricalDtype") else bool(_NULLABLE.fullmatch(dtype.name))
    )


def pack(item: Any) -> list[Any]:
    pd = sys.modules["pandas"]
    if item is pd.NA or item is pd.NaT:
        return ["missing", item is pd.NaT]
    if is_a(item, "DataFrame"):
        return ["frame", item.index, item.columns, *(_values(column) for _, column in item.items())]
    if is_a(item, "Series"):
        return ["series", item.index, item.name, _values(item)]
    if is_a(item, "Index"):
        levels = [_values(item.get_level_values(level)) for level in range(item.nlevels)]
        return ["index", is_a(item, "RangeIndex"), list(item.names), *levels]
    if is_a(item, "Timestamp"):
        return ["timestamp", item.to_datetime64(), item.tz and str(item.tz)]
    if is_a(item, "Timedelta"):
        return ["timedelta", item.to_timedelta64()]
    if is_a(item, "Interval"):
        return ["interval", item.left, item.right, item.closed]
    if is_a(item, "Categorical"):
        return ["categories", item.codes, item.categories, item.ordered]
    if is_a(item.dtype, "DatetimeTZDtype"):
        return ["times", np.asarray(item.tz_convert(None)), str(item.tz)]
    if isinstance(item.dtype, np.dtype):
        return ["numpy", np.asarray(item)]
    name = "interval" if is_a(item.dtype, "IntervalDtype") else item.dtype.name
    return ["array", name, item.to_numpy(object, na_value=None).tolist()]


def _values(column: Any) -> Any:
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array


def unpack(form: str, *fields: Any) -> Any:
    import pandas as pd

    match form, *fields:
        case "missing", bool(is_time):
            return pd.NaT if is_time else pd.NA
        case "frame", pd.Index() as index, pd.Index() as names, *columns if len(columns) <= _MAX_COLUMNS:
            frame = pd.DataFrame({at: _column(values, index) for at, values in enumerate(columns)}, index)
            frame.columns = names
            return frame
        case "series", pd.Index() as index, name, values:
            series = _series(values, index)
            series.name = name
            return series
        case "index", bool(is_range), list(names), *levels if len(levels) <= 32:
            return _index(is_range, names, list(map(_labels, levels)))
        case "timestamp", np.datetime64() as time, None:
            return pd.Timestamp(time)
        case "timestamp", np.datetime64() as time, str(zone):
            return pd.Timestamp(time, tz="UTC").tz_convert(_zone(zone))
        case "timedelta", np.timedelta64() as span:
            return pd.Timedelta(span)
        case "interval", left, right, closed:
            return pd.Interval(left, right, closed)
        case "categories", np.ndarray(ndim=1) as codes, pd.Index() as categories, bool(ordered):
            return pd.Categorical.from_codes(codes.copy(), categories, ordered)
        case "times", np.ndarray(ndim=1) as times, str(zone) if times.dtype.kind == "M":
            return pd.DatetimeIndex(times, copy=True).tz_localize("UTC").tz_convert(_zone(zone)).array
        case "numpy", values:
            return _series(values).array
        case "array", "str", list(texts):  # the default for text since pandas 3; before that it is `object`
            return pd.array([np.nan if text is None else text for text in texts], _text_type())
        case "array", str(name), list(items) if _NULLABLE.fullmatch(name) or name == "interval":
            return pd.array(items, name)
    raise TypeError("not a pandas value")


def _column(values: Any, index: Any) -> Any:
    return values if _is_numbers(values) and len(values) == len(index) else _series(values, index)


def _is_numbers(values: Any) -> bool:
    """pandas takes these as they are, which is far quicker than making a Series first."""
    return type(values) is np.ndarray and values.ndim == 1 and values.dtype.kind in "biufc"


def _series(values: Any, index: Any = None) -> Any:
    import pandas as pd

    is_array = type(values) is np.ndarray or isinstance(values, pd.api.extensions.ExtensionArray)
    if not is_array or values.ndim != 1 or (index is not None and len(values) != len(index)):
        raise TypeError("not a column")
    # With the type given, so that text in an `object` column is not converted.
    return pd.Series(values, index, object if values.dtype == object else None, copy=True)


@functools.cache
def _text_type() -> Any:
    import pandas as pd

    return pd.Series(["a"]).dtype


def _labels(values: Any) -> Any:
    import pandas as pd

    return pd.Index(values.copy() if _is_numbers(values) else _series(values))


def _index(is_range: bool, names: list[Any], levels: list[Any]) -> Any:
    import pandas as pd

    if len(levels) > 1:
        return pd.MultiIndex.from_arrays(levels, names=names)
    (labels,), (name,) = levels, names
    if is_range and labels.dtype == np.int64 and np.array_equal(labels, np.arange(len(labels))):
        return pd.RangeIndex(len(labels), name=name)
    labels.name = name
    return labels


def _zone(name: str) -> str:
    """pandas reads "dateutil/PATH" as a file to open."""
    if not re.fullmatch(r"UTC[+-]\d\d:\d\d|[A-Z][\w+-]*(/[\w+-]+)*", name):
        raise TypeError("not a time zone")
    return name
