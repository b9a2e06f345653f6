"""How far a student has got, in one lesson or in the whole course."""

from collections.abc import Mapping
from html import escape

from ..authoring import Question, Task
from ..checker.page import Output
from ..checker.results import Result
from ..text.lesson_names import label
from ..text.table import NO_FORMULAS
from .catalogue import ITEMS, LESSONS

Results = Mapping[str, Result]
DONE = ("passed", "answered")
MARKS = {"passed": "✓", "answered": "✓", "not yet": "✗", "not attempted": "○"}


def _state(name: str, results: Results) -> str:
    if name not in results:
        return "not attempted"
    is_a_wrong_guess = isinstance(ITEMS[name], Question) and results[name].state != "passed"
    return "answered" if is_a_wrong_guess else results[name].state  # a wrong guess costs nothing


def states(lesson: str, results: Results) -> dict[str, str]:
    """Return the state of each of a lesson's checks, in order: one of those in MARKS."""
    names = [name for name, item in LESSONS[lesson].items() if not isinstance(item, Task)]
    return {name: _state(name, results) for name in names}


def _unfinished(lesson: str, results: Results) -> list[str]:
    return [name for name, state in states(lesson, results).items() if state not in DONE]


def _still_needed(lesson: str, results: Results) -> list[str]:
    return [name for name in _unfinished(lesson, results) if not ITEMS[name].optional]


def score(lesson: str, results: Results) -> tuple[int, int]:
    """Return how many of a lesson's checks are done, and how many it has."""
    total = len(states(lesson, results))
    return total - len(_unfinished(lesson, results)), total


def where_to_go_on(results: Results) -> str:
    """Point to the first thing left to do, from the lesson that was worked on last."""
    order = list(LESSONS)
    worked_on = [
        (results[name].time, place)
        for place, lesson in enumerate(order)
        for name in LESSONS[lesson]
        if name in results
    ]
    last = max(worked_on)[1] if worked_on else 0
    for lesson in order[last:] + order[:last]:
        if left := _still_needed(lesson, results):
            return f"{'Go on' if worked_on else 'Start'} with lesson {label(lesson)}, at {left[0]}."
    for lesson in LESSONS:
        if left := _unfinished(lesson, results):
            return f"Only optional work is left. The first is {left[0]}, in lesson {label(lesson)}."
    return "You have passed every check in the course."


def _table(heading: str, rows: list[list[str]]) -> str:
    cells = ["".join(f'<td style="text-align: left">{escape(cell)}</td>' for cell in row) for row in rows]
    body = "".join(f"<tr>{row}</tr>" for row in cells)
    table = f'<table style="margin-left: 0">{body}</table>'
    return f'<div class="{NO_FORMULAS}"><p><strong>{escape(heading)}</strong></p>{table}</div>'


def of_lesson(lesson: str, results: Results) -> Output:
    """List one lesson's checks, with the latest result of each."""
    heading = "Lesson {}: {} of {} passed".format(label(lesson), *score(lesson, results))
    lines, rows = [], []
    for name, state in states(lesson, results).items():
        words = f"{state} (optional)" if ITEMS[name].optional else state
        lines.append(f"  [{'x' if state in DONE else ' '}] {name:<23} {words}")
        rows.append([MARKS[state], name, words])
    return Output("\n".join([heading, *lines]), {"text/html": _table(heading, rows)})


def of_course(results: Results) -> Output:
    """List every lesson's score, and say where to go on."""
    if not LESSONS:
        return Output("The lessons of this course have no checks.")
    scores = {lesson: score(lesson, results) for lesson in LESSONS}
    passed, total = map(sum, zip(*scores.values(), strict=True))
    heading, advice = f"The course: {passed} of {total} passed", where_to_go_on(results)
    lines, rows = [], []
    for lesson, (done, count) in scores.items():
        finished = not _still_needed(lesson, results)
        summary = f"{done} of {count}" + (", the rest optional" if finished and done < count else "")
        lines.append(f"  [{'x' if finished else ' '}] Lesson {label(lesson)}: {summary}")
        marks = " ".join(MARKS[state] for state in states(lesson, results).values())
        rows.append([f"Lesson {label(lesson)}", summary, marks])
    html = f"{_table(heading, rows)}<p>{escape(advice)}</p>"
    return Output("\n".join([heading, *lines, advice]), {"text/html": html})
