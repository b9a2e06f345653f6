"""A figure that shows itself wherever in a cell it was drawn, and describes itself in words."""

import base64
import functools
import io
import sys
from collections.abc import Callable
from html import escape
from typing import Any, ParamSpec

from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from .style import SCREEN_DPI, SHARPNESS, styled

Parameters = ParamSpec("Parameters")
Bundle = tuple[dict[str, str], dict[str, Any]]

PALETTE_SIZE = 64
NEARLY_WHITE = 250

_waiting: list["Picture"] = []  # drawn in the running cell, and not yet shown


class Picture(Figure):
    """A figure that needs no pyplot, and so is never left open."""

    def __repr__(self) -> str:
        return f"<Figure: {self.get_suptitle()}>"

    def description(self) -> str:
        """Return what a screen reader says: the title, then each panel's axes and named lines."""
        sentences = [self.get_suptitle()]
        for ax in self.axes:
            axes = " against ".join(filter(None, [ax.get_ylabel(), ax.get_xlabel()]))
            names = ", ".join(ax.get_legend_handles_labels()[1])
            sentences.append(": ".join(filter(None, [ax.get_title(), axes, names])))
        return " ".join(". ".join(filter(None, dict.fromkeys(sentences))).split()) + "."

    def withhold(self) -> None:
        """Keep the figure from appearing by itself at the end of the cell."""
        if self in _waiting:
            _waiting.remove(self)

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        if self in _waiting:  # those drawn before it come before it
            earlier = _waiting[: _waiting.index(self)]
            self.withhold()
            _show(earlier)
        canvas = FigureCanvasAgg(self)
        with styled():
            canvas.draw()
        image = Image.frombuffer("RGBA", canvas.get_width_height(), bytes(canvas.buffer_rgba()))
        self.forget_pixels()
        return png_bundle(image, repr(self), self.description())

    def forget_pixels(self) -> None:
        """Free the megabytes that drawing took, because a notebook keeps every figure that it has shown."""
        FigureCanvasBase(self)
        for text in self.findobj(Text):
            vars(text)["_renderer"] = None  # each label holds on to them too


def _with_a_palette(image: Image.Image) -> Image.Image:
    """Choose the colours from a smaller copy, which is quicker. No line is so thin that the copy loses it."""
    smaller = image.resize((image.width // SHARPNESS, image.height // SHARPNESS), Image.Resampling.NEAREST)
    colours = smaller.convert("RGB").quantize(PALETTE_SIZE, Image.Quantize.FASTOCTREE)
    colours.putpalette([255 if value > NEARLY_WHITE else value for value in colours.getpalette() or []])
    return image.convert("RGB").quantize(palette=colours, dither=Image.Dither.NONE)


def png_bundle(image: Image.Image, text: str, description: str = "") -> Bundle:
    """Return a notebook output for an image. A palette keeps the saved notebooks small."""
    file = io.BytesIO()
    _with_a_palette(image).save(file, "png")
    png, width, alt = (
        base64.b64encode(file.getvalue()).decode(),
        image.width // SHARPNESS,
        description or text,
    )
    # JupyterLab gives a bare PNG no alternative text, so the image is offered as HTML too.
    html = f'<img alt="{escape(alt)}" width="{width}" src="data:image/png;base64,{png}">'
    return {"image/png": png, "text/html": html, "text/plain": text}, {
        "image/png": {"width": width, "alt": alt}
    }


def panels(
    title: str, count: int = 1, size: tuple[float, float] | None = None, **options: Any
) -> tuple[Picture, list[Axes]]:
    """Return a figure whose title states its message, and its axes from left to right."""
    size = size or ((7, 3.8) if count == 1 else (9.6, 3.8))
    figure = Picture(figsize=size, dpi=SCREEN_DPI * SHARPNESS, layout="constrained")
    figure.suptitle(title)
    return figure, list(figure.subplots(1, count, squeeze=False, **options)[0])


def panel_grid(title: str, count: int, across: int, size: tuple[float, float]) -> tuple[Picture, list[Axes]]:
    """Return a figure with lines of small panels, each of this size, and its axes in reading order."""
    down = -(-count // across)
    figure = Picture((size[0] * across, 0.5 + size[1] * down), SCREEN_DPI * SHARPNESS, layout="constrained")
    figure.suptitle(title)
    grid = figure.add_gridspec(down, across)
    return figure, [figure.add_subplot(grid[k]) for k in range(count)]


def drawing(draw: Callable[Parameters, Picture]) -> Callable[Parameters, Picture]:
    """Decorate a public plot: style it, and show it when the cell ends if nothing else has."""

    @functools.wraps(draw)
    def drawn(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Picture:
        with styled():
            figure = draw(*args, **kwargs)
        if shell := sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None:
            _waiting.append(figure)
            # Not post_execute, which also fires for a widget's message. Registering twice does nothing.
            shell.events.register("post_run_cell", _show_waiting)
            shell.events.register("pre_run_cell", _forget_waiting)
        return figure

    return drawn


def _forget_waiting(_cell: object) -> None:
    """A figure that a widget's callback drew between cells does not belong to the next one."""
    _waiting.clear()


def _show_waiting(_result: object) -> None:
    _show(list(_waiting))


def _show(figures: list[Picture]) -> None:
    from IPython.display import display

    for figure in figures:
        figure.withhold()
        display(figure)
