"""Everything that the lessons ask, by lesson and by name."""

from importlib import import_module

from .kinds import Item

LESSONS: list[dict[str, Item]] = [import_module(f".lesson{k:02}", __package__).ITEMS for k in range(11)]
ITEMS: dict[str, Item] = {name: item for lesson in LESSONS for name, item in lesson.items()}
