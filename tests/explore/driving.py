"""Move an explorer's controls, and read what it plots."""

import ipywidgets as widgets
import numpy as np


def positions(control, count):
    """Return `count` values of a control, from one end to the other."""
    if isinstance(control, widgets.SelectionSlider):
        return [control.options[round(i)][1] for i in np.linspace(0, len(control.options) - 1, count)]
    if isinstance(control, widgets.FloatLogSlider):
        return np.logspace(control.min, control.max, count).tolist()
    if isinstance(control, widgets.FloatSlider):
        return np.linspace(control.min, control.max, count).tolist()
    ends = (control.min, control.max) if isinstance(control, widgets.IntSlider) else (0, control.most)
    return [round(value) for value in np.linspace(*ends, count)]


def put(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    return explorer


def plotted(explorer, name):
    """Return the points of a moving line, as a row of x and a row of y."""
    return np.array(explorer.scene.parts[name].get_data(), dtype=float)
