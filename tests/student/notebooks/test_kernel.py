"""Checking from a cell, in a real kernel that is sent what JupyterLab sends."""

import json
import zipfile

import pytest
from jupyter_client.manager import start_new_kernel

pytestmark = pytest.mark.slow


@pytest.fixture
def start_kernel():
    started = []

    def start(folder, **options):
        manager, client = start_new_kernel(cwd=str(folder), **options)
        started.append((manager, client))

        def run(source, **metadata):
            """The text of all that the cell shows."""
            content = {"code": source, "silent": False, "store_history": True, "allow_stdin": False}
            request = client.session.msg("execute_request", content, metadata=metadata)
            client.shell_channel.send(request)
            shown = []
            while True:
                message = client.get_iopub_msg(timeout=300)
                reply = message["content"]
                if message["parent_header"].get("msg_id") == request["header"]["msg_id"]:
                    assert message["msg_type"] != "error", "\n".join(reply["traceback"])
                    if reply.get("execution_state") == "idle":
                        return "\n".join(shown)
                    shown.append(reply.get("text") or reply.get("data", {}).get("text/plain", ""))

        return run

    yield start
    for manager, client in started:
        client.stop_channels()
        manager.shutdown_kernel()


def test_a_session_from_the_first_cell_to_the_upload(homework, start_kernel, grader, tmp_path):
    run = start_kernel(homework.folder)
    for cell in homework.code:
        if not cell.source.startswith("grader."):
            run(cell.source, cellId=cell.id)
    assert "passed" in run('grader.check("class_means")')
    assert "did you mean" in run('grader.check("class_mean")').lower()

    cell = homework.edit("groupby(label).mean()", "groupby(label).sum()")  # never saved
    run(cell.source, cellId=cell.id)
    report = run('grader.check("class_means")')
    assert "do not divide by the number" in report
    assert f"regression.ipynb, cell {homework.number('def class_means')}, line 3" in report
    assert run(report.partition("Try it:")[2].partition("Expected")[0], cellId="try it").strip()

    run("def average(groups):\n    return groups.mean()", cellId="new", deletedCells=["try it"])
    run(homework.edit("frame.groupby(label).sum()", "average(frame.groupby(label))").source, cellId=cell.id)
    assert "passed" in (report := run('grader.check("class_means")'))
    assert "Warning" not in report

    report = run('grader.check("class_means")', deletedCells=["new"])
    assert "`average` exists only in this session" in report
    assert "NameError" in report

    run(
        homework.edit("average(frame.groupby(label))", "frame.groupby(label).mean()  # mine").source,
        cellId=cell.id,
    )
    assert "answers.yaml, predictions.csv, regression.ipynb" in run("grader.upload()")
    upload = homework.folder / "upload-hw6.zip"
    assert b"# mine" in zipfile.ZipFile(upload).read("regression.ipynb")
    grader("grade", "hw6", upload, "-o", tmp_path / "results.json")
    results = json.loads((tmp_path / "results.json").read_bytes())
    assert (results["score"], results["extra_data"]["pending_points"]) == (94, 6)
    assert [entry["name"] for entry in results["leaderboard"]] == ["accuracy"]


def test_the_first_cell_sets_up_from_the_kit_where_the_notebook_is_no_file(
    homework, start_kernel, grader, tmp_path
):
    """Colab itself cannot be run here: its two calls are played by a stand-in."""
    content = tmp_path / "content"
    content.mkdir()
    grader("kit", "hw6", "-o", tmp_path / "kit.zip")
    homework.edit("groupby(label).mean()", "groupby(label).sum()")
    run = start_kernel(content)
    run(
        "import shutil, sys, types\n"
        f"files = types.SimpleNamespace(upload=lambda: shutil.copy({str(tmp_path / 'kit.zip')!r}, 'kit (1).zip'))\n"
        f"page = types.SimpleNamespace(blocking_request=lambda *_, **__: {{'ipynb': {dict(homework.notebook)!r}}})\n"
        "sys.modules['google.colab'] = types.SimpleNamespace(files=files, _message=page)"
    )
    assert "Ready for hw6" in run(homework.code[0].source)
    assert "Ready for hw6" in run(homework.code[0].source)
    assert (content / "hw6/answers.yaml").is_file()
    assert "do not divide by the number" in run('grader.check("class_means")')
