"""The `course` command. To add a command, give it a function in actions.py and a few lines in `_parsers`."""

import argparse
import difflib
import io
import os
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NoReturn

from ..content import taught
from ..text.errors import CourseError

EXAMPLES = """\
examples:
  course                          copy the lessons to my-lessons and open them
  course start work --port=8900   the same in the folder work; options go to JupyterLab
  course --edition module.zip     the same with the lessons that your teacher chose
  course fresh 3                  an untouched lesson 03, beside your own
  course project sales.csv        a notebook for your own table
  course hand-in 3                your lesson 03 as one web page
  course progress handed-in       a class at a glance, with its commonest mistakes
  course edition new our-course --lessons 0-6,12
  course export live class        notebooks for live coding (also: solutions, nbgrader)
  course export exam midterm --lessons 1-6 --versions 3
  course export quiz homework --lessons 1-6 --versions 30
  course collect submissions.zip 3 grading
  course export marks grading --roster gradebook.csv
  course export site public       a website, on which the lessons run in the browser

After an update, start, copy and update correct your lessons and carry your answers across.
The old files are kept."""
EXPORTS = """\
solutions: every answer filled in. live: prompts to type under in class, also as slides.
nbgrader: FOLDER/source, with one assignment per lesson and one point per exercise.
exam: printable papers in FOLDER/papers, and their key.
quiz: pools of problems for Moodle and Canvas to mark, in FOLDER/moodle.xml and FOLDER/canvas.zip.
marks: your platform's gradebook file, with the scores of the nbgrader course in FOLDER filled in.
site: a website, with the lessons to read and to run in the browser."""
# What people type when they guess at a command, and what they were after.
GUESSES = {
    **dict.fromkeys(["help", "version", "list", "check", "stop", "install", "test"], "--help"),
    **dict.fromkeys(["open", "run", "launch"], "start"),
    **dict.fromkeys(["upgrade", "pull", "sync", "refresh"], "update"),
    **dict.fromkeys(["submit", "hand"], "hand-in"),
    "reset": "fresh",
    "status": "progress",
}
A_SLIP = 0.75  # how alike a word and a command must be, by difflib's ratio


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"course: {message}. See {self.prog} --help.\n")


def _parsers() -> tuple[argparse.ArgumentParser, Collection[str]]:
    """Return the parser, and the names of its commands."""
    from . import actions  # not at the top of the file, so that `_skip_unused_grammar` comes first

    parser = _Parser(
        prog="course",
        description="A course on linear regression, in Jupyter notebooks.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(action: Callable[[argparse.Namespace], None], summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(action.__name__.replace("_", "-"), help=summary, description=summary)
        added.set_defaults(action=action)
        return added

    start = command(actions.start, "copy the lessons and open JupyterLab (the default)")
    start.epilog = "Options after FOLDER go to JupyterLab, for example --port=8900 or --no-browser."
    copy = command(actions.copy, "copy the lessons, or bring a copy up to date")
    update = command(actions.update, "bring your copy up to date, and keep your answers")
    fresh = command(actions.fresh, "put an untouched copy of one lesson beside yours")
    fresh.add_argument("lesson", metavar="LESSON", help="its number, for example 3")
    progress = command(actions.progress, "show what you have passed, or report on a class")
    progress.add_argument(
        "folders", metavar="FOLDER", type=_path, nargs="*", help="copies, notebooks or zips (default: yours)"
    )
    progress.add_argument("--no-names", action="store_true", help="leave the names out of a class's page")
    project = command(actions.project, "start a notebook for your own table")
    project.add_argument("file", metavar="FILE", type=_path, help="a CSV file or a workbook")
    project.add_argument("--target", metavar="COLUMN", help="the column to predict")
    hand_in = command(actions.hand_in, "write a notebook as one web page, to hand in or to print")
    hand_in.add_argument(
        "notebook", metavar="NOTEBOOK", type=_path, help="a lesson's number, or any notebook"
    )
    for each in start, copy, update, fresh, project, hand_in:
        each.add_argument("folder", metavar="FOLDER", type=_folder, nargs="?", help="default: my-lessons")

    collect = command(actions.collect, "put a learning platform's download where nbgrader will grade it")
    collect.add_argument("download", metavar="DOWNLOAD", type=_path, help="from Canvas, Moodle or Blackboard")
    collect.add_argument("lesson", metavar="LESSON", help="the assignment's number or name")
    collect.add_argument("folder", metavar="FOLDER", type=_folder, help="what course export nbgrader wrote")
    collect.add_argument(
        "--roster", metavar="FILE", type=_path, help="name the folders by its e-mail addresses"
    )

    export = command(actions.export, "write a teacher's lessons, an exam, a quiz, the marks or a website")
    kinds = ["solutions", "live", "nbgrader", "exam", "quiz", "marks", "site"]
    export.add_argument("kind", choices=kinds, help=EXPORTS)
    export.add_argument("folder", metavar="FOLDER", type=_folder, help="where to write them")
    exam = export.add_argument_group("for an exam or a quiz")
    exam.add_argument(
        "--versions", type=int, metavar="N", help="with different numbers (default: 1, or 30 for a quiz)"
    )
    exam.add_argument(
        "--questions", type=int, metavar="N", help="for each student (default: about 12, or all for a quiz)"
    )
    exam.add_argument(
        "--in-words",
        type=int,
        metavar="N",
        help="an exam's questions to answer in words (default: a quarter)",
    )
    exam.add_argument("--optional", action="store_true", default=None, help="ask about optional sections too")
    exam.add_argument("--seed", help="a secret that makes the same questions again (default: drawn afresh)")
    marks = export.add_argument_group("for the marks")
    marks.add_argument(
        "--roster", metavar="FILE", type=_path, help="the gradebook, as your platform's CSV file"
    )
    site = export.add_argument_group("for the site")
    site.add_argument(
        "--pyodide", metavar="DIR", type=_path, help="serve Pyodide from this copy (default: from its CDN)"
    )

    about = "make a course of your own from the lessons"
    steps = commands.add_parser("edition", help=about, description=about).add_subparsers(
        metavar="STEP", required=True
    )

    def step(action: Callable[[argparse.Namespace], None], summary: str) -> argparse.ArgumentParser:
        added = steps.add_parser(action.__name__.removeprefix("edition_"), help=summary, description=summary)
        added.add_argument("folder", metavar="FOLDER", type=_path, help="the edition's folder")
        added.set_defaults(action=action)
        return added

    new = step(actions.edition_new, "start an edition in a new folder")
    new.add_argument("--title", help="the name of your course")
    step(actions.edition_update, "bring the course's corrections into an edition, and keep your changes")
    step(actions.edition_check, "run an edition's lessons, and test its exercises, numbers and links")
    for each in new, export:
        each.add_argument("--lessons", nargs="+", action="extend", help="for example 1-6,8 (default: all)")
    for each in start, copy, update, progress, export:
        each.add_argument(
            "--edition", metavar="FOLDER_OR_ZIP", type=_path, help="a teacher's own edition of the course"
        )
    return parser, commands.choices


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111  (as in a shell, ~name with no such user is a name)


def _folder(text: str) -> Path:
    folder = _path(text)
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder.")
    return folder


def _split(argv: list[str], commands: Collection[str]) -> tuple[list[str], list[str]]:
    """Return our arguments, with `start` filled in, and JupyterLab's."""
    if argv and argv[0] in ("-h", "--help"):
        return argv, []
    if not argv or argv[0] not in commands:
        if argv and not argv[0].startswith("-") and not _path(argv[0]).exists():
            _refuse_a_slip(argv[0], commands)
        argv = ["start", *argv]
    if argv[0] != "start" or {"-h", "--help"} & set(argv):
        return argv, []
    among_the_options = _Parser(prog="course start", add_help=False, allow_abbrev=False)
    among_the_options.add_argument("--edition")
    found, argv = among_the_options.parse_known_args(argv)
    edition = [] if found.edition is None else [f"--edition={found.edition}"]
    first_option = next((i for i, word in enumerate(argv) if word.startswith("-")), len(argv))
    return argv[:first_option] + edition, argv[first_option:]


def _refuse_a_slip(word: str, commands: Collection[str]) -> None:
    """A word that is no command names a new folder, unless it was surely meant as a command."""
    near = difflib.get_close_matches(word.lower(), commands, cutoff=A_SLIP)
    if meant := GUESSES.get(word.lower(), near[0] if near else None):
        raise CourseError(
            f"There is no command {word!r}. Try: course {meant}. "
            f"For a new folder of that name: course start {word}"
        )


def _skip_unused_grammar() -> None:
    """Make jsonschema, which nbformat imports, do without one of its optional packages in this process.

    That package takes longer to import than most commands take to run. It only checks the format "iri",
    which none of Jupyter's schemas uses. Python treats a module that is set to None as not installed.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def _run(argv: list[str]) -> None:
    _skip_unused_grammar()
    parser, commands = _parsers()
    ours, options = _split(argv, commands)
    args = parser.parse_args(ours, argparse.Namespace(options=options))
    with taught.choose(None):  # never the edition of whatever folder the command is run in
        args.action(args)


def main(argv: list[str] | None = None) -> None:
    """Run the command. Whatever the user can put right ends in one line, not a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a folder's name may not fit the console's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(sys.argv[1:] if argv is None else argv)
    except CourseError as error:
        sys.exit(f"course: {error}")
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"course: {where}{error.strerror or error}. None of your work was changed.")
    except KeyboardInterrupt:
        print("course: Interrupted. None of your work was changed; run it again to finish.", file=sys.stderr)
        sys.exit(130)
