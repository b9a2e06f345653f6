"""Write a lesson for a reader. What a cell becomes depends on its kind."""

import re
from base64 import b64decode
from collections.abc import Iterator
from io import BytesIO
from urllib.parse import quote

from nbformat import NotebookNode, from_dict
from PIL import Image

from ....authoring import Exercise, Item, Question
from ....checker.page import fenced
from ....exercises import catalogue
from ....plots.picture import png_bundle
from ....text.errors import CourseError
from ....widgets.scene import LEADING, MARGIN, lines_under_a_still
from ...pages import outputs
from ...pages.cleaning import as_address
from ...tags import OWN_WORDS, name_of, tagged
from . import items, wording
from .markup import app_link, folded, raw
from .reveals import Revealed

CODE_OR_HEADING = re.compile(r"^ *(`{3,})[\s\S]*?^ *\1|^(?P<level>#{1,6}) +(?P<title>.+)", re.MULTILINE)
# These sections explain how to operate the app. Each keeps its heading, above a link with these words.
SECTIONS_FOR_THE_APP = {
    "How the course works": "This part shows you how to use the app, so please read it there.",
    "Start a project to hand in": "The app can write a project's notebook for you. Follow the steps there.",
}
# A cell that is one of these calls becomes a link with these words, or nothing.
CALLS_FOR_THE_APP = {
    "practice": "Get practice problems with new numbers in the app.",
    "exam.mark": "Have your answers marked in the app.",
    "progress": "",
    "hint": "",
    "solution": "",
    "recover": "",
}
CALL = re.compile(r"(?:#.*\n|\s)*(?:cl\.)?([\w.]+)\(")
PROGRESS_HEADING = re.compile(r"^#+ Your progress\s*\Z", re.MULTILINE)
COMMENT = re.compile(r"^#.*", re.MULTILINE)
COMMENT_FOR_A_NOTEBOOK = re.compile(r"^#.*(?:[Rr]un this cell|\bhint\().*\n?", re.MULTILINE)
NARROWEST = 40  # characters, for a printed output whose text is made smaller until it fits


def page(name: str, notebook: NotebookNode, revealed: Revealed) -> str:
    """Return the Markdown of a lesson's page."""
    blocks = [
        block
        for position, cell in enumerate(notebook.cells)
        for block in _blocks(name, cell, revealed.get(position))
    ]
    text = _without_sections_for_the_app(name, "\n\n".join(filter(None, blocks)))
    title = next((found for found in CODE_OR_HEADING.finditer(text) if found["level"] == "#"), None)
    heading, body = (title[0], text[: title.start()] + text[title.end() :]) if title else (f"# {name}", text)
    return "\n\n".join([heading, _link(name, "Open this lesson in the app", "button"), body]) + "\n"


def _blocks(
    lesson: str, cell: NotebookNode, revealed: tuple[str, list[NotebookNode]] | None
) -> Iterator[str]:
    call = CALL.match(cell.source)
    if tagged(cell, OWN_WORDS, "check") or cell.cell_type == "raw":
        return
    if cell.cell_type == "markdown":
        yield _prose(lesson, cell)
    elif tagged(cell, "question", "exercise", "task"):
        yield from _item(lesson, cell)
    elif revealed:
        yield from _result(cell, *revealed)
    elif call and call[1] in CALLS_FOR_THE_APP:
        yield CALLS_FOR_THE_APP[call[1]] and _link(lesson, CALLS_FOR_THE_APP[call[1]])
    else:
        yield "" if tagged(cell, "exam") or (call and call[1].startswith("explore.")) else _code(cell.source)
        for output in cell.outputs:
            is_explorer = output.get("data", {}).get("text/plain", "").startswith("<Explorer:")
            yield raw(_output(_without_its_note(output) if is_explorer else output))
            if is_explorer:
                yield _link(
                    lesson, "This is a picture of an explorer. Try the live one in the app.", "caption"
                )


def _prose(lesson: str, cell: NotebookNode) -> str:
    text = wording.for_a_reader(cell.source, app_link(lesson, "Follow the steps in the app."))
    for file, bundle in cell.get("attachments", {}).items():
        for spelling in file, quote(file):
            text = text.replace(f"attachment:{spelling}", as_address(*next(iter(bundle.items()))))
    return PROGRESS_HEADING.sub("", text)


def _item(lesson: str, cell: NotebookNode) -> Iterator[str]:
    name = name_of(cell)
    item: Item | None = catalogue.ITEMS.get(name)
    if item is None:
        raise CourseError(
            f"{lesson}.ipynb asks for {name!r}, but there is no exercise or question of that name."
        )
    if isinstance(item, Question):
        yield raw(wording.reworded(items.prediction(name, item)))
        return
    yield raw('<div class="exercise">')
    yield _code(item.stub if isinstance(item, Exercise) else cell.source)
    yield raw(wording.reworded(items.hints(item)))
    yield _link(lesson, "Write your answer in the app.")
    yield raw("</div>")


def _result(cell: NotebookNode, name: str, held_back: list[NotebookNode]) -> Iterator[str]:
    shown = wording.reworded("".join(map(_output, held_back)))
    # Sphinx must see the code to colour it, so the two folded parts are closed after it.
    code = folded("The code that made this result", "", 'class="code"')
    yield raw(folded("The result", shown + code, items.opened_by(name)).removesuffix("</details>" * 2))
    yield _code(cell.source)
    yield raw("</details>" * 2)


def _code(source: str) -> str:
    source = COMMENT_FOR_A_NOTEBOOK.sub("", source).strip()
    source = COMMENT.sub(lambda comment: wording.reworded(comment[0]), source)
    return source and fenced(source)


def _output(output: NotebookNode) -> str:
    printed = output.get("text") or output.get("data", {}).get("text/plain", "")
    columns = max([NARROWEST, *map(len, printed.splitlines())])
    return f'<div class="output" style="--columns: {columns}">{outputs.as_html(output)}</div>'


def _without_its_note(explorer: NotebookNode) -> NotebookNode:
    """Cut off the last lines of an explorer's picture, which tell a student to run a cell."""
    written = explorer.metadata.get("image/png", {}).get("alt", "")  # it ends with the caption
    description = wording.for_a_reader(written, "")
    with Image.open(BytesIO(b64decode(explorer.data["image/png"]))) as still:
        lines = lines_under_a_still(written[len(description) :], still.width)
        picture = still.crop((0, 0, still.width, still.height - LEADING * len(lines) - MARGIN))
    data, metadata = png_bundle(picture, explorer.data["text/plain"], description)
    return from_dict({"output_type": "display_data", "data": data, "metadata": metadata})


def _link(lesson: str, words: str, look: str = "") -> str:
    return raw(f'<p class="to-app">{app_link(lesson, words, look)}</p>')


def _without_sections_for_the_app(lesson: str, text: str) -> str:
    headings = [found for found in CODE_OR_HEADING.finditer(text) if found["level"]]
    for number, heading in enumerate(headings):
        if words := SECTIONS_FOR_THE_APP.get(heading["title"].rpartition(": ")[2]):
            later = [each for each in headings[number + 1 :] if len(each["level"]) <= len(heading["level"])]
            rest = _without_sections_for_the_app(lesson, text[later[0].start() :]) if later else ""
            return "\n\n".join([text[: heading.end()], _link(lesson, words), rest])
    return text
