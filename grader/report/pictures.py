"""Drawing a failure's picture."""

import contextlib
import functools
import io
import os
import pickle
import tempfile
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from grader.checking.pictures import Boundary, Curves, Picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BLUE, _ORANGE, _RED, _INK = "#2563a8", "#d9730d", "#c62839", "#1f2733"
_PALE_BLUE, _PALE_ORANGE = "#e4eefa", "#fdf0e1"
_MOST_BYTES = 25_000
"""Gradescope limits each output, so a busy picture gives up colours."""
_MOST_POINTS = 300
_MOST_ZOOM = 8
_FARTHEST = 1e100


@contextlib.contextmanager
def private_matplotlib() -> Iterator[None]:
    """Imported in here, Matplotlib neither reads the user's settings nor writes into their home."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="grader-matplotlib-") as folder:
        os.environ.update(MPLCONFIGDIR=folder, MPLBACKEND="agg", MPL_IGNORE_SYSTEM_FONTS="1")
        try:
            yield
        finally:
            os.environ.clear()
            os.environ.update(before)


def caption(picture: Picture) -> str:
    if isinstance(picture, Curves):
        return "The expected curve and yours."
    ringed = "" if picture.marked is None else f" Row {picture.marked} is ringed."
    return f"The points by their true label, on the two sides of the boundary.{ringed}"


def png(picture: Picture) -> bytes:
    """Students who make the same mistake get the same picture, which is drawn once."""
    return _cached_png(pickle.dumps(picture))


@functools.lru_cache(maxsize=64)
def _cached_png(encoded: bytes) -> bytes:
    return _drawn(pickle.loads(encoded))


def _drawn(picture: Picture) -> bytes:
    with private_matplotlib(), np.errstate(all="ignore"):
        from matplotlib import rc_context, rcParamsDefault
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure
        from PIL import Image

        style: Any = {**rcParamsDefault, "backend": "agg", "font.size": 8, "axes.edgecolor": "#9aa3b0"}
        with rc_context(style):
            figure = Figure((4.4, 3.4), dpi=130)
            figure.set_layout_engine("constrained", h_pad=0.1, w_pad=0.1)
            axes = figure.subplots()
            if isinstance(picture, Boundary):
                _boundary(axes, picture)
            else:
                _curves(axes, picture)
            figure.legend(loc="outside lower center", ncols=3, frameon=False, markerscale=0.8)
            pixels = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", pixels[1], pixels[0]).convert("RGB")
    for colours in (128, 16, 4):
        stream = io.BytesIO()
        image.quantize(colours).save(stream, "PNG", optimize=True)
        if stream.tell() <= _MOST_BYTES:
            break
    return stream.getvalue()


def _boundary(axes: "Axes", picture: Boundary) -> None:
    missing = (0, 2 - np.size(picture.w))  # points with one feature are drawn along the first axis
    X = np.pad(_finite(picture.X).reshape(-1, np.size(picture.w)), [(0, 0), missing])
    y, w = np.ravel(picture.y), np.pad(np.array(picture.w, float).ravel(), missing)
    low, high = _view(X if len(X) else np.zeros((1, 2)), w, float(np.ravel(picture.b)[0]))
    reach = max(0.65 * (high - low).max(), 1e-6 * abs(high).max()) or max(abs(high).max(), 1)
    centre, half = (low + high) / 2, reach * np.array([1.45, 1])
    for label, rows, colour, marker in (("+1", y > 0, _BLUE, "o"), ("\N{MINUS SIGN}1", y <= 0, _ORANGE, "s")):
        first, second = X[rows][:_MOST_POINTS].T
        axes.scatter(first, second, 24, colour, marker=marker, label=f"y = {label}", zorder=3)
    if picture.marked is not None:
        first, second = X[picture.marked]
        ring = f"row {picture.marked}"
        axes.scatter(first, second, 170, facecolors="none", edgecolors=_RED, lw=1.6, label=ring, zorder=4)
    _sides(axes, np.array([*w, *np.ravel(picture.b)], float), centre - half, centre + half)
    for through_origin in (axes.axhline, axes.axvline):
        through_origin(0, color="#c3cad4", lw=0.6, zorder=1.5)
    axes.set(xlabel="first feature", ylabel="second feature", aspect="equal")
    axes.yaxis.set_visible(not missing[1])


def _view(X: Any, w: Any, b: float) -> tuple[Any, Any]:
    """The corners of the points, and of the boundary's nearest point unless that would shrink them to a dot."""
    centre = X.mean(0)
    step = (w @ centre + b) / (w @ w) * w
    if abs(step).max() <= _MOST_ZOOM * np.ptp(X, axis=0).max():  # false for NaN
        X = np.vstack([X, centre - step])
    return X.min(0), X.max(0)


def _sides(axes: "Axes", weights: Any, low: Any, high: Any) -> None:
    """The score is linear, so its values at the corners give exact contours, whatever the line's slope."""
    across, up = np.meshgrid(*np.transpose([low, high]))
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    if not np.isfinite(weights).all():
        axes.set_title("No boundary: w or b is not finite")
        return
    first, second, bias = weights / (abs(weights).max() or 1)
    score = first * across + second * up + bias
    if score.min() < 0 < score.max():
        axes.contourf(across, up, score, [score.min(), 0, score.max()], colors=[_PALE_ORANGE, _PALE_BLUE])
        axes.contour(across, up, score, [0], colors=_INK, linewidths=1.4)
        axes.plot([], [], color=_INK, lw=1.4, label="w·x + b = 0")
        axes.fill([], [], _PALE_BLUE, label="+1 side")
        axes.fill([], [], _PALE_ORANGE, label="\N{MINUS SIGN}1 side")
    else:
        positive = score.min() >= 0
        why = "The boundary is out of view" if weights[:2].any() else "w is zero, so there is no boundary"
        axes.set_facecolor(_PALE_BLUE if positive else _PALE_ORANGE)
        axes.set_title(f"{why}: all of this is {'+1' if positive else '-1'}")


def _curves(axes: "Axes", picture: Curves) -> None:
    x, expected, got = (np.array(each, float).ravel() for each in (picture.x, picture.expected, picture.got))
    order = np.argsort(x)[:: 1 + len(x) // _MOST_POINTS]
    axes.plot(x[order], expected[order], color=_BLUE, lw=3, alpha=0.5, label="expected")
    axes.plot(x[order], got[order].clip(-_FARTHEST, _FARTHEST), color=_RED, lw=1.2, label="yours")
    if np.isfinite(gap := abs(got - expected)).any():
        worst = np.argmax(np.where(np.isfinite(gap), gap, -1))
        axes.axvline(x[worst], color=_INK, lw=0.8, ls=":", label=f"widest gap: {gap[worst]:.3g}")
    # A curve that runs away must not flatten the expected one.
    least, most, room = expected.min(), expected.max(), 2 * (np.ptp(expected) or 1)
    bottom, top = axes.get_ylim()
    axes.set(xlabel="x", ylim=(max(bottom, least - room), min(top, most + room)))


def _finite(values: Any) -> Any:
    return np.nan_to_num(np.array(values, float)).clip(-_FARTHEST, _FARTHEST)
