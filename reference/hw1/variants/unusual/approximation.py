"""A synthetic correct solution: the triple-angle formula, and an object that joins samples with parabolas."""

from math import pi, sin


def neg_sin(x):
    s = x / 3**9
    for _ in range(9):
        s = 3 * s - 4 * s**3
    return -s


class Parabolas:
    def __init__(self, f, count):
        self.step = 2 * pi / (count - 1)
        self.samples = [f(i * self.step) for i in range(count)]

    def __call__(self, x):
        middle = max(1, min(round(x / self.step), len(self.samples) - 2))
        before, here, after = self.samples[middle - 1 : middle + 2]
        t = x / self.step - middle
        return here + t * (after - before) / 2 + t * t * (after - 2 * here + before) / 2


def approximate(f, budget):
    return Parabolas(f, budget)


if __name__ == "__main__":
    print(neg_sin(float(input("x? "))), -sin(1))
