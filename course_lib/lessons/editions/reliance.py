"""Which lessons rely on which."""

from collections.abc import Iterator, Mapping, Sequence

from ...text import lesson_names
from .. import originals

# Any other lesson of ours relies on all the lessons before it.
RELIES_ON = {
    "09": "0-6",
    "11": "0-8",
    "12": "0-8,11",
    "13": "0-8",
    "14": "0-8",
    "14b": "0-8,11,12",
    "10": "0-8",
}


def needed_by(lesson: str) -> list[str]:
    """Return the lessons that one of ours relies on."""
    ours = [path.stem for path in originals.shipped()]
    if listed := RELIES_ON.get(lesson_names.label(lesson)):
        return lesson_names.read_list(listed, ours) if lesson in ours else []
    return ours[: ours.index(lesson)] if lesson in ours else []


def gaps(lessons: Sequence[str], linked: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    """Yield each lesson that relies on one that is left out or comes later, with a remark.

    An instructor's own lesson is taken to rely on those that it links to.
    """
    ours = {path.stem for path in originals.shipped()}
    for place, lesson in enumerate(lessons):
        needed = needed_by(lesson)
        if missing := [
            other for other in (needed if lesson in ours else linked[lesson]) if other not in lessons
        ]:
            how = "relies on" if lesson in ours else "links to"
            yield (
                lesson,
                f"It {how} lessons that are left out: {', '.join(dict.fromkeys(missing))}. "
                "List them in course.toml, or teach what it needs in another way.",
            )
        if later := [other for other in needed if other in lessons[place:]]:
            yield lesson, f"It relies on lessons that come after it: {', '.join(later)}."
