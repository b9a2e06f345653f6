"""What a student calls: check, reveal, hint, solution, progress and recover."""

import difflib
import textwrap
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from ..authoring import Exercise, Question, Task
from ..authoring.code import code_of
from ..checker import crashes, page, predictions, store, verdicts
from ..checker.diagnosis import judge
from ..checker.inspection import source_of
from ..checker.questions import literal
from ..checker.results import Result
from ..checker.running import run
from ..checker.verdicts import Verdict, wrapped
from ..checker.watching import Watch
from ..text import lesson_names
from . import overview
from .catalogue import ITEMS, LESSONS

__all__ = ["answer_source", "check", "hint", "progress", "recover", "reveal", "solution"]

_hints_given: Counter[str] = Counter()


def _is_known(name: Any) -> bool:
    return isinstance(name, str) and name in ITEMS


def _unknown(name: Any) -> str:
    if not isinstance(name, str):
        return 'The name comes first, in quotes, as in check("cost", cost) or hint("cost").'
    near = difflib.get_close_matches(name.lower(), ITEMS, cutoff=0.5)
    advice = f"Did you mean {' or '.join(map(repr, near))}?" if near else "Copy the name from the lesson."
    return f"There is no exercise called {name!r}. {advice}"


def check(name: str, answer: Any, *, strict: bool = False) -> None:
    """Say whether an answer is right and, if not, why. With `strict`, anything but a right answer raises."""
    item = ITEMS[name] if _is_known(name) else None
    blank = answer is ... or answer is None
    if isinstance(item, Question) and blank and not strict:
        predictions.ask(name, item)
        return
    if isinstance(item, Question) and not blank:
        verdict, output = predictions.answer(name, item, answer)
        page.show(output)
    elif isinstance(item, Exercise) and callable(answer):
        verdict = _check_function(name, item, answer)
    else:
        verdict = _nothing_to_judge(name, blank)
        page.show(verdicts.output(verdict))
    if strict and verdict.state != "passed":
        raise verdicts.as_error(verdict)


def _nothing_to_judge(name: str, blank: bool) -> Verdict:
    if not _is_known(name):
        return Verdict("not yet", [_unknown(name)])
    if isinstance(ITEMS[name], Task):
        return Verdict("not yet", [f'This task has no check. Compare your work with solution("{name}").'])
    if blank:
        return Verdict("not attempted", ["Replace the ... with your answer, and run this cell again."])
    advice = f'Pass the function itself, without calling it: check("{name}", {name}).'
    return Verdict("not yet", [advice, f"If you did, then {crashes.overwritten(name)}"])


def _check_function(name: str, exercise: Exercise, answer: Any) -> Verdict:
    verdict, result, notes = judge(exercise, answer, ITEMS), None, []
    kept = store.current()
    if verdict.state in ("passed", "not yet"):
        mistakes = tuple(mistake.name for mistake in verdict.mistakes)
        result = kept.record(Result(name, verdict.state, mistakes, answer=source_of(answer)), once=True)
    elif _saved_answers(name):
        notes.append(
            "You have checked an answer before. To get it back: `from course_lib "
            f'import recover; recover("{name}")`'
        )
    page.show(verdicts.output(replace(verdict, lines=[*verdict.lines, *notes]), result))
    if exercise.draw and verdict.gave_numbers and page.in_notebook():
        drawn = run(partial(exercise.draw, answer), {}, Watch())
        if not drawn.error:
            page.show(drawn.value)
    return verdict


def reveal(name: str, *things: Any) -> None:
    """Show figures, tables and Markdown that would give a prediction away, once it has been answered."""
    if not _is_known(name):
        raise ValueError(_unknown(name))
    predictions.hold_back(name, things)


def hint(name: str) -> None:
    """Show the hints for an exercise or question, one more at each call."""
    if not _is_known(name):
        print(wrapped(_unknown(name)))
        return
    hints = ITEMS[name].hints
    if not hints:
        print(f'There are no hints for this one. solution("{name}") shows the answer.')
        return
    _hints_given[name] += 1
    for number, text in enumerate(hints[: _hints_given[name]], start=1):
        print(wrapped(f"Hint {number} of {len(hints)}: {text}"))
    more = _hints_given[name] < len(hints)
    print(
        "Run this again for another."
        if more
        else f'That is all of them. solution("{name}") shows the answer.'
    )


def answer_source(name: str) -> str:
    """Return the answer as code: a whole cell, or for a question the literal that replaces the dots."""
    item = ITEMS[name]
    if isinstance(item, Exercise):
        return str(item.code)
    if isinstance(item, Task):
        return code_of(item.worked).script()
    assert isinstance(item, Question)
    return literal(item.answer)


def solution(name: str) -> None:
    """Show the answer, and a line on why it is right."""
    if not _is_known(name):
        print(wrapped(_unknown(name)))
        return
    item, source = ITEMS[name], answer_source(name)
    text = f"{source}\n\n{textwrap.indent(wrapped(item.why), '# ')}"
    page.show(page.Output(text, {"text/markdown": f"{page.fenced(source)}\n\n{item.why}"}))


def progress(lesson: int | str | None = None) -> None:
    """Show the latest result of each check in a lesson or, with no number, the whole course."""
    kept = store.current()
    kept.take_in_notebooks()
    results = kept.latest()
    if lesson is None:
        page.show(overview.of_course(results))
    elif found := lesson_names.find(lesson, LESSONS):
        page.show(overview.of_lesson(found, results))
    else:
        print(
            wrapped(
                f'Give the lesson\'s number, as in progress(3) or progress("7b"). These lessons have checks: '
                f"{lesson_names.labels(LESSONS)}."
            )
        )
    if kept.folder and kept.unsaved:
        print("Results cannot be saved in this folder. To keep them, save the notebook somewhere else.")


def _saved_answers(name: str) -> list[Result]:
    """Return the last answer that was checked and, if that was wrong, the last one that passed."""
    checked = [result for result in store.current().history() if result.name == name and result.answer]
    passed = [result for result in checked if result.state == "passed"]
    return list(dict.fromkeys(checked[-1:] + passed[-1:]))


def recover(name: str) -> None:
    """Show the last answer that you checked, and your last right one, ready to paste back."""
    if not _is_known(name):
        print(wrapped(_unknown(name)))
        return
    if not (saved := _saved_answers(name)):
        print(f"No answer to {name} has been checked in this folder.")
        if isinstance(exercise := ITEMS[name], Exercise):
            page.show(page.code(f"# The exercise, as the lesson gave it.\n{exercise.stub}"))
    for result in saved:
        which = "Your last answer that passed" if result.state == "passed" else "Your last try, not yet right"
        when = f", checked on {result.time.partition('T')[0]}" if result.time else ""
        page.show(page.code(f"# {which}{when}.\n{result.answer}"))
