"""python count.py INPUT OUTPUT writes the number of lines."""

import sys
from pathlib import Path

Path(sys.argv[2]).write_text(str(len(Path(sys.argv[1]).read_text().splitlines())))
