"""Everything that the lessons ask, by lesson and by name. A new module in `topics` is found by itself."""

from importlib import import_module
from pkgutil import iter_modules

from .. import content
from ..checker.bug_hunts import bug_hunt, known_mistakes
from ..checker.kinds import Exercise, Item, Question
from ..checker.mistakes import Mistake
from ..checker.questions import literal, misconceptions
from . import hunts

_TOPICS = [
    import_module(f"{content.__name__}.{folder.name}.exercises")
    for folder in iter_modules(content.__path__)
    if folder.name != "common"
]

LESSONS: dict[int, dict[str, Item]] = dict(sorted((topic.LESSON, topic.ITEMS) for topic in _TOPICS))
ITEMS: dict[str, Item] = {name: item for lesson in LESSONS.values() for name, item in lesson.items()}


def mistakes_of(name: str) -> dict[str, Mistake]:
    """Return every mistake that can be recorded for an exercise or a question, by its own name."""
    item = ITEMS[name]
    if isinstance(item, Question):
        return {mistake.name: mistake for mistake in misconceptions(item).values()}
    return known_mistakes(item) if isinstance(item, Exercise) else {}


def mistake_source(name: str, mistake: str) -> str:
    """Return code that makes a recorded mistake, ready to paste. Raise KeyError for an unknown one."""
    item, known = ITEMS[name], mistakes_of(name)[mistake]
    if isinstance(item, Question):
        wrong = next(answer for answer, each in misconceptions(item).items() if each == known)
        return f'check("{name}", {literal(wrong)})'
    assert isinstance(item, Exercise)
    return hunts.written(name, item, mistake) or bug_hunt(item, name, known)
