"""A synthetic correct solution: it leans on the standard library, and its 0-1 loss is True or False."""

import math
import operator
import statistics

zero_one_loss = operator.ne


def squared_loss(y, y_hat):
    return math.pow(abs(y_hat - y), 2)


def error_rate(y, y_hat):
    return statistics.fmean(map(zero_one_loss, y, y_hat))


def true_error(h, distribution):
    return math.fsum(p for x, y, p in distribution if p and zero_one_loss(y, h(x)))
