"""Draws docs/feedback.png: a screenshot of the example's real report. Needs Chromium on the PATH."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
SIZE = "1040,1040"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        page, picture = Path(folder, "page.html"), Path(folder, "page.png")
        grade = ["grade", "hw3", "examples/hw3-forgets-bias", "--html", str(page)]
        subprocess.run([sys.executable, "-m", "grader", *grade], cwd=ROOT, check=True, capture_output=True)
        options = [
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
        ]
        options += ["--disable-sync", "--disable-quic", "--no-first-run", "--hide-scrollbars"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.append("--no-sandbox")
        options += [f"--user-data-dir={folder}/profile", f"--window-size={SIZE}", f"--screenshot={picture}"]
        subprocess.run(["chromium", *options, page.as_uri()], check=True, capture_output=True)
        Image.open(picture).convert("RGB").quantize(256).save(ROOT / "docs" / "feedback.png", optimize=True)


if __name__ == "__main__":
    main()
