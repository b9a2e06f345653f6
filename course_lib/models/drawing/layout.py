"""A figure with a panel for each column of a model. A category with many values gets a wider panel."""

import textwrap

from matplotlib.axes import Axes

from ...plots.parts import wrapped
from ...plots.picture import Picture
from ...plots.small_panels import make_room_for_ticks
from ...plots.style import SCREEN_DPI, SHARPNESS, ticks
from .scales import Scale

WIDTH, NARROW, HEIGHT = 9.6, 6.4, 2.6  # inches: the figure, a figure with one small panel, a line of panels
LETTERS = 9.2  # of an axis label, in one inch
NOTE_LETTERS = 14  # of the note under the figure, in one inch
NAMES = 5  # of categories, upright, in one inch
ACROSS = {1: 1, 2: 2, 3: 3, 4: 2, 5: 3, 6: 3, 9: 3}  # panels in a line, for each count. Otherwise 4


def model_panels(title: str, scales: list[Scale], y_label: str, note: str) -> tuple[Picture, list[Axes]]:
    """Return the figure, and a labelled panel for each scale."""
    across = ACROSS.get(len(scales), 4)
    counts = [len(scale.distinct) if scale.is_category else 1 for scale in scales]
    width = NARROW if len(scales) == 1 and counts[0] < NAMES * NARROW / 2 else WIDTH
    spans = [min(1 + int(count / NAMES / (width / across)), across) for count in counts]
    lines: list[list[int]] = []
    for k, span in enumerate(spans):  # each panel goes in the first line that has room for it
        room = next((line for line in lines if sum(spans[j] for j in line) + span <= across), None)
        lines.append([k]) if room is None else room.append(k)

    height = (
        0.7 + 0.17 * (len(note) // (NOTE_LETTERS * width)) + (HEIGHT if len(lines) > 1 else 3.2) * len(lines)
    )
    figure = Picture((width, height), SCREEN_DPI * SHARPNESS, layout="constrained")
    figure.suptitle(wrapped(title, int(8 * width)))
    write_note(figure, note)
    grid, axes = figure.add_gridspec(len(lines), across), []
    for k, scale in enumerate(scales):
        down = next(down for down, line in enumerate(lines) if k in line)
        start = sum(spans[j] for j in lines[down] if j < k)
        ax = figure.add_subplot(grid[down, start : start + spans[k]])
        scale.label(ax, int(LETTERS * width * spans[k] / across))
        ax.locator_params(axis="y", nbins=5)
        ticks(ax.yaxis, "$" if y_label.endswith("($)") else "")
        ax.tick_params(labelleft=start == 0)
        ax.set_ylabel(wrapped(y_label, 24) if start == 0 else "", fontsize="small")
        axes.append(ax)
    make_room_for_ticks(figure, axes)
    return figure, axes


def write_note(figure: Picture, note: str) -> None:
    """Write some sentences under the panels, in place of any that are there."""
    figure.supxlabel(textwrap.fill(note, int(NOTE_LETTERS * figure.get_figwidth())), fontsize="small")
