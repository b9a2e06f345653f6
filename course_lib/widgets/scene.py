"""A figure in two layers: matplotlib draws the background once, and a frame says where the rest is."""

import base64
import io
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from ..plots.picture import Picture, png_bundle
from ..plots.style import DATA, MODEL, SHARPNESS

STILL_NOTE = "A still picture. Run this cell to get the controls."
MARGIN, LEADING = 6 * SHARPNESS, 18 * SHARPNESS  # of the lines under a still picture, in pixels


def _pixels(canvas: Any) -> Image.Image:
    return Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBA", 0, 1)


def lines_under_a_still(caption: str, width: int) -> list[str]:
    """Return the lines that are written under a still picture of this width, in pixels."""
    return [*textwrap.wrap(caption, width // (7 * SHARPNESS)), STILL_NOTE]


class Scene:
    """A figure whose moving parts are the artists with `animated=True`, named by their `gid`.

    `move(**values)` puts those parts in place and returns a sentence about what they now show.
    """

    def __init__(self, figure: Picture, move: Callable[..., str]) -> None:
        self.figure, self.move = figure, move
        self.moving: list[Any] = sorted(figure.findobj(Artist.get_animated), key=Artist.get_zorder)
        self.parts: dict[Any, Any] = {part.get_gid(): part for part in self.moving}
        for part in self.moving:
            part.set_in_layout(False)
        self.draw_background()

    def _limits(self) -> list[Any]:
        return [ax.viewLim.bounds for ax in self.figure.axes]

    def limits_moved(self) -> bool:
        """Say whether an axis has changed since the background was drawn."""
        return self._limits() != self._drawn_limits

    @contextmanager
    def _canvas(self) -> Iterator[FigureCanvasAgg]:
        """Lend a canvas, and afterwards let go of its megabytes of pixels."""
        yield FigureCanvasAgg(self.figure)
        self.figure.forget_pixels()

    def draw_background(self) -> None:
        with self._canvas() as canvas:
            canvas.draw()
            self._background = png_bundle(_pixels(canvas), "")[0]["image/png"]
        self._drawn_limits = self._limits()

    @property
    def background_url(self) -> str:
        return f"data:image/png;base64,{self._background}"

    def paint(self) -> Image.Image:
        """Return the whole picture as matplotlib draws it."""
        picture = Image.open(io.BytesIO(base64.b64decode(self._background))).convert("RGB")
        with self._canvas() as canvas:
            renderer = canvas.get_renderer()
            for part in self.moving:
                part.draw(renderer)
            layer = _pixels(canvas)
            picture.paste(layer, mask=layer)
        return picture

    def still(self, caption: str) -> Image.Image:
        """Return the picture with its caption underneath, for where there is no kernel."""
        picture = self.paint()
        font = ImageFont.truetype(findfont("DejaVu Sans"), 13 * SHARPNESS)
        lines = lines_under_a_still(caption, picture.width)
        page = Image.new("RGB", (picture.width, picture.height + LEADING * len(lines) + MARGIN), "white")
        page.paste(picture)
        for number, line in enumerate(lines):
            colour = MODEL if line == STILL_NOTE else DATA
            ImageDraw.Draw(page).text((MARGIN, picture.height + number * LEADING), line, colour, font)
        return page
