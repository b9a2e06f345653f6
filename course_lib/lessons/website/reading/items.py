"""A prediction that can be answered on the page, and the hints of any item. theme/static has the script."""

import json
import re
from html import escape

from ....authoring import Item, Question
from ....checker.questions import NEARLY_ZERO, in_words, options
from ...pages import markdown
from .markup import folded

NUMBER_BOX = (
    '<label>Your answer <input autocomplete="off" size="10" placeholder="a number"></label> '
    "<button>Check</button>"
)


def hints(item: Item) -> str:
    """Return the hints, each folded by itself."""
    return "".join(
        folded(f"Hint {number} of {len(item.hints)}", f"<p>{_with_code(hint)}</p>", 'class="hint"')
        for number, hint in enumerate(item.hints, start=1)
    )


def _with_code(text: str) -> str:
    """A hint is plain text, in which * is a product, but it may have code between backticks."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def prediction(name: str, question: Question) -> str:
    """Return the buttons or the box, the replies, and the explanation, which also opens without a script."""
    buttons = " ".join(
        f'<button value="{escape(each)}">{escape(each)}</button>' for each in options(question)
    )
    replies = "".join(
        f'<template data-answer="{escape(_as_json(wrong))}">{markdown.as_html(reply)}</template>'
        for wrong, reply in question.replies.items()
    )
    key = {
        "name": name,
        "answer": question.answer,
        "tolerance": question.tolerance,
        "nearlyZero": NEARLY_ZERO,
    }
    explanation = markdown.as_html(f"The answer is {in_words(question.answer)}. {question.why}")
    return (
        f'<div class="prediction" data-key="{escape(_as_json(key))}">'
        f"<form>{f'Your answer: {buttons}' if buttons else NUMBER_BOX}</form>"
        f'<div role="status"></div>{replies}{hints(question)}'
        f"{folded('The answer', explanation, opened_by(name))}</div>"
    )


def opened_by(name: str) -> str:
    """Return the attribute of something folded that opens when this prediction is answered."""
    return f'data-opened-by="{escape(name)}"'


def _as_json(value: object) -> str:
    return json.dumps(value, default=float)  # an answer may be one of numpy's numbers
