"""course export exam."""

import re

import pytest
from bs4 import BeautifulSoup

from course_lib.command.cli import main
from course_lib.exercises.practice import papers
from course_lib.exercises.practice.catalogue import KINDS, draw


def export(folder, *options):
    main(["export", "exam", str(folder), *options])
    return {
        path.stem: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for path in folder.rglob("*.html")
    }


def questions(page):
    return [question.div.p.get_text() for question in page.select(".question")]


def test_the_seed_in_the_key_makes_the_same_exam_and_is_nowhere_else(tmp_path, capsys):
    first = export(tmp_path / "a", "--lessons", "4", "5", "--versions", "2")
    assert set(first) == {"key", "version_1", "version_2", "all_versions"}
    seed, options = (code.text for code in first["key"].p.select("code"))
    assert len(seed) == 32 and seed not in capsys.readouterr().out
    assert [name for name, page in first.items() if seed in str(page)] == ["key"]
    assert export(tmp_path / "b", "--seed", seed, *options.split()) == first
    assert export(tmp_path / "c", *options.split())["version_1"] != first["version_1"]


def test_the_key_answers_its_own_paper(tmp_path):
    pages = export(tmp_path, "--lessons=3", "--versions=2", "--seed=<b>$x$")
    assert pages["key"].code.text == "<b>$x$"
    for number, key in enumerate(pages["key"].select("article"), start=1):
        paper = pages[f"version_{number}"]
        assert paper.article.p.text == key.p.text
        assert all(text in key.get_text() for text in questions(paper))
        assert set(re.findall(r"\(lesson (\d+)\)", key.text)) == {"03"}
        assert not re.search("slip|lesson|Answer:", paper.body.text)

        (estimate,) = [question for question in paper.select(".question") if "central" in question.text]
        w, J = ([float(cell.text) for cell in row.select("td, th")[1:]] for row in estimate.select("tr"))
        slope = f"{(J[2] - J[0]) / (w[2] - w[0]):.0f}".replace("-", "−")
        assert f"{estimate.b.text} {slope}" in [answer.text for answer in key.select(".answers span")]


def test_every_kind_prints_with_no_network_and_no_stray_latex(tmp_path):
    key = export(tmp_path, "--questions=100", "--in-words=10", "--optional", "--seed=1")["key"]
    assert all(kind.title in key.text for kind in KINDS.values())
    assert not re.search(r"[$\\|]{2}|[$\\]|\*\*", str(key.body))
    assert not key.select("script, link, [href]")
    assert {image["src"][:5] for image in key.select("[src]")} == {"data:"}


def test_a_question_in_words_has_its_marking_scheme_only_in_the_key(tmp_path):
    pages = export(tmp_path, "--lessons=12", "--questions=8")
    assert pages["version_1"].text.count("(3 marks)") == pages["key"].text.count("One mark each for") == 2
    assert "highest possible mark is 12." in pages["version_1"].text
    assert "Model answer" not in pages["version_1"].text
    assert "marks)" not in export(tmp_path / "numbers", "--lessons=12", "--in-words=0")["version_1"].text


def test_versions_ask_the_same_kinds_with_other_answers():
    versions = papers.versions(papers.read_lessons("1,7,12"), "seed", in_words=0)
    for (kind, seed), (twin, other_seed) in zip(next(versions), next(versions), strict=True):
        assert kind == twin and draw(kind, seed).answer != draw(kind, other_seed).answer


def test_an_earlier_exam_is_never_overwritten(tmp_path):
    before = export(tmp_path, "--lessons=3")
    with pytest.raises(SystemExit, match="in the way"):
        export(tmp_path, "--lessons=3", "--versions=2")
    assert sorted(path.stem for path in tmp_path.rglob("*.html")) == sorted(before)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("exam --lessons=10", "None of these lessons has paper problems: 10"),
        ("exam --lessons=all,x", "Write a list of lessons like"),
        ("exam --versions=0", "from 1 to 1,000"),
        ("exam --questions=101", "from 1 to 100"),
        ("exam --in-words=-1", "from 0 to 100"),
        ("exam --seed=", "word or a number"),
        ("live --versions=2", "only for course export exam"),
    ],
)
def test_a_wrong_option_writes_nothing(tmp_path, words, message):
    kind, option = words.split()
    with pytest.raises(SystemExit, match=message):
        main(["export", kind, str(tmp_path), option])
    assert not list(tmp_path.iterdir())
