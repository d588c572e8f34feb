"""How sure a mean is, by Student's t interval, and how sure a rate is, by Wilson's."""

from collections.abc import Sequence
from functools import cache
from math import exp, lgamma, pi, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    """The mean of a sample, and the half-width of its 95% interval. One value gives no interval."""

    mean: float
    margin: float | None

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if self.margin is None else (self.mean - self.margin, self.mean + self.margin)

    @property
    def excludes_zero(self) -> bool:
        return self.margin is not None and abs(self.mean) > self.margin


def estimate(sample: Sequence[float]) -> Estimate:
    """Estimate the mean of whatever one or more independent values were drawn from.

    >>> "{:.1f} ± {:.2f}".format(*estimate([1, 2, 3]))
    '2.0 ± 2.48'
    """
    n = len(sample)
    return Estimate(fmean(sample), critical_t(n - 1) * stdev(sample) / sqrt(n) if n > 1 else None)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Give the 95% interval of a rate. Unlike the t interval, it has a width even when every game was won.

    >>> "{:.3f} to {:.3f}".format(*wilson(20, 20))
    '0.839 to 1.000'
    """
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = successes + z * z / 2
    margin = z * sqrt(successes * (trials - successes) / trials + z * z / 4)
    return max((centre - margin) / (trials + z * z), 0.0), min((centre + margin) / (trials + z * z), 1.0)


@cache
def critical_t(freedom: int) -> float:
    """Find the t with 95% of Student's distribution between -t and t, by Newton's method."""
    peak = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(freedom * pi)

    def density(x: float) -> float:
        return peak * float((1 + x * x / freedom) ** (-(freedom + 1) / 2))

    def area_up_to(t: float, strips: int = 200) -> float:  # from 0, by Simpson's rule
        h = t / strips
        parts = (density(i * h) + 4 * density((i + 0.5) * h) + density((i + 1) * h) for i in range(strips))
        return sum(parts) * h / 6

    t = 0.0
    while (shortfall := CONFIDENCE / 2 - area_up_to(t)) > 1e-10:  # the area is concave, so no step overshoots
        t += shortfall / density(t)
    return t
