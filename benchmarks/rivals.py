"""Installing the peers, and the commands that run them on a submission."""

import json
import venv
from pathlib import Path

from timing import ROOT, Job, command

from grader.course.assignment import Assignment
from grader.course.cases import pack, phase, unpack

PEERS = ROOT / "benchmarks" / "peers"
ENVIRONMENT = ROOT / "benchmarks" / ".venv"
BIN = ENVIRONMENT / "bin"
PACKAGES = ["pytest", "hypothesis", "gradescope-utils", "otter-grader", "check50"]
ALSO_NEEDED = ["ipykernel", "numpy", "msgpack", "msgspec"]  # by Otter, and by the checks


def install() -> str:
    """Returns their versions."""
    if not (BIN / "check50").exists():
        venv.create(ENVIRONMENT, with_pip=True)
        command(BIN / "pip", "install", *PACKAGES, *ALSO_NEEDED)()
    installed = json.loads(str(command(BIN / "pip", "list", "--format", "json")()))
    wanted = {*PACKAGES, "numpy"}
    return ", ".join(
        f"{each['name']} {each['version']}" for each in installed if each["name"].replace("_", "-") in wanted
    )


class Peers:
    """Each check gets the same fixed cases as in our store, and as many drawn ones."""

    def __init__(self, assignment: Assignment, scratch: Path, questions: list[str] | None = None) -> None:
        self._scratch, self._names, tests = scratch, [], []
        for key, question in assignment.manifest.questions.items():
            for hidden, names in ((False, question.public), (True, question.hidden)):
                for name in names if not questions or key in questions else ():
                    fixed = [{}]
                    if cases := assignment.checks[name].cases:
                        stored = assignment.store.lists[f"{cases}/{phase(hidden)}"]
                        pairs = zip(unpack(stored.packed), stored.origins, strict=True)
                        fixed = [case for case, origin in pairs if origin == "fixed"]
                    self._names.append(f"{name}_{phase(hidden)}")
                    drawn = assignment.count(name, hidden) - len(fixed)
                    tests.append(
                        {
                            "name": self._names[-1],
                            "check": name,
                            "file": question.file,
                            "fixed": pack(fixed).hex(),
                            "drawn": drawn,
                        }
                    )
        self._plan = scratch / f"{assignment.id}.json"
        self._plan.write_text(json.dumps({"folder": str(assignment.folder), "tests": tests}))

    def live(self, submission: Path, exits: tuple[int, ...] = (0,)) -> dict[str, Job]:
        how = {"cwd": self._scratch, "env": self._environment(submission), "exits": exits}
        pytest = ["-q", "-c", "/dev/null", "-p", "no:cacheprovider", PEERS / "with_pytest.py"]
        return {
            "pytest": command(BIN / "pytest", *pytest, **how),
            "gradescope-utils": command(BIN / "python", PEERS / "with_gradescope_utils.py", **how),
        }

    def fixed_only(self, submission: Path) -> dict[str, Job]:
        def source(header: str, decorator: str) -> str:
            tests = "".join(
                f"\n@{decorator}\ndef test_{name}():\n    '''{name}'''\n    run({name!r})\n"
                for name in self._names
            )
            run = "def run(name):\n    from plain import planned\n    planned(live=False)[name]()"
            return f"{header}\n{run}\n{tests}"

        otter, check50 = self._scratch / "otter", self._scratch / "check50"
        otter.mkdir()
        header = "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'homework'"
        (otter / "homework.py").write_text(source(header, "test_case(points=1)"))
        check50.mkdir()
        (check50 / ".cs50.yml").write_text("check50: true\n")
        (check50 / "__init__.py").write_text(source("import check50, plain", "check50.check()"))
        how = {"cwd": submission, "env": self._environment(submission)}
        return {
            "Otter": command(BIN / "otter", "check", next(submission.glob("*.py")).name, "-t", otter, **how),
            "check50": command(BIN / "check50", "--dev", check50, "-o", "json", **how),
        }

    def _environment(self, submission: Path) -> dict[str, str]:
        return {
            "PLAN": str(self._plan),
            "SUBMISSION": str(submission),
            "PYTHONPATH": f"{PEERS}:{ROOT}",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",  # the other peers bring plugins that would slow it
            "PATH": f"{BIN}:/usr/bin:/bin",
        }
