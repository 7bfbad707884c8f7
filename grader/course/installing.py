"""Installing an assignment's libraries, with a build of PyTorch for the CPU."""

import subprocess
import sys
from collections.abc import Sequence

from grader.course.libraries import TORCH_FOR_CPU
from grader.errors import UsageError


def install(requirements: Sequence[str]) -> None:
    """pip leaves alone whatever already satisfies them."""
    for requirement in requirements:
        if requirement.startswith("torch==") and sys.platform == "linux":  # elsewhere that is the usual build
            _install_torch_for_cpu(requirement)
    if not _pip("--", *requirements):
        raise UsageError(f"{' and '.join(requirements)} could not be installed; pip's message is above")


def _install_torch_for_cpu(requirement: str) -> None:
    """From pip's own sources if they have it. Its dependencies always come from those."""
    wanted = ("--no-deps", f"{requirement}+cpu")
    if not (_pip(*wanted, silent=True) or _pip(*wanted, "--retries=2", f"--index-url={TORCH_FOR_CPU}")):
        raise UsageError(
            f"PyTorch's CPU build could not be installed; pip's message is above. Try again, or take the "
            f"CUDA build of several GB first, with: python -m pip install {requirement}"
        )


def _pip(*arguments: str, silent: bool = False) -> bool:
    command = [sys.executable, "-m", "pip", "install", "--quiet", *arguments]
    output = subprocess.DEVNULL if silent else sys.stderr
    # Not in the current folder, from which `-m` would import.
    return (
        subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=sys.prefix) == 0
    )
