"""Choose which kind of problem to set next, and its seed."""

import difflib
import itertools
import numbers
import re
import secrets
from collections.abc import Mapping, Sequence

from ...checker import page, store
from ...checker.results import Result
from ...content import taught
from ...paper.dice import Dice
from ...paper.problem import Kind
from ...text import lesson_names
from ...text.wording import quoted
from ..catalogue import LESSONS
from .catalogue import BY_LESSON, KINDS, lessons_with_problems

PREFIX = "practice:"  # of a kind's name among the stored results
LARGEST_FRESH_SEED = 99_999

_unattended_calls = itertools.count()
_shown: list[Kind] = []


def kinds_for(topic: object) -> list[Kind]:
    """Return the kinds that a lesson's number or a kind's name stands for. Raise ValueError if none."""
    if lesson := lesson_names.find(topic, taught.lessons()):
        if lesson in BY_LESSON:
            return BY_LESSON[lesson]
        raise ValueError(
            f"Lesson {lesson_names.label(lesson)} has no paper problems. "
            f"These have: {lesson_names.labels(BY_LESSON)}."
        )
    name = re.sub(r"[\s-]+", "_", str(topic).strip().lower())
    if name in KINDS:
        return [KINDS[name]]
    near = [known for known in KINDS if name and name in known] or difflib.get_close_matches(name, KINDS)
    advice = (
        f"Did you mean {' or '.join(map(repr, near[:3]))}?" if near else "Give a lesson's number or a name."
    )
    raise ValueError(f'There is no topic called {quoted(topic)}. {advice} practice("list") shows them all.')


def reached(results: Mapping[str, Result]) -> list[Kind]:
    """Return the kinds of each lesson up to the last with a checked answer, and of any lesson practised."""
    begun = [lesson for lesson, items in LESSONS.items() if not results.keys().isdisjoint(items)]
    practised = {kind.lesson for kind in KINDS.values() if PREFIX + kind.name in results}
    order = taught.lessons()
    furthest = max(map(order.index, [next(iter(BY_LESSON)), *begun]))
    return [kind for kind in KINDS.values() if kind.lesson in {*order[: furthest + 1], *practised}]


def favoured(kinds: Sequence[Kind], results: Mapping[str, Result], shown: Sequence[Kind], dice: Dice) -> Kind:
    """Half the time, pick a kind that last went wrong. Otherwise pick one that was not shown lately."""
    others = [kind for kind in kinds if kind not in shown[-1:]] or kinds
    wrong = {name for name, result in results.items() if result.state != "passed"}
    missed = [kind for kind in others if PREFIX + kind.name in wrong]
    if missed and dice.whole(0, 1):
        return dice.pick(missed)
    return dice.pick([kind for kind in others if kind not in shown[-len(kinds) :]] or others)


def whole_seed(seed: object) -> int:
    """Return the seed as a whole number, or raise ValueError."""
    if not (isinstance(seed, numbers.Integral | str) and re.fullmatch(r"-?[0-9]{1,100}", str(seed))):
        raise ValueError(f"The seed is a whole number, as in seed=42, not {quoted(seed)}.")
    return int(seed)


def run_by_a_tool() -> bool:
    """Say whether a tool is running the notebook. It must get the same problems every time."""
    return page.in_notebook() and not page.attended()


def fresh_seed() -> int:
    """Return a seed that is short enough to type."""
    return 1 + secrets.randbelow(LARGEST_FRESH_SEED)


def choose(topic: object, seed: object, *, clicked: bool = False) -> tuple[Kind, int]:
    """Return a kind and a seed. With a seed given, the choice depends on nothing else."""
    lessons_with_problems()
    kinds = None if topic is None else kinds_for(topic)
    if seed is not None:
        return Dice(f"kind {whole_seed(seed)}").pick(kinds or KINDS.values()), whole_seed(seed)
    results = store.current().latest()
    kinds = kinds or reached(results)
    if run_by_a_tool() and not clicked:
        calls = next(_unattended_calls)
        return kinds[calls % len(kinds)], calls + 1
    _shown.append(favoured(kinds, results, _shown, Dice(secrets.token_hex())))
    return _shown[-1], fresh_seed()
