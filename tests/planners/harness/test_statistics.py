import pytest

from planners.harness.statistics import Estimate, critical_t, estimate, wilson

PRINTED_TABLE = {1: 12.706, 2: 4.303, 5: 2.571, 10: 2.228, 30: 2.042, 120: 1.980, 1_000_000: 1.960}


@pytest.mark.parametrize(("freedom", "t"), PRINTED_TABLE.items())
def test_critical_values_match_the_printed_table(freedom, t):
    assert critical_t(freedom) == pytest.approx(t, abs=0.0005)


def test_students_own_sleep_data_gives_the_published_interval():
    gains = estimate([1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4])
    assert gains.interval == pytest.approx((0.7001142, 2.4598858))
    assert gains.excludes_zero


def test_one_value_gives_no_interval_and_proves_nothing():
    assert estimate([5]) == Estimate(5, None)
    assert not estimate([5]).excludes_zero


@pytest.mark.parametrize(("successes", "trials"), [(81, 263), (15, 148), (0, 20), (1, 29), (20, 20)])
def test_each_end_of_wilsons_interval_is_1_96_standard_errors_from_the_rate(successes, trials):
    low, high = wilson(successes, trials)
    assert 0 <= low < high <= 1
    for end in low, high:
        assert (successes / trials - end) ** 2 == pytest.approx(1.96**2 * end * (1 - end) / trials, rel=1e-4)
