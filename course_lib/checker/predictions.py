"""Ask for a prediction on the page, and hold back whatever would give its answer away."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..authoring import Question
from ..plots.picture import Picture
from . import controls, page, store, verdicts
from .questions import judge_prediction, options, understood
from .results import Result
from .verdicts import Verdict

HELD_BACK = "Answer the prediction above, then run this cell to see the result."
WAITING = "Answer the prediction above to see the result. If it does not appear here, run this cell again."

_held: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)


def answer(name: str, question: Question, given: Any) -> tuple[Verdict, page.Output]:
    """Judge an answer and, if it can be understood, keep it and show what was held back."""
    verdict, result = judge_prediction(question, given), None
    if (meant := understood(question, given)) is not None:
        mistakes = tuple(mistake.name for mistake in verdict.mistakes)
        result = store.current().record(Result(name, verdict.state, mistakes, answer=str(meant)), once=True)
        for release in _held.pop(name, []):
            release()
    return verdict, verdicts.output(verdict, result, markdown=True)


def ask(name: str, question: Question) -> None:
    """Show the verdict on the student's saved answer, or an invitation, and under it a way to answer."""
    place = page.Place(_so_far(name, question))

    def submit(given: str) -> None:
        place.replace(answer(name, question, given)[1])

    if letters := options(question):
        controls.buttons({letter: partial(submit, letter) for letter in letters})
    else:
        controls.answer_box(submit)


def _so_far(name: str, question: Question) -> page.Output:
    saved = store.current().latest().get(name)
    if saved and understood(question, saved.answer) is not None:
        return verdicts.output(judge_prediction(question, saved.answer), saved, markdown=True)
    if saved and saved.state == "passed":  # the first release did not keep the answer itself
        return verdicts.output(judge_prediction(question, question.answer), saved, markdown=True)
    kind = "a letter in quotes" if options(question) else "a number"
    if page.attended():
        invitation = f"Answer below, or replace the `...` with {kind} and run this cell again."
    else:
        invitation = f"Run this cell to answer, or replace the `...` with {kind}."
    return verdicts.output(Verdict("not attempted", [invitation]), markdown=True)


def hold_back(name: str, things: Sequence[Any]) -> None:
    """Show the things if the prediction has been answered. If not, keep their places until it is."""
    things = [page.markdown(thing) if isinstance(thing, str) else thing for thing in things]
    for thing in things:
        if isinstance(thing, Picture):
            thing.withhold()
    if name in store.current().latest():
        for thing in things:
            page.show(thing)
        return
    note = WAITING if page.attended() else HELD_BACK  # a saved output cannot answer a click
    places = [page.Place(page.Output(note, {"text/markdown": f"*{note}*"}))]
    if not page.attended():
        return
    places += [page.Place(page.markdown("")) for _ in things[1:]]

    def release() -> None:
        for place, thing in zip(places, things, strict=False):
            place.replace(thing)
        remove_button()

    remove_button = controls.buttons({"Show it anyway": release}, fallback="")
    _held[name].append(release)
