"""Choose what the room sees of a lesson's prose, and cut that into pages that fit a slide."""

import math
import re

COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
FOLDED = re.compile(
    r"(?:<blockquote>)?<details>\s*<summary>(.*?)</summary>(.*?)</details>(?:</blockquote>)?", re.DOTALL
)
BLOCK = re.compile(
    r"^```.*?^```|^\$\$.*?\$\$|^#{1,6} [^\n]*|^[^\n]*\S[^\n]*(?:\n(?!\$\$|```|#)[^\n]+)*", re.S | re.M
)
UNSEEN = re.compile(r"\]\([^)]*\)|</?\w+>|\\[a-zA-Z]+|[*${}`]")
SOLUTION = "#### Solution"
# Heights are in lines of a slide's text. They are estimates: the slide show shrinks a slide that runs over.
LETTERS_IN_A_LINE = 90
LINES_IN_A_PAGE = 14
LINES_OF_CONTEXT = 8

Section = list[str]


def blocks(markdown: str) -> list[str]:
    """Return the headings, paragraphs, lists, tables and formulas. Of what is folded, only solutions stay."""
    return BLOCK.findall(FOLDED.sub(_unfolded, COMMENT.sub("", markdown)))


def _unfolded(folded: re.Match[str]) -> str:
    summary, body = folded.groups()
    return f"{SOLUTION}\n{body}" if "Solution" in summary else ""


def is_heading(block: str) -> bool:
    return bool(re.match(r"#{1,6} ", block))


def sections(markdown: str) -> list[Section]:
    """Return the blocks, in a new list at each heading."""
    found: list[Section] = []
    for block in blocks(markdown):
        if is_heading(block) or not found:
            found.append([])
        found[-1].append(block)
    return found


def height(markdown: str) -> float:
    """Return about how many lines of a slide the text takes."""
    return sum(map(_height_of_block, blocks(markdown)))


def _height_of_block(block: str) -> float:
    if is_heading(block):
        return 2
    if block.startswith("$$"):
        return 1 + 1.5 * (block.count(r"\\") + 1)
    lines = UNSEEN.sub("", block).splitlines()
    return 0.5 + sum(math.ceil(len(line) / LETTERS_IN_A_LINE) for line in lines)


def pages(prose: list[Section], *, explained: bool = False, closed: bool = False) -> list[str]:
    """Return the pages for some prose. The last is for the top of the next cell's slide, and may be empty.

    If that cell is to be `explained`, the words just before it stay. If the prose is `closed`, its last
    section ends here, and has nothing to do with the next cell.
    """
    found: list[str] = []
    for section, following in zip(prose, [*prose[1:], None], strict=False):
        if following or closed:
            found += _cut(_alone(section, is_problem=bool(following and following[0] == SOLUTION)))
        elif explained:
            start = _start_of_context(section)
            found += [*_cut(_alone(section[:start])), "\n\n".join(section[start:])]
        else:
            found += _cut(_bare(section)) or [""]
    return found


def _bare(section: Section) -> Section:
    """Return the heading, formulas and tables. A lesson's title keeps its opening, and a recap its points."""
    if section and re.match(r"# |#+ Recap", section[0]):
        return section
    return [block for block in section if is_heading(block) or block.startswith(("$$", "|"))]


def _alone(section: Section, is_problem: bool = False) -> Section:
    """Return what to show of a section that no code follows: all of it, if the heading would stand alone."""
    bare = _bare(section)
    only_a_heading = len(bare) == 1 and is_heading(bare[0])
    return section if is_problem or only_a_heading or SOLUTION in section else bare


def _start_of_context(section: Section) -> int:
    """Return where the last blocks start that fit above a question. An exercise or a report stays whole."""
    if re.match(r"#+ (.*exercise|bug hunt)", section[0], re.IGNORECASE):
        return 0
    if any(block.startswith(">") for block in section):
        return 0
    start = len(section) - 1
    while start and height("\n\n".join(section[start - 1 :])) <= LINES_OF_CONTEXT:
        start -= 1
    return 0 if start == 1 and is_heading(section[0]) else start


def _cut(section: Section) -> list[str]:
    cut: list[str] = []
    for block in section:
        only_a_heading = bool(cut) and is_heading(cut[-1]) and "\n" not in cut[-1]
        if only_a_heading or (cut and height(cut[-1]) + height(block) <= LINES_IN_A_PAGE):
            cut[-1] += f"\n\n{block}"
        else:
            cut.append(block)
    return cut
