"""A project's stages, from choosing the rows to the final model. They hold for any formula."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..models.assumptions import named_columns, read_assumptions
from ..models.comparing import compare
from ..models.diagnosis import diagnose
from ..models.diagnosis.report import Diagnosis
from ..models.fitting import fit
from ..models.formula import Formula, as_code, parse, written
from ..models.model import Model
from ..models.table import as_table
from ..plots.picture import Picture
from ..plots.small_panels import columns
from ..text.wording import counted, listed
from . import roles, splitting
from .first_guess import FEWEST_ROWS
from .reading import numbered, require_columns
from .scoring import Score, score
from .time_columns import places_in_time

ROW_OPTIONS = ("groups", "time", "weights")  # each names a column, or has a value for each row
SETTINGS = (
    "In a project, give groups and time by setting GROUPS or TIME in stage 2. Then run the cells again."
)


class Project:
    """A table, what is to be predicted from what, and after `split` the `train` and `test` rows.

    `groups` and `time` are as in `cl.fit`. They decide the split, and every stage uses them. A formula may
    use any column of the table, and the rows with a missing value in one of its columns are then left out.
    `time` may also be a list of columns, such as a year and a month.
    """

    def __init__(
        self,
        table: Any,
        target: Hashable,
        features: Iterable[Hashable],
        *,
        groups: Any = None,
        time: Any = None,
    ) -> None:
        table = as_table(table)
        has_row_numbers = table.index.dtype.kind == "i" and table.index.is_unique and table.index.name is None
        self.table, self.target = table if has_row_numbers else numbered(table), target
        features = [features] if isinstance(features, str) else features
        self.features = [name for name in dict.fromkeys(features) if name != target]
        require_columns(self.table, [target], "TARGET")
        require_columns(self.table, self.features, "FEATURES")
        in_parts = isinstance(time, list | tuple) and len(time) < FEWEST_ROWS
        # These columns place a row.
        self._related = [*named_columns(groups, time), *(time if in_parts else [])]
        require_columns(self.table, self._related, "GROUPS or TIME")
        self._options = {"groups": groups, "time": places_in_time(self.table, time) if in_parts else time}
        self.data = self._complete(self.table, [target, *self.features, *self._related])
        self._made: dict[Model, tuple[str, dict[str, Any]]] = {}
        self._parts: tuple[pd.DataFrame, pd.DataFrame] | None = None

    def head(self) -> pd.DataFrame:
        """Return the first five rows of the target and the features, and of no other column."""
        return self.data[[self.target, *self.features]].head()

    def plot(self) -> Picture:
        """Draw the target against each feature."""
        return columns(
            self.data[[self.target, *self.features]], self.target, title="The target against each feature"
        )

    def split(self, seed: int = 0) -> None:
        """Hold out a fifth of the rows: the latest of a time series, whole groups, or else rows at random."""
        rows = self.table.dropna(subset=self._related)
        complete = rows.index.isin(self.data.index)
        assumed = read_assumptions(rows, **self._for_rows(self._options, rows))
        timeline = assumed.time or (self._time_in_the_order() if assumed.search else None)
        if timeline is not None:
            places = np.argsort(timeline.order) if assumed.time else np.arange(len(rows))
            self._options["time"] = timeline.name or pd.Series(places, rows.index)
            how = "The test rows are the latest ones, because "
            if timeline.detected:
                how += f"{timeline.description}. If the rows are unrelated, set TIME = False."
            else:
                how += "TIME says that the rows are a time series."
        elif assumed.groups is not None:
            places = splitting.random_places(assumed.groups, seed)
            how = f"Each of the {assumed.groups.max() + 1:,} groups is kept whole, on one side of the split."
        else:
            places = splitting.random_places(np.arange(len(rows)), seed)
            how = "The test rows were drawn at random."
        held_out = splitting.last_fifth(places, complete)
        if timeline is None:
            needed = splitting.needed_for_training(self.data[self.features], held_out[complete])
            moved = np.isin(places, places[complete][needed])
            held_out &= ~moved | ~(held_out & complete & ~moved).any()
        self._parts = rows[~held_out], rows[held_out]
        sizes = (complete & ~held_out).sum(), (complete & held_out).sum()
        print(f"{sizes[0]:,} rows to train on, and {sizes[1]:,} to test on. {how}")

    def _time_in_the_order(self) -> Any:
        """Return the timeline that `fit` finds in the order of rows that have no dates, if it finds one."""
        try:
            return fit(self._plain_formula(), self.table.loc[self.data.index]).time
        except ValueError:  # the fitting stage will say what is wrong, if it is still wrong in the formula
            return None

    def _plain_formula(self) -> str:
        return f"{as_code(self.target)} ~ {' + '.join(map(as_code, self.features)) or 1}"

    @property
    def train(self) -> pd.DataFrame:
        """The training rows, with all the table's columns."""
        return self._split_rows()[0]

    @property
    def test(self) -> pd.DataFrame:
        """The test rows, with all the table's columns."""
        return self._split_rows()[1]

    def _split_rows(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        if self._parts is None:
            raise ValueError("The rows have not been split yet. Run the cell with `project.split` first.")
        return self._parts

    def compare(self, formulas: Iterable[str], **options: Any) -> pd.DataFrame:
        """Cross-validate formulas on the training rows. The options are those of `cl.compare`."""
        read = dict(map(self._read, [formulas] if isinstance(formulas, str) else formulas))
        return self._run(partial(compare, list(read)), list(read.values()), self.train, options)

    def fit(self, formula: str, **options: Any) -> Model:
        """Fit a formula to the training rows. The options are those of `cl.fit`."""
        text, parsed = self._read(formula)
        if self.target not in parsed.target.columns:
            print(
                f"This formula predicts {parsed.target.label}, although TARGET is {self.target!r}. The "
                f"formula for your TARGET and FEATURES is {self._plain_formula()!r}."
            )
        elif unused := [name for name in self.features if name not in parsed.columns]:
            print(f"Of your FEATURES, this formula does not use {listed(unused)}.")
        model = self._run(partial(fit, text), [parsed], self.train, options)
        if (model.time and model.time.detected) or any(name in options for name in self._options):
            print("This model treats the rows differently from the split. " + SETTINGS)
        self._made[model] = formula, options
        return model

    def diagnose(self, model: Model) -> Diagnosis:
        """Diagnose a model on the training rows. The table's other columns are searched, but not shown."""
        text, parsed, options = self._recipe(model)
        options = {name: value for name, value in options.items() if name in ROW_OPTIONS}
        kept = [*parsed.columns, *named_columns(*self._options.values(), *options.values())]
        ids = [name for name, column in self.table.items() if roles.is_code(column) and column.is_unique]
        rows = self.train.drop(columns=[name for name in ids if name not in kept])
        diagnosis = self._run(partial(diagnose, text), [parsed], rows, options, quiet=True)
        analysed = {*parsed.columns, *self.features}
        diagnosis.findings = [
            finding
            if analysed.issuperset(finding.columns)
            else replace(finding, draw=_unlabelled(finding.draw))
            for finding in diagnosis.findings
        ]
        if any("groups=" in finding.text or "time=" in finding.text for finding in diagnosis.findings):
            diagnosis.notes.append(SETTINGS)
        return diagnosis

    def score(self, model: Model) -> Score:
        """Score a model on the test rows, in the target's own units whatever the formula's left side is."""
        if getattr(model, "design", None) is None or model.design is None:
            raise ValueError(
                "score needs a model that was fitted with a formula: model = project.fit(FORMULA)."
            )
        if model not in self._made and model.design.data.index.isin(self.test.index).any():
            raise ValueError(
                "This model was fitted to the test rows too. Score the model from project.fit(FORMULA)."
            )
        return score(model, self._complete(self.test, model.design.formula.columns, fewest=1, quiet=True))

    def refit(self, model: Model) -> Model:
        """Fit a model's formula again to all the rows, to estimate its effects more precisely."""
        text, parsed, options = self._recipe(model)
        return self._run(
            partial(fit, text), [parsed], self.table.dropna(subset=self._related), options, quiet=True
        )

    def _recipe(self, model: Model) -> tuple[str, Formula, dict[str, Any]]:
        if not isinstance(model, Model) or model not in self._made:
            raise ValueError("This needs a model of this project. Run model = project.fit(FORMULA) first.")
        formula, options = self._made[model]
        return *self._read(formula), options

    def _read(self, text: str) -> tuple[str, Formula]:
        """Return a formula as text and parsed. A `.` stands for the features, not for every column."""
        names = list(self.table.columns)
        parsed = parse(text, names, [name for name in names if name not in self.features])
        return text if parsed == parse(text, names) else written(parsed), parsed

    def _run(
        self,
        call: Callable[..., Any],
        formulas: list[Formula],
        rows: pd.DataFrame,
        options: Any,
        quiet: bool = False,
    ) -> Any:
        """Call `fit`, `compare` or `diagnose` on the rows that are complete for these formulas."""
        overruled = any(name in options for name in self._options) or options.get("se") == "classical"
        options = options if overruled else self._options | options
        named = named_columns(*(options.get(name) for name in ROW_OPTIONS))
        needed = [*(name for formula in formulas for name in formula.columns), *named]
        as_before = set(needed) <= {self.target, *self.features, *named}
        rows = self._complete(
            rows, [name for name in needed if name in rows], fewest=1, quiet=quiet or as_before
        )
        return call(rows, **self._for_rows(options, rows))

    def _for_rows(self, options: dict[str, Any], rows: pd.DataFrame) -> dict[str, Any]:
        """Where an option has a value for each row of the table, take the values of these rows."""

        def some(value: Any) -> Any:
            if value is True:  # time=True: the rows are in order
                value = range(len(self.table))
            if isinstance(value, pd.Series) and rows.index.isin(value.index).all():
                return value.loc[rows.index]
            if np.ndim(value) == 1 and len(value) == len(self.table):
                return np.asarray(value)[self.table.index.get_indexer(rows.index)]
            return value

        return {name: some(value) if name in ROW_OPTIONS else value for name, value in options.items()}

    @staticmethod
    def _complete(
        rows: pd.DataFrame, names: list[Any], fewest: int = FEWEST_ROWS, quiet: bool = False
    ) -> pd.DataFrame:
        """Return the rows that have a value in each of these columns, and say how many do not."""
        gaps = rows[list(dict.fromkeys(names))].isna()
        complete, where = rows[~gaps.any(axis=1)], listed(gaps.columns[gaps.any()])
        if len(complete) < fewest:
            cause = (
                f" Values are missing in {where}: leave out the columns that have most of them."
                if where
                else ""
            )
            raise ValueError(
                f"Too few rows: {counted(len(complete), 'row')} of {len(rows):,} can be used.{cause}"
            )
        if where and not quiet:
            print(
                f"{len(rows) - len(complete):,} of {len(rows):,} rows have a missing value in {where}, and "
                "are left out."
            )
        return complete


def _unlabelled(draw: Callable[[Axes], None]) -> Callable[[Axes], None]:
    """Return the same drawing without the values along its x axis."""

    def drawn(ax: Axes) -> None:
        draw(ax)
        ax.set_xticks([])

    return drawn
