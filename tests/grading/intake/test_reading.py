"""Synthetic uploads, as people really hand them in."""

import io
import json
import os
import stat
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import UsageError
from grader.grading.intake import limits
from grader.grading.intake.reading import read_submission

WORK = b"def sign(z):\n    return 1 if z >= 0 else -1\n\ndef predict(w, b, X):\n    return X @ w + b\n"
OTHER = WORK.replace(b">=", b">")
STUB = (
    b"def sign(z):\n    raise NotImplementedError\n\ndef predict(w, b, X):\n    raise NotImplementedError\n"
)
ANSWERS = b"xor_separable: no\n"
WANTED = {"linear.py": ["sign", "predict"], "answers.yaml": []}
STUBS = {"linear.py": STUB, "answers.yaml": b"xor_separable:\n"}


class Link(str):
    pass


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            if isinstance(content, Link):
                member.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(member, content, method)
    return buffer.getvalue()


def notebook(*cells):
    listed = [
        {"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": []} for cell in cells
    ]
    prose = {"cell_type": "markdown", "source": "def sign(z): prose"}
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": [prose, *listed]}).encode()


def lay_out(folder, files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(content) if isinstance(content, Link) else path.write_bytes(content)
    return folder


@pytest.fixture
def read_folder(tmp_path):
    return lambda files, wanted=WANTED: read_submission(lay_out(tmp_path / "upload", files), wanted, STUBS)


@pytest.fixture
def read_zip(tmp_path):
    def read(files, wanted=WANTED):
        (tmp_path / "upload.zip").write_bytes(files if isinstance(files, bytes) else zipped(files))
        return read_submission(tmp_path / "upload.zip", wanted, STUBS)

    return read


@pytest.fixture(params=["read_folder", "read_zip"])
def read(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    "name",
    [
        *("linear.py", "Linear (1).PY", "linear-2.py", "linear.py.txt", "linear.py.py", "linear copy 2.py"),
        *("Copy of linear.py", "student001_linear_final.py", "hw3.py", "hw1 (1).py", "HW3.PY", "hw3.py.txt"),
        *("hw3/hw3/linear.py", "devoir é/linear.py", "old/linear.py", "linear.txt", "linear.ipynb"),
    ],
)
@pytest.mark.parametrize("stub", [{}, {"starter/linear.py": STUB}])
def test_the_work_is_found_and_named(read, name, stub):
    submission = read({name: WORK, **stub})
    assert submission.files["linear.py"] == WORK
    assert submission.taken["linear.py"].endswith(name)


@pytest.mark.parametrize(
    "name", ["answers.yml", "Answers (2).YAML", "answers.yaml.txt", "answers.txt", "a/answers.yml"]
)
def test_edited_answers_beat_the_blank_form(read, name):
    assert read({name: ANSWERS, "answers.yaml": STUBS["answers.yaml"]}).files["answers.yaml"] == ANSWERS


@pytest.mark.parametrize(
    "beside",
    [
        {"linear.py": STUB},
        {"linear.py": b"\xef\xbb\xbf# Student 001\r\n" + STUB.replace(b"\n", b"\r\n")},
        {"linear.py": b'"""An earlier release."""\n' + STUB},
        {"linear.py": b""},
        {"linear.py": b"print('scratch')\n"},
        {"b/linear.py": WORK.replace(b"\n", b"\r\n")},
        {"backup/linear.py": OTHER},
        {"a/deeper/linear.py": OTHER},
        {"a/linear (1).py": OTHER},
        {"test_linear.py": OTHER},
        {"__MACOSX/a/linear.py": OTHER, "a/._linear.py": b"\0\5", "a/linear.py~": OTHER, ".DS_Store": b""},
        {".ipynb_checkpoints/linear.py": OTHER, ".grader/linear.py": OTHER, "__pycache__/linear.py": OTHER},
        {"env/pyvenv.cfg": b"", "env/lib/linear.py": OTHER, "env/bin/python": Link("/usr/bin/python3")},
        {"a/pyvenv.cfg": b"", "a/bin/python": Link("/usr/bin/python3"), "a/.#linear.py": Link("/gone")},
        {"a/notes.zip": b"not a zip", "a/broken.ipynb": b"{"},
    ],
)
def test_what_lies_beside_the_work_does_not_displace_it(read, beside):
    assert read({"a/linear.py": WORK, **beside}).files["linear.py"] == WORK


def test_the_version_not_graded_is_named(read_folder):
    submission = read_folder({"linear.py": WORK, "linear (1).py": OTHER})
    assert submission.notes == ["Graded linear.py as linear.py, and not linear (1).py."]


@pytest.mark.parametrize(
    "names",
    [("a/linear.py", "b/linear.py"), ("a/linear.py", "b/c/linear.py"), ("linear-1.py", "linear-2.py")],
)
def test_two_real_candidates_are_both_named_and_cost_only_that_file(read, names):
    submission = read({names[0]: WORK, names[1]: OTHER, "answers.yaml": ANSWERS})
    assert submission.files == {"answers.yaml": ANSWERS}
    assert all(name in submission.problems["linear.py"] for name in names)


def test_an_untouched_stub_is_graded_as_a_stub(read):
    public_checks = b"from grader import check\n" + OTHER
    submission = read({"linear.py": STUB, "utils.py": b"def sign(z): ...", "checks.py": public_checks})
    assert submission.files["linear.py"] == STUB


def test_work_that_keeps_the_stubs_last_line_is_still_work(read):
    work = STUB.replace(b"    raise", b"    return 1\n    raise")
    assert read({"linear.py": work, "scratch.ipynb": notebook(OTHER.decode())}).files["linear.py"] == work


def test_a_program_never_stands_in_for_a_module(read):
    wanted = {"linear.py": ["sign", "predict"], "tree.py": []}
    assert list(read({"tree.py": WORK}, wanted).problems) == ["linear.py"]


def test_a_module_that_only_imports_its_work_is_the_one_graded(read):
    files = {"linear.py": b"from mine import *\n", "mine.py": WORK}
    assert read(files).files == files


@pytest.mark.parametrize(
    ("files", "missing", "advice"),
    [
        ({"report.pdf": b"%PDF"}, "linear.py", "Add it, and hand in all"),
        ({"linear.py": WORK, "helpers.py": b""}, "answers.yaml", "Add it, and hand in all"),
        ({"linear.py": WORK, "mine.yaml": ANSWERS}, "answers.yaml", "rename it to answers.yaml"),
        ({"linear.py": WORK, "answers.docx": b"PK"}, "answers.yaml", "hand in the .yaml file itself"),
    ],
)
def test_renaming_is_advised_only_where_it_could_help(read_folder, files, missing, advice):
    assert advice in read_folder(files).problems[missing]


def test_helpers_and_data_come_along(read):
    work = WORK + b"# big.npy, logo.png"
    kept = {
        "linear.py": work,
        "src/util.py": b"x = 1",
        "v1.2/rows.csv": b"1,2",
        "config.ini": b"",
        "logo.png": b"",
    }
    dropped = {"a/plot.png": b"", "a/big.npy": bytes(limits.COMPANION_BYTES + 1), "b/elsewhere.py": b""}
    submission = read({f"a/{name}": content for name, content in kept.items()} | dropped)
    assert submission.files == kept
    assert "big.npy" in submission.notes[0]


@pytest.mark.parametrize(
    "name",
    ["a/helpers-1.py", "a/helpers (2).py", "a/Copy of helpers.py", "a/helpers.py.txt", "lib/helpers.py"],
)
def test_a_helper_is_where_the_code_looks_for_it(read_folder, name):
    helper = b"open('config.json')"
    files = {"a/linear-1.py": b"import helpers\n" + WORK, name: helper, "a/config-1.json": b"{}"}
    submission = read_folder(files)
    assert (submission.files["helpers.py"], submission.files["config.json"]) == (helper, b"{}")


def test_a_renamed_file_displaces_nothing(read_folder):
    others = {
        "random_2.py": b"",
        "numpy-1.py": b"",
        "a.py": b"own",
        "a-1.py": b"",
        "b-1.py": b"1",
        "b-2.py": b"2",
    }
    files = {"linear.py": b"import random, numpy, a, b\n" + WORK, **others}
    assert read_folder(files).files == files


def test_no_file_takes_the_place_of_a_folder(read_zip):
    files = read_zip({"linear.py": WORK, "a": b"", "a/b.py": b"", "linear.py/c.py": b""}).files
    assert set(files) == {"linear.py", "a/b.py"}


@pytest.mark.parametrize("name", ["linear.py", "linear.py.txt", "hw3.py", "Untitled.json"])
def test_a_notebook_is_read_under_any_name(read, name):
    padded = notebook(WORK.decode()) + b" " * limits.SOURCE_BYTES
    assert read({name: padded}).files["linear.py"] == WORK


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *(
            (f"# Zoë\n{WORK.decode()}".encode(each), "not UTF-8")
            for each in ("utf-16", "utf-16-le", "cp1252")
        ),
        (b"{\\rtf1" + WORK, "rich text"),
        (b"\n<!DOCTYPE html>" + WORK, "a web page"),
    ],
)
def test_a_source_that_is_not_text_gets_that_message(read_folder, content, cause):
    submission = read_folder({"linear.py": content, "old/linear.py": OTHER, "answers.yaml": ANSWERS})
    assert cause in submission.problems["linear.py"]
    assert (list(submission.files), submission.notes) == (["answers.yaml"], [])


def test_a_declared_encoding_is_honoured(read_folder):
    assert "linear.py" in read_folder({"linear.py": b"# coding: latin-1\n# Zo\xeb\n" + WORK}).files


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_need_not_declare_its_names(read_zip, encoding):
    name = "données".encode(encoding)
    content = zipped({"linear.py": WORK, "x" * len(name) + ".csv": b"1"}).replace(b"x" * len(name), name)
    assert read_zip(content).files["données.csv"] == b"1"


@pytest.mark.parametrize("name", ["predictions.csv", "out/Predictions (1).CSV", "predictions.csv.csv"])
def test_a_table_of_predictions_is_found(read, name):
    table = b"id,label\n" + b"1,a\n" * limits.SOURCE_BYTES
    assert read({name: table, "data/test.csv": b"id"}, {"predictions.csv": []}).files == {
        "predictions.csv": table
    }


@pytest.mark.parametrize("folder", ["", "net/", "hw7/net/", "net/net/", "net (1)/", "hw7/src/"])
@pytest.mark.parametrize("init", [{}, {"__init__.py": b"from .layers import layer"}])
@pytest.mark.parametrize("sibling", [".functional", "net.functional", "functional"])
def test_a_package_imports_however_it_was_zipped(read_zip, tmp_path, folder, init, sibling):
    modules = {
        "functional.py": b"from .own import ONE\ndef act(): return ONE",
        "layers.py": f"from {sibling} import act\ndef layer(): return act".encode(),
        "own.py": b"ONE = 1",
        **init,
    }
    wanted = {"net/functional.py": ["act"], "net/layers.py": ["layer"]}
    submission = read_zip({folder + name: content for name, content in modules.items()}, wanted)
    script = "import net.layers, net.functional as f; assert net.layers.layer() is f.act and f.act() == 1"
    subprocess.run(
        [sys.executable, "-S", "-c", script], cwd=lay_out(tmp_path / "run", submission.files), check=True
    )


def test_modules_of_one_name_are_told_apart_by_their_folders(read):
    files = {"hw/a/core.py": WORK, "hw/b/core.py": OTHER, "hw/shared.py": b""}
    found = read(files, {"a/core.py": ["sign"], "b/core.py": ["sign"]}).files
    assert (found["a/core.py"], found["b/core.py"], found["shared.py"]) == (WORK, OTHER, b"")


def test_zips_inside_zips_and_backslashes(read):
    submission = read(
        {"outer.ZIP": zipped({"x/inner.zip": zipped({"hw3\\linear.py": WORK, "hw3\\u.py": b""})})}
    )
    assert submission.files == {"linear.py": WORK, "u.py": b""}
    assert submission.taken["linear.py"].endswith("outer.ZIP/x/inner.zip/hw3/linear.py")


def test_a_single_file_is_read_without_its_neighbours(tmp_path):
    lay_out(tmp_path, {"mine.py": WORK, "answers.yaml": ANSWERS})
    assert read_submission(tmp_path / "mine.py", WANTED, STUBS).taken == {"linear.py": "mine.py"}


def test_a_notebook_loses_its_magics_and_keeps_its_python(read, tmp_path):
    canary = tmp_path / "ran"
    cells = [
        f"%matplotlib inline\n!touch {canary}\nlisting = !ls\nlen?",
        f"%%bash\ntouch {canary}",
        "%%time\ndef sign(z):\n    if z:\n        !echo hi\n    return (z\n        %2)",
        'text = """\n!kept\n%kept\n"""\n%time α = sign(7)',
    ]
    namespace = {}
    exec(read({"Untitled.ipynb": notebook(*cells), "linear.py": STUB}).files["linear.py"], namespace)
    assert (namespace["α"], namespace["text"]) == (1, "\n!kept\n%kept\n")
    assert not canary.exists()


def test_a_notebook_supplies_what_it_defines_or_writes(read):
    wanted = {"linear.py": ["sign"], "svm.py": ["margin"], "tree.py": [], "answers.yaml": []}
    cells = [
        WORK.decode(),
        "%%writefile tree.py\nimport u",
        "%%writefile -a tree.py\nu.go()",
        "%%file u.py\n1",
    ]
    submission = read({"hw.ipynb": notebook(*cells)}, wanted)
    assert submission.files == {"linear.py": WORK, "tree.py": b"import u\nu.go()\n", "u.py": b"1\n"}
    assert set(submission.problems) == {"svm.py", "answers.yaml"}


@pytest.mark.parametrize(
    "before",
    [
        "",
        "\n \n",
        "%%time\n",
        "\n%%capture out\n\n",
        "\n\n!ls\n",
        "!pip install \\\n a \\\n b\n",
        "x = 1\r\n",
    ],
)
def test_a_line_is_located_by_its_cell(read_folder, before):
    cells = ["%%bash\nls", "", before + "first = 1", WORK.decode(), before + "last = 1\n\n"]
    submission = read_folder({"work/hw.ipynb": notebook(*cells)})
    lines = submission.files["linear.py"].decode().split("\n")
    line = before.count("\n") + 1
    assert submission.locate("linear.py", lines.index("first = 1") + 1) == f"hw.ipynb, cell 4, line {line}"
    assert submission.locate("linear.py", lines.index("last = 1") + 1) == f"hw.ipynb, cell 6, line {line}"
    assert submission.locate("helpers.py", 3) == "helpers.py, line 3"


def test_an_edited_module_beats_a_notebook(read):
    assert read({"linear.py": WORK, "linear.ipynb": notebook(OTHER.decode())}).files["linear.py"] == WORK


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"linear.py": Link("../outside.py")}, "the link linear.py leads outside"),
        ({"a/" * 22 + "linear.py": WORK}, "nested more than 20 deep"),
        ({"linear.py": WORK + b"#" * limits.SOURCE_BYTES}, "larger than 1 MB"),
        ({"hw.zip": zipped({"linear.py": WORK})[:-30]}, "damaged"),
        ({"hw.zip": zipped({"linear.py": WORK}, zipfile.ZIP_BZIP2)}, "compressed in an unusual way"),
        ({"hw.zip": zipped({"../linear.py": WORK})}, "../linear.py leads outside"),
        ({"hw.zip": zipped({"/linear.py": WORK})}, "/linear.py leads outside"),
        ({"hw.zip": zipped({"C:\\linear.py": WORK})}, "leads outside"),
        ({"hw.ipynb": b"[]"}, "not a readable notebook"),
        ({"linear.ipynb": notebook("x = 1")}, "only if it defines sign or predict"),
        ({"hw.tar.gz": b""}, "only kind of archive"),
        ({}, "holds no files"),
    ],
)
def test_refusals_say_why(read, tmp_path, files, reason):
    (tmp_path / "outside.py").write_bytes(WORK)
    submission = read(files)
    assert submission.files == {}
    assert reason in submission.problems["linear.py"]


def test_a_link_that_leads_outside_is_left_out(read, tmp_path):
    (tmp_path / "outside.py").write_bytes(OTHER)
    submission = read({"linear.py": WORK, "data": Link("/"), "helper.py": Link("../outside.py")})
    assert submission.files == {"linear.py": WORK}
    assert "the link helper.py leads outside" in " ".join(submission.notes)


def test_a_link_inside_the_upload_is_followed(read):
    assert (
        read({"linear.py": Link("work/final"), "work/final": WORK, "loop": Link("loop")}).files["linear.py"]
        == WORK
    )


def test_zips_nested_too_deep(read_zip):
    content = zipped({"linear.py": WORK})
    for _ in range(limits.ZIP_DEPTH):
        content = zipped({"z.zip": content})
    assert "zips are nested" in read_zip(content).problems["linear.py"]


def test_too_many_files_but_an_environment_does_not_count(read, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 10)
    environment = {f"env/lib/{n}.py": b"" for n in range(20)} | {"env/pyvenv.cfg": b""}
    assert read({"linear.py": WORK, **environment}).files == {"linear.py": WORK}
    assert "more than 10 files" in read({f"{n}.txt": b"" for n in range(11)}).problems["linear.py"]


def test_a_zip_with_a_huge_index_is_refused_unread(read_zip, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_INDEX_BYTES", 100_000)
    index_heavy = {f".git/{n:0200}": b"" for n in range(500)}
    assert "more than" in read_zip({"linear.py": WORK, **index_heavy}).problems["linear.py"]


@pytest.mark.parametrize(("claimed", "reason"), [(2**31, "more than 500 MB"), (10, "damaged")])
def test_a_bomb_is_refused_whatever_size_it_claims(read_zip, claimed, reason):
    content = bytearray(zipped({"linear.py": bytes(2_000_000)}))
    size_field = content.index(b"PK\1\2") + 24
    content[size_field : size_field + 4] = claimed.to_bytes(4, "little")
    assert reason in read_zip(bytes(content)).problems["linear.py"]


def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "linear.py")
    assert "not found" in read_submission(tmp_path, WANTED, STUBS).problems["linear.py"]
    assert "ordinary file" in read_submission(tmp_path / "linear.py", WANTED, STUBS).problems["linear.py"]


def test_an_undecodable_name_is_made_printable(read_folder):
    assert read_folder({os.fsdecode(b"caf\xe9\n/linear.py"): WORK}).taken == {"linear.py": "caf??/linear.py"}


def test_only_a_path_that_does_not_exist_is_an_error(tmp_path):
    with pytest.raises(UsageError, match="no such file"):
        read_submission(tmp_path / "gone", WANTED, STUBS)


def test_a_plain_folder_imports_nothing_slow_and_is_not_modified(tmp_path):
    lay_out(tmp_path, {"linear.py": WORK, "notes.ipynb": notebook("1")})
    before = {path: path.stat().st_mtime_ns for path in [tmp_path, *tmp_path.rglob("*")]}
    script = (
        "import sys; known = set(sys.modules); from grader.grading.intake.reading import Path, read_submission;"
        "assert read_submission(Path(sys.argv[1]), {'linear.py': ['sign']}, {}).files;"
        "assert not {'zipfile', 'numpy', 'tempfile'} & (set(sys.modules) - known)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
    assert {path: path.stat().st_mtime_ns for path in [tmp_path, *tmp_path.rglob("*")]} == before


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 10**4), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_corrupted_zip_gives_the_work_or_a_reason(tmp_path_factory, changes):
    content = bytearray(zipped({"a/linear.py": WORK, "b.zip": zipped({"answers.yaml": ANSWERS})}))
    for place, byte in changes:
        content[place % len(content)] = byte
    path = tmp_path_factory.getbasetemp() / "corrupted.zip"
    path.write_bytes(content)
    submission = read_submission(path, WANTED, STUBS)
    assert submission.files.get("linear.py") == WORK or submission.problems["linear.py"]
    assert submission.taken.keys() == WANTED.keys() - submission.problems.keys()
