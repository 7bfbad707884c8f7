"""The one place where users' files become text."""


def as_text(data: bytes, errors: str = "strict") -> str:
    """UTF-8, with or without a byte-order mark, and with every line ending in a bare newline."""
    return data.decode("utf-8-sig", errors).replace("\r\n", "\n").replace("\r", "\n")
