"""What a mistake costs in homeworks 3 to 5, and what the student is told, through the real command."""

import pytest

CYCLIC = "reference/hw3/variants/cyclic"
slow = pytest.mark.slow


def test_a_forgotten_bias_keeps_the_other_rules_and_is_shown_on_one_update(grade):
    results = grade("hw3", folder="examples/hw3-forgets-bias")
    assert results.lost == {"perceptron": 7}
    entry = results.public("perceptron")
    assert entry["extra_data"]["mistake"] == "bias-never-updated"
    assert "It should take b from 0.0 to -1.0" in " ".join(entry["output"].split())
    assert "perceptron(X, y, 1)" in entry["output"]


def test_a_perceptron_that_takes_the_sign_of_zero_as_negative_loses_only_that_corner(grade):
    edit = "sign(w @ X[i] + b) != y[i]", "(1 if w @ X[i] + b > 0 else -1) != y[i]"
    bias = "updates.append(i)", "updates.append(i); b += y[i]"
    assert grade("hw3", *edit, *bias, folder="examples/hw3-forgets-bias").lost == {"perceptron": 2}


def test_a_flatten_that_follows_memory_order_is_caught(grade):
    assert grade("hw3", "np.ravel(image)", "np.ravel(image, order='K')").lost == {"flatten": 1}


def test_sign_of_zero_as_zero_costs_once_although_predict_uses_it(grade):
    results = grade("hw3", "-1 if z < 0 else 1", "np.sign(z)", folder=CYCLIC)
    assert results.lost == {"sign": 1}
    assert "zero goes with the positives" in results.public("sign")["output"]


@slow
@pytest.mark.parametrize("rate", [0.01, 0.3, 5])
def test_any_learning_rate_is_named(grade, rate):
    results = grade(
        "hw3", "w + label * x, b + label", f"w + {rate} * label * x, b + {rate} * label", folder=CYCLIC
    )
    assert results.lost == {"perceptron": 7}
    assert results.public("perceptron")["extra_data"]["mistake"] == "learning-rate"


@slow
def test_a_false_claim_of_convergence_costs_a_part_of_each_question(grade):
    results = grade("hw3", "return w, b, False", "return w, b, True", folder=CYCLIC)
    assert results.lost == {"perceptron": 4, "xor": 4}
    assert results.public("xor")["extra_data"]["mistake"] == "claims-convergence"


@slow
def test_a_chance_likeness_to_another_mistake_gives_no_name(grade):
    sweep = "        clean_pass = True\n"
    shuffled = sweep + "        order = np.random.permutation(len(X))\n        X, y = X[order], y[order]\n"
    results = grade("hw3", sweep, shuffled, folder=CYCLIC)
    assert "perceptron" in results.lost
    assert {entry["extra_data"].get("mistake") for entry in results.failed} == {None}


@slow
def test_an_endless_loop_costs_xor_and_the_cap_and_shows_its_input(grade):
    results = grade("hw3", "len(updates) == max_updates", "False", folder=CYCLIC)
    assert results.lost == {"perceptron": 4, "xor": 12}
    entry = results.public("xor")
    assert entry["extra_data"]["verdict"] == "timeout"
    assert "[-1, 1, 1, -1]" in entry["output"]


@slow
@pytest.mark.parametrize(
    ("id", "old", "new", "lost"),
    [
        ("hw4", "return w, float(-", "return 1e-200 * w, float(-1e-200 * ", {}),
        ("hw4", "float(-(w @ p", "float((w @ p", {"hard_margin": 8}),
        ("hw4", "lam / 2 *", "lam *", {"hinge": 4}),
        ("hw5", "2 * error / len(X)", "2 * error", {"gradients": 3}),
        ("hw5", "z >= 0", "z > 0", {"forward": 2}),
        ("hw5", "LOW_LOSS = 0.08", "LOW_LOSS = 0.5", {"train": 6}),
        ("hw5", "LOW_LOSS = 0.08", "LOW_LOSS = 0.15", {}),
    ],
)
def test_a_mistake_costs_its_own_rule(grade, id, old, new, lost):
    assert grade(id, old, new).lost == lost


@slow
@pytest.mark.parametrize(
    ("id", "old", "new", "question", "points"),
    [
        ("hw3", "w += y[i] * X[i]", "w -= y[i] * X[i]", "perceptron", 32),
        ("hw4", "0.995 * (w @ w)", "1e-9", "hard_margin", 32),
        ("hw4", "grad_w, float(grad_b)", "0 * w, 0.0", "hinge", 28),
        ("hw5", "dZ @ layers[k][0]", "0 * A[k]", "gradients", 30),
        ("hw5", "gradient(point)\n", "gradient(start)\n", "gradient_descent", 12),
    ],
)
def test_work_that_misses_the_main_idea_loses_most_of_its_question(grade, id, old, new, question, points):
    assert grade(id, old, new).lost[question] > points / 2


@slow
@pytest.mark.parametrize(
    "result",
    ["np.zeros(X.shape[1]), 0.0, False, [0] * max_updates", "np.zeros(X.shape[1]), 0.0, True, []"],
)
def test_a_perceptron_that_learns_nothing_earns_nothing(grade, result):
    assert grade("hw3", "    updates = []\n", f"    return {result}\n").lost == {"perceptron": 32, "xor": 12}
