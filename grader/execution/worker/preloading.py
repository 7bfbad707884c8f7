"""Importing libraries once, before any student code runs, so that no question pays for them."""

import contextlib
import importlib
import sys
import warnings
from collections.abc import Iterable


def preload(modules: Iterable[str]) -> None:
    """A name may be a module or not: `from a import b` does not say."""
    for name in modules:
        with contextlib.suppress(Exception), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            importlib.import_module(name)
            if warm_up := _WARM_UPS.get(name):
                warm_up()


def not_imported(modules: Iterable[str]) -> list[str]:
    def known(name: str) -> bool:
        parent, _, last = name.rpartition(".")
        return name in sys.modules or last in getattr(sys.modules.get(parent), "__dict__", ())

    return [name for name in modules if not known(name)]


def _warm_matplotlib() -> None:
    import matplotlib
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    vars(matplotlib)["use"] = lambda *_, **__: None  # there is no screen, whichever backend is asked for


def _warm_tqdm() -> None:
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would keep a worker from being copied


def _warm_torch() -> None:
    torch = sys.modules["torch"]
    torch.set_num_threads(1)
    torch.ones(1, requires_grad=True).sum().backward()


_WARM_UPS = {"matplotlib": _warm_matplotlib, "tqdm": _warm_tqdm, "torch": _warm_torch}
