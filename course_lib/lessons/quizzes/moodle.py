"""Pools as Moodle XML (https://docs.moodle.org/en/Moodle_XML_format). Each pool is a category."""

from base64 import b64encode
from collections.abc import Sequence
from decimal import Decimal
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...paper import layout
from ...paper.marking import accepted
from ...paper.problem import Number, Problem
from . import texts
from .pools import Pool

PICTURE = "plot.png"


def file(title: str, pools: Sequence[Pool]) -> bytes:
    """Return the file to import into a question bank."""
    quiz = Element("quiz")
    for pool in pools:
        path = "/".join(name.replace("/", "//") for name in ("$course$", "top", title, pool.name))
        _text(SubElement(quiz, "question", type="category"), "category", path)
        for version, problem in enumerate(pool.problems, start=1):
            quiz.append(_question(f"{pool.kind.title}, version {version}", problem))
    indent(quiz)
    return tostring(quiz, encoding="UTF-8", xml_declaration=True)


def _html(markdown: str) -> str:
    return texts.as_html(markdown, lambda latex: rf"\({escape(latex, quote=False)}\)")


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _question(name: str, problem: Problem) -> Element:
    question = Element("question", type="multichoice" if problem.options else "numerical")
    _text(question, "name", name)
    html = _html(texts.question(problem))
    if problem.points:
        html += f'<p><img src="@@PLUGINFILE@@/{PICTURE}" alt="{layout.describe_plot(problem.points)}"></p>'
    asked = _text(question, "questiontext", html, format="html")
    if problem.points:
        attached = SubElement(asked, "file", name=PICTURE, path="/", encoding="base64")
        attached.text = b64encode(texts.picture(tuple(problem.points))).decode()
    _text(question, "generalfeedback", _html(texts.working(problem)), format="html")

    if isinstance(problem.answer, str):
        settings = {"single": "true", "shuffleanswers": "true", "answernumbering": "abc"}
        for option, reply in texts.choices(problem):
            _answer(question, _html(option), reply, format="html")
    else:
        settings = {"unitgradingtype": "0", "showunits": "3"}  # there are no units
        _numerical_answers(question, problem.answer, None)  # first, because the first match wins
        for slip in problem.slips:
            if not isinstance(slip.gives, str):
                _numerical_answers(question, slip.gives, slip.feedback)
    for tag, value in {"defaultgrade": "1", **settings}.items():
        SubElement(question, tag).text = value
    return question


def _answer(question: Element, text: str, reply: str | None, **attributes: str) -> Element:
    """Add the right answer or, if there is a reply to make, a wrong one."""
    answer = _text(question, "answer", text, fraction="0" if reply else "100", **attributes)
    _text(answer, "feedback", _html(reply or "Correct."), format="html")
    return answer


def _numerical_answers(question: Element, value: Number, reply: str | None) -> None:
    for centre, tolerance in accepted(value):
        answer = _answer(question, _decimal(centre), reply)
        SubElement(answer, "tolerance").text = _decimal(tolerance)


def _decimal(value: float) -> str:
    return format(Decimal(f"{value:.10g}"), "f")
