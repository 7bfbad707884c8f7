"""Stand-ins for libraries beyond NumPy, so that importing one costs nothing, installed or not."""

import ast
import linecache
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

DISPLAY_LIBRARIES = frozenset(
    {"matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "graphviz", "turtle", "tkinter"}
    | {"tqdm", "IPython", "icecream", "rich", "colorama", "termcolor", "tabulate", "pdb", "ipdb", "pudb"}
)


def has_fallback(filename: str, line: int) -> bool:
    """Whether the import on that line is alone in a `try` that goes on without it. It should then just fail."""
    try:
        tree = ast.parse("".join(linecache.getlines(filename)))
    except (SyntaxError, ValueError):
        return False
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers and node.body[0].lineno == line:
            alone = all(isinstance(later, ast.Assign) for later in node.body[1:])
            gives_up = any("Raise(" in (text := ast.dump(each)) or "'exit'" in text for each in node.handlers)
            return alone and not gives_up
    return False


class StandIn(ModuleType):
    """Has every attribute. Calling anything in it runs `used`, which may refuse."""

    def __init__(self, name: str, used: Callable[[str], None]) -> None:
        super().__init__(name)
        self.__path__ = []
        self.__used = used

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return StandIn(f"{self.__name__}.{name}", self.__used)

    def __call__(self, *args: Any, **_: Any) -> Any:
        self.__used(self.__name__)
        if self.__name__.startswith("tqdm") and args:  # a progress bar must still yield its items
            if self.__name__.endswith(".trange"):
                return _Progress(range(*args))
            if self.__name__.endswith(".tqdm"):
                return _Progress(args[0])
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter((self, self))  # figure, axes = plt.subplots()

    def __mro_entries__(self, _: Any) -> tuple[type, ...]:
        return ()

    def _absorb(self, *_: Any) -> Any:
        return self

    def __exit__(self, *_: Any) -> None:
        return None

    __getitem__ = __setitem__ = __enter__ = __or__ = __ror__ = __add__ = __radd__ = _absorb


class _Progress(StandIn):
    def __init__(self, items: Any) -> None:
        super().__init__("progress", lambda _: None)
        self._items = items

    def __iter__(self) -> Iterator[Any]:
        yield from self._items
