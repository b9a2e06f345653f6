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
from course_lib.lessons import originals
from course_lib.paper import layout
from course_lib.paper.dice import Dice
from course_lib.paper.problem import InWords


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
    assert sorted(kind.lesson for kind, _ in paper) == list(BY_LESSON)
    questions = [draw(*question) for question in paper]
    assert [isinstance(question, InWords) for question in questions] == [False] * 12 + [True] * 3
    assert "Model answer" not in shown[0].text and shown[0].text.count("(3 marks)") == 3

    first, second, third = questions[:3]
    exam.mark(
        f"1: {first.answer}\n 2) {second.slips[0].gives}\n\n3. {third.answer}\n4:\n5: two or so\n"
        "13: The slope is\nlarge, for two reasons.\n1. It is steep.\n14:\n15:\nIt is not."
    )
    score, *reports = (output.text for output in shown[2:])
    assert score.startswith("2 of 12 right, and 8 left blank.")
    assert "question 5 could not be read" in score and "could not be read" in reports[4]
    assert "9 more marks for questions 13, 14 and 15" in score
    assert [state for _, state, _ in recorded()] == ["passed", "not yet", "passed"]
    blank = [number for number, report in enumerate(reports, start=1) if "left this question blank" in report]
    assert blank == [4, 6, 7, 8, 9, 10, 11, 12, 14]
    for question, report in zip(questions, reports, strict=True):
        explained = layout.marking_scheme if isinstance(question, InWords) else layout.working
        assert explained(question, plain=True) in report


def test_the_answer_cell_of_the_review_fits_its_exam(capsys):
    mock_exam(seed=1)
    asked = re.findall(r"^(\d+)\. ", capsys.readouterr().out, re.MULTILINE)
    (cell,) = [cell for cell in originals.read(originals.find("15")).cells if "exam.mark(" in cell.source]
    assert re.findall(r"(\d+):", cell.source) == asked


def test_an_exam_asks_about_optional_sections_only_when_told_to():
    def sections(**options):
        drawn = (papers.versions(papers.read_lessons("11-14"), str(seed), 40, **options) for seed in range(3))
        return {kind.optional_section for paper in map(next, drawn) for kind, _ in paper}

    assert sections() == {None}
    assert sections(optional=True) == {kind.optional_section for kind in KINDS.values()} > {None}
    assert repr(mock_exam("13", seed=1, optional=True)) == 'mock_exam(lessons="13", seed=1, optional=True)'


@pytest.mark.parametrize("name", [name for name, kind in KINDS.items() if kind.optional_section])
def test_practice_names_an_optional_section_that_the_lesson_has(name, capsys):
    practice(name)
    heading = re.search("“(Optional: .*)”", capsys.readouterr().out)[1]
    cells = originals.read(originals.find(KINDS[name].lesson)).cells
    assert any(f"# {heading}\n" in cell.source for cell in cells)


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
