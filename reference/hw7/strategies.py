"""Inputs for homework 7. Hypothesis draws the sizes; the entries are short decimals from a seed that it draws."""

import numpy as np
from hypothesis import strategies as st

from grader import Tensor
from grader.strategies import Cases

generators = st.integers(0, 2**32).map(np.random.default_rng)
either_type = st.sampled_from(["float32", "float64"])


def leading_axes(least, most):
    return st.lists(st.integers(1, 3), min_size=least, max_size=most).map(tuple)


def entries(random, shape, size=2.0, dtype="float64"):
    """Tenths up to `size`, none of them 0."""
    tenths = random.integers(1, round(10 * size) + 1, shape) * random.choice([-1, 1], shape)
    return Tensor(tenths / 10, dtype)


def several(strategy):
    return Cases(strategy, public=10, hidden=18)


def few(strategy):
    return Cases(strategy, public=6, hidden=10)


def in_both_types(inputs, **options):
    return Cases(either_type.flatmap(lambda dtype: inputs(dtype, **options)), public=8, hidden=12)


@st.composite
def softmax_rows(draw, dtype="float64"):
    shape = (*draw(leading_axes(0, 2)), draw(st.integers(2, 5)))
    return {"x": entries(draw(generators), shape, 4, dtype), "dim": -1}


@st.composite
def softmax_axes(draw):
    shape = draw(st.lists(st.integers(2, 4), min_size=2, max_size=4))
    dim = draw(st.integers(-len(shape), len(shape) - 1).filter(lambda dim: dim != -1))
    return {"x": entries(draw(generators), shape, 4), "dim": dim}


@st.composite
def softmax_large(draw):
    """Each row has its own level, so that one shift for the whole tensor does not do."""
    random, columns = draw(generators), draw(st.integers(2, 4))
    levels = draw(st.lists(st.sampled_from([[-996], [996], [0]]), min_size=0, max_size=2))
    x = entries(random, (len(levels) + 1, columns), 4) + [draw(st.sampled_from([[996], [-996]])), *levels]
    if draw(st.booleans()):
        x = Tensor(np.hstack([x, np.full((len(x), 2 * columns), -1000.0)]))  # nor does a shift by the mean
    return {"x": x, "dim": -1}


@st.composite
def softmax_masked(draw):
    random, shape = draw(generators), (draw(st.integers(1, 3)), draw(st.integers(3, 5)))
    x = entries(random, shape, 4)
    for row in x:
        row[random.choice(len(row), random.integers(1, len(row) - 1), replace=False)] = -np.inf
    return {"x": x, "dim": -1}


@st.composite
def softmax_singles(draw):
    """An axis of size 1 is lost by `squeeze()`, whether or not it is the one summed over."""
    shape = draw(st.sampled_from([(1,), (1, 3), (3, 1), (2, 1, 3), (1, 1)]))
    return {"x": entries(draw(generators), shape, 4), "dim": draw(st.integers(-1, len(shape) - 1))}


@st.composite
def attention_inputs(draw, dtype="float64", axes=(0, 0), square=False, widths=(2, 5), keys=(2, 5)):
    random, batch = draw(generators), draw(leading_axes(*axes))
    queries, keys = draw(st.integers(1, 4)), draw(st.integers(*keys))
    d, e = draw(st.integers(*widths)), draw(st.integers(1, 4))
    if square:
        queries, e = keys, d
    shapes = {"q": (queries, d), "k": (keys, d), "v": (keys, e)}
    return {name: entries(random, (*batch, *shape), 2, dtype) for name, shape in shapes.items()}


@st.composite
def attention_masked(draw, dtype="float64", broadcast=False, widths=(2, 5)):
    case = draw(attention_inputs(dtype, (1, 2) if broadcast else (0, 0), not broadcast, widths, (3, 5)))
    shape = [*case["q"].shape[:-1], case["k"].shape[-2]]
    if broadcast:
        shape = [draw(st.sampled_from([side, 1])) for side in shape[:-1]] + shape[-1:]
        shape = shape[draw(st.integers(0, len(shape) - 1)) :]
    random = draw(generators)
    mask = random.random(shape) < 0.5
    for row in mask.reshape(-1, shape[-1]):  # each query has a choice, and one place out of sight
        row[random.choice(len(row), 3, replace=False)] = True, True, False
    if not broadcast and draw(st.booleans()):
        mask = np.tri(shape[-1], dtype=bool)
    return case | {"mask": Tensor(mask)}


@st.composite
def attention_masked_by_head(draw):
    """With as many heads as sequences, a mask that is lined up from the left would fit too."""
    random = draw(generators)
    case = {name: entries(random, (2, 2, 3, 1)) for name in "qkv"}
    return case | {"mask": Tensor(np.array([np.tri(3), np.tri(3).T], bool))}


@st.composite
def attention_extreme(draw):
    """All the scores are near 100, or all near -100."""
    case, sign = draw(attention_masked(widths=(1, 1))), draw(st.sampled_from([-1, 1]))
    return case | {
        "q": Tensor(np.full(case["q"].shape, 10.0 * sign)),
        "k": Tensor(np.round(9.8 + case["k"] / 10, 2)),
    }


def attention_unmasked_or_masked(dtype):
    return attention_inputs(dtype, square=True, widths=(1, 1)) | attention_masked(dtype, widths=(1, 1))


@st.composite
def rotate_inputs(draw, dtype="float64", axes=(0, 0), pairs=(2, 4), lengths=(2, 6)):
    shape = (*draw(leading_axes(*axes)), draw(st.integers(*lengths)), 2 * draw(st.integers(*pairs)))
    return {"x": entries(draw(generators), shape, 2, dtype)}


@st.composite
def loss_inputs(draw, dtype="float64", batches=(1, 1), lengths=(2, 5)):
    random = draw(generators)
    batch, length, vocabulary = (
        draw(st.integers(*batches)),
        draw(st.integers(*lengths)),
        draw(st.integers(2, 6)),
    )
    logits = entries(random, (batch, length, vocabulary), 4, dtype)
    return {"logits": logits, "tokens": Tensor(random.integers(vocabulary, size=(batch, length)), "int64")}


def linear(random, name, inputs, outputs, size, dtype):
    shapes = {"weight": (outputs, inputs), "bias": (outputs,)}
    return {f"{name}.{part}": entries(random, shape, size, dtype) for part, shape in shapes.items()}


def norm(random, width, dtype, prefix=""):
    return {prefix + part: entries(random, width, 1.5, dtype) for part in ("weight", "bias")}


def mixer(random, width, dtype, prefix=""):
    """Scores of a few units: flat weights would hide a wrong scale, and sharp ones a wrong rotation."""
    qkv = linear(random, f"{prefix}qkv", width, 3 * width, 0.7, dtype)
    return qkv | linear(random, f"{prefix}out", width, width, 0.7, dtype)


@st.composite
def norm_inputs(draw, dtype="float64", axes=(1, 1), plain=False, widths=(3, 6)):
    """Rows that vary enough for `eps` not to matter."""
    random, width = draw(generators), draw(st.integers(*widths))
    x = entries(random, (*draw(leading_axes(*axes)), width), 3, dtype)
    x[..., 0] += np.where(x.std(-1) < 0.5, 6, 0).astype(dtype)
    weights = norm(random, width, dtype)
    if plain:
        weights = {"weight": Tensor(np.ones(width), dtype), "bias": Tensor(np.zeros(width), dtype)}
    return {"width": width, "weights": weights, "x": x}


@st.composite
def norm_flat_rows(draw):
    case = draw(norm_inputs(plain=True))
    x, eps = case["x"], draw(st.sampled_from([0.5, 0.01, 1e-5]))
    if eps < 0.1:
        x = Tensor(np.round(x / 100, 3))
    if len(x) > 1:
        x[-1] = 2.0
    return case | {"x": x, "eps": eps}


@st.composite
def norm_constant_row(draw):
    case = draw(norm_inputs())
    case["x"][-1] = 2.0
    return case


@st.composite
def mixer_inputs(draw, dtype="float64", sizes=((4, 1), (6, 1)), lengths=(2, 5), batches=(1, 2)):
    random, (width, heads) = draw(generators), draw(st.sampled_from(sizes))
    x = entries(random, (draw(st.integers(*batches)), draw(st.integers(*lengths)), width), 2, dtype)
    return {"width": width, "heads": heads, "weights": mixer(random, width, dtype), "x": x}


@st.composite
def mixer_without_scores(draw, lengths=(2, 5)):
    case = draw(mixer_inputs(lengths=lengths))
    for name in ("qkv.weight", "qkv.bias"):
        case["weights"][name][: 2 * case["width"]] = 0
    return case


@st.composite
def block_inputs(draw, dtype="float64", silent=""):
    """A layer named by `silent` gives only zeros, which leaves the other half of the block to test."""
    case, random = draw(mixer_inputs(dtype, ((4, 1), (4, 2), (6, 3), (8, 2)), (2, 4))), draw(generators)
    width = case["width"]
    weights = norm(random, width, dtype, "norm1.") | mixer(random, width, dtype, "attention.")
    weights |= norm(random, width, dtype, "norm2.") | linear(random, "up", width, 4 * width, 1, dtype)
    weights |= linear(random, "down", 4 * width, width, 1, dtype)
    for name, weight in weights.items():
        if name.rpartition(".")[0] == silent:
            weight[...] = 0
    return case | {"weights": weights}


@st.composite
def sampling(draw, temperatures=(1.0,), cut=(0, 0), draws=300, step=0.2, levels=(-3, -0.5, 2)):
    """Distinct logits, `step` apart, in an order that is never sorted. `top_k` leaves out `cut` of them."""
    left_out = draw(st.integers(*cut))
    count = max(left_out + draw(st.integers(1, 3)), 3) if left_out > 0 else draw(st.integers(3, 4))
    ranks = np.array(draw(st.permutations(range(count)).filter(lambda order: order[0] != count - 1)))
    logits = Tensor(np.round(ranks * step + draw(st.sampled_from(levels)), 1), draw(either_type))
    temperature, top_k = draw(st.sampled_from(temperatures)), count - left_out
    powers = np.exp((np.asarray(logits, float) - float(logits.max())) / temperature) * (ranks >= left_out)
    chances = (powers / powers.sum()).tolist()
    return {"logits": logits, "temperature": temperature, "top_k": top_k, "chances": chances, "draws": draws}


plain_draws = Cases(sampling(draws=1200, step=1.2), public=1, hidden=1)
tempered_draws = Cases(
    sampling((0.5,), draws=1200, step=0.7),
    public=0,
    hidden=1,
    fixed=[
        {
            "logits": Tensor([0.3, 5.7, 3.3]),
            "temperature": 3.0,
            "top_k": 3,
            "chances": (np.exp([0.1, 1.9, 1.1]) / np.exp([0.1, 1.9, 1.1]).sum()).tolist(),
            "draws": 2000,
        }
    ],
)
tempered_cut_draws = Cases(
    sampling((0.4,), cut=(1, 2), draws=1000, step=0.6).filter(lambda case: case["top_k"] > 1),
    public=1,
    hidden=1,
)
cut_draws = Cases(sampling(cut=(1, 3), draws=200), public=3, hidden=5)
uncut_draws = Cases(sampling(cut=(-40, -1), draws=200), public=2, hidden=3)
cold_draws = Cases(sampling((0.1,), cut=(1, 2), draws=200, step=0.1, levels=(-99, 99)), public=4, hidden=6)
watched_draws = Cases(sampling((0.5, 2.0), cut=(1, 2), draws=200), public=1, hidden=2)


@st.composite
def training(draw, steps=(1, 1), rates=(0.1, 0.5, 1.0)):
    random, vocabulary, width = draw(generators), draw(st.integers(2, 5)), draw(st.integers(2, 3))
    weights = {"embedding.weight": entries(random, (vocabulary, width), 1)}
    weights |= linear(random, "head", width, vocabulary, 1, "float64")
    shapes = draw(
        st.lists(st.tuples(st.integers(1, 3), st.integers(2, 4)), min_size=steps[0], max_size=steps[1])
    )
    batches = [Tensor(random.integers(vocabulary, size=shape), "int64") for shape in shapes]
    rate = draw(st.sampled_from(rates))
    return {"vocabulary": vocabulary, "width": width, "weights": weights, "batches": batches, "rate": rate}


# The first two losses, and all of them at rate 0, are right even if later steps are not.
reported_losses = training((1, 2)) | training((3, 5), (0.0,))
