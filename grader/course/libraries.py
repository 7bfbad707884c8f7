"""The libraries that an assignment offers to student code."""

import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING

from grader.errors import UsageError

if TYPE_CHECKING:
    from grader.course.manifest import Manifest

_BY_DEFAULT = {"numpy": ["numpy"], "matplotlib": ["matplotlib", "mpl_toolkits", "pylab"], "tqdm": ["tqdm"]}
# A library that is not installed cannot be asked for the name of its package.
_PACKAGES = {
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "cv2": "opencv-python-headless",
    "PIL": "pillow",
    "yaml": "pyyaml",
    "bs4": "beautifulsoup4",
    "torch": "torch==2.13.0",
}
TORCH_FOR_CPU = "https://download.pytorch.org/whl/cpu"


def offered(manifest: "Manifest") -> list[str]:
    """The top-level names that students may import, beyond Python's own."""
    names = []
    for library, own in _BY_DEFAULT.items():
        if library not in manifest.without_libraries:
            names += own
    listed = {library: import_names(library) for library in manifest.libraries}
    if missing := [library for library, own in listed.items() if not own]:
        raise UsageError(
            f"{manifest.title} needs {' and '.join(missing)}, which this Python does not have; "
            f"install with: {_install_command(missing)}"
        )
    return list(dict.fromkeys(names + [name for own in listed.values() for name in own]))


def import_names(library: str) -> list[str]:
    """Of a library given by its import name or its package name; none if it is not installed."""
    top = library.partition(".")[0]
    if top.isidentifier() and (spec := find_spec(top)) and spec.origin:  # a mere folder has no origin
        return [top]
    from importlib.metadata import PackageNotFoundError, distribution

    try:
        package = distribution(library)
    except (PackageNotFoundError, ValueError):
        return []
    declared = (package.read_text("top_level.txt") or "").split()
    modules = [file for file in package.files or () if file.suffix in (".py", ".so", ".pyd")]
    names = declared or [file.parts[0].partition(".")[0] for file in modules]
    return sorted({name for name in names if name.isidentifier() and find_spec(name)})


def package_of(library: str) -> str:
    """What to ask pip for."""
    return _PACKAGES.get(library.partition(".")[0], library)


def _install_command(libraries: list[str]) -> str:
    packages = list(map(package_of, libraries))
    if "torch" in libraries:
        packages += ["--extra-index-url", TORCH_FOR_CPU]
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install {' '.join(packages)}"
