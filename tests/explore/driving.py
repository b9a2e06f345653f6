"""Work an explorer as the browser would, and read what it plots."""

import itertools

import numpy as np

from course_lib.widgets.controls import Button, Slider, Switch
from course_lib.widgets.outlines import on_page


def positions(control, count):
    """Return up to `count` values of a control, from one end to the other."""
    if isinstance(control, Slider):
        return control.stops[np.linspace(0, len(control.stops) - 1, count).round().astype(int)].tolist()
    if isinstance(control, Switch):
        return [False, True]
    return [0, 1] if isinstance(control, Button) else [control.value]


def put(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    explorer.act()
    return explorer


def sweep(explorer, count=3, only=None):
    """Set the controls (or `only` those named) to every combination of their positions, and yield each."""
    names = only or list(explorer.controls)
    for values in itertools.product(*(positions(explorer.controls[name], count) for name in names)):
        put(explorer, **dict(zip(names, values, strict=True)))
        yield values


def press(explorer, label):
    owners = [control["name"] for control in explorer.plan["controls"] if label in control.get("buttons", [])]
    explorer.act({"do": "reset"} if label == "Reset" else {"do": "press", "name": owners[0], "value": label})
    return explorer


def enter(explorer, name, text):
    explorer.act({"do": "enter", "name": name, "value": text})
    return explorer


def pull(explorer, k, start, end, grab=None):
    """Drag handle k between two places on the page."""
    explorer.act({"do": "drag", "name": k, "value": {"grab": grab or object(), "start": start, "end": end}})
    return explorer


def drag(explorer, label, x, y, grab=None):
    """Take the handle with this label to (x, y), in its axes' units."""
    k = [handle.label for handle in explorer.handles].index(label)
    ax = explorer.handles[k].ax
    return pull(explorer, k, explorer.frame["rings"][k], on_page(ax, ax.transData.transform([x, y])), grab)


def plotted(explorer, name):
    """Return the points of a moving line, as a row of x and a row of y."""
    return np.array(explorer.scene.parts[name].get_data(), dtype=float)
