"""Installing libraries, from folders that stand in for the package indexes."""

import os
import sys

import pytest
from wheel.wheelfile import WheelFile

pytestmark = pytest.mark.slow


def publish(index, name, version, requires=""):
    (folder := index / name).mkdir(parents=True)
    stem = f"{name}-{version}"
    with WheelFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", f"VERSION = {version!r}")
        about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires}"
        wheel.writestr(f"{stem}.dist-info/METADATA", about)
        wheel.writestr(
            f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any"
        )
    (folder / "index.html").write_text(f'<a href="{stem}-py3-none-any.whl">wheel</a>')


def only(index):
    return {
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_FIND_LINKS": "",
        "PIP_EXTRA_INDEX_URL": "",
        "PIP_INDEX_URL": index.as_uri(),
    }


def test_torch_comes_in_its_cpu_build_or_not_at_all(run, repo, tmp_path):
    publish(tmp_path / "usual", "torch", "2.13.0", "Requires-Dist: cuda")
    publish(tmp_path / "usual", "algebra", "1")
    run(sys.executable, "-m", "venv", tmp_path / "env")
    python, env = tmp_path / "env/bin/python", only(tmp_path / "usual") | {"PYTHONPATH": str(repo)}
    script = f"""from grader.course import installing
installing.TORCH_FOR_CPU = {(tmp_path / "cpu").as_uri()!r}
installing.install(["torch==2.13.0"])"""
    assert "CPU build could not be installed" in run(python, "-c", script, env=env, status=1).stderr
    publish(tmp_path / "cpu", "torch", "2.13.0+cpu", "Requires-Dist: algebra")
    run(python, "-c", script, env=env)
    run(python, "-c", "import torch, algebra; assert torch.VERSION == '2.13.0+cpu'")


def test_only_missing_libraries_are_installed(grader, tiny_copy, tmp_path):
    publish(tmp_path / "index", "algebra", "1")
    with (tiny_copy / "reference/tiny/assignment.yaml").open("a") as manifest:
        manifest.write("libraries: [algebra, sklearn]\n")
    grader("install", cwd=tiny_copy, env=only(tmp_path / "index") | {"PIP_TARGET": str(tmp_path / "site")})
    assert [path.name for path in tmp_path.glob("site/*.dist-info")] == ["algebra-1.dist-info"]
