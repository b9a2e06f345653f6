"""What a student calls: practice and mock_exam."""

import re
from collections import Counter

import numpy as np
import pytest

from course_lib import mock_exam, practice
from course_lib.checker import page, store
from course_lib.checker.results import Result
from course_lib.exercises.practice import choosing, papers
from course_lib.exercises.practice.catalogue import BY_LESSON, KINDS, draw
from course_lib.paper.dice import Dice


@pytest.fixture(autouse=True)
def no_history():
    store.start_afresh()


def recorded():
    return [(result.name, result.state, result.mistakes) for result in store.current().history()]


@pytest.mark.parametrize(
    "topic", [5, "5", "05", 5.0, np.int64(5), "lesson 5", "05_learning_rate", "Rate limit"]
)
def test_a_topic_is_read_as_typed(topic):
    assert practice(topic).kind.lesson == "05_learning_rate"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([10], "Lesson 10 has no paper problems"),
        (["levrage"], "Did you mean 'leverage'"),
        ([True], "no topic"),
        ([5, 1.5], "whole number"),
    ],
)
def test_a_wrong_call_says_why(arguments, message):
    with pytest.raises(ValueError, match=message):
        practice(*arguments)


def test_the_list_names_every_kind(capsys):
    practice("list")
    assert re.findall(r"`(\w+)`", capsys.readouterr().out) == list(KINDS)


def test_each_call_is_fresh_and_prints_the_call_that_repeats_it(capsys):
    sheets = [practice(1) for _ in range(8)]
    assert len({sheet.problem.question for sheet in sheets}) > 4
    assert repr(sheets[-1]) in capsys.readouterr().out
    assert eval(repr(sheets[-1])).problem == sheets[-1].problem


def test_a_seed_ignores_the_students_history():
    before = [practice(topic, seed=7).problem for topic in (None, 5)]
    practice("units").working()
    assert [practice(topic, seed=7).problem for topic in (None, 5)] == before


def test_a_tool_gets_the_same_problems_in_every_run(monkeypatch):
    monkeypatch.setattr(choosing, "run_by_a_tool", lambda: True)
    runs = []
    for _ in range(2):
        monkeypatch.setattr(choosing, "_unattended_calls", iter(range(9)))
        runs.append([repr(practice(5)) for _ in range(3)])
    assert runs[0] == runs[1] and len(set(runs[0])) == 3


def test_only_the_first_readable_answer_is_recorded(capsys):
    sheet = practice("cost", seed=11)  # J = 17/6
    for answer in (..., "17/3", 17 / 6):
        sheet.answer(answer)
    assert re.search("Not attempted.*Not yet.*half of it.*Correct", capsys.readouterr().out, re.S)
    assert recorded() == [("practice:cost", "not yet", ("no_half",))]


def test_reading_the_working_first_counts_as_a_miss():
    sheet = practice("cost", seed=11)
    sheet.working()
    sheet.answer("17/6")
    assert recorded() == [("practice:cost", "not yet", ())]


def test_no_topic_mixes_the_lessons_reached():
    def lessons():
        return {int(choosing.choose(None, None)[0].lesson[:2]) for _ in range(60)}

    assert lessons() == {1}
    store.current().record(Result("gradient", "passed"))
    assert lessons() == {1, 2, 3}
    practice(12).working()
    assert lessons() == {1, 2, 3, 12}


@pytest.mark.parametrize(("state", "least", "most"), [("not yet", 0.25, 0.5), ("passed", 0, 0.03)])
def test_a_miss_is_favoured_until_it_is_put_right(state, least, most):
    shown, dice, results = [], Dice("test"), {"practice:vif": Result("practice:vif", state)}
    for _ in range(200):
        shown.append(choosing.favoured(list(KINDS.values()), results, shown, dice))
    assert least < Counter(kind.name for kind in shown)["vif"] / len(shown) < most


def test_a_mock_exam_holds_everything_back_until_it_is_marked(capsys, monkeypatch):
    shown = []
    monkeypatch.setattr(page, "show", shown.append)
    exam = mock_exam(seed=3)
    exam.mark("1:\n2:\n")
    assert shown[-1].text.startswith("Not attempted") and not recorded()

    paper = next(papers.versions(list(BY_LESSON), "mock 3"))
    assert [kind.lesson for kind, _ in paper] == list(BY_LESSON)
    first, second, third = (draw(*question) for question in paper[:3])
    exam.mark(f"1: {first.answer}\n 2) {second.slips[0].gives}\n\n3. {third.answer}\n4:")
    assert shown[2].text == f"2 of {len(paper)} right, and {len(paper) - 3} left blank."
    assert [state for _, state, _ in recorded()] == ["passed", "not yet", "passed"]
    assert len(shown) == 6


@pytest.mark.parametrize("answers", ["2.5", "1: 2\n1: 3", "99: 1", [1, 2]])
def test_a_muddled_answer_sheet_is_refused_whole(answers):
    with pytest.raises(ValueError, match=r"question|line"):
        mock_exam("1-3").mark(answers)
    assert not recorded()


@pytest.mark.parametrize(
    "text", ["8-11,1", "1 8 9 11", "01, 08 – 11", "[1, 8, 9, 11]", "1,8 to 11,", "1,11-8"]
)
def test_lessons_are_read_as_typed(text):
    assert [int(lesson[:2]) for lesson in papers.read_lessons(text)] == [1, 8, 9, 11]
