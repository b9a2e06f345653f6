"""A figure with a panel for each column of a model. A category with many values gets a wider panel."""

import textwrap

from matplotlib.axes import Axes

from ...plots.parts import wrapped
from ...plots.picture import Picture
from ...plots.small_panels import make_room_for_ticks
from ...plots.style import SCREEN_DPI, SHARPNESS, ticks
from .scales import Scale

WIDTH, NARROW, HEIGHT = 9.6, 6.4, 2.6  # inches: the figure, a figure with one small panel, a line of panels
LOW = 1.9  # inches, for a line of panels in a compact figure
MOST_ACROSS = 4
LETTERS = 9.2  # of an axis label, in one inch
NOTE_LETTERS = 14  # of the note under the figure, in one inch
NAMES = 5  # of categories, upright, in one inch
ACROSS = {1: 1, 2: 2, 3: 3, 4: 2, 5: 3, 6: 3, 9: 3}  # panels in a line, for each count


def model_panels(
    title: str, scales: list[Scale], y_label: str, note: str, compact: bool = False
) -> tuple[Picture, list[Axes]]:
    """Return the figure, and a labelled panel for each scale. A `compact` one leaves room for controls."""
    counts = [len(scale.distinct) if scale.is_category else 1 for scale in scales]
    width = NARROW if len(scales) == 1 and counts[0] < NAMES * NARROW / 2 else WIDTH
    across = ACROSS.get(len(scales), MOST_ACROSS)
    spans, lines = _packed(counts, width, across)
    if (compact or max(spans) > 1) and across < MOST_ACROSS:
        closer = _packed(counts, width, across + 1)
        if len(closer[1]) < len(lines):
            across, (spans, lines) = across + 1, closer

    height = (
        0.7
        + 0.17 * (len(note) // (NOTE_LETTERS * width))
        + (LOW if compact else HEIGHT) * len(lines)
        + 0.6 * (len(lines) == 1)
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


def _packed(counts: list[int], width: float, across: int) -> tuple[list[int], list[list[int]]]:
    """Return each panel's width in cells, and each line's panels. They go in the first line with room."""
    spans = [min(1 + int(count / NAMES / (width / across)), across) for count in counts]
    lines: list[list[int]] = []
    for k, span in enumerate(spans):
        room = next((line for line in lines if sum(spans[j] for j in line) + span <= across), None)
        if room is None:
            lines.append([k])
        else:
            room.append(k)
    return spans, lines


def write_note(figure: Picture, note: str) -> None:
    """Write some sentences under the panels, in place of any that are there."""
    figure.supxlabel(textwrap.fill(note, int(NOTE_LETTERS * figure.get_figwidth())), fontsize="small")
