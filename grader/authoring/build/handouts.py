"""The parts of a handout that come from assignment.yaml, the solution and course.yaml."""

import re
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from grader.authoring.build.stubs import signatures
from grader.course import policy
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.manifest import Manifest, Manual, exact
from grader.course.yamlfile import suggestion
from grader.errors import UsageError
from grader.grading.written.answers import form_of
from grader.report.scoring import number
from grader.text import as_text

_BLOCK = re.compile(
    r"<!-- begin ([^>]*?) -->(?:(?!<!-- begin ).)*?<!-- end -->|<!-- begin ([^>]*?) -->", re.DOTALL
)


def filled_handout(course: Course, assignment: Assignment) -> str:
    path = course.handout(assignment.id)
    blocks = {
        "points": _points(assignment),
        "limits": _limits(assignment),
        "written": _written(assignment),
        "workflow": _workflow(assignment),
        "policy": policy.describe(course.policy, assignment.id).strip(),
    }
    for name, question in assignment.manifest.questions.items():
        if question.manual:
            blocks[f"rubric {name}"] = _rubric(question.manual)
        if question.defines:
            blocks[f"signature {name}"] = f"```python\n{signatures(assignment, name)}\n```"

    def fill(found: re.Match[str]) -> str:
        if found[2]:
            raise UsageError(f"{path}: the block `{found[2]}` is not closed; add <!-- end --> after it")
        if found[1] not in blocks:
            raise UsageError(f"{path}: there is no block `{found[1]}`; {suggestion(found[1], list(blocks))}")
        return f"<!-- begin {found[1]} -->\n\n{blocks[found[1]]}\n\n<!-- end -->"

    return _BLOCK.sub(fill, as_text(path.read_bytes()))


def _points(assignment: Assignment) -> str:
    """A file has a row of its own, as a fifth column would not fit on a phone."""

    def row(label: str, public: Fraction, hidden: Fraction) -> str:
        return f"| {label} | {number(public)} | {number(hidden)} | {number(public + hidden)} |"

    manifest = assignment.manifest
    rows, file = ["| Question | Public | Hidden | Total |", "|---|--:|--:|--:|"], ""
    for name, question in manifest.questions.items():
        if question.file != file:
            file = question.file
            rows.append(f"| **{file}** | | | |".replace("_", r"\_"))
        public, hidden = (sum(question.points(each).values(), exact(0)) for each in (False, True))
        rows.append(row(f"`{name}`", public, hidden))
    rows.append(row("**Total**", manifest.total(False), manifest.total(True)))
    if manual := [name for name, question in manifest.questions.items() if question.manual]:
        rows += ["", f"A person marks {_names(manual)}. Until then, those points show as pending."]
    return "\n".join(rows)


def _limits(assignment: Assignment) -> str:
    manifest = assignment.manifest
    libraries = ["the standard library", "NumPy"]
    libraries += [name for name in ("Matplotlib", "tqdm") if name.lower() not in manifest.without_libraries]
    libraries += [f"`{name}`" for name in manifest.libraries]
    ours = list(manifest.support)
    if assignment.data_files():
        ours.append("data/")
    folder = "Your code runs in a folder with the files that you hand in"
    if ours:
        folder += f", and our copy of {_names(ours)}"
    return "\n".join(
        [
            f"- **Time and memory.** {_resources(manifest)} "
            "A call that exceeds a limit fails its check. Three such checks, or using up the total, end that question.",
            "- **Top-level code** runs in order, as in Python. A statement that raises an error, or takes more "
            f"than {manifest.statement_seconds:g} s, is skipped with a note.",
            f"- **Libraries.** You have {', '.join(libraries)} and your own modules. No other library is there: "
            "an unused import costs nothing, and using one fails that check.",
            f"- **Files.** {folder}. It cannot write elsewhere, use the network or start processes.",
            "- Printing and plotting are fine. Leave your arguments unchanged, unless a question says otherwise. "
            "A change gets a note, and costs points if it spoils an answer or a check tests for it.",
        ]
    )


def _resources(manifest: Manifest) -> str:
    words = ("{:g} s for one call or run", "{:g} s in all", "{} MB")
    usual = manifest.limits_of()
    exceptions = defaultdict(list)
    for name in manifest.questions:
        limits = zip(words, manifest.limits_of(name), usual, strict=True)
        if own := [text.format(value) for text, value, default in limits if value != default]:
            exceptions[_listed(own)].append(name)
    text = f"A question has {_listed(map(str.format, words, usual))}"
    others = "; ".join(f"{limits} for {_names(names)}" for limits, names in exceptions.items())
    if others:
        text += f" ({others})"
    return f"{text}. Time is processor time, plus any time asleep."


def _rubric(manual: Manual) -> str:
    text = f"{manual.prompt.strip()} A person marks this, out of {number(exact(manual.points))}."
    if not manual.rubric:
        return text
    rows = [f"| {_cell(item)} | {number(exact(points))} |" for item, points in manual.rubric.items()]
    return "\n".join([text, "", "| What earns points | Points |", "|---|--:|", *rows])


def _written(assignment: Assignment) -> str:
    rows = ["| Name | Question | Answer with | Points |", "|---|---|---|--:|"]
    for question in assignment.manifest.questions.values():
        for name, ask in question.asks.items():
            form = form_of(ask) + (f", within {ask.tolerance:g}" if ask.kind == "number" else "")
            rows.append(f"| `{name}` | {_cell(ask.prompt)} | {form} | {number(exact(ask.points))} |")
    return (
        "\n".join(rows) + "\n\n`0.25`, `1/4`, `25%` and `0,25` are the same answer, as are `No` and `false`. "
        "Write `1.125` with a point, as `1,125` could mean two things."
    )


def _workflow(assignment: Assignment) -> str:
    manifest = assignment.manifest
    rules = [
        "A check is all or nothing, unless its question states a sliding score.",
        "Hidden checks test the same contract on other inputs.",
        {
            "hints": "Once you hand in, they show their verdict and hint, but never their inputs.",
            "after_published": "They show once grades are published.",
        }[manifest.hidden_feedback],
    ]
    if any(question.asks for question in manifest.questions.values()):
        rules.append(
            "Written answers are marked when grades are published; until then you see if each is readable."
        )
    if manifest.submissions_per_day:
        rules.append(f"Gradescope grades {manifest.submissions_per_day} of your submissions a day.")
    if manifest.notebook:
        return (
            f"Hand in {_names(manifest.starters())}. Each question in the notebook ends with a cell that runs its "
            "public checks, and the last cell makes the file to upload. Your notebook is graded by running it "
            f"from the top, whatever its saved outputs say. A `{manifest.notebook}` with the same code is graded "
            "alike, and `grader check` in a terminal checks either.\n\n" + " ".join(rules)
        )
    return (
        f"Hand in {_names(manifest.wanted())}, with any helper files of your own. In your folder:\n\n"
        "```sh\n"
        "grader check                 # all public checks; `pytest` runs them too\n"
        f"{f'grader check {next(iter(manifest.questions))}':<28} # one question\n"
        "grader check --zip work.zip  # also writes the file to upload\n"
        "```\n\n" + " ".join(rules)
    )


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def _names(names: Iterable[str]) -> str:
    return _listed(f"`{name}`" for name in names)


def _listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
