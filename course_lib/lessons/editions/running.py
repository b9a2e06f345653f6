"""Run one lesson of an edition in a kernel of its own, in a student's copy, and read its text on the way."""

import json
import os
import subprocess
from pathlib import Path

from IPython import get_ipython
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4

import course_lib

from ...authoring import Exercise
from ...checker.diagnosis import judge
from ...content import taught
from ...content.edition import DATA
from ...exercises import own_items
from .. import originals
from ..checking import prose
from ..tags import name_of, tagged

MOST_MINUTES = 10
IN_THE_KERNEL = "__import__('importlib').import_module({module!r}).report({lesson!r}, {findings!r})"
CORRECT_THE_TEXT = "Correct the text, or the code that it is bound to."


class Stopped(Exception):
    """A cell raised an error, so the cells below it cannot be judged."""


def where(cell: NotebookNode) -> str:
    """Say which cell this is, in words that its author can search for."""
    first = cell.source.strip().partition("\n")[0].partition("<!--")[0]
    return f"the cell that starts “{first[:50].strip()}”"


def faults(lesson: Path) -> list[tuple[str, str]]:
    """Return the faults of a lesson in a copy. A fault in an instructor's item has that item's name."""
    findings = lesson.with_name(f".{lesson.stem}.json")
    code = IN_THE_KERNEL.format(module=__name__, lesson=str(lesson), findings=str(findings))
    notebook = v4.new_notebook(cells=[v4.new_code_cell(code)])
    client = NotebookClient(notebook, kernel_name="python3", timeout=60 * MOST_MINUTES)
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # another "python3" kernel may have no course_lib
    try:
        client.execute(cwd=lesson.parent, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except CellTimeoutError:
        return [("", f"It was still running after {MOST_MINUTES} minutes. Look for an endless loop.")]
    except CellExecutionError as error:
        return [("", f"It stops with {error.ename}: {error.evalue}. Run it in JupyterLab to see where.")]
    except DeadKernelError:
        return [("", "It ends its kernel. Run it in JupyterLab to see where.")]
    return [(item, words) for item, words in json.loads(findings.read_bytes())]


def report(lesson: str, findings: str) -> None:
    """In the kernel: go through the lesson as a student who answers the instructor's exercises rightly."""
    shell, own = get_ipython(), own_items.of(taught.edition())
    found: list[prose.Fault] = []
    ending = []

    def run(cell: NotebookNode) -> None:
        exercise = own.get(name_of(cell))
        if isinstance(exercise, Exercise) and tagged(cell, "exercise"):
            shell.run_cell(str(exercise.code))
            return
        result = shell.run_cell(cell.source)
        if error := result.error_before_exec or result.error_in_exec:
            what = f"{type(error).__name__}: {str(error).rstrip('.')}"
            raise Stopped(f"In {where(cell)}, it stops with {what}. {_cure(error)}")
        if isinstance(exercise, Exercise):
            verdict = judge(exercise, shell.user_ns[name_of(cell)])
            if verdict.state != "passed":
                raise Stopped(
                    f"The solution of {name_of(cell)} does not pass here. Above the exercise, import or "
                    "define each name that its reference uses. "
                    f"A student would be told: {' '.join(verdict.lines)}"
                )

    try:
        reader = prose.Reader(shell.user_ns, is_strict=False)
        prose.read_through(originals.read(Path(lesson)), reader, run, found)
    except Stopped as stop:
        ending.append(("", str(stop)))
    listed = [_described(fault, is_own=fault.item in own) for fault in found]
    Path(findings).write_text(json.dumps(listed + ending), encoding="utf-8")


def _described(fault: prose.Fault, *, is_own: bool) -> tuple[str, str]:
    if is_own:
        return fault.item, f"{fault.words[0].upper()}{fault.words[1:]}. {CORRECT_THE_TEXT}"
    if fault.item:
        return "", (
            f"The course's own text for {fault.item} is no longer true here: {fault.words}. "
            "Undo your change to the code above it, or delete its cells."
        )
    return "", f"In {where(fault.cell)}: {fault.words}. {CORRECT_THE_TEXT}"


def _cure(error: BaseException) -> str:
    if isinstance(error, NameError) and error.name in dir(course_lib):
        return f"Put this line in a cell above it: from course_lib import {error.name}"
    if isinstance(error, FileNotFoundError | ModuleNotFoundError):
        return f"Students get only the course's packages, the lessons, and the files in the folder {DATA}."
    return "Correct that cell, or one above it."
