"""The class as one page. Names, of students and of unknown exercises, are all that it takes from them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from html import escape
from pathlib import Path

from pygments import highlight
from pygments.lexers import PythonLexer

from ...authoring import Question
from ...exercises.catalogue import ITEMS, LESSON_OF, mistake_source
from ...exercises.overview import MARKS
from ...text.lesson_names import label
from ...text.wording import counted
from .. import originals, tags
from ..pages import markdown
from ..pages.hand_in import CODE, document
from . import counts
from .counts import CHECKS, Common
from .students import Group, Student

TITLE = "The class at a glance"
STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
MOST_MISTAKES = 10
MOST_STOPS = 10
MOST_PREDICTIONS = 5
MOST_LESSONS_WITH_MARKS = 6  # with more, a mark for each check would not fit the page
CAUTION = (
    "<strong>This is self-reported, and no grade.</strong> It shows what students saved, which they can "
    "edit. None of their code was run."
)


def as_html(group: Group, *, names: bool) -> bytes:
    """Return the page. Without `names`, it holds no name of a student, a file or a folder."""
    students = group.students
    links = ""
    if group.skipped:
        links += f' <a href="#skipped">{counted(len(group.skipped), "file")} skipped.</a>'
    if group.assumptions:
        links += f' <a href="#assumptions">{counted(len(group.assumptions), "assumption")} to check.</a>'
    skipped = [(name, f"It {why}.") for name, why in group.skipped]
    parts = [
        f"<h1>{TITLE}</h1>",
        f"<p>{counted(len(students), 'student')}, on {date.today()}.{links} {CAUTION}</p>",
        '<div class="side-by-side"><div>',
        *_lessons(students),
        "</div><div>",
        *_stops(students),
        "</div></div>",
        *_mistakes(students, names),
        *_predictions(students),
        *_unknown(students, names),
        *_students(students, names),
        *_listed("assumptions", "What was assumed about whose work it is", group.assumptions, names),
        *_listed("skipped", "Files that were skipped", skipped, names),
    ]
    return document(TITLE, "\n".join(parts), STYLE)


def _table(headings: Iterable[str], rows: Iterable[Iterable[object]], kind: str = "") -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "\n".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _bar(count: int, whole: int, kind: str) -> str:
    return f'<span class="bar {kind}" style="--share: {count / whole:.0%}">{count}</span>'


def _where(check: str) -> str:
    return f'<code>{check}</code> <span class="quiet">{escape(label(LESSON_OF[check]))}</span>'


def _lessons(students: Sequence[Student]) -> Iterator[str]:
    yield "<h2>How far the class has got</h2>"
    begun = Counter(lesson for student in students for lesson in counts.begun(student))
    rows = []
    for lesson in counts.lessons_begun(students):
        exercises = [check for check in CHECKS[lesson] if check in counts.REQUIRED]
        done = sum(all(counts.state(each, check) == "passed" for check in exercises) for each in students)
        title = escape(lesson.replace("_", " "))
        rows.append([title, _bar(begun[lesson], len(students), "begun"), _bar(done, len(students), "good")])
    nothing = "<p>No check has been saved. Students must run their checks, and save, before they hand in.</p>"
    yield _table(["lesson", "began", "passed every required exercise"], rows) if rows else nothing


def _stops(students: Sequence[Student]) -> Iterator[str]:
    yield "<h2>Where people stop</h2>"
    size = len(students)
    rows = [
        [
            _where(stop.name),
            _bar(stop.not_yet, size, "bad"),
            _bar(stop.left_off, size, "begun"),
            _bar(stop.passed, size, "good"),
        ]
        for stop in counts.stops(students)[:MOST_STOPS]
    ]
    if not rows:
        yield "<p>Nobody is held up at an exercise.</p>"
        return
    yield _table(["exercise and lesson", "still wrong", "left off here", "passed"], rows)
    yield '<p class="quiet">To leave off is to begin a lesson, and check nothing from this exercise on.</p>'


def _mistakes(students: Sequence[Student], names: bool) -> Iterator[str]:
    yield "<h2>The commonest mistakes</h2>"
    found = counts.mistakes(students)
    if not found:
        yield "<p>No saved check names a mistake.</p>"
        return
    rest = f" The spreadsheet has all {len(found)} mistakes." if len(found) > MOST_MISTAKES else ""
    yield (
        '<p class="quiet">A student counts once, even if they have since put it right. Each wrong function '
        f"is the course's own: click it, copy it, and paste it into a lecture as a bug hunt.{rest}</p>"
    )
    for common in found[:MOST_MISTAKES]:
        places = ", ".join(f"{count} in <code>{check}</code>" for check, count in common.checks)
        who = ", ".join(f"<bdi>{escape(student.name)}</bdi>" for student in common.students) if names else ""
        yield (
            f'<section class="mistake side-by-side"><div><h3>{escape(common.sentence(len(students)))}.</h3>'
            f"<p>{places}. Since put right by {common.since_passed()}.</p>"
            f"<blockquote>{escape(common.feedback)}</blockquote>"
            + (f'<p class="quiet">{who}</p>' if who else "")
            + f"</div>{highlight(mistake_source(common.check, common.name), PythonLexer(), CODE)}</section>"
        )


def _predictions(students: Sequence[Student]) -> Iterator[str]:
    if found := counts.misconceptions(students)[:MOST_PREDICTIONS]:
        yield "<h2>Predictions that surprised them</h2>"
        yield from (_prediction(common, len(students)) for common in found)


def _prediction(common: Common, class_size: int) -> str:
    question = ITEMS[common.check]
    assert isinstance(question, Question)
    given, right = common.name.removeprefix("answered_"), question.answer
    said = (
        f"({given}). The answer is ({right})"
        if isinstance(right, str)
        else f"{given}. The answer is {right:g}"
    )
    return (
        f'<section class="mistake side-by-side"><div>'
        f"<h3>{len(common.students)} of {class_size} answered {said}.</h3>"
        f"<p><code>{common.check}</code>, in lesson {escape(label(LESSON_OF[common.check]))}.</p>"
        f"<blockquote>{markdown.as_html(common.feedback)}</blockquote></div>"
        f"<div>{markdown.as_html(_asked(common.check))}</div></section>"
    )


def _asked(name: str) -> str:
    """Return a prediction's question, as its lesson puts it."""
    asked = ""
    for cell in originals.read(originals.find(str(LESSON_OF[name]))).cells:
        if tags.tagged(cell, "ask"):
            asked = cell.source
        if f"question:{name}" in cell.metadata.get("tags", []):
            return asked
    return ""


def _unknown(students: Sequence[Student], names: bool) -> Iterator[str]:
    if found := counts.unknown(students):
        yield "<h2>Results for exercises that these lessons do not have</h2>"
        yield f'<p class="quiet">They are not counted anywhere else on this page. {counts.UNKNOWN_ADVICE}</p>'
        rows = [
            [f"<code>{escape(check.shown(names=names))}</code>", check.passed, check.not_yet]
            for check in found
        ]
        yield _table(["exercise", "passed", "still wrong"], rows)


def _students(students: Sequence[Student], names: bool) -> Iterator[str]:
    yield "<h2>Who has got how far</h2>"
    lessons = counts.lessons_begun(students)
    marks = len(lessons) <= MOST_LESSONS_WITH_MARKS
    key = ", ".join(f"{mark} {state}" for state, mark in MARKS.items())
    caption = f"Each check, in order: {key}." if marks else "Checks passed in each lesson."
    yield f'<p class="quiet">{caption}</p>'
    rows = [
        (
            counts.passed(student, *lessons),
            [_cell(student, lesson, marks) for lesson in lessons],
            student.name,
        )
        for student in students
    ]
    if not names:  # the alphabet's order would give them away
        rows.sort(key=lambda row: row[:2], reverse=True)
    yield _table(
        ["student" if names else "row", "passed"]
        + [
            f'{escape(label(lesson))} <span class="quiet">of {len(CHECKS[lesson])}</span>'
            for lesson in lessons
        ],
        (
            [f"<bdi>{escape(name)}</bdi>" if names else number, total, *cells]
            for number, (total, cells, name) in enumerate(rows, start=1)
        ),
        "students",
    )


def _cell(student: Student, lesson: str, marks: bool) -> str:
    states = {check: counts.state(student, check) for check in CHECKS[lesson]}
    if marks:
        return "".join(
            f'<span class="mark {state.replace(" ", "-")}" title="{check}">{MARKS[state]}</span>'
            for check, state in states.items()
        )
    if set(states.values()) == {"not attempted"}:
        return ""
    return _bar(counts.passed(student, lesson), len(states), "good")


def _listed(anchor: str, heading: str, remarks: Sequence[tuple[str, str]], names: bool) -> Iterator[str]:
    """List files, each with a remark. Without `names`, only count how often each remark is made."""
    if not remarks:
        return
    yield f'<h2 id="{anchor}">{heading}</h2>'
    if names:
        rows = [(f"<bdi>{escape(files)}</bdi>", remark) for files, remark in remarks]
        yield _table(["files", "remark"], rows, "skipped")
    else:
        times = Counter(remark for _, remark in remarks)
        yield _table(["times", "remark"], sorted((count, remark) for remark, count in times.items()))
