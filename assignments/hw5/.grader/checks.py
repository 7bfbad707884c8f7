"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
import numpy as np
from grader import Case, Function, Student, check, expect, fail
TOLERANCE = {"rel": 1e-6, "atol": 1e-7}
GRADIENT_TOLERANCE = {"rel": 2e-5, "atol": 1e-7}  # room for finite differences on large inputs


@check("shape", cases="stacks")
def counts_layers(student: Student, case: Case) -> None:
    """depth counts the layers.

    Each (W, b) is one layer, the output layer included. The input is not a layer.
    """
    expect(student.depth(case.layers), "the depth").equals(case.depth)


@check("shape", cases="stacks")
def finds_widest_layer(student: Student, case: Case) -> None:
    """width is the size of the widest layer.

    W has one row for each neuron. Any layer can be the widest, but the input is not a layer.
    """
    expect(student.width(case.layers), "the width").equals(case.width)


def compare_outputs(student: Student, case: Case) -> None:
    outputs = student.forward(case.layers, case.X, case.activation)
    outputs = expect(outputs, "the output").array(case.outputs.shape)
    expect(outputs, "the output").equals(case.outputs, **TOLERANCE)


@check("forward", cases="smooth_passes")
def smooth_activations(student: Student, case: Case) -> None:
    """Networks of tanh, sigmoid and relu neurons give the right outputs.

    Every layer, the last one too, weighs the previous layer's outputs, adds its biases and then applies
    the activation. Print the shape after each layer: it should be (rows of X, neurons).
    """
    compare_outputs(student, case)


@check("forward", cases="sign_passes")
def sign_neurons(student: Student, case: Case) -> None:
    """Sign neurons output -1 or 1, and 1 for a score of exactly 0.

    Try your sign on 0 and on a tiny negative number. np.sign is not the sign of this course.
    """
    compare_outputs(student, case)


@check("forward", cases="large_passes")
def large_scores(student: Student, case: Case) -> None:
    """Scores in the hundreds and thousands are handled.

    np.exp(1000) is infinite, and infinity divided by infinity is nan. Use np.tanh and the handout's
    form of the sigmoid, and put no ceiling on relu.
    """
    compare_outputs(student, case)


def read_layers(result: object, inputs: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """The student's network, if its layers fit together and end in one neuron."""
    layers = []
    for k, layer in enumerate(expect(result, "the list of layers").sequence()):
        W, b = expect(layer, f"layers[{k}]").items("W", "b")
        W = expect(W, f"W of layers[{k}]").array((None, None))
        if W.shape[1] != inputs:
            fail(
                f"layers[{k}] receives {inputs} values, so its W needs {inputs} columns: "
                f"W has shape (neurons, inputs). Yours has shape {W.shape}."
            )
        layers.append((W, expect(b, f"b of layers[{k}]").array((len(W),))))
        inputs = len(W)
    if not layers:
        fail("The list of layers is empty.")
    if inputs != 1:
        fail("The last layer must have exactly one neuron.", expected=1, got=inputs)
    return layers


def label_of(x: np.ndarray, layers: list[tuple[np.ndarray, np.ndarray]], squash) -> int:
    for W, b in layers:
        x = [squash(np.dot(weights, x) + bias) for weights, bias in zip(W, b, strict=True)]
    return 1 if x[0] >= 0 else -1


@check("xor_network")
def computes_xor(student: Student) -> None:
    """The network computes XOR on all four rows.

    One neuron draws one line, and XOR needs two. Work out by hand what each neuron outputs on the four
    rows. Inputs and outputs are -1 and 1, never 0, and sign(0) is 1.
    """
    layers = read_layers(student.xor_network(), inputs=2)
    rows, wanted = [(-1, -1), (1, -1), (-1, 1), (1, 1)], [-1, 1, 1, -1]
    got = [label_of(np.array(row), layers, lambda z: 1 if z >= 0 else -1) for row in rows]
    if got == wanted:
        return
    mistake = None
    if len(layers) == 1:
        mistake = "xor-single-neuron"
    elif got == [-label for label in wanted]:
        mistake = "xor-upside-down"
    fail(
        f"On the rows {rows} your network gives the wrong labels.", expected=wanted, got=got, mistake=mistake
    )


def ask_for_gradients(student: Student, case: Case) -> list[object]:
    return expect(student.gradients(case.layers, case.X, case.y), "the result").items("loss", "gradients")


def compare_gradients(student: Student, case: Case) -> None:
    _, pairs = ask_for_gradients(student, case)
    pairs = expect(pairs, "the list of (dW, db)").sequence(len(case.layers))
    # Backwards, as they are computed: the first difference is then where the slip is.
    for k in reversed(range(len(pairs))):
        dW, db = expect(pairs[k], f"the pair for layers[{k}]").items("dW", "db")
        expect(dW, f"dW of layers[{k}]").equals(case.grads[k][0], **GRADIENT_TOLERANCE)
        expect(db, f"db of layers[{k}]").equals(case.grads[k][1], **GRADIENT_TOLERANCE)


@check("gradients", cases="hidden_layers")
def loss_value(student: Student, case: Case) -> None:
    """The loss is the mean squared error.

    Average over the rows, with no factor of one half. Mind the shapes: an (n, 1) array minus an (n,)
    array is an (n, n) table.
    """
    loss, _ = ask_for_gradients(student, case)
    expect(loss, "the loss").equals(case.loss, **TOLERANCE)


@check("gradients", cases="one_layer")
def single_neuron(student: Student, case: Case) -> None:
    """The gradients of a single neuron are right.

    The chain rule has three factors here: from the square and the mean, from tanh, and from the score.
    Follow the handout's worked example with your code.
    """
    compare_gradients(student, case)


@check("gradients", cases="hidden_layers")
def backpropagation(student: Student, case: Case) -> None:
    """The gradients reach the hidden layers.

    Pass the error back through the layer's own, unchanged W, then through the tanh before it. To find
    the slip, nudge one weight and compare the change in the loss with your gradient.
    """
    compare_gradients(student, case)


@check("gradients", cases="saturated_layers")
def saturated_neurons(student: Student, case: Case) -> None:
    """A neuron with a huge score passes no error back.

    Far from 0, tanh is -1 or 1 and its slope is 0, but exp and cosh overflow. Use np.tanh, and work out
    the slope from the neuron's output.
    """
    compare_gradients(student, case)


def compare_descent(student: Student, case: Case) -> None:
    point = student.gradient_descent(Function(case.gradient), case.start, case.rate, case.steps)
    scale = max(np.abs(case.start).max(), np.abs(case.end).max())
    expect(point, "the final point").equals(case.end, rel=1e-6, atol=1e-9 * scale)


@check("gradient_descent", cases="short_descents")
def few_steps(student: Student, case: Case) -> None:
    """Each step moves against the gradient at the current point.

    Ask for the gradient again after every step, and move all coordinates together. After 0 steps you
    are still at the start.
    """
    compare_descent(student, case)


@check("gradient_descent", cases="long_descents")
def long_runs(student: Student, case: Case) -> None:
    """Exactly `steps` plain steps are taken, however small or large they are.

    Do not stop early, shrink the rate, limit the gradient or round, even if the steps overshoot.
    """
    compare_descent(student, case)


def judge_training(student: Student, case: Case, needed_percent: int, rows: str) -> None:
    layers = read_layers(student.train(case.X, case.y, case.hidden, case.seed), case.X.shape[1])
    widths = [len(b) for _, b in layers[:-1]]
    if widths != case.hidden:
        fail(
            "The hidden layers have the wrong widths.",
            expected=case.hidden,
            got=widths,
            mistake="hidden-widths-ignored",
        )
    right = sum(label_of(x, layers, np.tanh) == y for x, y in zip(case.X_judged, case.y_judged, strict=True))
    total = len(case.y_judged)
    if 100 * right >= needed_percent * total:
        return
    mistake = None
    if not any(W.any() for W, _ in layers):
        mistake = "starts-from-zero"
    elif not any(b.any() for _, b in layers):
        mistake = "biases-not-trained"
    fail(
        f"Your network is right on {right} of the {total} {rows}; it needs {needed_percent}%.",
        mistake=mistake,
    )


@check("train", cases="xor_training")
def learns_xor(student: Student, case: Case) -> None:
    """Four hidden neurons learn XOR.

    Start from random weights, update the biases too, and print the loss as you go. If it stalls above
    0.25, start again from new random weights.
    """
    judge_training(student, case, 100, "XOR rows")


@check("train", cases="ring_training")
def learns_a_ring(student: Student, case: Case) -> None:
    """The network tells a ring from its centre.

    Print the loss every 100 steps. If it is still falling at the end, take more steps. If it jumps
    about, lower the rate.
    """
    judge_training(student, case, 90, "training rows")


@check("train", cases="cell_training")
def diagnoses_cells(student: Student, case: Case) -> None:
    """The network diagnoses cells that it has not seen.

    Take the number of inputs from X. With many inputs, start with smaller weights, or tanh begins flat.
    """
    judge_training(student, case, 90, "held-out rows")
