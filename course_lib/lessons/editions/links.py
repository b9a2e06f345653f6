"""Make the links between lessons, and the map in lesson 00, follow an edition."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from urllib.parse import quote, unquote

from nbformat import NotebookNode, v4

CODE = r"(?P<code>(?P<fence>`+)(?s:.*?)(?P=fence))"
MARKDOWN_LINK = (
    r"\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?P<target><[^>]*>|(?:[^()\s]|\([^()\s]*\))*)[^()]*\)"
)
HTML_LINK = r"<a\s[^>]*?href=[\"'](?P<href>[^\"']*)[^>]*>(?P<inside>(?s:.*?))</a>"
HTML_PICTURE = r"<img\s[^>]*?src=[\"'](?P<src>[^\"']*)"
FORMULA = r"\$\$(?s:.*?)\$\$|<!--(?s:.*?)-->"
LINK = re.compile("|".join([CODE, FORMULA, MARKDOWN_LINK, HTML_LINK, HTML_PICTURE]))
ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]*:|//")
MAP = "the-map"  # the id of the cell
IN_ORDER = "Take the lessons in this order."


def _file(link: re.Match[str]) -> str:
    """Return the file that a link leads to, or nothing if it leads to another site or within the page."""
    target = (link["target"] or link["href"] or link["src"] or "").strip("<>")
    return "" if ELSEWHERE.match(target) else unquote(re.split("[#?]", target)[0]).removeprefix("./")


def files_linked(markdown: str) -> Iterator[str]:
    """Yield the files that a text links to, or shows as pictures."""
    return filter(None, map(_file, LINK.finditer(markdown)))


def lessons_linked(markdown: str) -> list[str]:
    """Return the names of the notebooks beside this one that a text links to."""
    return [name for name in map(_lesson, files_linked(markdown)) if name]


def _lesson(file: str) -> str:
    return file.removesuffix(".ipynb") if file.endswith(".ipynb") and "/" not in file else ""


def only_to(lessons: Collection[str], markdown: str) -> str:
    """Return the text with each link to any other lesson as plain text."""

    def kept(link: re.Match[str]) -> str:
        lesson = _lesson(_file(link))
        return link[0] if not lesson or lesson in lessons else link["text"] or link["inside"] or ""

    return LINK.sub(kept, markdown)


def text_cells(lesson: NotebookNode) -> list[NotebookNode]:
    """Return a lesson's cells of Markdown."""
    return [cell for cell in lesson.cells if cell.cell_type == "markdown"]


def title_of(lesson: NotebookNode, name: str) -> str:
    """Return a lesson's first heading or, if it has none, its name."""
    texts = (cell.source for cell in text_cells(lesson))
    heading = re.search(r"^#+ +(.+)", next(texts, ""), re.MULTILINE)
    return re.sub(r"<!--.*?-->|[\[\]|]", "", heading[1]).strip() if heading else name


def follow(lesson: NotebookNode, name: str, titles: Mapping[str, str], given: Sequence[NotebookNode]) -> None:
    """Change a lesson's links, in place. `given` are our cells of it: only our words are ever taken out."""
    texts = text_cells(lesson)
    ours = {paragraph for cell in given for paragraph in cell.source.split("\n\n")}
    for cell in texts:
        if cell.id == MAP:
            cell.source = _map(cell.source, name, titles, ours)
    _lead_on(lesson, name, titles, given[-1].source.split("\n\n")[-1] if given else "")
    for cell in texts:
        cell.source = only_to(titles, cell.source)


def _link(lesson: str, titles: Mapping[str, str]) -> str:
    return f"[{titles[lesson]}]({quote(lesson)}.ipynb)"


def _map(markdown: str, name: str, titles: Mapping[str, str], ours: Collection[str]) -> str:
    """Give the table one row for each other lesson, in order. Our advice on the order goes with our table."""
    paragraphs = markdown.split("\n\n")
    for place, paragraph in enumerate(paragraphs):
        if paragraph.startswith("|") and lessons_linked(paragraph):
            lines = paragraph.splitlines()
            rows = {linked[0]: line for line in lines if (linked := lessons_linked(line))}
            others = [line for line in lines if line not in rows.values()]
            new = [rows.get(lesson, f"| {_link(lesson, titles)} | |") for lesson in titles if lesson != name]
            paragraphs[place] = "\n".join([*others[:2], *new, *others[2:]])
            advice = paragraphs[place + 1] if place + 1 < len(paragraphs) else ""
            if paragraphs[place] != paragraph and advice in ours and advice.startswith(IN_ORDER[:-1]):
                paragraphs[place + 1] = IN_ORDER
            break
    return "\n\n".join(paragraphs)


def _lead_on(lesson: NotebookNode, name: str, titles: Mapping[str, str], our_ending: str) -> None:
    """End with a link to the edition's next lesson. Our closing words stay only if they lead there."""
    order = list(titles)
    following = order[order.index(name) + 1 :][:1]
    texts = text_cells(lesson)
    if we_lead_to := lessons_linked(our_ending)[:1]:
        is_a_look_back = not following and we_lead_to[0] in titles and we_lead_to[0] < name
        if we_lead_to != following and not is_a_look_back:
            for cell in texts:
                paragraphs = cell.source.split("\n\n")
                cell.source = "\n\n".join(each for each in paragraphs if each != our_ending)
    if following and not (texts and following[0] in lessons_linked(texts[-1].source.split("\n\n")[-1])):
        lesson.cells.append(v4.new_markdown_cell(f"Next: {_link(following[0], titles)}", id="next-lesson"))
