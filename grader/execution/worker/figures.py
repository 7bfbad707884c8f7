"""The figures that top-level code plots, kept as a notebook would show them, for a person to mark."""

import contextlib
import io
import sys
from collections import deque
from dataclasses import dataclass
from typing import Any

from grader.execution.protocol.messages import MAX_FIGURE_SIDE, MOST_FIGURES, Pixels

_MOST_KEPT = 24


@dataclass
class _Plotted:
    line: int
    figure: Any
    is_saved: bool = False
    pixels: Pixels | None = None


class FigureLog:
    def __init__(self) -> None:
        self.line = 0
        """Of the top-level statement that is running."""
        self._plotted: deque[_Plotted] = deque(maxlen=_MOST_KEPT)

    def install(self) -> None:
        if not (pyplot := sys.modules.get("matplotlib.pyplot")):
            return
        kind = pyplot.Figure
        create, save, clear = kind.__init__, kind.savefig, kind.clear

        def logged_create(figure: Any, *args: Any, **kwargs: Any) -> None:
            create(figure, *args, **kwargs)
            self._plotted.append(_Plotted(self.line, figure))

        def logged_save(figure: Any, *args: Any, **kwargs: Any) -> None:
            for each in self._plotted:
                each.is_saved |= each.figure is figure
            save(figure, *args, **kwargs)

        def logged_clear(figure: Any, *args: Any, **kwargs: Any) -> None:
            # A script saves a plot, clears the figure and draws the next on it.
            if saved := [each for each in self._plotted if each.figure is figure and each.is_saved]:
                saved[0].pixels, saved[0].figure = _pixels(figure), None
                self._plotted.append(_Plotted(self.line, figure))
            clear(figure, *args, **kwargs)

        kind.__init__, kind.savefig, kind.clear = logged_create, logged_save, logged_clear
        vars(pyplot)["show"] = lambda *_, **__: self.finish_open_figures()

    def finish_open_figures(self) -> None:
        """As the end of a cell does: the next plot begins a new figure."""
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")

    def draw(self, lines: range) -> list[Pixels]:
        """The last few that were begun on these lines or, if none was, anywhere."""
        plotted = [each for each in self._plotted if each.pixels or (each.figure and each.figure.axes)]
        chosen = [each for each in plotted if each.line in lines] or plotted
        drawn = [each.pixels or _pixels(each.figure) for each in chosen[-MOST_FIGURES:]]
        return list(filter(None, drawn))


def _pixels(figure: Any) -> Pixels | None:
    """None for a figure that cannot be drawn, such as one with faulty mathematics in a label."""
    from PIL import Image

    with contextlib.suppress(Exception):
        stream, dpi = io.BytesIO(), min(100, MAX_FIGURE_SIDE / max(figure.get_size_inches()))
        figure.savefig(stream, format="png", dpi=dpi, bbox_inches="tight", transparent=False)
        image = Image.open(stream).convert("RGB")
        image.thumbnail((MAX_FIGURE_SIDE, MAX_FIGURE_SIDE))
        return Pixels(image.width, image.height, image.tobytes())
    return None
