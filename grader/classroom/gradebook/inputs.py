"""From the command line's ITEM=FILE words to a filled gradebook."""

from pathlib import Path

from grader.classroom.gradebook.batch_scores import homework_of, read_batch
from grader.classroom.gradebook.course_grade import GradedPart, pieces
from grader.classroom.gradebook.gradebook import Gradebook
from grader.classroom.gradebook.roster import read_roster
from grader.classroom.gradebook.scores import read_grades
from grader.classroom.gradebook.times import DateOrder, DateReader
from grader.course.policy import Policy
from grader.course.yamlfile import suggestion
from grader.errors import UsageError


def read_gradebook(
    policy: Policy,
    roster: Path,
    words: list[str],
    times: list[str],
    extensions: Path | None,
    order: DateOrder | None,
) -> Gradebook:
    if not pieces(policy):
        raise UsageError("course.yaml has nothing to grade; add `homework` with due dates under `policy`")
    gradebook = Gradebook(policy, read_roster(roster), DateReader(policy.timezone, order))
    sources, tables = _by_piece(policy, words), _by_piece(policy, times)
    for piece in tables.keys() - sources.keys():
        raise UsageError(f"--times is given for {piece}, but no scores are")
    gradebook.inputs += [roster, *tables.values()]
    for piece, path in sorted(sources.items()):
        if path.is_dir():
            if (graded := homework_of(path)) != piece.item:
                raise UsageError(f"{path} holds the results of {graded}, not of {piece.item}")
            source = read_batch(path, policy.timezone)
        else:
            file, _, title = (str(path), "", "") if path.exists() else str(path).partition("#")
            source = read_grades(Path(file), title or None, gradebook.dates if piece.part else None)
        gradebook.add_scores(piece, source, tables.get(piece))
        gradebook.inputs.append(source.path)
    if extensions:
        gradebook.add_extensions(extensions)
        gradebook.inputs.append(extensions)
    gradebook.hold_unlikely_times()
    return gradebook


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
