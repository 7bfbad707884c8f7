import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def find_python(unavailable):
    def find(version):
        pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
        for python in filter(
            None, [shutil.which(f"python{version}"), *pyenv.glob(f"versions/{version}.*/bin/python")]
        ):
            done = subprocess.run(
                [python, "-c", "import sys; print(sys._base_executable)"], capture_output=True, text=True
            )
            if done.returncode == 0:  # a pyenv shim exists even for a version that is not selected
                return Path(done.stdout.strip()).resolve()
        unavailable(f"Python {version} is neither on PATH nor in pyenv")

    return find


@pytest.fixture(scope="session")
def packages(repo, run, tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("packages")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, repo)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))
