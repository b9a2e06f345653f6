"""course export quiz, read back and marked by tests/lessons/quizzes/platforms.py."""

import io
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from course_lib.command import actions
from course_lib.command.cli import main
from course_lib.exercises.practice.catalogue import KINDS
from course_lib.lessons.quizzes.pools import one_range, pool
from course_lib.paper import layout
from course_lib.paper.marking import accepted, mark
from course_lib.paper.problem import Problem
from tests.lessons.quizzes import platforms

VERSIONS = 3


def export(folder, *options):
    main(["export", "quiz", str(folder), *options])
    return platforms.moodle(folder / "moodle.xml"), platforms.canvas(folder / "canvas.zip")


@pytest.fixture(scope="module")
def every_kind(tmp_path_factory):
    """Each problem, with its question in Moodle and its question in Canvas."""
    moodle, canvas = export(
        tmp_path_factory.mktemp("a (b)"), f"--versions={VERSIONS}", "--seed=1", "--optional"
    )
    pools = [pool(kind, VERSIONS, "1").problems for kind in KINDS.values()]
    return [
        together
        for of_a_kind in zip(pools, moodle.values(), canvas, strict=True)
        for together in zip(*of_a_kind, strict=True)
    ]


def response(problem, value):
    return "abcdefgh".index(value) if problem.options else float(f"{float(value):.3g}")


def test_the_answer_earns_the_mark_and_each_slip_earns_none(every_kind):
    assert len(every_kind) == VERSIONS * len(KINDS)
    for problem, moodle, canvas in every_kind:
        right = response(problem, problem.answer)
        assert moodle.mark(right).score == canvas.mark(right).score == 100, problem
        for slip in problem.slips:
            wrong = response(problem, slip.gives)
            assert moodle.mark(wrong).score == canvas.mark(wrong).score == 0, (problem, slip)
            words = max(layout.FORMULA.split(slip.feedback), key=len).split("`")[0].strip()
            assert words in moodle.mark(wrong).reply
            assert words in canvas.mark(wrong).reply or not problem.options


def test_the_tolerance_is_that_of_practice(every_kind):
    for problem, moodle, canvas in every_kind:
        if problem.options:
            continue
        value = float(problem.answer)
        typed = [f"{value:#.{figures}g}" for figures in range(2, 8)]
        typed += [f"{value * share:#.7g}" for share in (0.9, 0.98, 0.9931, 0.996, 1.004, 1.0069, 1.02, 1.1)]
        for text in typed:
            spellings = {f"{float(text):.{places}f}" for places in range(9)}  # a platform sees 1.0 as 1
            passes = any(mark(problem, s).state == "passed" for s in spellings if float(s) == float(text))
            assert (moodle.mark(float(text)).score == 100) == passes, (value, text)
            assert canvas.mark(float(text)).score == 100 or not passes, (value, text)
        assert canvas.mark(value * 1.06 + 0.001 * np.sign(value or 1)).score == 0


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(-30_000, 30_000), st.integers(1, 64), st.integers(1, 6))
def test_any_rounding_that_practice_accepts_is_accepted(top, bottom, figures):
    answer = Fraction(top, bottom)
    text = format(Decimal(f"{float(answer):#.{figures}g}"), "f")  # a platform sees 1.1e2 as 110
    if mark(Problem(question="", answer=answer, working=[], slips=[]), text).state == "passed":
        low, high = one_range(answer)
        assert float(low) <= float(text) <= float(high)
        assert any(abs(float(text) - centre) <= tolerance for centre, tolerance in accepted(answer))


def test_formulas_tables_pictures_and_working_show(every_kind):
    for problem, moodle, canvas in every_kind:
        for where, source in ("text", problem.question), ("feedback", " ".join(problem.working)):
            wanted = [latex.strip("$ ") for latex in layout.FORMULA.findall(layout.as_markdown(source))]
            in_moodle, in_canvas = getattr(moodle, where), getattr(canvas, where)
            assert re.findall(r"\\\((.*?)\\\)", in_moodle.text)[: len(wanted)] == wanted
            images = in_canvas.select(".equation_image")
            assert [image["data-equation-content"] for image in images][: len(wanted)] == wanted
            assert not re.search(
                r"[$\\]|\*\*|:--", in_canvas.text + re.sub(r"\\\(.*?\\\)", "", in_moodle.text)
            )
        for question in moodle, canvas:
            assert len(question.text.select("table")) == problem.question.count("| :-- ")
            assert len(question.feedback.select("ol > li")) == len(problem.working)
            formats = [Image.open(io.BytesIO(picture)).format for picture in question.pictures]
            assert formats == ["PNG"] * bool(problem.points)


def test_a_student_who_sees_only_the_question_can_earn_the_mark(tmp_path):
    moodle, canvas = export(tmp_path, "--lessons=1", "--versions=8")
    slopes = [
        pool
        for pool in [*moodle.values(), *canvas]
        if "slope of the least-squares line through" in pool[0].text.text
    ]
    assert [len({str(question.text.table) for question in pool}) for pool in slopes] == [8, 8]
    for question in slopes[0] + slopes[1]:
        rows = [
            [cell.text.replace("−", "-") for cell in row.select("td")[1:]]
            for row in question.text.select("tbody tr")
        ]
        slope = np.polyfit(*np.array(rows, float), deg=1)[0]
        assert question.mark(float(f"{slope:.3g}")).score == 100


def test_the_options_choose_the_pools(tmp_path, capsys):
    moodle, canvas = export(tmp_path / "week <1> & 2", "--lessons=13", "--versions=1")
    assert len(moodle) == len(canvas) == 5
    assert all(name.startswith("$course$/top/Linear regression: week <1> & 2/Lesson 13: ") for name in moodle)
    assert not any("AIC" in name for name in moodle)
    seed = re.search(r"seed is (\w{32})", capsys.readouterr().out)[1]
    export(tmp_path / "again" / "week <1> & 2", "--lessons=13", "--versions=1", "--seed", seed)
    assert len({path.read_bytes() for path in tmp_path.rglob("moodle.xml")}) == 1

    moodle, _ = export(tmp_path / "short", "--lessons=3-4", "--versions=1", "--questions=2")
    assert re.findall(r"Lesson (\d+)", " ".join(moodle)) == ["03", "04"]


def test_a_kind_with_few_versions_repeats_none():
    problems = pool(KINDS["bootstrap_chance"], 1000, "1").problems
    assert 1 < len(problems) == len({problem.question for problem in problems}) < 1000


@pytest.mark.parametrize("option", ["--versions=0", "--lessons=10", "--in-words=1", "--seed="])
def test_a_wrong_option_writes_nothing(tmp_path, option):
    with pytest.raises(SystemExit, match=r"course: "):
        export(tmp_path, option)
    assert not list(tmp_path.iterdir())


def test_without_text2qti_the_message_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(actions, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="--extra quiz"):
        export(tmp_path)
