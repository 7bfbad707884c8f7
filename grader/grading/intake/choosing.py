"""Choosing among the candidates for a wanted file, or declining to guess."""

import re
from collections.abc import Collection, Sequence

from grader.grading.intake.candidates import Candidate, Finder, mentions, substance
from grader.grading.intake.entry import Entry
from grader.grading.intake.limits import Refusal
from grader.grading.intake.names import is_spare, shared_folders

_GAP = b"raise NotImplementedError"


def choose(
    finder: Finder, name: str, defines: Collection[str], stub: bytes
) -> tuple[Candidate | None, list[Candidate]]:
    """The candidate to grade, and the differing work that it was preferred to."""

    def rank(candidate: Candidate) -> tuple[bool, int, int]:
        return is_spare(candidate.path), candidate.match, -shared_folders(candidate.path, name)

    untouched = (substance(b""), substance(stub))
    named = list(finder.by_name(name))
    edited = [candidate for candidate in named if substance(candidate.content) not in untouched]
    work = [each for each in edited if mentions(each.content, defines) and not _is_hollow(each.content, stub)]
    if all(is_spare(candidate.path) for candidate in work):
        others = [other for other in finder.by_content(name) if substance(other.content) not in untouched]
        work += [other for other in others if not _is_hollow(other.content, stub)]
        # A notebook whose gaps are all open may still hold a variable, a plot or a paragraph.
        edited += [other for other in others if other.cells]
        named = named or [other for other in finder.by_content(name) if other.cells]
    work = work or edited
    if not work:
        return min(named, key=rank, default=None), []
    best = min(map(rank, work))
    level = [candidate for candidate in work if rank(candidate) == best]
    folders = {candidate.path.parent for candidate in level}
    chosen, *rivals = (other for other in level if folders.isdisjoint(other.path.parent.parents))
    if rivals := _differing(rivals, chosen):
        paths = listing([chosen, *rivals])
        raise Refusal(f"{paths} differ, and each could be the one to grade; hand in only one")
    return chosen, _differing(work, chosen)


def listing(files: Sequence[Candidate | Entry], most: int = 8) -> str:
    shown = [str(file.path)[-120:] for file in files[:most]]
    if len(files) > most:
        shown.append(f"{len(files) - most} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def _is_hollow(content: bytes, stub: bytes) -> bool:
    """An older stub, or one with a line added: every gap is still open, and nothing new is returned."""
    return 0 < stub.count(_GAP) <= content.count(_GAP) and _returns(content) <= _returns(stub)


def _returns(content: bytes) -> int:
    return len(re.findall(rb"\breturn\b", content))


def _differing(candidates: list[Candidate], chosen: Candidate) -> list[Candidate]:
    lines = substance(chosen.content)
    return [candidate for candidate in candidates if substance(candidate.content) != lines]
