# A mistake without `says` must still lose points. The grader finds its cause from behaviour.

input-counted-as-layer:
  question: shape
  edits: [{old: "return len(layers)", new: "return len(layers) + 1"}]
  also:
    - |
      def depth(layers):
          sizes = [layers[0][0].shape[1]] + [W.shape[0] for W, b in layers]
          return len(sizes)

output-layer-not-counted:
  question: shape
  edits: [{old: "return len(layers)", new: "return len(layers) - 1"}]
  also:
    - |
      def depth(layers):
          return sum(1 for _ in layers[:-1])

width-counts-inputs:
  question: shape
  says: You measure how many inputs each layer has. Which axis of W counts the neurons?
  edits: [{old: "max(len(b) for _, b in layers)", new: "max(W.shape[1] for W, _ in layers)"}]
  also:
    - |
      def width(layers):
          return sorted(len(layer[0][0]) for layer in layers)[-1]

width-includes-input:
  question: shape
  says: When X has more columns than any layer has neurons, you report the columns. Is the input a layer?
  edits: [{old: "max(len(b) for _, b in layers)", new: "max(max(W.shape) for W, _ in layers)"}]

width-of-first-layer:
  question: shape
  says: You always report the first layer. Can a later layer be wider?
  edits: [{old: "max(len(b) for _, b in layers)", new: "len(layers[0][1])"}]

width-skips-output:
  question: shape
  says: You look at the hidden layers only. The output layer can be the widest.
  edits: [{old: "max(len(b) for _, b in layers)", new: "max(len(b) for _, b in layers[:-1] or layers)"}]

width-adds-layers:
  question: shape
  says: You count all the neurons of the network. The width is that of one layer.
  edits: [{old: "max(len(b) for _, b in layers)", new: "sum(len(b) for _, b in layers)"}]

sign-of-zero-is-zero:
  question: forward
  says: A sign neuron of yours outputs 0 when its score is 0. What is sign(0) in this course?
  edits: [{old: "lambda z: np.where(z >= 0, 1.0, -1.0)", new: "np.sign"}]
  also:
    - |
      def forward(layers, X, activation):
          for W, b in layers:
              Z = np.dot(W, X.T).T + b
              X = (Z > 0) * 1 - (Z < 0) * 1 if activation == "sign" else ACTIVATIONS[activation](Z)
          return X

sign-of-zero-is-negative:
  question: forward
  says: A sign neuron of yours outputs -1 when its score is exactly 0. What is sign(0) in this course?
  edits: [{old: "z >= 0", new: "z > 0"}]
  also:
    - |
      def forward(layers, X, activation):
          for W, b in layers:
              Z = X @ W.T + b
              X = np.where(Z <= 0, -1, 1) if activation == "sign" else ACTIVATIONS[activation](Z)
          return X

sign-with-tolerance:
  question: forward
  says: You treat tiny negative scores as 0. A negative score gives -1, however small it is.
  edits: [{old: "z >= 0", new: "z >= -1e-9"}]

sign-gives-zero-or-one:
  question: forward
  says: Your sign neurons output 0 and 1. Which two values should they output?
  edits: [{old: "np.where(z >= 0, 1.0, -1.0)", new: "np.where(z >= 0, 1.0, 0.0)"}]

sigmoid-mirrored:
  question: forward
  says: Your sigmoid falls as the score grows. Check the sign in its exponent.
  edits: [{old: "np.exp(-z)", new: "np.exp(z)"}]

sigmoid-overflows:
  question: forward
  says: Your sigmoid divides infinity by infinity on a large score. Use the form in the handout.
  edits: [{old: "1 / (1 + np.exp(-z))", new: "np.exp(z) / (1 + np.exp(z))"}]

tanh-overflows:
  question: forward
  says: Your tanh divides infinity by infinity on a large score. NumPy has a tanh that does not.
  edits: [{old: '"tanh": np.tanh', new: '"tanh": lambda z: (np.exp(z) - np.exp(-z)) / (np.exp(z) + np.exp(-z))'}]

relu-leaks:
  question: forward
  says: Your relu lets a little of a negative score through. It should give exactly 0.
  edits: [{old: "np.maximum(z, 0)", new: "np.maximum(z, 0.01 * z)"}]

last-layer-not-activated:
  question: forward
  says: You return the last layer's raw scores. Here the activation applies at every layer.
  code: |
    def forward(layers, X, activation):
        for W, b in layers[:-1]:
            X = ACTIVATIONS[activation](X @ W.T + b)
        W, b = layers[-1]
        return X @ W.T + b
  also:
    - |
      def forward(layers, X, activation):
          H = X.T
          for k, (W, b) in enumerate(layers):
              H = W @ H + b[:, None]
              if k < len(layers) - 1:
                  H = ACTIVATIONS[activation](H)
          return H.T

only-last-layer-activated:
  question: forward
  says: Your hidden layers pass on their raw scores. Is the activation inside the loop over the layers?
  code: |
    def forward(layers, X, activation):
        for W, b in layers:
            X = X @ W.T + b
        return ACTIVATIONS[activation](X)

bias-left-out:
  question: forward
  says: Your outputs are those of a network without biases. Where does b enter the score?
  edits: [{old: "(A @ np.transpose(W) + b)", new: "(A @ np.transpose(W))"}]
  also:
    - |
      def forward(layers, X, activation):
          for layer in layers:
              X = ACTIVATIONS[activation](np.einsum("ni,ji->nj", X, layer[0]))
          return X

bias-subtracted:
  question: forward
  says: You subtract the bias. In this course it is added to the score.
  edits: [{old: "(A @ np.transpose(W) + b)", new: "(A @ np.transpose(W) - b)"}]

bias-after-activation:
  question: forward
  says: You add the bias after the activation. It belongs to the score.
  edits: [{old: "(A @ np.transpose(W) + b)", new: "(A @ np.transpose(W)) + b"}]

weights-not-transposed:
  question: forward
  says: You read W as (inputs, neurons). Here each row of W belongs to one neuron.
  edits: [{old: "(A @ np.transpose(W) + b)", new: "(A @ W + b)"}]

output-squeezed:
  question: forward
  edits: [{old: "    return A\n", new: "    return np.squeeze(A)\n"}]

xor-single-neuron:
  question: xor_network
  says: Your network is a single neuron, which draws one line. Can one line separate XOR?
  edits: [{old: "return [either_and_not_both, both_hold]", new: "return [both_hold]"}]
  also:
    - |
      def xor_network():
          return [(np.array([[1, -1]]), np.array([0]))]

xor-upside-down:
  question: xor_network
  says: All four of your labels are the opposite of XOR's. Which rows should give 1?
  edits: [{old: "np.array([[1.0, 1.0]]), np.array([-1.0])", new: "np.array([[-1.0, -1.0]]), np.array([1.0])"}]
  also:
    - |
      def xor_network():
          return [([[1, 1], [-1, -1]], [-1, -1]), ([[1, 1]], [1])]

xor-built-for-zero-and-one:
  question: xor_network
  says: Your weights would suit inputs and outputs of 0 and 1. Here they are -1 and 1.
  code: |
    def xor_network():
        return [(np.ones((2, 2)), np.array([-0.5, -1.5])), (np.array([[1.0, -1.0]]), np.array([-0.5]))]

loss-summed:
  question: gradients
  edits: [{old: "np.mean(error**2)", new: "np.sum(error**2)"}]

loss-halved:
  question: gradients
  edits:
    - {old: "np.mean(error**2)", new: "np.mean(error**2) / 2"}
    - {old: "dA = 2 * error", new: "dA = error"}

loss-broadcasts:
  question: gradients
  says: Your loss compares every output with every label. What shape has a column minus a flat array?
  edits: [{old: "np.mean(error**2)", new: "np.mean((A[-1] - y) ** 2)"}]
  also:
    - |
      def gradients(layers, X, y):
          H = [X]
          for W, b in layers:
              H.append(np.tanh(H[-1].dot(W.T) + b))
          back, result = 2 * (H[-1] - y[:, None]) / y.size, []
          for k in range(len(layers), 0, -1):
              back = back * (1 - H[k] * H[k])
              result.insert(0, (back.T.dot(H[k - 1]), back.sum(0)))
              back = back.dot(layers[k - 1][0])
          return np.square(y - H[-1]).mean(), result

gradient-not-averaged:
  question: gradients
  edits: [{old: "2 * error / len(X)", new: "2 * error"}]
  also:
    - |
      def gradients(layers, X, y):
          totals, losses = [[0 * W, 0 * b] for W, b in layers], []
          for x, target in zip(X, y):
              H = [x]
              for W, b in layers:
                  H.append(np.tanh(W @ H[-1] + b))
              losses.append((H[-1][0] - target) ** 2)
              back = 2 * (H[-1] - target)
              for k in range(len(layers) - 1, -1, -1):
                  back = back * (1 - H[k + 1] ** 2)
                  totals[k][0] += np.outer(back, H[k])
                  totals[k][1] += back
                  back = layers[k][0].T @ back
          return np.mean(losses), totals

gradient-lacks-factor-two:
  question: gradients
  edits: [{old: "dA = 2 * error", new: "dA = error"}]
  also:
    - |
      def gradients(layers, X, y):
          H = [X.T]
          for W, b in layers:
              H.append(np.tanh(W @ H[-1] + b[:, None]))
          back, result = H[-1] - y, []
          for k in range(len(layers), 0, -1):
              back = back * (1 - H[k] ** 2)
              result.insert(0, (back @ H[k - 1].T / len(y), back.mean(axis=1)))
              back = layers[k - 1][0].T @ back
          return ((H[-1] - y) ** 2).mean(), result

gradient-points-downhill:
  question: gradients
  edits: [{old: "dA = 2 * error", new: "dA = -2 * error"}]
  also:
    - |
      def gradients(layers, X, y):
          H = [X]
          for W, b in layers:
              H.append(np.tanh(H[-1] @ W.T + b))
          miss = y.reshape(-1, 1) - H[-1]
          back, result = miss * (2 / len(y)), []
          for (W, _), below, above in reversed(list(zip(layers, H, H[1:]))):
              back = back * (1 - above**2)
              result = [(back.T @ below, back.sum(0))] + result
              back = back @ W
          return np.mean(miss * miss), result

bias-gradient-averaged-twice:
  question: gradients
  edits: [{old: "dZ.sum(axis=0)", new: "dZ.mean(axis=0)"}]

bias-gradient-missing:
  question: gradients
  edits: [{old: "dZ.sum(axis=0)", new: "np.zeros(dZ.shape[1])"}]

tanh-applied-twice:
  question: gradients
  says: Your derivative of tanh expects the score, but is given the neuron's output. So tanh is applied twice.
  edits: [{old: "(1 - A[k + 1] ** 2)", new: "(1 - np.tanh(A[k + 1]) ** 2)"}]
  also:
    - |
      def tanh_prime(z):
          return 1 / np.cosh(z) ** 2

      def gradients(layers, X, y):
          H = [X]
          for W, b in layers:
              H.append(np.tanh(H[-1] @ W.T + b))
          miss = H[-1] - y[:, None]
          delta, result = 2 * miss * tanh_prime(H[-1]), []
          for k in range(len(layers) - 1, -1, -1):
              result.append((delta.T @ H[k] / len(y), delta.mean(0)))
              delta = (delta @ layers[k][0]) * tanh_prime(H[k])
          result.reverse()
          return (miss**2).mean(), result

derivative-given-the-score:
  question: gradients
  says: Your derivative of tanh expects the neuron's output, but is given its score.
  edits: [{old: "(1 - A[k + 1] ** 2)", new: "(1 - (A[k] @ layers[k][0].T + layers[k][1]) ** 2)"}]

sigmoid-derivative-for-tanh:
  question: gradients
  says: You use the derivative of the sigmoid. These neurons are tanh.
  edits: [{old: "(1 - A[k + 1] ** 2)", new: "A[k + 1] * (1 - A[k + 1])"}]
  also:
    - |
      def gradients(layers, X, y):
          H = [X]
          for W, b in layers:
              H.append(np.tanh(H[-1] @ W.T + b))
          miss = H[-1] - y[:, None]
          back, result = 2 * miss / len(y), []
          for W, _ in layers[::-1]:
              out = H.pop()
              back = back * (out - out**2)
              result.insert(0, [back.T @ H[-1], back.sum(0)])
              back = back @ W
          return (miss**2).mean(), result

tanh-derivative-not-squared:
  question: gradients
  says: Your derivative of tanh has lost a square. Compare it with the handout's.
  edits: [{old: "(1 - A[k + 1] ** 2)", new: "(1 - A[k + 1])"}]

output-derivative-dropped:
  question: gradients
  says: You differentiate as if the output neuron had no activation. It has a tanh like the others.
  edits: [{old: "dZ = dA * (1 - A[k + 1] ** 2)", new: "dZ = dA * (1 - A[k + 1] ** 2) if grads else dA"}]
  also:
    - |
      def gradients(layers, X, y):
          H = [X]
          for W, b in layers:
              H.append(np.tanh(H[-1] @ W.T + b))
          miss = H[-1] - y[:, None]
          delta, result = 2 * miss / len(y), []
          for k in range(len(layers) - 1, -1, -1):
              result.insert(0, (delta.T @ H[k], delta.sum(0)))
              delta = (delta @ layers[k][0]) * (1 - H[k] ** 2)
          return (miss**2).mean(), result

hidden-derivative-dropped:
  question: gradients
  says: Your output layer is right, but the error passes the hidden neurons as if they had no tanh.
  edits: [{old: "dZ = dA * (1 - A[k + 1] ** 2)", new: "dZ = dA if grads else dA * (1 - A[k + 1] ** 2)"}]

saturated-neuron-overflows:
  question: gradients
  says: One huge score turns your gradients into nan. Is your tanh built from exponentials, which overflow?
  edits:
    - old: "A.append(np.tanh(A[-1] @ np.transpose(W) + b))"
      new: "Z = A[-1] @ np.transpose(W) + b; A.append((np.exp(Z) - np.exp(-Z)) / (np.exp(Z) + np.exp(-Z)))"

error-passed-back-too-early:
  question: gradients
  says: You pass the error to the layer before without this layer's tanh derivative. Which comes first?
  edits: [{old: "dA = dZ @ layers[k][0]", new: "dA = dA @ layers[k][0]"}]

weights-updated-during-backprop:
  question: gradients
  says: You change a layer's weights before passing the error back through them. Finish all gradients first.
  edits: [{old: "dA = dZ @ layers[k][0]", new: "dA = dZ @ (layers[k][0] - 0.1 * grads[-1][0])"}]

gradients-in-reverse-order:
  question: gradients
  says: Your list starts with the output layer. It should be in the order of the layers.
  edits: [{old: "grads[::-1]", new: "grads"}]

weight-gradient-transposed:
  question: gradients
  says: Your dW has shape (inputs, neurons). It should have the shape of W.
  edits: [{old: "dZ.T @ A[k]", new: "A[k].T @ dZ"}]

matrix-product-for-elementwise:
  question: gradients
  edits: [{old: "dZ = dA * (1", new: "dZ = dA @ (1"}]

one-hidden-layer-assumed:
  question: gradients
  code: |
    def gradients(layers, X, y):
        (W1, b1), (W2, b2) = layers
        H = np.tanh(X @ W1.T + b1)
        out = np.tanh(H @ W2.T + b2)
        miss = out - y[:, None]
        d2 = 2 * miss / len(y) * (1 - out**2)
        d1 = d2 @ W2 * (1 - H**2)
        return np.mean(miss**2), [(d1.T @ X, d1.sum(0)), (d2.T @ H, d2.sum(0))]

climbs-the-gradient:
  question: gradient_descent
  says: Your steps go uphill. Which way does the gradient point?
  edits: [{old: "point - rate * gradient(point)", new: "point + rate * gradient(point)"}]
  also:
    - |
      def gradient_descent(gradient, start, rate, steps):
          x = start.copy()
          for _ in range(steps):
              x += gradient(x) * rate
          return x

gradient-taken-once:
  question: gradient_descent
  says: All your steps use the gradient at the start. Where should each step measure it?
  edits: [{old: "gradient(point)\n", new: "gradient(start)\n"}]
  also:
    - |
      def gradient_descent(gradient, start, rate, steps):
          return start - steps * rate * gradient(start)

steps-do-not-add-up:
  question: gradient_descent
  says: You end one step from the start, however many are asked for. Where does the second step begin?
  edits: [{old: "point - rate * gradient(point)", new: "start - rate * gradient(start)"}]
  also:
    - |
      def gradient_descent(gradient, start, rate, steps):
          for _ in range(steps):
              return start - rate * gradient(start)
          return start

one-step-too-many:
  question: gradient_descent
  says: You take one step too many. Where should you be after 0 steps?
  edits: [{old: "range(steps)", new: "range(steps + 1)"}]
  also:
    - |
      def gradient_descent(gradient, start, rate, steps):
          while steps >= 0:
              start, steps = start - rate * gradient(start), steps - 1
          return start

one-step-too-few:
  question: gradient_descent
  says: You take one step too few. How often does your loop run when steps is 1?
  edits: [{old: "range(steps)", new: "range(1, steps)"}]
  also:
    - |
      def gradient_descent(gradient, start, rate, steps):
          path = [start]
          while len(path) < steps:
              path.append(path[-1] - rate * gradient(path[-1]))
          return path[-1]

stops-when-gradient-is-small:
  question: gradient_descent
  says: You stop early when the gradient is small. Take every step that is asked for.
  edits:
    - old: "        point = point - rate"
      new: "        if np.linalg.norm(gradient(point)) < 1e-8:\n            break\n        point = point - rate"

rate-decays:
  question: gradient_descent
  says: Your steps shrink as the run goes on. Plain gradient descent keeps one rate.
  code: |
    def gradient_descent(gradient, start, rate, steps):
        for t in range(steps):
            start = start - rate / (t + 1) * gradient(start)
        return start

coordinates-move-in-turn:
  question: gradient_descent
  says: You ask for the gradient again after moving each coordinate. One step moves all of them together.
  code: |
    def gradient_descent(gradient, start, rate, steps):
        x = start.copy()
        for _ in range(steps):
            for i in range(len(x)):
                x[i] -= rate * gradient(x)[i]
        return x
  also:
    - |
      def gradient_descent(gradient, start, rate, steps):
          for t in range(steps * len(start)):
              axis = np.eye(len(start))[t % len(start)]
              start = start - rate * axis * gradient(start)
          return start

starts-from-zero:
  question: train
  says: All your weights are still 0. Neurons that start alike stay alike, so start from random weights.
  edits: [{old: "rng.normal(size=(neurons, inputs))", new: "np.zeros((neurons, inputs))"}]
  also:
    - |
      def train(X, y, hidden, seed):
          sizes = [X.shape[1]] + hidden + [1]
          layers = [(np.zeros((k, j)), np.zeros(k)) for j, k in zip(sizes, sizes[1:])]
          for _ in range(200):
              for (W, b), (dW, db) in zip(layers, gradients(layers, X, y)[1]):
                  W -= 0.5 * dW
                  b -= 0.5 * db
          return layers

biases-not-trained:
  question: train
  says: Your biases never leave their start. Does each step change every b, in the list that you return?
  edits: [{old: "b - RATE * db", new: "b"}, {old: "STARTS = 5", new: "STARTS = 1"}]
  also:
    - |
      def train(X, y, hidden, seed):
          np.random.seed(seed)
          sizes = [X.shape[1]] + hidden + [1]
          layers = [(np.random.randn(k, j), np.zeros(k)) for j, k in zip(sizes, sizes[1:])]
          for _ in range(500):
              for (W, _), (dW, _) in zip(layers, gradients(layers, X, y)[1]):
                  W -= 0.2 * dW
          return layers

hidden-widths-ignored:
  question: train
  says: Your network does not have the hidden layers that were asked for. Build one for each entry of hidden.
  edits: [{old: "*hidden, 1]", new: "hidden[0], 1]"}]
  also:
    - |
      def random_layers(sizes, rng):
          return [(rng.normal(size=(16, sizes[0])) / 2, np.zeros(16)), (rng.normal(size=(1, 16)) / 4, np.zeros(1))]

two-inputs-assumed:
  question: train
  edits: [{old: "[X.shape[1], *hidden", new: "[2, *hidden"}]

stops-training-too-soon:
  question: train
  says: Your network has barely moved from its start. Watch the loss, and train until it is low.
  edits: [{old: "STEPS = 3000", new: "STEPS = 10"}]

stops-at-a-high-loss:
  question: train
  edits: [{old: "LOW_LOSS = 0.08", new: "LOW_LOSS = 0.5"}]

trained-on-zero-and-one:
  question: train
  says: You train towards 0 and 1, but the sign of the output is the prediction. Keep the labels as -1 and 1.
  edits: [{old: "loss, grads = gradients(layers, X, y)", new: "loss, grads = gradients(layers, X, (y + 1) / 2)"}]
