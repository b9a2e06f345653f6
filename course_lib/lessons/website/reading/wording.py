"""Take out of a lesson's text what makes sense only in a notebook."""

import re

from ...pages.dollars import PIECES

NEEDS_A_NOTEBOOK = re.compile(
    r"""\b(?:re-?)?run(?:ning)?\ (?:of\ )?(?:the|this|that|its|each)\ (?:\w+\ )?cells?\b
    | \b(?:double-)?click\ (?:on\ )?(?:this|the|that)\ (?:\w+\ )?cell\b
    | \bnew\ (?:Markdown\ )?cell\b | Shift\s?\+\s?Enter | (?-i:\bRun\ All\b) | \*\*Kernel\ >
    | `(?:cl\.)?(?:hint|solution|recover|practice)\( | \bfiles\ on\ the\ left\b""",
    re.IGNORECASE | re.VERBOSE,
)
ABOUT_PROGRESS = re.compile(r"`(?:cl\.)?progress\(")
SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z*`(])")
BEFORE_A_LIST_ITEM = re.compile(r"\n(?= *(?:[-*+]|\d+\.) )")
CODE_OR_PARAGRAPH = re.compile(
    r"^ *(`{3,}|~{3,})[\s\S]*?^ *\1|(?P<paragraph>(?:^(?! *```|#).*\S.*\n?)+)", re.MULTILINE
)
REWORDINGS = {  # these leave alone an instruction to run a cell, which is then cut
    r"\b([Tt]he) first line of the next cell\b": r"\1 first line below",
    r"(?<![Rr]un )\b([Tt]he) (?:next cell|cell below)\b": r"\1 code below",
    r"(?<![Rr]un )\b([Tt]he) (?:previous cell|cell above)\b": r"\1 code above",
    r"(?<![Rr]un )\b([Tt]he) first cell\b": r"\1 first block of code",
    r"\b([Tt]he) cell (?=[a-z]+s\b)": r"\1 code ",  # before a verb, so that a table's cell stays one
    r"\bcorrect it in the cell\b": "correct it",
    r"\bleave the cell\b": "leave the code",
    r"\bRun that cell again, and\b": "Then",
    r", here or in a new Markdown cell": "",
    r"\bThe cells marked\b": "The boxes marked",
}


def for_a_reader(markdown: str, in_place_of_steps: str) -> str:
    """Return a Markdown cell's text without its hidden comments and its instructions for a notebook."""

    def rewritten(found: re.Match[str]) -> str:
        paragraph = found["paragraph"]
        if not paragraph:
            return found[0]
        if paragraph.startswith("1. ") and NEEDS_A_NOTEBOOK.search(paragraph):  # one step needs the others
            return f"{in_place_of_steps}\n"
        pieces = BEFORE_A_LIST_ITEM.split(paragraph.rstrip("\n"))
        return "".join(f"{kept}\n" for piece in pieces if (kept := _kept(piece)))

    return CODE_OR_PARAGRAPH.sub(rewritten, PIECES.sub(_unless_a_comment, markdown)).strip()


def _unless_a_comment(piece: re.Match[str]) -> str:
    return "" if piece[0].startswith("<!--") else piece[0]


def _kept(paragraph: str) -> str:
    """Cut a paragraph at its first sentence that needs a notebook, since the rest continues that one."""
    if ABOUT_PROGRESS.search(paragraph):
        return ""
    paragraph = reworded(paragraph)
    if not paragraph.startswith("|") and (instruction := NEEDS_A_NOTEBOOK.search(paragraph)):
        ends = [end.start() for end in SENTENCE_END.finditer(paragraph) if end.start() < instruction.start()]
        return paragraph[: max(ends, default=0)]
    return paragraph


def reworded(text: str) -> str:
    """Speak of the code, where the text speaks of the cell that holds it."""
    for words, replacement in REWORDINGS.items():
        text = re.sub(words, replacement, text)
    return text
