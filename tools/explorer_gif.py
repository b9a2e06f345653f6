"""Make docs/explorer.gif, for the README: `fit_the_line`, dragged by its ends to the best line.

Usage: python tools/explorer_gif.py
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from course_lib import explore
from course_lib.content.common.explorer_data import houses_in_thousands
from course_lib.plots.style import DATA, MODEL, SHARPNESS
from course_lib.widgets.outlines import on_page

TARGET = Path(__file__).parents[1] / "docs" / "explorer.gif"
FRAME_MS, REST_MS = 50, 1500
FRAMES_PER_DRAG, FRAMES_BETWEEN = 16, 8
COLOURS = 96
RING, CAPTION_HEIGHT = 13 * SHARPNESS, 28 * SHARPNESS
CURSOR = SHARPNESS * np.array([(0, 0), (0, 18), (4, 14), (7, 21), (10, 20), (7, 13), (13, 13)])


def glide(start: Any, end: Any, frames: int) -> Any:
    """Return places from start to end, slowly at both ends as a hand moves."""
    share = (1 - np.cos(np.linspace(0, np.pi, frames)))[:, None] / 2
    return (1 - share) * start + share * end


def snapshot(explorer: Any, pointer: Any) -> Image.Image:
    """Return the picture with its rings, its caption and the pointer."""
    picture, scale = explorer.scene.paint(), explorer.scene.figure.dpi / 72
    page = Image.new("RGB", (picture.width, picture.height + CAPTION_HEIGHT), "white")
    page.paste(picture)
    pen = ImageDraw.Draw(page)
    for place in scale * np.array(explorer.frame["rings"]):
        pen.circle(place.tolist(), RING, outline=MODEL, width=3)
    pen.polygon((scale * pointer + CURSOR).ravel().tolist(), "white", "black", width=2)
    font = ImageFont.truetype(findfont("DejaVu Sans"), 14 * SHARPNESS)
    pen.text((12 * SHARPNESS, picture.height + 2 * SHARPNESS), explorer.text, DATA, font)
    return page.reduce(SHARPNESS)


def film() -> Iterator[Image.Image]:
    explorer = explore.fit_the_line()
    ax, ends = explorer.scene.figure.axes[0], explorer.scene.parts["ends"].get_xdata()
    best = np.polyval(np.polyfit(*houses_in_thousands(), 1), ends)
    pointer = np.array(explorer.frame["rings"][0])
    for grab, (end, height) in enumerate([(0, 300), (1, best[1]), (0, best[0])]):
        start = np.array(explorer.frame["rings"][end])
        for place in glide(pointer, start, FRAMES_BETWEEN if grab else 1):
            yield snapshot(explorer, place)
        for pointer in glide(
            start, on_page(ax, ax.transData.transform([ends[end], height])), FRAMES_PER_DRAG
        ):
            explorer.act({"do": "drag", "name": end, "value": {"grab": grab, "start": start, "end": pointer}})
            yield snapshot(explorer, pointer)


if __name__ == "__main__":
    frames = list(film())
    palette = frames[FRAMES_PER_DRAG].quantize(COLOURS, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(TARGET, save_all=True, append_images=rest, duration=[FRAME_MS] * len(rest) + [REST_MS], loop=0)
    print(f"{TARGET.name}: {TARGET.stat().st_size // 1000} KB")
