"""Write a verdict as plain text, and as a box that is read at a glance: a mark, a colour and a word."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Literal

from ..authoring import Mistake
from ..text.table import NO_FORMULAS
from .page import Output
from .results import METADATA_KEY, Result

State = Literal["passed", "not attempted", "still buggy", "not yet"]
WIDTH = 96
# The tints are translucent and the text keeps the page's colour, so that one box suits both themes.
LOOKS: dict[State, tuple[str, str, str]] = {
    "passed": ("✓", "Correct.", "0, 158, 115"),
    "not yet": ("✗", "Not yet.", "213, 94, 0"),
    "not attempted": ("○", "Not attempted.", "140, 140, 140"),
    "still buggy": ("○", "Not attempted, or not yet fixed.", "140, 140, 140"),
}
CODE_STYLE = (
    "margin: 4px 0; padding: 4px 8px; white-space: pre-wrap; background-color: rgba(140, 140, 140, 0.12)"
)


@dataclass(frozen=True)
class Verdict:
    """What to tell the student. A line that starts with a space is code or data."""

    state: State
    lines: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    gave_numbers: bool = False
    """Whether the answer returned numbers of the right shape, so that it can be drawn."""


def wrapped(*lines: str) -> str:
    """Wrap sentences to the page. An indented line is code or data, and stays whole."""
    return "\n".join(line if _is_code(line) else textwrap.fill(line, WIDTH) for line in lines)


def _is_code(line: str) -> bool:
    return line.startswith(" ")


def as_text(verdict: Verdict) -> str:
    """Return the verdict for a terminal, nbval or nbgrader."""
    return wrapped(f"{LOOKS[verdict.state][1]} {verdict.lines[0]}", *verdict.lines[1:])


def as_error(verdict: Verdict) -> AssertionError:
    """Return the error that a strict check raises. A notebook shows one line in place of its traceback."""
    error = AssertionError(as_text(verdict))
    vars(error)["_render_traceback_"] = lambda: ["This check has not passed, so the notebook stops here."]
    return error


def _box(state: State, padding: str = "8px 12px") -> str:
    colour = LOOKS[state][2]
    style = (
        f"border-left: 5px solid rgb({colour}); background-color: rgba({colour}, 0.12); padding: {padding}"
    )
    return f'<div class="course-verdict" style="{style}">'


def _heading(state: State) -> str:
    mark, word, colour = LOOKS[state]
    return f'<strong><span style="color: rgb({colour})">{mark}</span> {word}</strong>'


def _sentence(line: str) -> str:
    """Return the line as HTML, with what stands between backticks as code."""
    pieces = escape(line).split("`")
    if len(pieces) % 2 == 0:
        return escape(line)
    return "".join(f"<code>{piece}</code>" if k % 2 else piece for k, piece in enumerate(pieces))


def _as_html(verdict: Verdict) -> str:
    parts = [f"<div>{_heading(verdict.state)} {_sentence(verdict.lines[0])}</div>"]
    for is_code, lines in groupby(verdict.lines[1:], _is_code):
        if is_code:
            code = textwrap.dedent("\n".join(lines))
            parts.append(f'<pre style="{CODE_STYLE}">{escape(code)}</pre>')
        else:
            parts += [f'<div style="margin-top: 4px">{_sentence(line)}</div>' for line in lines]
    return f'<div class="{NO_FORMULAS}">{_box(verdict.state)}{"".join(parts)}</div></div>'


def _as_markdown(verdict: Verdict) -> str:
    first, *rest = verdict.lines
    box = _box(verdict.state, padding="8px 12px 1px")  # a paragraph has its own margin below
    return "\n\n".join([box, f"{_heading(verdict.state)} {first}", *rest, "</div>"])


def output(verdict: Verdict, result: Result | None = None, *, markdown: bool = False) -> Output:
    """Return the verdict, ready to show. Its lines are plain text, unless `markdown` says otherwise."""
    rich = {"text/markdown": _as_markdown(verdict)} if markdown else {"text/html": _as_html(verdict)}
    return Output(as_text(verdict), rich, {METADATA_KEY: result.as_json()} if result else {})
