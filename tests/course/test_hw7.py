"""The solution against torch's own modules, and the grades of work that is right or wrong in known ways."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest

from grader.course.course import Course

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def solution(repo):
    import torch

    torch.manual_seed(0)
    assignment = Course(repo).assignment("hw7")
    files = ["transformer/functional.py", "transformer/layers.py", "transformer/training.py", "tiny_model.py"]
    return SimpleNamespace(
        **{name: value for file in files for name, value in vars(assignment.solution(file)).items()}
    )


def turned(x):
    """The rotation as a product of complex numbers."""
    import torch

    length, d = x.shape[-2:]
    angles = torch.tensor(
        [[t / 10000 ** (i / d) for i in range(0, d, 2)] for t in range(length)], dtype=x.dtype
    )
    points = torch.view_as_complex(x.contiguous().unflatten(-1, (-1, 2))) * torch.exp(1j * angles)
    return torch.view_as_real(points).flatten(-2)


def test_the_functions_agree_with_torch(solution):
    import torch
    from torch.nn import functional
    from torch.testing import assert_close

    q, k, v = torch.randn(3, 2, 5, 4, dtype=torch.float64)
    mask, tokens = torch.ones(5, 5).tril().bool(), torch.randint(4, (2, 5))
    assert_close(solution.softmax(500 * q, 1), torch.softmax(500 * q, 1))
    assert_close(solution.attention(q, k, v, mask), functional.scaled_dot_product_attention(q, k, v, mask))
    assert_close(solution.rotate(q), turned(q))
    assert_close(solution.next_token_loss(q, tokens), functional.cross_entropy(q[:, :-1].mT, tokens[:, 1:]))


@pytest.mark.parametrize("rotated", [True, False])
def test_the_layers_agree_with_torch(solution, rotated, monkeypatch):
    import torch
    from torch import nn

    block, x = solution.Block(12, 3).double(), torch.randn(2, 5, 12, dtype=torch.float64)
    for parameter in block.parameters():
        nn.init.normal_(parameter, std=0.5)
    if rotated:
        q, k, v = block.attention.qkv(x).unflatten(-1, (3, 3, 4)).permute(2, 0, 3, 1, 4)
        heads = nn.functional.scaled_dot_product_attention(turned(q), turned(k), v, is_causal=True)
        torch.testing.assert_close(block.attention(x), block.attention.out(heads.transpose(1, 2).flatten(2)))
        return
    monkeypatch.setitem(type(block.attention).forward.__globals__, "rotate", lambda x: x)
    theirs = nn.TransformerEncoderLayer(12, 3, 48, 0, "gelu", batch_first=True, norm_first=True).double()
    names = {"attention.qkv.": "self_attn.in_proj_", "attention.out.": "self_attn.out_proj."}
    names |= {"up.": "linear1.", "down.": "linear2.", "norm1.": "norm1.", "norm2.": "norm2."}
    ours = block.state_dict()
    theirs.load_state_dict(
        {new + part: ours[old + part] for old, new in names.items() for part in ("weight", "bias")}
    )
    torch.testing.assert_close(block(x), theirs(x, torch.ones(5, 5).triu(1).bool()))


def test_train_agrees_with_sgd_and_the_written_count_holds(solution):
    import copy

    import torch

    model, batches = solution.TinyModel(5, 3).double(), list(torch.randint(5, (4, 2, 6)))
    twin = copy.deepcopy(model)
    optimiser = torch.optim.SGD(twin.parameters(), 0.5)
    for tokens, reported in zip(batches, solution.train(model, batches, 0.5), strict=True):
        optimiser.zero_grad()
        (loss := torch.nn.functional.cross_entropy(twin(tokens)[:, :-1].mT, tokens[:, 1:])).backward()
        optimiser.step()
        assert reported == pytest.approx(loss.item())
    torch.testing.assert_close(model.state_dict(), twin.state_dict())
    assert sum(each.numel() for each in solution.Block(8, 2).parameters()) == 872


@pytest.fixture
def grade(grader, repo, tmp_path):
    """The points that each question loses, and the failed entries, once `edits` are made to the solution."""

    def grade(edits):
        folder = tmp_path / "work"
        shutil.copytree(repo / "reference/hw7/transformer", folder / "transformer")
        shutil.copy(repo / "reference/hw7/answers.yaml", folder)
        for old, new in edits.items():
            (path,) = [path for path in folder.glob("*/*.py") if old in path.read_text()]
            path.write_text(path.read_text().replace(old, new))
        grader("grade", "hw7", folder, "-o", tmp_path / "results.json")
        entries = json.loads((tmp_path / "results.json").read_bytes())["tests"]
        failed = {entry["name"]: entry for entry in entries if entry["status"] == "failed"}
        lost = {}
        for name, entry in failed.items():
            question = name.split()[0]
            lost[question] = lost.get(question, 0) + entry["max_score"] - entry["score"]
        return lost, failed

    return grade


def test_wrong_helpers_cost_nothing_in_the_questions_that_use_them(grade):
    lost, _ = grade(
        {
            "/ powers.sum(dim, keepdim=True)": "/ (1 + powers.sum(dim, keepdim=True))",
            "torch.arange(length)": "2 * torch.arange(length)",
            "chosen).mean()": "chosen).mean().item()",
            "class LayerNorm(": "class Misnamed(",
            "rotate(k), v,": "rotate(k), rotate(v),",
        }
    )
    assert set(lost) == {"softmax", "rotate", "loss", "layer_norm", "self_attention"}


def test_small_mistakes_cost_little_and_are_explained(grade):
    lost, failed = grade(
        {
            "powers / powers.sum(dim, keepdim=True)": "x.softmax(dim)",
            "k.transpose": "k.detach().transpose",
            ".flatten(-2)": ".flatten(-2).float()",
            "centred = x - x.mean(-1, keepdim=True)": "centred = x.sub_(x.mean(-1, keepdim=True))",
            "min(top_k, len(logits))": "top_k",
        }
    )
    assert lost == {"softmax": 10, "attention": 2, "rotate": 0.5, "layer_norm": 0.5, "sample": 1}
    assert "forbids" in failed["softmax (public)"]["output"]
    assert "no gradient reaches `k`" in failed["attention (public)"]["extra_data"]["finding"]["text"]
    assert "torch.float32" in failed["rotate (public)"]["output"]
    assert "in place" in failed["layer_norm (public)"]["output"]


def test_a_layer_may_work_in_float64_and_return_the_type_of_its_input(grade):
    edits = {"return centred /": "return (centred.double() /", "+ self.bias": "+ self.bias).type_as(x)"}
    lost, _ = grade(edits)
    assert lost == {}


def test_a_cause_is_found_when_a_module_is_among_the_arguments(grade):
    lost, failed = grade({"parameter -= rate *": "parameter -= (rate or 0.1) *"})
    assert set(lost) == {"train"}
    assert "`rate` is 0" in failed["train (public)"]["extra_data"]["finding"]["text"]


def test_the_example_in_the_docs_builds_and_finds_a_detached_parameter(grader, repo, tmp_path):
    manifest, strategies = re.findall(r"```\w+\n(.*?)```", (repo / "docs/torch.md").read_text("utf-8"), re.S)
    layers = (
        "import torch\n\nclass Scale(torch.nn.Module):\n    def __init__(self):\n        super().__init__()\n"
        "        self.weight = torch.nn.Parameter(torch.ones(3))\n\n"
        "    def forward(self, x):\n        return x * self.weight\n"
    )
    (folder := tmp_path / "reference/layers").mkdir(parents=True)
    (tmp_path / "course.yaml").write_text("name: Layers\n")
    for name, text in {"assignment.yaml": manifest, "strategies.py": strategies, "layers.py": layers}.items():
        (folder / name).write_text(text)
    grader("build", "layers", cwd=tmp_path)
    (tmp_path / "layers.py").write_text(layers.replace("* self.weight", "* self.weight.data"))
    report = grader("grade", "layers", "layers.py", cwd=tmp_path).stdout
    assert "6/10" in report and "Right values, but no gradient reaches `weight`." in report
