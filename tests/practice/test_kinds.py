"""Hundreds of draws of every kind: the answer, the working, the rounding and the slips."""

import hashlib
import math
import re
from functools import cache
from itertools import pairwise

import pytest

from course_lib.exercises.catalogue import LESSONS
from course_lib.exercises.practice.catalogue import BY_LESSON, KINDS, draw
from course_lib.paper import layout
from course_lib.paper.marking import mark, written_answer
from tests.practice import solvers

DRAWS = 200
each_kind = pytest.mark.parametrize("name", KINDS)


@cache
def drawn(name):
    return [draw(KINDS[name], seed) for seed in range(DRAWS)]


def test_every_lesson_but_the_capstone_has_some():
    assert set(LESSONS) - set(BY_LESSON) == {"00_start_here", "10_your_own_data"}
    assert min(map(len, BY_LESSON.values())) >= 3


@each_kind
def test_the_answer_follows_from_the_printed_question(name):
    distinct = {layout.question(problem, plain=True): problem for problem in drawn(name)}
    assert len(distinct) >= 12
    for text, problem in distinct.items():
        expected = getattr(solvers, name)(solvers.Question(text, problem.points))
        answer = problem.answer if problem.options else pytest.approx(float(problem.answer), abs=1e-7)
        assert expected == answer, text


def value_of(latex):
    """Return the value of a piece of arithmetic, or None if it holds a symbol."""
    code = re.sub(r"(?<=\d),(?=\d)", "", latex).replace("}{", ")/(").replace(r"\dfrac", "").replace("^", "**")
    code = code.translate(str.maketrans("{}×−", "()*-", "\\")).strip()
    if re.fullmatch(r"(?:[\d.+*/() -]|sqrt|exp|max\(0,)+", code):
        return eval(code, {"sqrt": math.sqrt, "exp": math.exp})
    return None


@each_kind
def test_each_line_of_the_working_is_true_and_they_reach_the_answer(name):
    for problem in drawn(name):
        working = " ".join(problem.working)
        for formula in re.findall(r"\$(.+?)\$", working):
            values = [value for value in map(value_of, re.split("[=≈]", formula)) if value is not None]
            for left, right in pairwise(values):
                assert math.isclose(left, right, rel_tol=5e-3 if "≈" in formula else 1e-9, abs_tol=1e-9), (
                    formula
                )
        if not problem.options:
            ending = solvers.numbers(layout.as_plain(" ".join(problem.working[-2:])))
            assert any(math.isclose(number, problem.answer, rel_tol=5e-3) for number in ending), working


@each_kind
def test_fair_rounding_passes_and_each_slip_is_named(name):
    for problem in drawn(name):
        forms = [written_answer(problem, problem.answer)]
        if not problem.options:
            forms += [str(problem.answer), f"{float(problem.answer):.3g}"]
        assert {mark(problem, form).state for form in forms} == {"passed"}, (problem.question, forms)
        for slip in problem.slips:
            form = slip.gives if problem.options else f"{float(slip.gives):.3g}"
            assert [mistake.name for mistake in mark(problem, form).mistakes] == [slip.name], (problem, form)


@each_kind
def test_its_text_is_clean(name):
    for problem in drawn(name)[:20]:
        for text in [
            problem.question,
            *problem.working,
            *problem.options,
            *(s.feedback for s in problem.slips),
        ]:
            assert text.count("$") % 2 == 0
            assert not re.search(r"[\\{}]|Fraction|\de[-+]\d|(?<![\w:-])-\d|[+−] −", layout.as_plain(text)), (
                text
            )
            assert all(formula.isascii() for formula in layout.FORMULA.findall(layout.as_markdown(text))), (
                text
            )


def test_a_seed_gives_the_same_problem_everywhere():
    """CI runs this on each Python and system. A student may have noted a seed, so change a kind with care."""
    names = ["cost", "normal_equation", "log_weight", "residual_plot", "f_statistic", "controls"]
    text = " ".join(str(draw(KINDS[name], seed).answer) for name in names for seed in range(20))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "72b9102c04d9"
