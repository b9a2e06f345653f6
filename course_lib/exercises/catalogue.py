"""Everything that the lessons ask, by lesson and by name. A new folder in `content` is found by itself.

LESSONS and ITEMS follow the edition that is being taught.
"""

import re
from contextlib import suppress
from functools import cache

from ..authoring import Exercise, Item, Mistake, Question
from ..checker.bug_hunts import bug_hunt
from ..checker.questions import literal, misconceptions
from ..checker.slips import search
from ..checker.slips.kinds import GENERAL
from ..content import folders
from ..content.edition import Edition
from ..content.taught import Following
from ..runtime import importing
from . import own_items

ITEM_TAG = re.compile(rb'"(?:exercise|question|task):(\w+)"')


def _in_the_notebooks_order(lesson: str, items: dict[str, Item]) -> dict[str, Item]:
    asked: list[str] = []
    with suppress(FileNotFoundError):  # a lesson that is still being written
        asked = [
            tag.decode() for tag in ITEM_TAG.findall((folders.NOTEBOOKS / f"{lesson}.ipynb").read_bytes())
        ]
    return {name: items[name] for name in [*asked, *items] if name in items}


@cache
@importing()
def _ours() -> dict[str, dict[str, Item]]:
    lessons = {}
    homes: dict[str, str] = {}
    for lesson in folders.lessons():
        items: dict[str, Item] = {}
        for module in folders.modules(lesson, "exercises", "predictions"):
            for name in module.ITEMS:
                if name in homes:
                    raise ValueError(
                        f"Two items are called {name!r}: one in {homes[name]}, and one in {module.__name__}. "
                        "Results are stored by name, so give the newer one another name."
                    )
                homes[name] = module.__name__
            items |= module.ITEMS
        if items:
            lessons[lesson] = _in_the_notebooks_order(lesson, items)
    return lessons


def _items(edition: Edition | None) -> dict[str, Item]:
    ours = {name: item for lesson in _ours().values() for name, item in lesson.items()}
    return ours | own_items.of(edition)


def _lessons(edition: Edition | None) -> dict[str, dict[str, Item]]:
    if edition is None:
        return _ours()
    left = _items(edition)  # an item that two lessons check counts in the first
    lessons = {
        lesson: {name: left.pop(name) for name in names if name in left}
        for lesson, names in edition.lessons.items()
    }
    return {lesson: items for lesson, items in lessons.items() if items}


LESSONS = Following(_lessons)
"""Each lesson's items by name, under the name of the lesson's notebook."""
ITEMS = Following(_items)
"""Every item that can be checked, those of lessons that were left out included. An instructor's own wins."""
LESSON_OF = Following(lambda _: {name: lesson for lesson, items in LESSONS.items() for name in items})
"""The lesson of each item that is taught."""


class _Mistakes(dict[str, Mistake]):
    """An exercise lists only its own mistakes, but any general slip can be recorded for it too."""

    def __missing__(self, name: str) -> Mistake:
        return GENERAL[name]


def mistakes_of(name: str) -> dict[str, Mistake]:
    """Return the known mistakes of an exercise or a question, by name. General slips can be looked up."""
    item = ITEMS[name]
    if isinstance(item, Question):
        return {mistake.name: mistake for mistake in misconceptions(item).values()}
    return (
        _Mistakes({mistake.name: mistake for mistake in item.mistakes}) if isinstance(item, Exercise) else {}
    )


def mistake_source(name: str, mistake: str) -> str:
    """Return code that makes a recorded mistake, ready to paste. Raise KeyError for an unknown one."""
    item, known = ITEMS[name], mistakes_of(name)[mistake]
    if isinstance(item, Question):
        wrong = next(answer for answer, each in misconceptions(item).items() if each == known)
        return f'check("{name}", {literal(wrong)})'
    assert isinstance(item, Exercise)
    code = item.edited(known.edits[0]) if known.edits else search.example(item, known)
    return bug_hunt(code) if code else "# No small edit of the solution makes this slip."
