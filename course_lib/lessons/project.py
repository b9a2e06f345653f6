"""Write a short notebook for a student's own table: the capstone's six stages, without its teaching."""

import io
import json
import os
import re
from collections.abc import Hashable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

import pandas as pd
from nbformat import NotebookNode, v4

from ..projects import first_guess, read_table
from ..text.table import NO_FORMULAS
from ..text.wording import listed
from . import files, originals
from .originals import CourseError

NAMES_AN_OPTION = re.compile(r"\b[a-z]+=\S")
MOST_NAMED = 12  # columns, in a comment on those that are left out

# Markdown and code in turn. A user's text enters only as a Python literal.
STAGES = """\
# My project

**Question.** *What do you want to predict or explain, in what units, and who needs the answer?*
---
import numpy as np
import pandas as pd

import course_lib as cl
from course_lib import projects

SEED = 0
---
## 1. Read

*Where does the data come from, and what is one row? This stage shows no values, because a table may hold \
names or other private details. Change or add columns of `table` here, if you need to.*
---
table = projects.read_table({path!r})
projects.describe(table)
---
## 2. Look

*The choices below are a first guess. Make your own, and account for every row that is left out.*
---
TARGET = {target!r}
FEATURES = {features!r}
GROUPS = {groups!r}  # the column that says which rows belong together, such as one patient's visits
TIME = {time!r}  # the column that says when each row was observed, if the rows are a time series
{left_out}
project = projects.Project(table, TARGET, FEATURES, groups=GROUPS, time=TIME)
project.head()
---
---
project.plot()
---
## 3. Split

*A time series is tested on its latest rows, and a group is never divided. Why does this suit your data?*
---
project.split(seed=SEED)
---
## 4. Fit

*Add other formulas to the list in `compare`. They may use any column of the table. Which did you try, and \
why did you choose yours?*
---
FORMULA = {formula!r}

project.compare([FORMULA])
---
---
model = project.fit(FORMULA)
model
---
## 5. Diagnose

*What did you find, and what did you do about it?*
---
project.diagnose(model)
---
## 6. Report

*Score the test set once, when the model is final.*
---
project.score(model)
---
*The test is now done, so the effects can be estimated from all the rows.*
---
final = project.refit(model)
final.effects()
---
---
final.plot()
---
**Result.** *The test RMSE beside the baseline's, and one effect with its units and its confidence interval.*

**Limits.** *Where should the model not be used, and which assumptions are doubtful?*
"""


@dataclass(frozen=True, repr=False)
class NewProject:
    """The `path` of a project's notebook, and `advice` on what to do first. It shows as a link."""

    path: Path
    advice: str

    def __repr__(self) -> str:
        return f"Your project is in {_as_seen_from(Path.cwd(), self.path)}\n{self.advice}"

    def _repr_html_(self) -> str:
        link = f'<a href="{quote(_as_seen_from(Path.cwd(), self.path))}">{escape(self.path.name)}</a>'
        text = f"Your project is in {link}. Click to open it.<br>{escape(self.advice)}"
        return f'<p class="{NO_FORMULAS}">{text}</p>'


def start_project(file: str | os.PathLike[str], target: str | None = None) -> NewProject:
    """Write a notebook that analyses the table in `file`, and show a link to it. Nothing is overwritten.

    `target` is the column to predict. If it is left out, the last column of measurements is taken.
    """
    return NewProject(*start(Path(file).expanduser(), Path(), target, how_to_choose='target="COLUMN"'))


def start(
    file: Path, folder: Path, target: str | None = None, how_to_choose: str = "--target COLUMN"
) -> tuple[Path, str]:
    """Write a new notebook for the table in `file`. Return its name, and what to do first."""
    if not file.is_file() and (folder / file).is_file():  # it was uploaded to the lessons' folder
        file = folder / file
    try:
        table = _read(file)
    except ValueError as error:
        name = target or "target"
        guess = first_guess.Guess(name, terms={"feature": "feature"})
        advice = f"{error}\nAdd that to read_table in stage 1. Then name your columns in stages 2 and 4."
    else:
        try:
            guess = first_guess.guess(table, target)
        except ValueError as error:
            raise CourseError(str(error)) from None
        advice = f"It predicts {guess.target!r} from {listed(guess.terms)}."
        advice += f" For another target, add {how_to_choose}." if target is None else ""
    if file.resolve().is_relative_to(folder.resolve()):
        folder = file.parent
    notebook = _notebook(_as_seen_from(folder, file), guess)
    name = re.sub(r"[^\w-]+", "_", file.stem).strip("_")[:60]
    return files.create_numbered(folder / f"project_{name}.ipynb", originals.encode(notebook)), advice


def answer(request: str) -> str:
    """Reply in JSON to a file's menu in JupyterLab, which asks for the targets and then the notebook."""
    asked = json.loads(request)
    file, targets = Path(asked["file"]), []
    try:
        if "target" in asked:
            return json.dumps({"notebook": start(file, Path(), asked["target"])[0].name})
        with suppress(ValueError):  # the notebook will say which option the file needs
            targets = first_guess.possible_targets(_read(file))
        return json.dumps({"targets": targets})
    except (CourseError, OSError) as error:
        return json.dumps({"error": str(error)})


def _read(file: Path) -> pd.DataFrame:
    """Return the table. Raise a ValueError if an option would read it, and a CourseError if nothing would."""
    if not file.is_file():
        raise CourseError(
            f"There is no file {file}. Check its name, and put it in the folder of your lessons."
        )
    try:
        with redirect_stdout(io.StringIO()):  # the notebook will say what was read
            return read_table(file)
    except ValueError as error:
        if NAMES_AN_OPTION.search(str(error)):
            raise
        raise CourseError(str(error)) from None


def _as_seen_from(folder: Path, file: Path) -> str:
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
    return file.resolve().as_posix()


def _comment(reason: str, names: list[Hashable]) -> str:
    return f"# Left out ({reason}): {listed(names, most=MOST_NAMED)}\n"


def _notebook(path: str, guess: first_guess.Guess) -> NotebookNode:
    values = {
        "path": path,
        "target": guess.target,
        "features": list(guess.terms),
        "groups": guess.groups,
        "time": guess.time,
        "left_out": "".join(_comment(reason, names) for reason, names in guess.left_out.items() if names),
        "formula": guess.formula(),
    }
    cells = [
        (v4.new_code_cell if place % 2 else v4.new_markdown_cell)(part.strip().format(**values))
        for place, part in enumerate(re.split(r"^---$", STAGES, flags=re.MULTILINE))
        if part.strip()
    ]
    return v4.new_notebook(cells=cells, metadata={"kernelspec": originals.KERNEL["kernelspec"]})
