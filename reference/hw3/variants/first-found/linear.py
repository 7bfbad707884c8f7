"""A correct solution in plain loops and lists, which starts from the top after every update."""


def sign(z):
    if z >= 0:
        return 1
    return -1


def flatten(image):
    return [pixel for row in image for pixel in row]


def predict(w, b, X):
    labels = []
    for i in range(len(X)):
        score = b
        for j in range(len(w)):
            score += w[j] * X[i][j]
        labels.append(sign(score))
    return labels


def fewest_mistakes(candidates, X, y):
    def mistakes(index):
        labels = predict(*candidates[index], X)
        return sum(1 for i in range(len(y)) if labels[i] != y[i])

    return min(range(len(candidates)), key=mistakes)


def separation_constraints(X, y):
    return [[[y[i] * value for value in X[i]] + [y[i]] for i in range(len(X))], [1] * len(X)]


def first_mistake(w, b, X, y):
    for i, label in enumerate(predict(w, b, X)):
        if label != y[i]:
            return i
    return None


def perceptron(X, y, max_updates):
    w, b, updates = [0] * len(X[0]), 0, []
    while (i := first_mistake(w, b, X, y)) is not None and len(updates) < max_updates:
        for j in range(len(w)):
            w[j] += y[i] * X[i][j]
        b += y[i]
        updates.append(i)
    return [w, b, i is None, updates]


print("XOR:", perceptron([[-1, -1], [1, -1], [-1, 1], [1, 1]], [-1, 1, 1, -1], 10))
