"""Count students, never attempts: how far they are, where they stop, and which mistakes they made."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...authoring import Exercise, Question
from ...checker.slips.kinds import GENERAL
from ...content.taught import Following
from ...exercises import overview
from ...exercises.catalogue import ITEMS, LESSON_OF, LESSONS, mistakes_of
from .naming import printable
from .reading import is_unknown
from .students import Student

LONGEST_NAME = 64
UNKNOWN_ADVICE = "If they are from your own edition, name it: course progress FOLDER --edition FOLDER_OR_ZIP"
CHECKS = Following(lambda _: {lesson: list(overview.states(lesson, {})) for lesson in LESSONS})
TAUGHT = Following(lambda _: {name: ITEMS[name] for name in LESSON_OF})
EXERCISES = Following(lambda _: {name: item for name, item in TAUGHT.items() if isinstance(item, Exercise)})
REQUIRED = Following(lambda _: {name: item for name, item in EXERCISES.items() if not item.optional})
KNOWN_MISTAKES = Following(lambda _: {name: mistakes_of(name) for name in TAUGHT})


@dataclass(frozen=True)
class Stop:
    """How a class did at one exercise."""

    name: str
    passed: int
    not_yet: int
    left_off: int
    """Those who began the lesson, and checked nothing from this exercise on."""


@dataclass(frozen=True)
class Unknown:
    """How a class did at a check that the lessons do not have. Its name is a student's text."""

    name: str
    passed: int
    not_yet: int

    def shown(self, *, names: bool) -> str:
        """Without `names`, hide what only one student wrote, since it could say who they are."""
        is_hidden = not names and self.passed + self.not_yet == 1
        return "(a name that only one student has)" if is_hidden else printable(self.name[:LONGEST_NAME])


@dataclass(frozen=True)
class Common:
    """One mistake, and who made it."""

    name: str
    students: Sequence[Student]
    checks: Sequence[tuple[str, int]]
    """Where it was made and by how many, the commonest first."""

    @property
    def check(self) -> str:
        return self.checks[0][0]

    @property
    def feedback(self) -> str:
        return KNOWN_MISTAKES[self.check][self.name].feedback

    def sentence(self, class_size: int) -> str:
        """Return words to say to the room."""
        report = KNOWN_MISTAKES[self.check][self.name].report
        saying = report or f"made the mistake “{self.name.replace('_', ' ')}”"
        return f"{len(self.students)} of {class_size} {saying}"

    def since_passed(self) -> int:
        """Count those who have since passed every check in which they made it."""
        return sum(
            all(
                state(student, check) == "passed"
                for check, _ in self.checks
                if self.name in made(student, check)
            )
            for student in self.students
        )


def state(student: Student, check: str) -> str:
    return student.latest[check].state if check in student.latest else "not attempted"


def made(student: Student, check: str) -> list[str]:
    """Return a student's mistakes in one check. A name that is not in the catalogue is passed over."""
    return sorted(
        name
        for name in student.mistakes.get(check, ())
        if name in KNOWN_MISTAKES[check] or (name in GENERAL and isinstance(ITEMS[check], Exercise))
    )


def unknown(students: Sequence[Student]) -> list[Unknown]:
    """Return the checks that the lessons do not have, the commonest first."""
    states: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for student in students:
        for name in filter(is_unknown, student.latest):
            states[name][state(student, name)] += 1
    found = [Unknown(name, times["passed"], times["not yet"]) for name, times in sorted(states.items())]
    return sorted(found, key=lambda check: -check.passed - check.not_yet)


def passed(student: Student, *lessons: str) -> int:
    return sum(state(student, check) == "passed" for lesson in lessons for check in CHECKS[lesson])


def begun(student: Student) -> list[str]:
    return [lesson for lesson, checks in CHECKS.items() if any(check in student.latest for check in checks)]


def lessons_begun(students: Sequence[Student]) -> list[str]:
    by_anyone = {lesson for student in students for lesson in begun(student)}
    return [lesson for lesson in CHECKS if lesson in by_anyone]


def stops(students: Sequence[Student]) -> list[Stop]:
    """Return the exercises at which anyone is held up, the worst first."""
    left_off: Counter[str] = Counter()
    for student in students:
        for lesson in begun(student):
            last = max(k for k, check in enumerate(CHECKS[lesson]) if check in student.latest)
            reached, *rest = CHECKS[lesson][last:]
            if state(student, reached) == "passed" or isinstance(ITEMS[reached], Question):
                left_off.update([check for check in rest if check in REQUIRED][:1])
    found = []
    for name in EXERCISES:
        states = Counter(state(student, name) for student in students)
        if states["not yet"] or left_off[name]:
            found.append(Stop(name, states["passed"], states["not yet"], left_off[name]))
    return sorted(found, key=lambda stop: (-stop.not_yet - stop.left_off, -stop.not_yet))


def mistakes(students: Sequence[Student]) -> list[Common]:
    """Return the mistakes in exercises, the commonest first. One made in several exercises counts once."""
    return _commonest(students, list(EXERCISES))


def misconceptions(students: Sequence[Student]) -> list[Common]:
    """Return the wrong answers to predictions, the commonest first."""
    questions = [name for name, item in TAUGHT.items() if isinstance(item, Question)]
    found = [common for name in questions for common in _commonest(students, [name])]
    return sorted(found, key=lambda common: -len(common.students))


def _commonest(students: Sequence[Student], checks: Sequence[str]) -> list[Common]:
    who: defaultdict[str, dict[int, Student]] = defaultdict(dict)
    where: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for check in checks:
        for number, student in enumerate(students):
            for name in made(student, check):
                who[name][number] = student
                where[name][check] += 1
    found = [
        Common(name, [who[name][k] for k in sorted(who[name])], where[name].most_common()) for name in who
    ]
    return sorted(found, key=lambda common: -len(common.students))
