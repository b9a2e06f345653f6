"""Problems to work on paper, with fresh numbers every time."""

from ...checker import page
from ...text.lesson_names import label
from .catalogue import KINDS
from .choosing import choose, run_by_a_tool
from .mock import mock_exam
from .sheet import Sheet, show_with_controls

__all__ = ["mock_exam", "practice"]


def _listing() -> page.Output:
    rows = [
        f"| {label(kind.lesson)} | `{kind.name}` | {kind.title}"
        f"{' (from an optional section)' if kind.optional_section else ''} |"
        for kind in KINDS.values()
    ]
    return page.markdown("\n".join(["| lesson | topic | problem |", "| :-- | :-- | :-- |", *rows]))


def practice(topic: int | str | None = None, seed: int | None = None) -> Sheet | None:
    """Set a problem to work on paper. Type your answer in the box, or pass it to the result's `answer`.

    `topic` is a lesson's number or the name of a kind, and `practice("list")` shows the names. With no topic,
    it mixes the lessons that you have reached and favours what you got wrong. The same `seed` gives the same
    problem on every machine. A problem that needs an optional section names that section in its heading.
    """
    if isinstance(topic, str) and topic.strip().lower() == "list":
        page.show(_listing())
        return None
    sheet = Sheet(*choose(topic, seed))
    if page.attended():
        show_with_controls(sheet, topic)
    else:
        page.show(sheet.asked(stored=run_by_a_tool()))
    return sheet
