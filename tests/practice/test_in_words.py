"""The exam questions that ask for an explanation."""

import math
import re
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

from course_lib.exercises.practice.catalogue import BY_LESSON, draw, kinds_in_words
from course_lib.paper import layout
from tests.practice.solvers import Question, numbers

IN_WORDS = {kind.name: kind for lesson in BY_LESSON for kind in kinds_in_words(lesson)}


def drawn(name):
    """Yield each draw's question, as a solver reads it, and its model answer."""
    for seed in range(40):
        asked = draw(IN_WORDS[name], seed)
        yield Question(layout.as_plain(asked.question), []), layout.as_plain(asked.model_answer)


def test_every_lesson_with_problems_has_one():
    assert {kind.lesson for kind in IN_WORDS.values()} == set(BY_LESSON)


@pytest.mark.parametrize("name", IN_WORDS)
def test_it_is_fresh_and_its_text_is_clean(name):
    questions = [draw(IN_WORDS[name], seed) for seed in range(40)]
    assert len({asked.question for asked in questions}) >= 10
    for asked in questions:
        assert re.search("explain|interpret", asked.question, re.IGNORECASE) and len(asked.marks) == 3
        text = layout.question_in_words(asked, plain=True) + layout.marking_scheme(asked, plain=True)
        assert not re.search(r"[\\{}$]|\d{7}|(?<![\w:-])-\d", text), text
        assert all(formula.isascii() for formula in layout.FORMULA.findall(layout.marking_scheme(asked)))


def test_the_rmses_are_those_of_the_errors():
    for question, answer in drawn("same_total_error"):
        m, each, once = question.given
        assert numbers(answer)[1:] == [each, math.sqrt(once**2 / m)]


def test_the_runs_do_what_the_answer_says():
    for question, answer in drawn("three_rates"):
        curvature, *rates = question.given
        factors = [1 - rate * curvature for rate in sorted(rates)]
        assert factors[2] < -1 < factors[1] < 0 < factors[0] < 1
        assert numbers(answer)[1:] == pytest.approx(np.column_stack([sorted(rates), factors]).ravel())


def test_the_p_value_and_the_decision_follow_from_t():
    for question, answer in drawn("conclusion_in_context"):
        m, t, p, _ = question.given
        assert p == pytest.approx(2 * stats.t.sf(t, m - 2), rel=0.1)
        assert ("do not reject" in answer) == (t < stats.t.ppf(0.975, m - 2))


def test_the_table_of_penalties_is_believable_and_the_best_is_chosen():
    for question, answer in drawn("reading_penalties"):
        training, held_out = question["training RMSE"], question["cross-validated RMSE"]
        assert all(a < b for a, b in pairwise(training)) and all(training < held_out)
        assert numbers(answer) == [question["penalty γ"][held_out.argmin()]]
