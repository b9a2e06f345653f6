"""What each command does. Each imports its own slow modules, so that the others start quickly."""

from argparse import Namespace
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..content import edition as editions
from ..content import taught
from ..lessons import originals
from ..lessons.copies import updating
from ..lessons.editions import opening, storing
from ..lessons.originals import CourseError
from ..text.wording import counted

# Each option of `course export`, and the kinds of export that take it.
OPTIONS_OF_EXPORTS = {
    "in_words": ["exam"],
    "optional": ["exam", "quiz"],
    "pyodide": ["site"],
    "questions": ["exam", "quiz"],
    "roster": ["marks"],
    "seed": ["exam", "quiz"],
    "versions": ["exam", "quiz"],
}


def _folder(args: Namespace) -> Path:
    return args.folder or updating.default_folder()


def _existing_copy(args: Namespace) -> Path:
    folder = _folder(args)
    if not any(folder.glob("*.ipynb")):
        raise CourseError(f"There are no lessons in {folder}. Name your folder, or make a copy: course copy")
    return folder


def start(args: Namespace) -> None:
    from ..lessons import lab

    folder = _folder(args)
    if _is_an_edition(folder) and not args.edition:  # its instructor has come to edit it
        with taught.choose(editions.in_folder(folder)):
            arguments = lab.arguments(folder, args.options)
    else:
        lab.arguments(folder, args.options)  # a wrong option is refused before anything is copied
        copy(args)
        with opening.as_stored_in(folder):
            arguments = lab.arguments(folder, args.options)
    lab.launch(arguments)


def _is_an_edition(folder: Path) -> bool:
    return (folder / editions.SETTINGS).is_file()


def _updated(folder: Path, source: Path | None) -> Iterator[str]:
    if _is_an_edition(folder):
        raise CourseError(
            f"{folder.resolve()} is an edition, and not a student's copy. To make a copy of it: "
            f"course copy NEW_FOLDER --edition {folder}. To correct it: course edition update {folder}"
        )
    with opening.for_a_copy(folder, source) as remark:
        yield from updating.update(folder)
        yield from filter(None, [remark])


def copy(args: Namespace) -> None:
    folder = _folder(args)
    for line in _updated(folder, args.edition):
        print(line)
    print(f"Your lessons are in {folder.resolve()}", flush=True)


def update(args: Namespace) -> None:
    folder = _existing_copy(args)
    lines = list(_updated(folder, args.edition))
    if (folder / editions.STORED).is_dir():
        source = storing.source_of(folder) or "the edition that it was made from"
        nothing_new = f"matches {source}. If you have a newer version: course update --edition FOLDER_OR_ZIP"
    else:
        nothing_new = "matches the installed course. In a clone, run git pull first."
    print("\n".join(lines) or f"{folder.resolve()} {nothing_new}")


def fresh(args: Namespace) -> None:
    folder = _folder(args)
    with opening.as_stored_in(folder):
        print(f"An untouched copy is in {updating.fresh(args.lesson, folder)}")
        own = folder / originals.find(args.lesson).name
        if updating.is_behind(own):
            print(
                f"It is newer than your own {own.name}. To correct that and keep your answers: course update"
            )


def progress(args: Namespace) -> None:
    from ..exercises import overview
    from ..lessons.classroom import report, students

    folders = args.folders or [updating.default_folder()]
    # The folders may have been handed in, so only an edition that the user names is ever run.
    is_one_copy = len(folders) == 1 and not args.edition
    with opening.as_stored_in(folders[0]) if is_one_copy else opening.chosen(args.edition):
        group = students.gather(folders)
        if len(group.students) == 1:
            print(overview.of_course(group.students[0].latest))
        else:
            print(*report.write(group, Path.cwd(), names=not args.no_names), sep="\n")
        for line in report.remarks(group, names=not args.no_names):
            print(line)


def edition_new(args: Namespace) -> None:
    from ..lessons.editions import editing

    print(*editing.new(args.folder, _lessons(args), args.title), sep="\n")
    print(f"Your edition is in {args.folder.resolve()}. Its title and its lessons are in course.toml.")


def edition_update(args: Namespace) -> None:
    from ..lessons.editions import editing

    nothing_new = f"{args.folder.resolve()} has all the corrections of the installed course."
    print("\n".join(editing.update(args.folder)) or nothing_new)


def edition_check(args: Namespace) -> None:
    from ..lessons.editions import checking

    faults = 0
    for finding in checking.check(args.folder):
        print(finding, flush=True)
        faults += finding.is_a_fault
    if faults:
        raise CourseError(f"{args.folder} has {counted(faults, 'fault')}. Correct that, and check it again.")
    print(f"{args.folder} has no faults.")


def _lessons(args: Namespace) -> str | None:
    return " ".join(args.lessons) if args.lessons else None


def project(args: Namespace) -> None:
    from ..lessons import project

    notebook, advice = project.start(args.file, _folder(args), args.target)
    print(f"Your project is in {notebook.resolve()}", advice, sep="\n")


def hand_in(args: Namespace) -> None:
    from ..lessons.pages import hand_in

    is_a_file = args.notebook.is_file() and not args.folder
    notebook = args.notebook if is_a_file else _find(str(args.notebook), _folder(args))
    page, warning = hand_in.write(notebook)
    print(f"The page to hand in is {page.resolve()}")
    print(f"It shows {notebook.name} as it was last saved. For a PDF, open it in a browser and print it.")
    if warning:
        print(f"{warning} Run every cell and save, then run this again.")


def _find(name: str, folder: Path) -> Path:
    """Return the notebook in a copy that has this file name, or this lesson's number or name."""
    for path in folder / name, folder / f"{name}.ipynb":
        if path.is_file():
            return path
    if Path(name).suffix or Path(name).name != name:
        raise CourseError(f"There is no file {name}. Name a notebook, or give a lesson's number.")
    with opening.as_stored_in(folder):
        path = folder / originals.find(name).name
    if not path.is_file():
        raise CourseError(f"There is no {path}. Name your folder: course hand-in {name} FOLDER")
    return path


def collect(args: Namespace) -> None:
    from ..lessons.grading import collecting

    print(*collecting.collect(args.download, args.lesson, args.folder, args.roster), sep="\n")


def export(args: Namespace) -> None:
    from ..lessons import exports

    given = {name: value for name in OPTIONS_OF_EXPORTS if (value := getattr(args, name)) is not None}
    for name in given:
        if args.kind not in OPTIONS_OF_EXPORTS[name]:
            kinds = " or ".join(OPTIONS_OF_EXPORTS[name])
            raise CourseError(f"--{name.replace('_', '-')} is only for course export {kinds}.")
    with opening.chosen(args.edition, _lessons(args)):
        if args.kind == "exam":
            _export_exam(args.folder, **given)
        elif args.kind == "quiz":
            _export_quiz(args.folder, **given)
        elif args.kind == "marks":
            _export_marks(args.folder, args.roster)
        elif args.kind == "site":
            _export_site(args.folder, args.pyodide)
        else:
            lessons = counted(exports.export(args.kind, args.folder), "lesson")
            print(f"Exported {lessons} to {args.folder.resolve()}")


def _export_exam(folder: Path, **options: Any) -> None:
    from ..lessons.pages import exams

    exams.export(folder, **options)
    print(f"The papers are in {folder.resolve() / 'papers'}. Open one in a browser, and print it.")
    print(f"The answers and the seed are in {folder.resolve() / 'key.html'}. Keep that to yourself.")


def _export_quiz(folder: Path, **options: Any) -> None:
    if find_spec("text2qti") is None:
        raise CourseError("This needs text2qti. In a clone, start the command with: uv run --extra quiz")
    from ..lessons.quizzes import export

    print(*export.export(folder, **options), sep="\n")


def _export_marks(folder: Path, roster: Path | None) -> None:
    if roster is None:
        raise CourseError(f"Name your platform's gradebook file: course export marks {folder} --roster FILE")
    if find_spec("nbgrader") is None:
        raise CourseError("This needs nbgrader. In a clone, start the command with: uv run --extra grading")
    from ..lessons.grading import marks

    print(*marks.export(folder, roster), sep="\n")


def _export_site(folder: Path, pyodide: Path | None) -> None:
    if find_spec("jupyterlite_pyodide_kernel") is None:
        raise CourseError(
            "This needs the site extra. In a clone, start the command with: uv run --extra site"
        )
    from ..lessons.website import export

    print("Building the site. This takes about a minute.", flush=True)
    export.export(folder, pyodide)
    print(f"The site is in {folder.resolve()}. Put that folder on any static host.")
    print("To try it here, run this in that folder: python -m http.server --bind 127.0.0.1")
