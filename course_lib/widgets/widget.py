"""The widget that every explorer is: controls, a picture and a caption."""

import gc
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget
import numpy as np
import traitlets
from IPython import get_ipython

from ..plots.picture import Picture, png_bundle
from ..plots.style import SHARPNESS
from .controls import Control
from .handles import Handle, Points, Turntable
from .outlines import corners, look_of, packed
from .scene import Scene


class Explorer(anywidget.AnyWidget):
    """Calls `move` with the value of every control whenever one changes, and shows the result.

    The browser sends what the student has done, and sends no more until the frame that answers it arrives.
    So a fast drag skips frames, and no queue builds up. It is all one widget, since each carries the module.
    """

    _esm = Path(__file__).with_name("explorer.js")
    _css = Path(__file__).with_name("explorer.css")

    # Each is sent only when it changes. explorer.js describes them.
    plan = traitlets.Dict().tag(sync=True)
    backdrop = traitlets.Dict().tag(sync=True)
    looks: Any = traitlets.List().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        figure: Picture,
        move: Callable[..., str],
        *,
        handles: Sequence[Handle | Turntable] = (),
        **controls: Control,
    ) -> None:
        self.title, self.text, self.remark = figure.get_suptitle(), "", ""
        self.controls: dict[str, Any] = controls
        self.scene, self.handles = Scene(figure, move), list(handles)
        for name, control in controls.items():
            if isinstance(control, Points):
                self.handles += control.handles(name)
        self._grab, self._held = None, self.values
        self._move()
        plan: dict[str, Any] = {
            "id": uuid4().hex,
            "title": self.title,
            "size": (72 * figure.get_size_inches()).tolist(),
            "width": figure.bbox.width / SHARPNESS,
            "controls": [{"name": name, **control.plan()} for name, control in controls.items()],
        }
        super().__init__(
            model_id=plan["id"],
            plan=plan,
            backdrop=self._backdrop(),
            looks=self._looks(),
            frame=self._frame(None),
        )
        self.on_msg(_answer)
        _replace_earlier_runs(self)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def act(self, *actions: dict[str, Any], request: str | None = None) -> None:
        """Do what the student did, if anything, and send the frame that results."""
        self.remark = ""
        with self.hold_sync():
            try:
                for action in actions:
                    self._do(**action)
                if self._move():
                    self.backdrop = self._backdrop()
                self.looks, self.frame = self._looks(), self._frame(request)
            except Exception as error:  # Jupyter would hide it in the log, and the picture would just freeze
                self.text = f"This picture could not be drawn. {type(error).__name__}: {error}"
                self.frame = self.frame | self._words(request)

    def _do(self, do: str, name: Any = None, value: Any = None) -> None:
        control: Any = self.controls.get(name)
        match do:
            case "slide":
                control.slide(value)
            case "enter":
                self.remark = control.enter(value)
            case "switch":
                control.value = value
            case "press":
                control.press(value)
            case "advance":
                control.advance()
            case "drag":
                self._drag(self.handles[name], **value)
            case "reset":
                for control in self.controls.values():
                    control.value = control.start

    def _drag(self, handle: Handle | Turntable, grab: Any, start: Any, end: Any) -> None:
        """Work from the values at the start of the grab, so that rounding to stops cannot add up."""
        if grab != self._grab:
            self._grab, self._held = grab, self.values
        now = self.values
        self._assign(self._held)
        try:
            wanted = handle.pull(np.array(start), np.array(end), self._held)
        finally:
            self._assign(now)
        for name, value in wanted.items():
            self.controls[name].follow(value)

    def _assign(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self.controls[name].value = value

    def _move(self) -> bool:
        """Place the moving parts. Return True if the background had to be drawn again."""
        for control in self.controls.values():
            if isinstance(control, Points):
                control.show()
        self.text = self.scene.move(**self.values)
        if moved := self.scene.limits_moved():
            self.scene.draw_background()
            self.scene.move(**self.values)  # some parts depend on the size of their axes
        return moved

    def _backdrop(self) -> dict[str, Any]:
        return {"url": self.scene.background_url, "handles": [handle.plan() for handle in self.handles]}

    def _looks(self) -> list[dict[str, Any]]:
        return [look_of(part) for part in self.scene.moving]

    def _words(self, request: str | None) -> dict[str, Any]:
        states = [control.state() for control in self.controls.values()]
        return {"request": request, "caption": self.text, "remark": self.remark, "states": states}

    def _frame(self, request: str | None) -> dict[str, Any]:
        outlines = [corners(part) for part in self.scene.moving]
        return self._words(request) | {
            "counts": [len(outline) for outline in outlines],
            "corners": packed(outlines),
            "rings": [handle.place() for handle in self.handles],
        }

    def __repr__(self) -> str:
        return f"<Explorer: {self.title}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        description = f"{self.scene.figure.description()} {self.text}"
        still, metadata = png_bundle(self.scene.still(self.text), repr(self), description)
        live, live_metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return live | still, live_metadata | metadata

    def close(self) -> None:
        """Let go of the figure and of the layout widget, which ipywidgets would keep for ever."""
        if getattr(self, "comm", None) is not None:
            del self.scene, self.handles, self.controls
            self.layout.close()
            super().close()


def _answer(explorer: Explorer, message: dict[str, Any], buffers: Any) -> None:
    explorer.act(*message["actions"], request=message["request"])


_made_by_cell: dict[str, list[tuple[str, Explorer]]] = {}


def _current_run() -> tuple[str | None, str]:
    """Return the id of the notebook cell that is running, if there is one, and the id of this run of it."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return request.get("metadata", {}).get("cellId"), request.get("header", {}).get("msg_id", "")


def _replace_earlier_runs(explorer: Explorer) -> None:
    """Close the explorers that this cell made the last time it ran: their output has gone."""
    cell, run = _current_run()
    if cell is None:
        return
    made = _made_by_cell.setdefault(cell, [])
    if made and made[0][0] != run:
        while made:
            made.pop()[1].close()
        gc.collect()  # a figure is full of cycles, and Python does not know how large its pixels are
    made.append((run, explorer))
