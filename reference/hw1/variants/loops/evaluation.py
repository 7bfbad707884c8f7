"""A synthetic correct solution: plain loops."""


def squared_loss(y, y_hat):
    return y * y - 2 * y * y_hat + y_hat * y_hat


def zero_one_loss(y, y_hat):
    if y == y_hat:
        return 0
    return 1


def error_rate(y, y_hat):
    right = 0
    for i in range(len(y)):
        if y[i] == y_hat[i]:
            right += 1
    return 1 - right / len(y)


def true_error(h, distribution):
    error = 1
    for entry in distribution:
        if h(entry[0]) == entry[1]:
            error -= entry[2]
    return error


print(error_rate(["a", "b"], ["a", "a"]))
