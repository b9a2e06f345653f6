"""Describe matplotlib's lines, patches and text so that the browser can draw them.

Places on the page are in points (1/72 inch), from the figure's top left corner.
"""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_hex, to_rgba
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from ..arguments import Matrix

FAR = 1e6  # points. A canvas drops a whole line if one corner is very much further off than this
GAP = np.full((1, 2), np.nan)
DASHES = {"--": [3.7, 1.6], "-.": [6.4, 1.6, 1, 1.6], ":": [1, 1.65]}  # matplotlib's, in line widths
DASHES |= {"dashed": DASHES["--"], "dashdot": DASHES["-."], "dotted": DASHES[":"]}
MARKER_DETAIL = 20  # a marker's curves are cut into straight pieces at this size


def on_page(part: Any, pixels: Any) -> Matrix:
    """Turn matplotlib's pixels, in the figure that holds `part`, into places on the page."""
    figure = part.figure
    return (pixels - np.array([0, figure.bbox.height])) * np.array([72, -72]) / figure.dpi


def from_page(part: Any, places: Any) -> Matrix:
    """Undo `on_page`."""
    figure = part.figure
    return places * figure.dpi / np.array([72, -72]) + np.array([0, figure.bbox.height])


def box_on_page(part: Any, box: Any) -> list[float]:
    """Return a box's left, top, right and bottom."""
    (left, bottom), (right, top) = on_page(part, box.get_points()).round(2).tolist()
    return [left, top, right, bottom]


def corners(part: Artist) -> Matrix:
    """Return a part's places on the page, one to a row. A row of NaN is a gap."""
    if not part.get_visible():
        return np.empty((0, 2))
    if isinstance(part, Patch):
        pieces = part.get_path().to_polygons(part.get_transform(), closed_only=False)
        pixels = np.vstack([GAP, *(rows for piece in pieces for rows in (piece, GAP))])
    elif isinstance(part, Line2D):
        pixels = part.get_transform().transform(part.get_xydata())
    else:
        assert isinstance(part, Text)
        pixels = part.get_transform().transform([part.get_position()])
    return on_page(part, pixels)


def packed(outlines: list[Matrix]) -> bytes:
    """Return all the places as 32-bit numbers, with the far ones brought nearer along the same bearing."""
    places = np.vstack([np.empty((0, 2)), *outlines])
    with np.errstate(invalid="ignore"):
        places /= np.maximum(np.abs(places).max(axis=1, keepdims=True) / FAR, 1)
    return places.astype("<f4").tobytes()


def _colour(colour: Any, alpha: float | None = None) -> str:
    return _hex(to_rgba(colour, alpha))


@cache
def _hex(rgba: tuple[float, float, float, float]) -> str:
    return to_hex(rgba, keep_alpha=True)


@cache
def _marker(name: str, size: float) -> str:
    """Return a marker as an SVG path around (0, 0)."""
    style = MarkerStyle(name)
    pieces = style.get_path().to_polygons(
        style.get_transform() + Affine2D().scale(MARKER_DETAIL), closed_only=False
    )
    scaled = (np.asarray(piece) * size / MARKER_DETAIL for piece in pieces)
    end = "Z" if style.is_filled() else ""
    return "".join("M" + "L".join(f"{x:.2f} {-y:.2f}" for x, y in piece) + end for piece in scaled)


def _stroke(colour: str, width: float, style: Any, cap: str) -> dict[str, Any] | None:
    if style == "None" or not width:
        return None
    dashes = [float(width * length) for length in DASHES.get(style, [])]
    cap = "square" if cap == "projecting" else cap
    return {"colour": colour, "width": float(width), "dashes": dashes, "cap": cap}


def _line_look(line: Any) -> dict[str, Any]:
    alpha, marker, every = line.get_alpha(), line.get_marker(), line.get_markevery()
    cap = line.get_dash_capstyle() if line.is_dashed() else line.get_solid_capstyle()
    look = {"stroke": _stroke(_colour(line.get_color(), alpha), line.get_linewidth(), line.get_ls(), cap)}
    if marker not in ("None", "none", "", " "):
        look["marker"] = {
            "path": _marker(marker, line.get_markersize()),
            "fill": _colour(line.get_markerfacecolor(), alpha),
            "stroke": _stroke(_colour(line.get_mec(), alpha), line.get_mew(), "-", "butt"),
            "first": every.stop if isinstance(every, slice) else None,
        }
    return look


def look_of(part: Any) -> dict[str, Any]:
    """Return how a part is painted."""
    box = part.get_clip_box() if part.get_clip_on() else None
    look: dict[str, Any] = {"clip": box and box_on_page(part, box)}
    if isinstance(part, Line2D):
        return look | _line_look(part)
    if isinstance(part, Patch):
        stroke = _stroke(_colour(part.get_edgecolor()), part.get_linewidth(), part.get_linestyle(), "butt")
        return look | {"fill": _colour(part.get_facecolor()), "stroke": stroke}
    if isinstance(part, Text):
        text = {
            "words": part.get_text(),
            "colour": _colour(part.get_color(), part.get_alpha()),
            "size": float(part.get_fontsize()),
            "weight": part.get_fontweight(),
            "angle": float(part.get_rotation()),
            "align": part.get_horizontalalignment(),
            "rise": {"top": 0, "bottom": 1, "baseline": 0.8}.get(part.get_verticalalignment(), 0.5),
        }
        return look | {"text": text}
    raise TypeError(f"A moving part must be a line, a patch or text, and not a {type(part).__name__}.")
