"""The public checks. Written by `grader build`. Changing this copy changes no grade."""
import numpy as np
from grader import Case, Function, Student, check, expect, fail
TOLERANCE = {"rel": 1e-6, "atol": 1e-7}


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


def label_of(x: np.ndarray, layers: list[tuple[np.ndarray, np.ndarray]]) -> int:
    for W, b in layers:
        x = [1 if np.dot(weights, x) + bias >= 0 else -1 for weights, bias in zip(W, b, strict=True)]
    return x[0]


@check("xor_network")
def computes_xor(student: Student) -> None:
    """The network computes XOR on all four rows.

    One neuron draws one line, and XOR needs two. Work out by hand what each neuron outputs on the four
    rows. Inputs and outputs are -1 and 1, never 0, and sign(0) is 1.
    """
    layers = read_layers(student.xor_network(), inputs=2)
    rows, wanted = [(-1, -1), (1, -1), (-1, 1), (1, 1)], [-1, 1, 1, -1]
    got = [label_of(np.array(row), layers) for row in rows]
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


class Slopes:
    """What `gradients` returned. Layers are compared from the output backwards, as they are computed."""

    def __init__(self, student: Student, case: Case) -> None:
        self.loss, pairs = expect(student.gradients(case.layers, case.X, case.y)).items("loss", "gradients")
        pairs = expect(pairs, "the list of (dW, db)").sequence(len(case.layers))
        self.pairs = [expect(pair, f"item {k} of the list").items("dW", "db") for k, pair in enumerate(pairs)]
        self.case, self.backwards, n = case, list(reversed(range(len(pairs)))), len(case.X)
        # A reversed list, a transposed dW and a wrong factor 2/n each have a check of their own.
        first, last = (expect(self.pairs[k][0], "dW").array() for k in (0, -1))
        self.is_reversed = first.size == case.grads[-1][0].size != last.size
        if self.is_reversed:
            self.pairs, last = self.pairs[::-1], first
        self.is_transposed = last.T.shape == case.grads[-1][0].shape != last.shape
        self.factors = [
            sign * two * mean for sign in (1, -1) for two in (1, 0.5, 2) for mean in (1, n, 1 / n)
        ]

    def read(self, name: str, k: int) -> tuple[np.ndarray, np.ndarray]:
        """The student's dW or db for one layer, and the right one."""
        at = ("dW", "db").index(name)
        got, right = expect(self.pairs[k][at], f"{name} of layers[{k}]"), self.case.grads[k][at]
        return got.array(right.T.shape).T if self.is_transposed else got.array(right.shape), right

    def factor(self, name: str, layers: list[int], among: list[float] | None = None) -> float | None:
        """The factor by which these layers are all off, if there is one. It is 1 if they are right."""
        pairs = [self.read(name, k) for k in layers]
        for factor in among or self.factors:
            if all(agree(got, factor * right) for got, right in pairs):
                return factor
        return None

    def expect_right(self, name: str, layers: list[int], among: list[float] | None = None) -> None:
        """Right but for one factor `among` those given. Otherwise names the first wrong layer."""
        if self.factor(name, layers, among):
            return
        k = next((k for k in layers if not self.factor(name, [k], among=[1])), None)
        if k is None:  # right, though the other slopes are off
            return
        got, right = self.read(name, k)
        if k == self.backwards[0] and among:  # only a factor is at stake, which says more than the layer
            fail(f"{name} is not right in the output layer, layers[{k}].", expected=right, got=got)
        kind = "the output layer" if k == self.backwards[0] else "a hidden layer"
        message = f"Going back from the output, {name} is first wrong at layers[{k}], {kind}."
        fail(message, expected=right, got=got, step=len(self.backwards) - k)


def agree(got: np.ndarray, right: np.ndarray) -> bool:
    """To five digits, with room for finite differences and for terms that cancel."""
    size = np.maximum(np.abs(right), 1e-3 * np.abs(right).max())
    return bool(np.all(np.abs(got - right) <= 2e-5 * size + 1e-7))


@check("gradients", cases="two_layers")
def loss_value(student: Student, case: Case) -> None:
    """The loss is the mean squared error."""
    loss, _ = expect(student.gradients(case.layers, case.X, case.y)).items("loss", "gradients")
    expect(loss, "the loss").equals(case.loss, **TOLERANCE)


@check("gradients", cases="zero_outputs")
def order_and_shapes(student: Student, case: Case) -> None:
    """The list is in the order of the layers, and each dW has the shape of its W."""
    slopes = Slopes(student, case)
    if slopes.is_reversed:
        fail("Your list starts with the output layer.", mistake="gradients-in-reverse-order")
    if slopes.is_transposed:
        fail("Your dW has one row for each input.", mistake="weight-gradient-transposed")
    slopes.expect_right("dW", slopes.backwards[:1])


@check("gradients", cases="zero_outputs")
def scale_of_the_slopes(student: Student, case: Case) -> None:
    """The slopes start from the derivative of the mean squared error.

    The output's score is 0 here, where tanh has the slope 1. So only the square and the mean matter.
    """
    slopes = Slopes(student, case)
    slopes.expect_right("dW", slopes.backwards[:1], among=[1])


@check("gradients", cases="shallow_problems")
def output_layer(student: Student, case: Case) -> None:
    """The output neuron's dW takes in the slope of its tanh.

    Follow the handout's worked example with your code.
    """
    slopes = Slopes(student, case)
    slopes.expect_right("dW", slopes.backwards[:1])


@check("gradients", cases="two_layers")
def bias_slopes(student: Student, case: Case) -> None:
    """Each db comes from the same dZ as its dW."""
    slopes = Slopes(student, case)
    if factor := slopes.factor("dW", slopes.backwards):
        slopes.expect_right("db", slopes.backwards, among=[factor])
    elif case.is_linear:  # elsewhere a wrong dZ spoils both, which the checks of dW report
        slopes.expect_right("db", slopes.backwards[:1])


@check("gradients", cases="linear_problems")
def back_through_weights(student: Student, case: Case) -> None:
    """The error is passed back to the hidden layer through the output neuron's weights.

    Every score is 0 here, where tanh has the slope 1. So only the weights and the inputs matter.
    """
    slopes = Slopes(student, case)
    slopes.expect_right("dW", slopes.backwards)


@check("gradients", cases="deep_problems")
def back_through_tanh(student: Student, case: Case) -> None:
    """The error is passed back through each hidden layer's tanh.

    Nudge one weight and compare the change in the loss with your gradient.
    """
    slopes = Slopes(student, case)
    slopes.expect_right("dW", slopes.backwards)


@check("gradients")
def all_layers(student: Student, case: Case) -> None:
    """The loss is finite, and every layer's slopes are right."""
    slopes = Slopes(student, case)
    loss = expect(slopes.loss, "the loss").number()
    if not np.isclose(loss, np.abs(slopes.factors) * case.loss, rtol=1e-6, atol=1e-7).any():
        expect(loss, "the loss").equals(case.loss, **TOLERANCE)
    slopes.expect_right("dW", slopes.backwards)
    slopes.expect_right("db", slopes.backwards)


def expect_descent(student: Student, case: Case, rel: float = 1e-6) -> None:
    """`path` has the right point after each of the first few steps, to find the first that goes wrong."""
    scale = max(np.abs(case.start).max(), np.abs(case.end).max())

    def after(steps: int) -> np.ndarray:
        point = student.gradient_descent(Function(case.gradient), case.start, case.rate, steps)
        return expect(point, "the final point").array(case.start.shape)

    def is_at(point: np.ndarray, right: np.ndarray) -> bool:
        return np.allclose(point, right, rtol=rel, atol=1e-3 * rel * scale)

    if is_at(end := after(case.steps), case.end):
        return
    for step in range(1, len(case.path)):
        if not is_at(point := end if step == case.steps else after(step), case.path[step]):
            before = case.path[step - 1]
            fail(
                f"Your first wrong answer is for steps = {step}. Step {step} starts at {before.tolist()}, "
                f"where the gradient is {np.asarray(Function(case.gradient)(before)).tolist()}.",
                expected=case.path[step],
                got=point,
                step=step,
            )
    fail(f"The final point is not right for steps = {case.steps}.", expected=case.end, got=end)


@check("gradient_descent", cases="settled_descents")
def reaches_the_bottom(student: Student, case: Case) -> None:
    """Enough steps lead to the bottom of a bowl."""
    expect_descent(student, case, rel=1e-3)


@check("gradient_descent", cases="single_steps")
def first_step(student: Student, case: Case) -> None:
    """One step moves all the coordinates against the gradient, scaled by the rate."""
    expect_descent(student, case)


@check("gradient_descent", cases="short_descents")
def later_steps(student: Student, case: Case) -> None:
    """Exactly `steps` steps are taken, each from the gradient at the latest point."""
    expect_descent(student, case)


def expect_trained(
    student: Student, case: Case, percent: int, rows: str
) -> list[tuple[np.ndarray, np.ndarray]]:
    layers = read_layers(student.train(case.X, case.y, case.hidden, case.seed), case.X.shape[1])
    outputs = case.X_judged
    with np.errstate(all="ignore"):
        for W, b in layers:
            outputs = np.tanh(outputs @ W.T + b)
    right, total = int(np.sum((outputs[:, 0] >= 0) == (case.y_judged == 1))), len(case.y_judged)
    if 100 * right < percent * total:
        mistake = None
        if not any(W.any() for W, _ in layers):
            mistake = "starts-from-zero"
        elif not any(b.any() for _, b in layers):
            mistake = "biases-not-trained"
        loss = np.mean((outputs[:, 0] - case.y_judged) ** 2)
        score = f"right on {right} of the {total} {rows}, with a loss of {loss:.2f}"
        fail(f"Your network is {score}. It needs {percent}%.", mistake=mistake)
    return layers


@check("train", cases="xor_training")
def learns_xor(student: Student, case: Case) -> None:
    """One hidden layer learns XOR.

    Print the loss as you go. If it stalls above 0.25, start again from new random weights.
    """
    expect_trained(student, case, 100, "XOR rows")


@check("train", cases="shape_training")
def learns_shapes(student: Student, case: Case) -> None:
    """One hidden layer fits other sets that no line separates, such as the ring.

    Print the loss every 100 steps. If it is still falling at the end, take more steps. If it jumps
    about, lower the rate.
    """
    expect_trained(student, case, 90, "training rows")


@check("train", cases="cell_training")
def diagnoses_cells(student: Student, case: Case) -> None:
    """The network diagnoses cells that it has not seen, from 10 features."""
    expect_trained(student, case, 90, "held-out rows")


@check("train", cases="deep_training")
def builds_the_layers(student: Student, case: Case) -> None:
    """A network with several hidden layers has the widths in `hidden`, and learns."""
    widths = [len(b) for _, b in expect_trained(student, case, 90, "training rows")[:-1]]
    if widths != case.hidden:
        fail(
            "The hidden layers have the wrong widths.",
            expected=case.hidden,
            got=widths,
            mistake="hidden-widths-ignored",
        )
