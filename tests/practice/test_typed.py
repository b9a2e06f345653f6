"""Answers as people type them."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_lib.paper.marking import is_fair, mark
from course_lib.paper.problem import Problem, Slip
from course_lib.text.typed_answers import read_letter, read_number

FORMS = {
    "1/3": ["1/3", " 1 / 3 ", "⅓", "2/6", "w = 1/3", "(1/3)", "0.5/1.5", "-1/-3"],
    "-2": ["-2", "−2", "– 2", "-2.", "-2.0", "-$2", "$-2", "J=−2", "4/-2", "'-2'", "≈ -2"],
    "1200": ["1,200", "1 200", "1\u202f200", "1'200", "$1,200.00", "1.2k", "1.2e3", "1.2E+03", "1.2 × 10³"],
    "1200.5": ["1,200.5", "1.200,5", "1 200,5", "1200,5", "1200 1/2", "1200½"],
    "1200000": ["1,200,000", "1.200.000", "1.2 million", "1.2*10**6", "1.2x10^6"],
    "0.5": ["0,5", ".5", ",5", "50%", "50 per cent", "½", "+0.5", "５e-1", "5 × 10⁻¹", "0,500"],
    "300": ["$300", "300 dollars", "300$", "300 dollars per year", "about 300", "300 rows"],
}


def problem(answer, *slips, **more):
    return Problem(
        question="", answer=answer, working=[], slips=[Slip("slip", s, "No.") for s in slips], **more
    )


@pytest.mark.parametrize(("value", "text"), [(value, text) for value in FORMS for text in FORMS[value]])
def test_a_number_is_read(value, text):
    assert read_number(text).value == float(Fraction(value))


@pytest.mark.parametrize(
    "text",
    ["", "...", "…", "b", "1/0", "1 2", "1, 2", "1,2,3", "1.2.3", "--2", "2+2", "nan", "1e999", "9" * 999],
)
def test_what_is_no_number_is_no_attempt(text):
    assert mark(problem(2), text).state == "not attempted"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123456789.,/ -e%$k^×½²()=٣\n", max_size=12))
def test_nothing_typed_raises(text):
    assert mark(problem(Fraction(1, 3), 3), text).lines


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (Fraction(2, 3), "0.67 0.667 0.666 .6667 67%", "0.7 0.66 0.68 1 -0.67"),
        (Fraction(1, 8), "0.125 0.13 0.12", "0.1 0.124 0.126"),
        (Fraction(25, 2), "12.5 12,5 25/2", "12 13 12.4"),
        (267, "267 267.0", "268 270 266.9"),
        (267_400, "267,400 267000 267k", "270000 267,500"),
        (11_106, "11106 11110 11100", "11000 11105"),
        (0, "0 0.0 -0", "0.01 1"),
    ],
)
def test_rounding_is_fair_and_no_more(answer, right, wrong):
    assert {mark(problem(answer), text).state for text in right.split()} == {"passed"}
    assert {mark(problem(answer), text).state for text in wrong.split()} == {"not yet"}


def test_a_percentage_needs_no_sign():
    states = [mark(problem(12, percent=True), text).state for text in ("12%", "12", "0.12", "0.12%")]
    assert states == ["passed", "passed", "not attempted", "not yet"]


def test_an_ambiguous_comma_is_neither_right_nor_wrong():
    verdict = mark(problem(Fraction("1.125")), "1,125")
    assert verdict.state == "not attempted" and "comma" in verdict.lines[0]


def test_a_problem_is_unfair_if_rounding_could_hide_a_slip():
    assert is_fair(problem(Fraction("2.5"), Fraction("2.6")))
    assert not is_fair(problem(Fraction("2.5"), Fraction("2.52")))
    assert not is_fair(problem(1, 3, 3))


@pytest.mark.parametrize("text", ["b", "B", " (b) ", "b.", "b)", '"b"', "option B", "(40, 1)", "b. (40,1)"])
def test_an_option_is_read(text):
    assert read_letter(text, {"a": "`(40,)`", "b": "`(40, 1)`"}) == "b"
