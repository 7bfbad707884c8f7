"""From the command line's ITEM=FILE words to a filled book."""

from pathlib import Path

from grader.course.policy import Policy
from grader.course.yamlfile import suggestion
from grader.errors import UsageError
from grader.gradebook.batch import homework_of, read_batch
from grader.gradebook.book import Book
from grader.gradebook.marks import read_grades
from grader.gradebook.roster import read_roster
from grader.gradebook.standing import Piece, pieces
from grader.gradebook.times import Calendar, DateOrder


def open_book(
    policy: Policy,
    roster: Path,
    scores: list[str],
    times: list[str],
    extensions: Path | None,
    order: DateOrder | None,
) -> Book:
    if not pieces(policy):
        raise UsageError("course.yaml has nothing to grade; add `homework` with due dates under `policy`")
    book = Book(policy, read_roster(roster), Calendar(policy.timezone, order))
    sources, tables = _by_piece(policy, scores), _by_piece(policy, times)
    for piece in tables.keys() - sources.keys():
        raise UsageError(f"--times is given for {piece}, but no scores are")
    book.inputs += [roster, *tables.values()]
    for piece, path in sorted(sources.items()):
        if path.is_dir():
            if (graded := homework_of(path)) != piece.item:
                raise UsageError(f"{path} holds the results of {graded}, not of {piece.item}")
            source = read_batch(path, policy.timezone)
        else:
            file, _, title = (str(path), "", "") if path.exists() else str(path).partition("#")
            source = read_grades(Path(file), title or None, book.calendar if piece.part else None)
        book.add_marks(piece, source, tables.get(piece))
        book.inputs.append(source.path)
    if extensions:
        book.add_extensions(extensions)
        book.inputs.append(extensions)
    book.hold_unlikely_times()
    return book


def _by_piece(policy: Policy, words: list[str]) -> dict[Piece, Path]:
    """A homework's id alone means its first part."""
    items = pieces(policy)
    known = {item: parts[0] for item, parts in items.items()}
    known |= {str(piece): piece for parts in items.values() for piece in parts}
    paths: dict[Piece, Path] = {}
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
