"""What can be taken hold of in the picture. A drag becomes new values for the explorer's controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from ..arguments import Vector
from ..plots.style import Span
from .controls import Control
from .outlines import box_on_page, from_page, on_page

Values = Mapping[str, Any]
DEGREES_PER_POINT = 0.6


@dataclass(frozen=True)
class Handle:
    """A ring on point `index` of a moving line or dot.

    `drag(x, y)` is told where the ring has been taken, in the axes' units, and returns new values for some
    controls. While it runs, every control holds the value that it had when the ring was picked up.
    """

    part: Line2D
    label: str
    drag: Callable[[float, float], Values]
    index: int = 0
    along: Literal["x", "y", "xy"] = "xy"
    anywhere: bool = False  # a press anywhere in the axes brings the ring there
    within: tuple[Span, Span] | None = None  # if it may not go all over the axes

    @property
    def ax(self) -> Any:
        return self.part.axes

    def _room(self) -> Any:
        if self.within is None:
            return self.ax.bbox
        return Bbox(np.sort(self.ax.transData.transform(np.transpose(self.within)), axis=0))

    def plan(self) -> dict[str, Any]:
        area = box_on_page(self.ax, self.ax.bbox) if self.anywhere else None
        room = box_on_page(self.ax, self._room())
        return {"label": self.label, "along": self.along, "room": room, "area": area, "turns": False}

    def place(self) -> list[float] | None:
        """Return where the ring is on the page, or None while its point is not shown."""
        points = np.asarray(self.part.get_xydata())
        if not self.part.get_visible() or self.index >= len(points):
            return None
        point = on_page(self.ax, self.ax.transData.transform(points[self.index]))
        return point.round(2).tolist() if np.isfinite(point).all() else None

    def pull(self, start: Vector, end: Vector, held: Values) -> Values:
        room = self._room()
        pixel = np.clip(from_page(self.ax, end), room.min, room.max)
        return self.drag(*self.ax.transData.inverted().transform(pixel).tolist())


@dataclass(frozen=True)
class Turntable:
    """Axes that show a scene in space. Dragging them changes the controls `turn` and `tilt`, in degrees."""

    ax: Axes
    label: str = "the view"

    def plan(self) -> dict[str, Any]:
        box = box_on_page(self.ax, self.ax.bbox)
        return {"label": self.label, "along": "xy", "room": box, "area": box, "turns": True}

    def place(self) -> None:
        return None

    def pull(self, start: Vector, end: Vector, held: Values) -> Values:
        across, down = DEGREES_PER_POINT * (end - start)
        return {"turn": (held["turn"] - across + 180) % 360 - 180, "tilt": held["tilt"] + down}


class Points(Control):
    """Points that can be dragged, drawn by `part`. The value is (x, y): two numbers, or two arrays."""

    def __init__(self, part: Line2D, label: str, x: Any, y: Any, **options: Any) -> None:
        """`options` are those of a Handle: `along`, `anywhere` and `within`."""
        super().__init__(label, np.array([x, y], dtype=float))
        self.part, self.options = part, options

    def show(self) -> None:
        self.part.set_data(np.reshape(self.value, (2, -1)))

    def handles(self, name: str) -> list[Handle]:
        """Return a handle for each point, given the name under which the explorer knows this control."""
        count = self.value[0].size
        labels = [self.label] if count == 1 else [f"{self.label} {k + 1}" for k in range(count)]
        return [
            Handle(self.part, label, partial(self._moved, name, k), k, **self.options)
            for k, label in enumerate(labels)
        ]

    def _moved(self, name: str, index: int, x: float, y: float) -> Values:
        points = np.array(self.value, dtype=float)
        for row, (axis, value) in enumerate({"x": x, "y": y}.items()):
            if axis in self.options.get("along", "xy"):
                points.reshape(2, -1)[row, index] = value
        return {name: points}
