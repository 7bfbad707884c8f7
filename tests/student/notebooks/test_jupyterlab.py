"""The notebook in a real JupyterLab, in Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")]
PATIENCE = 120_000


@pytest.fixture
def lab(homework, tmp_path):
    """The page, with the notebook open. Nothing is saved unless the test saves it."""
    settings = {
        "docmanager-extension/plugin": {"autosave": False},
        "notebook-extension/tracker": {"windowingMode": "none"},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    }
    for name, values in settings.items():
        path = tmp_path / "settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "spaces",
        "JUPYTER_RUNTIME_DIR": "run",
    }
    token = secrets.token_hex()
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.extension_manager=readonly",
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=homework.folder,
        env={
            **os.environ,
            "JUPYTER_TOKEN": token,
            **{key: str(tmp_path / name) for key, name in folders.items()},
        },
        stderr=subprocess.DEVNULL,
    )
    try:
        while not (found := [path for path in tmp_path.glob("run/jpserver-*.json") if path.stat().st_size]):
            assert server.poll() is None
            time.sleep(0.2)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1300, "height": 1000})
            page.set_default_timeout(PATIENCE)
            page.goto(f"{json.loads(found[0].read_bytes())['url']}lab/tree/regression.ipynb?token={token}")
            page.get_by_text("| Idle").wait_for()
            yield page
    finally:
        server.terminate()
        server.wait()


def test_a_student_checks_an_unsaved_edit_and_downloads_the_upload(homework, lab, tmp_path):
    def run(text, typed=None):
        cell = lab.locator(".jp-Notebook .jp-Cell").nth(homework.number(text) - 1)
        cell.locator(".cm-content").click()
        if typed:
            lab.keyboard.press("Control+A")
            lab.keyboard.insert_text(typed)
        lab.keyboard.press("Control+Enter")
        return cell.locator(".jp-OutputArea")

    def shows(output, text):
        expect(output).to_contain_text(text, timeout=PATIENCE)

    shows(run("grader.start()"), "Ready for hw6")
    run("import pandas")
    run("def class_means", "def class_means(frame, label):\n    return frame.groupby(label).sum()")
    report = run('check("class_means")')
    shows(report, "do not divide by the number")
    shows(report, f"regression.ipynb, cell {homework.number('def class_means')}, line 2")
    lab.screenshot(path=tmp_path / "wrong.png")

    run("def class_means", "def class_means(frame, label):\n    return frame.groupby(label).mean()  # mine")
    shows(run('check("class_means")'), "1.5 of 1.5 public points")

    report = run('check("discussion")')
    shows(report, homework.paragraph)
    expect(report.locator("img")).to_be_visible()
    lab.screenshot(path=tmp_path / "work.png")

    with lab.expect_download() as download:
        run("grader.upload()").get_by_text("Download upload-hw6.zip").click()
    lab.screenshot(path=tmp_path / "upload.png")
    assert b"# mine" in zipfile.ZipFile(download.value.path()).read("regression.ipynb")
    assert b"# mine" not in homework.path.read_bytes()
