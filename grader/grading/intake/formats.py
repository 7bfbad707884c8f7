"""What a file is by its content, whatever its name says."""

import re
from importlib.util import decode_source

_NOTEBOOK = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat|nbformat_minor)"\s*:')
_DOCUMENTS = {
    b"{\\rtf": "rich text (RTF)",
    b"%pdf": "a PDF",
    b"pk\3\4": "a zip or an Office document",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
}


def is_notebook(start: bytes) -> bool:
    return bool(_NOTEBOOK.match(start))


def is_source(start: bytes) -> bool:
    """No line of JSON starts so."""
    return bool(re.search(rb"(?m)^(def|class|import|from) ", start))


def why_unreadable(content: bytes, python: bool) -> str | None:
    """Completes a sentence about the file. The encoding of data is left to whatever reads it."""
    start = content[:200].lstrip().lower()
    for mark, kind in _DOCUMENTS.items():
        if start.startswith(mark):
            return f"is {kind}, not plain text; save it as plain text in UTF-8"
    if python and not _decodes(content):
        return "is not UTF-8 text; save it as UTF-8"
    return None


def _decodes(source: bytes) -> bool:
    try:
        return "\0" not in decode_source(source)
    except (SyntaxError, ValueError, LookupError):
        return False
