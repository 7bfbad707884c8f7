"""What a student handed in, once it has been found and unpacked."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Submission:
    files: dict[str, bytes]
    """Relative POSIX path to content: the wanted files under their proper names, and their helpers."""
    taken: dict[str, str] = field(default_factory=dict)
    """Wanted name to the path in the upload that was taken for it."""
    problems: dict[str, str] = field(default_factory=dict)
    """Wanted name to the reason why it is not in `files`."""
    notes: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """Those of the notes that tell of other work which could have been graded instead."""
