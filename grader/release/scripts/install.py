"""Installs the grader that came with this folder. Run it with Python 3.10 or later."""

import os
import subprocess
import sys

# Old syntax throughout, so that an old Python gets as far as the message.
if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("The grader needs Python 3.10 or later, and this is " + sys.version.split()[0] + ".")
    folder = os.path.dirname(os.path.abspath(__file__))
    python, activate = sys.executable, ""
    if sys.prefix == sys.base_prefix and not os.path.isdir(os.path.join(sys.prefix, "conda-meta")):
        # No environment is active, and the system's own Python is best left alone.
        if subprocess.call([python, "-m", "venv", os.path.join(folder, ".venv")]):
            sys.exit("No virtual environment could be made; the cause is above.")
        windows = os.name == "nt"
        python = os.path.join(folder, ".venv", "Scripts" if windows else "bin", "python")
        activate = r".venv\Scripts\activate" if windows else "source .venv/bin/activate"
    print("Installing the grader and its libraries. This can take a few minutes.")
    sys.stdout.flush()
    if subprocess.call([python, "-m", "pip", "install", "--quiet", os.path.join(folder, "@WHEEL@")]):
        sys.exit("The installation failed; pip's message is above.")
    print("Installed. In this folder, run:\n")
    if activate:
        print("    " + activate + "    (once in each new terminal)")
    print("    grader check")
