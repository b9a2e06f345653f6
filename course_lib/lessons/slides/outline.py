"""Choose what the room sees of a lesson's prose, and cut that into pages that fit a slide."""

import math
import re
from typing import NamedTuple

COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
FOLDED = re.compile(
    r"(?:<blockquote>)?<details>\s*<summary>(.*?)</summary>(.*?)</details>(?:</blockquote>)?", re.DOTALL
)
BLOCK = re.compile(
    r"^```.*?^```|^\$\$.*?\$\$|^#{1,6} [^\n]*|^[^\n]*\S[^\n]*(?:\n(?!\$\$|```|#)[^\n]+)*", re.S | re.M
)
HEADING = re.compile(r"#{1,6} ")
UNSEEN = re.compile(r"\]\([^)]*\)|</?\w+>|\\[a-zA-Z]+|[*${}`]")
FOR_A_LONE_READER = re.compile(
    r" ?(?:It takes|This lesson has \w+ parts, and takes) about \d+ minutes[^.\n]*\."
    r"|This is a good place to stop\..*"
)
POINTS_BACK = re.compile(
    r"[a-z]|(?:Then|So|But|And|Also|That|These|Those|It|Its|They|Both|Hence|Therefore|Next|Finally"
    r"|This(?! lesson| part| section| function)|For example|In other words|The same)\b"
)
KEPT_WHOLE = re.compile(r"# |#+ (?:Three|Four|Five) ")  # a title, or a heading that promises a list
EXPLAINS_SYMBOLS = re.compile(r"[a-z]|Here \$")
SET_APART = re.compile(r"\$\$|\||```|[-*>] |\d+\. ")  # a formula, a table, code, a list or a quotation
# Words in the summary of a folded answer, and the heading of that answer's slide.
ANSWERS = {
    "solution": "###### Solution",
    "model answer": "###### Model answer",
    "the answer": "###### Answer",
}
# Heights are in lines of a slide's text. They are estimates: the slide show shrinks a slide that runs over.
LETTERS_IN_A_LINE = 90
LINES_IN_A_PAGE = 15
LINES_IN_A_FULL_PAGE = 19  # in smaller type, to keep a passage together
LINES_OF_CONTEXT = 8
FEWEST_ROWS_TO_SPLIT = 6
REMINDER = "From the slide before:"

Blocks = list[str]


class Section(NamedTuple):
    heading: str
    """Empty for prose that carries on after a code cell."""
    body: Blocks


def blocks(markdown: str) -> Blocks:
    """Return the headings, paragraphs, lists, tables and formulas. Folded answers are opened."""
    return BLOCK.findall(FOLDED.sub(_unfolded, FOR_A_LONE_READER.sub("", COMMENT.sub("", markdown))))


def _unfolded(folded: re.Match[str]) -> str:
    summary, body = folded.groups()
    return next((f"{heading}\n{body}" for name, heading in ANSWERS.items() if name in summary.lower()), "")


def sections(markdown: str) -> list[Section]:
    """Return the blocks, in a new section at each heading. The first section has no heading."""
    found = [Section("", [])]
    for block in blocks(markdown):
        if HEADING.match(block):
            found.append(Section(block, []))
        else:
            found[-1].body.append(block)
    return found


def height(body: Blocks) -> float:
    """Return about how many lines of a slide the blocks take."""
    return sum(map(_height_of_block, body))


def _height_of_block(block: str) -> float:
    if block.startswith("$$"):
        return 1 + 1.5 * (block.count(r"\\") + 1)
    lines = UNSEEN.sub("", block).splitlines()
    return 0.5 + sum(math.ceil(len(line) / LETTERS_IN_A_LINE) for line in lines)


def _needs_the_one_before(block: str) -> bool:
    return bool(SET_APART.match(block) or POINTS_BACK.match(block))


def _passages(body: Blocks) -> list[Blocks]:
    """Group the blocks so that each group makes sense by itself, as a formula with its introduction does."""
    found: list[Blocks] = []
    for block in body:
        if not (found and _needs_the_one_before(block)):
            found.append([])
        found[-1].append(block)
    return found


def essentials(section: Section) -> Blocks:
    """Return a section as far as its last formula or table, since each relies on the words before it.

    A recap is kept as far as its list of points. An answer is kept whole.
    """
    if KEPT_WHOLE.match(section.heading) or section.heading in ANSWERS.values():
        return section.body
    wanted = "- " if "Recap" in section.heading else ("$$", "|")
    end = max((k + 1 for k, block in enumerate(section.body) if block.startswith(wanted)), default=0)
    explained_after = 0 < end < len(section.body) and EXPLAINS_SYMBOLS.match(section.body[end])
    return section.body[: end + 1 if explained_after else end]


def alone(section: Section) -> Blocks:
    """Return what to show of a section that no code follows: all of it, if the heading would stand alone."""
    return essentials(section) or (section.body if section.heading else [])


def before_a_problem(section: Section) -> tuple[Blocks, Blocks]:
    """Return what to show of a section before a problem's slide, and what to show on that slide.

    An exercise or a quoted report stays whole.
    """
    is_an_exercise = re.search("exercise|bug hunt", section.heading, re.IGNORECASE)
    if is_an_exercise or any(block.startswith(">") for block in section.body):
        return [], section.body
    earlier = _passages(section.body)
    last = earlier.pop() if earlier else []
    while earlier and height(earlier[-1] + last) <= LINES_OF_CONTEXT:
        last = earlier.pop() + last
    return alone(Section(section.heading, [block for passage in earlier for block in passage])), last


def pages(body: Blocks) -> list[Blocks]:
    """Cut the blocks into pages. A page ends between passages, unless one is too long for a page."""
    cut: list[Blocks] = []
    for passage in _passages(body):
        for piece in [passage] if height(passage) <= LINES_IN_A_FULL_PAGE else _paragraphs(passage):
            if cut and height(cut[-1] + piece) <= LINES_IN_A_PAGE:
                cut[-1] += piece
            elif cut and (reminder := _reminder(cut[-1], piece)):
                cut.append([*reminder, *piece])
            else:
                cut += _by_rows(piece)
    return cut


def _reminder(page: Blocks, piece: Blocks) -> Blocks:
    """Return a page's last formula to repeat, if the next piece carries on with it and leaves room."""
    last = [block for block in page if block.startswith("$$")][-1:]
    carries_on = last and any("$" in block for block in piece)
    return [REMINDER, *last] if carries_on and height(last + piece) <= LINES_IN_A_FULL_PAGE else []


def _by_rows(piece: Blocks) -> list[Blocks]:
    """Share out a long table that ends the piece among pages, each with the names of the columns."""
    *words, table = piece
    if (
        not table.startswith("|")
        or table.count("\n") <= FEWEST_ROWS_TO_SPLIT
        or height(piece) <= LINES_IN_A_PAGE
    ):
        return [piece]
    names, rule, *rows = table.splitlines()
    size = math.ceil(len(rows) / math.ceil(height(piece) / LINES_IN_A_PAGE))
    first, *rest = ("\n".join([names, rule, *rows[k : k + size]]) for k in range(0, len(rows), size))
    return [[*words, first], *([part] for part in rest)]


def _paragraphs(passage: Blocks) -> list[Blocks]:
    """Return each paragraph with the formulas and lists that follow it."""
    starts = [k for k, block in enumerate(passage) if k == 0 or not SET_APART.match(block)]
    return [passage[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
