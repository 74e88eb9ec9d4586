import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from horsemill.chase.reports.fields import fraction_text
from horsemill.chase.reports.render.digits import percent, supported, upper_bound


@pytest.mark.parametrize(
    ("value", "bound", "text"),
    [
        (0.4923952987, 1e-5, "0.4924"),
        (0.4923952987, 6e-5, "0.492"),
        (Fraction(1, 3), 0, "0.333333333333"),
        (-1e-15, 1e-10, "0.000000000"),
        (1.23456789e13, 2e8, "1.2346e+13"),
        (1.23456789e13, 0, "12345678900000.0"),
        (3.0, 40.0, "at most 4.3e+01"),
        (math.inf, 0, "unbounded"),
    ],
)
def test_only_supported_digits_are_shown(value, bound, text):
    assert supported(value, bound) == text


@given(st.floats(0, 1), st.floats(1e-16, 0.4), st.sampled_from([-1, 1]))
def test_the_last_digit_is_within_one_unit_of_any_possible_truth(value, bound, sign):
    text = supported(value, bound)
    unit = Fraction(1, 10 ** len(text.partition(".")[2]))
    assert abs(Fraction(text) - (Fraction(value) + sign * Fraction(bound))) <= unit * (1 + Fraction(1, 10**9))


@given(st.floats(1e-300, 1e300))
def test_a_bound_is_rounded_up(bound):
    assert bound <= float(upper_bound(bound)) <= 1.11 * bound


def test_percentages_lose_digits_too():
    assert (percent(0.507936, 1e-12), percent(0.507936, 1e-3)) == ("50.79%", "51%")


def test_fractions_longer_than_python_prints():
    assert fraction_text(Fraction(10**5000 + 1, 10)) == "1" + "0" * 4999 + "1/10"
    assert (fraction_text(Fraction(16)), fraction_text(math.inf)) == ("16", None)
