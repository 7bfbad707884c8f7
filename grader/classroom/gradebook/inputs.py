"""From the command line's ITEM=FILE words to a filled gradebook."""

from dataclasses import dataclass
from pathlib import Path

from grader.classroom.gradebook.batch_scores import homework_of, read_batch
from grader.classroom.gradebook.course_grade import GradedPart, pieces
from grader.classroom.gradebook.gradebook import Gradebook
from grader.classroom.gradebook.groups import Groups
from grader.classroom.gradebook.manual_points import add_manual_points, manual_points_alone
from grader.classroom.gradebook.matching import read_groups
from grader.classroom.gradebook.roster import read_roster
from grader.classroom.gradebook.scores import ScoreFile, read_grades
from grader.classroom.gradebook.times import DateOrder, DateReader
from grader.course.policy import Policy
from grader.course.yamlfile import suggestion
from grader.errors import UsageError


@dataclass(frozen=True)
class GradebookInputs:
    """The lists hold ITEM=FILE words."""

    roster: Path
    scores: list[str]
    times: list[str]
    groups: list[str]
    manual: list[str]
    extensions: Path | None
    dropped: Path | None
    canvas: Path | None
    dates: DateOrder | None


def read_gradebook(policy: Policy, given: GradebookInputs) -> Gradebook:
    if not pieces(policy):
        raise UsageError("course.yaml has nothing to grade; add `homework` with due dates under `policy`")
    roster = read_roster(given.roster, given.dropped, given.canvas)
    gradebook = Gradebook(policy, roster, DateReader(policy.timezone, given.dates))
    sources, times, groups, manual = (
        _by_piece(policy, words) for words in (given.scores, given.times, given.groups, given.manual)
    )
    for option, paths in (("--times", times), ("--groups", groups)):
        for piece in paths.keys() - sources.keys() - manual.keys():
            raise UsageError(f"{option} is given for {piece}, but no scores are")
    gradebook.inputs += filter(None, [given.roster, given.extensions, given.dropped, given.canvas])
    gradebook.inputs += [*times.values(), *groups.values(), *manual.values()]
    for piece in sorted({*sources, *manual}):
        dates = gradebook.dates if piece.part else None
        if piece in sources:
            source = _read_scores(piece, sources[piece], policy, dates)
        else:
            source = manual_points_alone(manual[piece], dates)
        members = read_groups(groups[piece], gradebook.matcher) if piece in groups else Groups()
        gradebook.add_scores(piece, source, times.get(piece), members)
        gradebook.inputs.append(source.path)
        if piece in sources and piece in manual:
            if not source.path.is_dir():
                raise UsageError(
                    f"--manual adds to a batch's folder; the total in {source.path} needs no --manual"
                )
            add_manual_points(gradebook.scores[piece], source, manual[piece], gradebook.matcher)
    gradebook.note_oddities()
    if given.extensions:
        gradebook.add_extensions(given.extensions)
    gradebook.hold_unlikely_times()
    return gradebook


def _read_scores(piece: GradedPart, path: Path, policy: Policy, dates: DateReader | None) -> ScoreFile:
    if path.is_dir():
        if (graded := homework_of(path)) != piece.item:
            raise UsageError(f"{path} holds the results of {graded}, not of {piece.item}")
        return read_batch(path, policy.timezone)
    file, _, title = (str(path), "", "") if path.exists() else str(path).partition("#")
    return read_grades(Path(file), title or None, dates)


def _by_piece(policy: Policy, words: list[str]) -> dict[GradedPart, Path]:
    """A homework's id alone means its first part."""
    items = pieces(policy)
    known = {item: parts[0] for item, parts in items.items()}
    known |= {str(piece): piece for parts in items.values() for piece in parts}
    paths: dict[GradedPart, Path] = {}
    for word in words:
        name, equals, path = word.partition("=")
        if Path(word).is_dir():
            name, path = homework_of(Path(word)), word
        elif not Path(word).exists() and not equals:
            raise UsageError(f"{word}: no such file or folder")
        elif not path:
            raise UsageError(f"say what {word} is for, as in {list(known)[-1]}={word}")
        if name not in known:
            raise UsageError(f"the `policy` in course.yaml has no `{name}`; {suggestion(name, list(known))}")
        if known[name] in paths:
            raise UsageError(f"{known[name]} is given twice: {paths[known[name]]} and {path}")
        paths[known[name]] = Path(path).expanduser()
    return paths
