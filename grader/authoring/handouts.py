"""The parts of a handout that come from assignment.yaml, the solution and course.yaml."""

import re

from grader.authoring.stubs import signatures
from grader.course import policy
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.manifest import exact
from grader.course.yamlfile import suggestion
from grader.errors import UsageError
from grader.judge.answers import form_of
from grader.report.scoring import number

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
        if question.defines:
            blocks[f"signature {name}"] = f"```python\n{signatures(assignment, name)}\n```"

    def fill(found: re.Match[str]) -> str:
        if found[2]:
            raise UsageError(f"{path}: the block `{found[2]}` is not closed; add <!-- end --> after it")
        if found[1] not in blocks:
            raise UsageError(f"{path}: there is no block `{found[1]}`; {suggestion(found[1], list(blocks))}")
        return f"<!-- begin {found[1]} -->\n\n{blocks[found[1]]}\n\n<!-- end -->"

    return _BLOCK.sub(fill, path.read_text("utf-8-sig"))


def _points(assignment: Assignment) -> str:
    manifest = assignment.manifest
    rows = ["| Question | File | Public | Hidden | Total |", "|---|---|--:|--:|--:|"]
    points = {
        f"`{name}` | `{question.file}`": [
            sum(question.points(hidden).values(), exact(0)) for hidden in (False, True)
        ]
        for name, question in manifest.questions.items()
    }
    points["**Total** |"] = [manifest.total(False), manifest.total(True)]
    for label, (public, hidden) in points.items():
        rows.append(f"| {label} | {number(public)} | {number(hidden)} | {number(public + hidden)} |")
    return "\n".join(rows)


def _limits(assignment: Assignment) -> str:
    manifest = assignment.manifest
    usual = manifest.limits_of()
    words = "{:g} s for one call or run, {:g} s for all of a question's cases, and {} MB of memory"
    lines = [f"- Your code has {words.format(*usual)}. Time means processor time, plus any time asleep."]
    for name in manifest.questions:
        if (limits := manifest.limits_of(name)) != usual:
            lines.append(f"- `{name}` has {words.format(*limits)}.")
    libraries = ", ".join(["the standard library", "NumPy", *(f"`{name}`" for name in manifest.libraries)])
    return "\n".join(
        [
            *lines,
            "- Once a question runs out of time or memory, its remaining checks earn nothing. Other questions go on.",
            f"- You may use {libraries} and files of your own. Using any other library in a graded answer loses "
            "that answer's points; importing one, or plotting, costs nothing.",
            "- Graded code cannot use the network, start other processes or write outside its own folder.",
            "- Printing is fine. Changing an argument in place earns a note, and costs only if an answer suffers.",
        ]
    )


def _written(assignment: Assignment) -> str:
    rows = ["| Name | Question | Answer with | Points |", "|---|---|---|--:|"]
    for question in assignment.manifest.questions.values():
        for name, ask in question.asks.items():
            form = form_of(ask) + (f", within {ask.tolerance:g}" if ask.kind == "number" else "")
            prompt = " ".join(ask.prompt.split()).replace("|", r"\|")
            rows.append(f"| `{name}` | {prompt} | {form} | {number(exact(ask.points))} |")
    return (
        "\n".join(rows) + "\n\n`0.25`, `1/4`, `25%` and `0,25` are the same answer, as are `No` and `false`."
    )


def _workflow(assignment: Assignment) -> str:
    manifest = assignment.manifest
    files = ", ".join(f"`{file}`" for file in manifest.wanted())
    hidden = {
        "hints": "Once you hand in, hidden checks show their verdict and hint at once, but never their inputs.",
        "after_published": "Hidden checks show once grades are published.",
    }[manifest.hidden_feedback]
    return (
        f"Hand in {files}, with any helper files of your own. In your folder:\n\n"
        "```sh\n"
        "grader check                 # all public checks; `pytest` runs them too\n"
        f"{f'grader check {next(iter(manifest.questions))}':<28} # one question\n"
        "grader check --zip work.zip  # also writes the file to upload\n"
        "```\n\n"
        f"Each check is all or nothing. The hidden ones test the same contract on other inputs. {hidden} "
        "Written answers are marked only when grades are published; until then you see whether each is readable."
    )
