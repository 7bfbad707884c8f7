"""Working out what goes into cases.bin, and keeping whatever an earlier build found that still holds."""

import functools

from msgspec import structs

from grader.authoring.build.digests import recipe_digests
from grader.authoring.build.drawing import case_list, draw_lists, without_witnesses
from grader.authoring.build.sources import CaseSource, read_case_sets
from grader.course import cases
from grader.course.assignment import Assignment
from grader.course.cases import CaseList, Store, Witness, phase, unpack
from grader.course.layout import CASES
from grader.errors import UsageError
from grader.grading.pool import Pool


def previous_store(assignment: Assignment) -> Store:
    """What is stored, less the sets that would be drawn from something else today."""
    try:
        stored = cases.read(assignment.folder / CASES, "")
    except UsageError:
        return Store()
    kept = {name for name, digest in recipe_digests(assignment).items() if stored.recipes.get(name) == digest}
    if stored.drawn_from == assignment.drawn_from:  # all that an older cases.bin can tell
        kept |= assignment.recipes.keys() - stored.recipes.keys()
    if not all((assignment.array_folder / name).is_file() for name in stored.arrays):
        return Store()
    return Store(
        lists={key: each for key, each in stored.lists.items() if key.partition("/")[0] in kept},
        witnesses={name: each for name, each in stored.witnesses.items() if each.cases in {*kept, ""}},
        marks=stored.marks,
    )


def drawn_store(assignment: Assignment, previous: Store, pool: Pool) -> Store:
    """Fixed and drawn cases alone. Those of `previous` are kept, so that a new hint changes no student's inputs."""
    keys = {f"{name}/{phase(hidden)}": name for name, hidden in assignment.needed_lists()}
    folder = assignment.array_folder
    missing = dict.fromkeys(name for key, name in keys.items() if key not in previous.lists)
    lists = {
        key: case_list(without_witnesses(previous.lists[key], folder), folder)
        for key in keys
        if keys[key] not in missing
    }
    for drawn in [pool.submit(draw_set, assignment, name) for name in missing]:
        lists |= drawn.result()
    return Store(
        drawn_from=assignment.drawn_from,
        judged_by=assignment.judged_by,
        lists={key: lists[key] for key in keys},
        recipes=recipe_digests(assignment),
    )


def draw_set(assignment: Assignment, name: str, seed: str = "") -> dict[str, CaseList]:
    return draw_lists(assignment, name, case_sets(assignment)[name], f"{assignment.id}/{seed}")


def case_sets(assignment: Assignment) -> dict[str, CaseSource]:
    """Read once in each process."""
    return _case_sets(assignment.original)


_case_sets = functools.cache(read_case_sets)


def with_witnesses(assignment: Assignment, witnesses: dict[str, Witness]) -> Store:
    store, folder = assignment.store, assignment.array_folder
    lists = dict(store.lists)
    for key, stored in store.lists.items():
        own = [each for each in witnesses.values() if each.cases == key.partition("/")[0]]
        if added := [case for each in own for case in unpack(each.packed, folder)]:
            lists[key] = case_list(
                without_witnesses(stored, folder) + [(case, "witness") for case in added], folder
            )
    return structs.replace(store, lists=lists, witnesses=witnesses, arrays=cases.arrays_in(lists.values()))


def remove_unused_arrays(assignment: Assignment) -> None:
    """Drawing writes a large array as soon as it meets one, even for a case that is not kept."""
    for path in assignment.array_folder.glob("*.npy"):
        if path.name not in assignment.store.arrays:
            path.unlink()
