"""The upper tail of the F distribution, which gives those of χ², Student's t and the normal too."""

import math

LARGEST_DF = 1e7  # as good as infinite, and small enough for lgamma to keep its digits


def f_tail(statistic: float, df_between: float, df_within: float) -> float:
    a, b = min(df_within, LARGEST_DF) / 2, df_between / 2
    odds = float(statistic * b / a)
    if odds <= 0:
        return 1.0
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    front = math.exp(b * math.log(odds) - (a + b) * math.log1p(odds) - log_beta)
    if odds > (b + 1) / (a + 1):
        return front * _continued_fraction(a, b, 1 / (1 + odds)) / a
    return 1 - front * _continued_fraction(b, a, odds / (1 + odds)) / b


def _continued_fraction(a: float, b: float, x: float) -> float:
    """That of the incomplete beta function, by Lentz's method."""
    value = lower = 1 / (1 - (a + b) * x / (a + 1))
    upper = 1.0
    for m in range(1, 10_000):
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        for term in (even, odd):
            lower, upper = 1 / (1 + term * lower), 1 + term / upper
            value *= lower * upper
        if abs(lower * upper - 1) < 1e-12:
            break
    return value
