import pytest

from grader.course.libraries import offered
from grader.course.manifest import Manifest
from grader.errors import UsageError


def offers(**keys):
    return offered(Manifest("Homework", {}, **keys))


def test_matplotlib_and_tqdm_are_offered_unless_withheld():
    assert offers() == ["numpy", "matplotlib", "mpl_toolkits", "pylab", "tqdm"]
    assert offers(without_libraries=["matplotlib"]) == ["numpy", "tqdm"]


@pytest.mark.parametrize("name", ["sklearn", "scikit-learn", "Scikit_Learn", "sklearn.linear_model"])
def test_a_library_is_listed_by_either_name(name):
    assert offers(libraries=[name], without_libraries=["matplotlib", "tqdm"]) == ["numpy", "sklearn"]


def test_a_missing_library_gives_the_command_that_installs_it(tmp_path, monkeypatch):
    (tmp_path / "skimage").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(UsageError, match="needs skimage.* -m pip install scikit-image$"):
        offers(libraries=["numpy", "skimage"])
