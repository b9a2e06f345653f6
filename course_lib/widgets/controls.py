"""Sliders, buttons and switches. Each holds a value, and the browser only reports what was done to it."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..plots.style import Span
from ..text.typed_answers import read_number
from ..text.wording import number, quoted

USUAL_STOPS, MOST_STOPS = 400, 100_000
LOG_STOPS_PER_DECADE = 200
DIGITS_SHOWN = 10
PLAY_GROWTH = 10  # each frame of a play adds one part in this many, so that a long run speeds up


class Control:
    """Something that the student can change. `move` is given its value, and Reset restores `start`."""

    def __init__(self, label: str, value: Any) -> None:
        self.label, self.start, self.value = label, value, value

    def plan(self) -> dict[str, Any]:
        """Return what the browser needs to build this control."""
        return {"kind": "hidden", "label": self.label}

    def state(self) -> Any:
        """Return what the browser needs to show its value."""
        return None

    def follow(self, value: Any) -> None:
        """Take the value that a drag in the picture asks for."""
        self.value = value


class Switch(Control):
    """A tick box. Its value is True or False."""

    def plan(self) -> dict[str, Any]:
        return {"kind": "switch", "label": self.label}

    def state(self) -> bool:
        return bool(self.value)


class Button(Control):
    """A button. Its value is the number of presses so far, which makes a good seed."""

    def __init__(self, label: str) -> None:
        super().__init__(label, 0)

    def plan(self) -> dict[str, Any]:
        return {"kind": "buttons", "label": self.label, "buttons": [self.label]}

    def press(self, label: str) -> None:
        self.value += 1


class Slider(Control):
    """A slider over rising `stops`. A typed number may lie `between` them, and is then kept as typed."""

    def __init__(self, label: str, stops: Any, value: float, between: bool = True) -> None:
        self.stops, self.between = np.asarray(stops), between
        self.min, self.max = self.stops[0].item(), self.stops[-1].item()
        super().__init__(label, value)

    def plan(self) -> dict[str, Any]:
        return {"kind": "slider", "label": self.label, "last": len(self.stops) - 1}

    def state(self) -> tuple[int, str]:
        return self._place(self.value), number(self.value, DIGITS_SHOWN)

    def _place(self, value: float) -> int:
        above = min(max(int(self.stops.searchsorted(value)), 1), len(self.stops) - 1)
        return above if self.stops[above] - value <= value - self.stops[above - 1] else max(above - 1, 0)

    def nearest(self, value: float) -> Any:
        """Return the stop that is closest to `value`."""
        return self.stops[self._place(value)].item()

    def follow(self, value: float) -> None:
        self.value = self.nearest(value)

    def slide(self, place: int) -> None:
        self.value = self.stops[place].item()

    def enter(self, text: str) -> str:
        """Take a typed number. Return a remark if it could not be taken as it was."""
        if (read := read_number(text)) is None:
            return f"{quoted(text)} is not a number. Type one such as 15,000 or −0.5."
        typed = read.value
        if not self.min <= typed <= self.max:
            self.follow(typed)
            ends = f"{number(self.min, DIGITS_SHOWN)} to {number(self.max, DIGITS_SHOWN)}"
            return f"{number(typed, DIGITS_SHOWN)} is out of range: {self.label} goes from {ends}."
        if self.between:
            self.value = round(typed) if isinstance(self.min, int) else typed
        else:
            self.follow(typed)
        if self.value == typed:
            return ""
        return f"The nearest that {self.label} can be is {number(self.value, DIGITS_SHOWN)}."


class Player(Slider):
    """A count from 0 to `most`, with a Play button. `jumps` adds buttons, such as {"10 steps": 10}."""

    def __init__(self, label: str, most: int, value: int = 0, jumps: Mapping[str, int] | None = None) -> None:
        super().__init__(label, np.arange(most + 1), value)
        self.jumps = dict(jumps or {})

    def plan(self) -> dict[str, Any]:
        return super().plan() | {"plays": True, "buttons": list(self.jumps)}

    def press(self, label: str) -> None:
        self.follow(self.value + self.jumps[label])

    def advance(self) -> None:
        self.follow(self.value + max(1, self.value // PLAY_GROWTH))


class Menu(Slider):
    """A list to pick from. Its value is the position of the option that is picked."""

    def __init__(self, label: str, options: Sequence[str], value: int = 0) -> None:
        super().__init__(label, np.arange(len(options)), value)
        self.options = list(options)

    def plan(self) -> dict[str, Any]:
        return {"kind": "menu", "label": self.label, "options": self.options}


def round_down(value: float) -> float:
    """Return the largest of …, 0.5, 1, 2, 5, 10, … that is no larger than `value`."""
    mantissa, exponent = f"{value:.6e}".split("e")
    return float(f"{max(digit for digit in (1, 2, 5) if digit <= float(mantissa))}e{exponent}")


def slider(label: str, span: Span, value: float, step: float | None = None) -> Slider:
    """Return a slider over `span`. Unless told otherwise, it has a few hundred round steps."""
    step = float(step or round_down((span[1] - span[0]) / USUAL_STOPS))
    first, last, start = (round(end / step) for end in (*span, value))
    decimals = 3 - math.floor(math.log10(step))  # three tenths is 0.3, and not 0.30000000000000004
    stops = np.round((float(first) + np.arange(last - first + 1)) * step, decimals)
    return Slider(label, stops, stops[min(max(start - first, 0), last - first)].item())


def fine_slider(label: str, span: Span, value: float, nudge: float) -> Slider:
    """Return a slider whose steps are no larger than `nudge`, as far as that is practical."""
    width = span[1] - span[0]
    return slider(label, span, value, round_down(min(max(nudge, width / MOST_STOPS), width / USUAL_STOPS)))


def counter(label: str, low: int, high: int, value: int) -> Slider:
    """Return a slider over whole numbers."""
    return Slider(label, np.arange(low, high + 1), value)


def choice(label: str, options: Sequence[float], value: float) -> Slider:
    """Return a slider that allows only `options`, even to someone who types."""
    return Slider(label, sorted(options), value, between=False)


def log_slider(label: str, span: Span, value: float) -> Slider:
    """Return a slider on which each step multiplies the value by about 1.01."""
    stops = np.geomspace(*span, round(LOG_STOPS_PER_DECADE * math.log10(span[1] / span[0])) + 1)
    return Slider(label, sorted({float(f"{stop:.3g}") for stop in stops}), value)
