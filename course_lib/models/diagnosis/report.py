"""What `diagnose` returns, and how it shows itself."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from html import escape
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from ...plots.picture import Picture, panel_grid
from ...plots.style import styled
from ...plots.tick_labels import height_of_ticks
from ...text.table import NO_FORMULAS
from ...text.wording import counted
from .panels import against_prediction

# Each kind of finding: its heading, and the lesson that explains it.
KINDS = {
    "duplicates": ("Duplicate rows", "10_your_own_data"),
    "code": ("Suspicious values", "10_your_own_data"),
    "leak": ("Leakage", "07_does_it_predict"),
    "binary": ("Binary target", "11_why_squares"),
    "bend": ("Non-linearity", "07_does_it_predict"),
    "interaction": ("Interaction", "07_does_it_predict"),
    "category": ("Numbered categories", "07_does_it_predict"),
    "omitted": ("Omitted variable", "14_cause_and_effect"),
    "influence": ("Influential row", "11_why_squares"),
    "order": ("Autocorrelation", "14b_time_series"),
    "fan": ("Heteroscedasticity", "11_why_squares"),
    "overlap": ("Multicollinearity", "08_trusting_the_weights"),
}
# A finding's severity is the share by which its cure lowers the held-out RMSE. These faults have no such
# share.
SPOILS_EVERYTHING, WRONG_MODEL, MINOR = 3, 2, 0.005
AFTER_A_SEARCH = (
    "If you follow this advice, the same rows will have chosen the model and tested it. Its intervals will "
    "then be a little too narrow, and its p-values too small, so confirm them on new rows. See lesson "
    "13_choosing_a_model."
)
ALL_CLEAR = (
    "Finding no fault does not prove that the model is right. A fault can be missed when there are few "
    "rows, and no check can see a cause that is not in the table."
)
THICK_LINE = "In a sound model, the mean of the residuals (the thick line) stays at 0."
ACROSS = {1: 1, 2: 2, 3: 3, 5: 3, 6: 3}  # panels in a line, for each count. Otherwise 4
LETTER, LINE = 0.08, 0.18  # inches
PANEL_HEIGHT = 1.6
CODE_SPAN = re.compile(r"``\s(.+?)\s``|`([^`]+)`")


@dataclass(frozen=True, repr=False)
class Finding:
    """One fault: its `kind`, the `columns` involved, and a `formula` to try, where one would help."""

    kind: str
    columns: tuple[Hashable, ...]
    text: str
    severity: float
    draw: Callable[[Axes], None] = field(compare=False)
    formula: str | None = None

    @property
    def lesson(self) -> str:
        return KINDS[self.kind][1]

    @property
    def heading(self) -> str:
        return KINDS[self.kind][0]

    def __repr__(self) -> str:
        return f"{self.heading}. {self.text} See lesson {self.lesson}."


def as_span(code: str) -> str:
    """Mark code in a sentence as Markdown does, with two backticks if it has some of its own."""
    return f"`` {code} ``" if "`" in code else f"`{code}`"


class Diagnosis:
    """The `findings`, worst first, `notes` on checks that were not made, and a table of `rows`."""

    def __init__(self, formula: str, findings: list[Finding], rows: pd.DataFrame, notes: list[str]) -> None:
        self.formula, self.rows, self.notes = formula, rows, notes
        self.findings = sorted(findings, key=lambda finding: -finding.severity)

    def figure(self) -> Picture:
        """Draw one panel for each finding, or else the residuals against the predictions."""
        with styled():
            if not self.findings:
                figure, (ax,) = panel_grid("No fault stands out in the residuals", 1, 1, (6, 2.8))
                against_prediction(ax, self.rows["prediction"].to_numpy(), self.rows["residual"].to_numpy())
                return figure
            count = len(self.findings)
            across = ACROSS.get(count, 4)
            figure, axes = panel_grid(
                "What each finding looks like", count, across, (min(9.6 / across, 5), 2.7)
            )
            for k, (ax, finding) in enumerate(zip(axes, self.findings, strict=True), 1):
                finding.draw(ax)
                ax.set_title(f"{k}. {finding.heading}", size="medium")
            if any(each.kind in ("bend", "category", "omitted", "interaction") for each in self.findings):
                figure.supxlabel(THICK_LINE, size="small", y=0.05 / figure.get_figheight())
            _space_out(figure, axes)
        return figure

    def _heading(self) -> str:
        count = len(self.findings)
        found = (
            f"{counted(count, 'finding')}{', worst first' if count > 1 else ''}" if count else "no findings"
        )
        return f"Diagnosis of {self.formula} on {counted(len(self.rows), 'row')}: {found}."

    def _closing(self) -> str:
        searched = [AFTER_A_SEARCH] if any(finding.formula for finding in self.findings) else []
        return " ".join([*self.notes, *searched] if self.findings else [ALL_CLEAR, *self.notes])

    def __repr__(self) -> str:
        numbered = [f"{k}. {finding!r}" for k, finding in enumerate(self.findings, 1)]
        return "\n".join([self._heading(), *numbered, self._closing()]).strip()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        items = "".join(
            f"<li><b>{each.heading}.</b> {_as_html(each.text)} See lesson {each.lesson}.</li>"
            for each in self.findings
        )
        data, metadata = self.figure()._repr_mimebundle_()
        words = f"<p>{escape(self._heading())}</p><ol>{items}</ol><p>{escape(self._closing())}</p>"
        html = f'<div class="course-diagnosis {NO_FORMULAS}"><div>{words}</div>{data["text/html"]}</div>'
        return data | {"text/html": html, "text/plain": repr(self)}, metadata


def _space_out(figure: Picture, axes: list[Axes]) -> None:
    """Leave room for the labels by counting their letters. Measuring them would double the time."""
    left = below = 0.0
    for ax in axes:
        y_ticks = ax.yaxis.get_major_formatter().format_ticks(list(ax.get_yticks()))
        left = max(left, LETTER * max(map(len, y_ticks)) + LINE * (2 + ax.get_ylabel().count("\n")))
        below = max(below, height_of_ticks(ax) + LINE * (3 + ax.get_xlabel().count("\n")))
    down, across = axes[0].get_gridspec().get_geometry()  # type: ignore[union-attr]
    title, width = 2 * LINE, figure.get_figwidth()
    height = 2 * LINE + down * (title + PANEL_HEIGHT + below) + LINE
    figure.set_layout_engine(None)
    figure.set_figheight(height)
    figure.suptitle(figure.get_suptitle(), y=1 - 0.05 / height)
    figure.subplots_adjust(
        left=left / width,
        right=1 - 1.5 * LINE / width,
        bottom=(below + LINE) / height,
        top=1 - 2 * title / height,
        wspace=(left + LINE) / ((width - 0.5 * LINE) / across - left - LINE),
        hspace=(title + below) / PANEL_HEIGHT,
    )


def _as_html(text: str) -> str:
    return CODE_SPAN.sub(lambda match: f"<code>{match[1] or match[2]}</code>", escape(text))
