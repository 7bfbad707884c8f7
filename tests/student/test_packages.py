"""An assignment that is a package, with a support file and data."""

import json
import shutil
import sys
import zipfile

import pytest

from grader.student.starting import lay_out, starter_files

pytestmark = pytest.mark.slow

REFERENCE = {
    "assignment.yaml": """
title: A package
support: [scale.py]
questions:
  double: {file: net/functional.py, inputs: {x: "st.integers(1, 99)"}, points: 2}
  layer: {file: net/layers.py, uses: [double], inputs: {x: "st.integers(1, 99)"}, points: 2}
""",
    "net/functional.py": "def double(x):\n    return 2 * x\n",
    "net/layers.py": "from scale import SCALE\n\nfrom .functional import double\n\n\n"
    "def layer(x):\n    return SCALE * double(x)\n",
    "scale.py": "SCALE = 5\n",
    "data/test.csv": "id\n1\n",
}
WORK = {name: REFERENCE[name] for name in ("net/functional.py", "net/layers.py")}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture(scope="module")
def course(grader, tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    write(root, {"course.yaml": "name: Packages\n"})
    write(root / "reference/net", REFERENCE)
    grader("build", cwd=root)
    return root


@pytest.fixture
def folder(course, tmp_path):
    lay_out(starter_files(course, "net"), tmp_path / "net")
    write(tmp_path / "net", WORK)
    return tmp_path / "net"


@pytest.mark.parametrize(
    ("prefix", "sibling"), [("", "functional"), ("hw/net (1)/", "net.functional"), ("net/", ".functional")]
)
def test_a_mistake_costs_once_however_the_package_was_zipped(grader, course, tmp_path, prefix, sibling):
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        for name, text in WORK.items():
            archive.writestr(
                prefix + name.removeprefix("net/"),
                text.replace(".functional", sibling).replace("2 * x", "3 * x"),
            )
    document = json.loads(grader("grade", "net", tmp_path / "work.zip", "--json", cwd=course).stdout)
    assert {test["extra_data"]["question"] for test in document["tests"] if not test["score"]} == {"double"}


def test_the_upload_holds_the_work_and_none_of_the_staffs_files(grader, folder):
    (folder / "scale.py").write_text("SCALE = 0\n")
    grader("check", "--zip", "work.zip", cwd=folder)
    assert set(zipfile.ZipFile(folder / "work.zip").namelist()) == {*WORK, "net/__init__.py"}


def test_pytest_lists_each_module_and_imports_none(run, folder):
    def pytest(*arguments, **how):
        return run(sys.executable, "-m", "pytest", *arguments, cwd=folder, **how).stdout

    (folder / "net/__init__.py").write_text("import sys\nassert '_pytest' not in sys.modules\n")
    assert "2 passed" in pytest()
    assert "1 passed" in pytest("net/layers.py")
    (folder / "net/__init__.py").unlink()
    write(folder, {"net/layers.py": WORK["net/layers.py"].replace("SCALE *", "7 *")})
    assert "(Pdb) 14" in pytest("--pdb", input="p 7 * double(1)\nq\n", status=None)
    shutil.rmtree(folder / "net")
    assert "2 failed" in pytest(status=1)
