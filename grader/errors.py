"""The one error that commands report as a single line."""


class UsageError(Exception):
    """Something the user can fix. The message names the cause; the command exits 2."""
