"""What every explorer promises, whatever it shows."""

import base64
import gc
import inspect
import io
import json
import re
import weakref

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from ipywidgets.widgets.widget import _instances
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text
from PIL import Image

from course_lib import datasets, explore
from course_lib.lessons.stills import WIDGET_STATE, WIDGET_VIEW, keep_stills
from course_lib.widgets import widget
from course_lib.widgets.controls import Slider
from tests.explore.driving import plotted, positions, press, pull, put

pytestmark = pytest.mark.filterwarnings("error")

MOST_HANDLES_TRIED = 5


def picture(explorer):
    """Return all that the browser paints, after checking that there is a picture and a clean caption."""
    assert "could not be drawn" not in explorer.text
    assert not {"nan", "n/a", "inf"} & set(explorer.text.replace(",", " ").replace(". ", " ").split())
    json.dumps(
        [explorer.plan, explorer.backdrop, explorer.looks, explorer.frame | {"corners": 0}], allow_nan=False
    )
    places = np.frombuffer(explorer.frame["corners"], "<f4").round(2) + 0.0
    return np.nan_to_num(places).tobytes(), repr(explorer.looks)


def assert_everything_moves_it(explorer):
    """Work each control and each handle in turn. Each must change the picture, and Reset must undo it."""
    first = picture(explorer)
    for name, control in explorer.controls.items():
        values = set(positions(control, 4)) if control.plan()["kind"] != "hidden" else set()
        if values:  # four, since the two ends of a full turn look alike
            assert len({picture(put(explorer, **{name: value})) for value in values}) >= 2, name
        assert picture(press(explorer, "Reset")) == first
    for k, handle in list(enumerate(explorer.backdrop["handles"]))[:MOST_HANDLES_TRIED]:
        left, top, right, bottom = handle["room"]
        start = explorer.frame["rings"][k] or [left, top]
        ends = [(left, top), (right, bottom), (left - 999, bottom + 999)]
        assert len({picture(pull(explorer, k, start, end)) for end in ends}) >= 2, handle["label"]
        assert picture(press(explorer, "Reset")) == first


@pytest.mark.parametrize("name", explore.__all__)
def test_every_control_changes_the_picture_and_leaves_no_trace(name):
    settings = dict(mpl.rcParams)
    explorer = getattr(explore, name)()
    backdrop = explorer.backdrop
    assert_everything_moves_it(explorer)
    assert explorer.backdrop == backdrop
    assert dict(mpl.rcParams) == settings
    assert all(control.label for control in explorer.controls.values())
    for control in explorer.controls.values():
        if isinstance(control, Slider):
            assert control.min <= control.start <= control.max

    data, metadata = explorer._repr_mimebundle_()
    still = base64.b64decode(data["image/png"])
    assert data["text/plain"] == f"<Explorer: {explorer.scene.figure.get_suptitle()}>"
    assert data[WIDGET_VIEW]["model_id"] == explorer.model_id
    assert Image.open(io.BytesIO(still)).width == 2 * metadata["image/png"]["width"]
    assert len(still) < 70_000
    assert explorer.text in metadata["image/png"]["alt"]
    assert getattr(explore, name)()._repr_mimebundle_()[0]["image/png"] == data["image/png"]


def features_taken(name):
    """Return 1 for an explorer whose parameters start with x, y, 2 for X, y, and 0 if it takes no data."""
    first = tuple(inspect.signature(getattr(explore, name)).parameters)[:2]
    return {("x", "y"): 1, ("X", "y"): 2}.get(first, 0)


@pytest.mark.parametrize("name", [name for name in explore.__all__ if features_taken(name)])
def test_own_data_with_awkward_names_and_units(name):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({r"$\oops$ <b>": 1.7e9 + 1e6 * rng.normal(size=300), "rate": 1e-6 * rng.random(300)})
    y = (X.iloc[:, 0] * -1e-9 + X.rate * 1e3 + 1e-3 * rng.normal(size=300)).rename("$ per $")
    X = X.iloc[:, 0] if features_taken(name) == 1 else X
    try:
        explorer = getattr(explore, name)(X, y)
    except ValueError as refusal:
        rows = int(re.search(r"exactly (\d+) rows", str(refusal))[1])
        explorer = getattr(explore, name)(X[:rows], y[:rows])
    assert_everything_moves_it(explorer)
    assert not any(
        text.get_parse_math() for text in explorer.scene.figure.findobj(Text) if "oops" in text.get_text()
    )


@pytest.mark.parametrize(
    ("name", "power"), [("fit_the_line", 1), ("descent_steps", 1), ("learning_rate", 1), ("learning_rate", 2)]
)
def test_own_data_with_a_perfect_fit_or_no_slope(name, power):
    x = np.arange(-4, 5)
    assert_everything_moves_it(getattr(explore, name)(x, x**power))


def test_a_long_table_is_sampled_for_drawing_but_not_for_the_cost():
    ames = datasets.ames()
    explorer = put(explore.fit_the_line(ames.sqft, ames.price), w=100, b=0)
    assert plotted(explorer, "errors").shape[1] == 3 * 200
    assert f"J = {np.mean((100 * ames.sqft - ames.price) ** 2) / 2:,.0f}." in explorer.text
    assert "200 of 2,930 rows" in explorer.scene.figure.axes[0].get_title()


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("fit_the_line", ([1, 2, 3],), "Give both"),
        ("fit_the_line", ([1, 2, 3], [1, 2]), "same length"),
        ("fit_the_line", ([1, 2, None], [1, 2, 3]), "missing"),
        ("fit_the_line", ([1, 1, 1], [1, 2, 3]), "constant"),
        ("fit_the_line", ([1, 2, 3], [4, 4, 4]), "y is constant"),
        ("plane", ([1, 2, 3], [1, 2, 4]), "shows 2 features, but it was given 1"),
        ("plane", ([[1, 2], [2, 4], [3, 6], [4, 8]], [1, 2, 4, 3]), "dependent"),
        ("price_the_houses", (np.eye(12)[:, :9], np.arange(12)), "1 to 8 features"),
        ("projection", ([1, 2, 3, 4], [1, 2, 4, 3]), "exactly 3 rows"),
        ("polynomial_degree", ([0, 1] * 20, range(40)), "Too few different"),
        ("collinearity", (np.eye(4)[:, :2], [1, 2, 4, 3]), "10 to 100,000 rows"),
        ("ridge_penalty", (np.eye(12)[:, :2], np.eye(12)[0]), "give y exactly"),
        ("descent_steps", (print,), "step=step"),
    ],
)
def test_unsuitable_data_is_refused_by_name(name, arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        getattr(explore, name)(*arguments)


def test_an_error_in_a_callback_shows_in_the_widget_as_text():
    explorer = explore.slider_test()
    working, explorer.scene.move = explorer.scene.move, lambda slope: int("<b>")
    explorer.act({"do": "slide", "name": "slope", "value": 0}, request="first")
    assert "ValueError" in explorer.frame["caption"]
    assert explorer.frame["request"] == "first"  # or the browser would wait for ever
    explorer.scene.move = working
    assert put(explorer, slope=-1).text == "The line y = −1·x."


def test_running_a_cell_again_frees_what_it_made_and_nothing_else(monkeypatch):
    def run(cell, number):
        monkeypatch.setattr(widget, "_current_run", lambda: (cell, number))
        return explore.slider_test(), explore.descent_steps()

    neighbours, earlier = run("another cell", "1"), run("this cell", "2")
    figures, count = [weakref.ref(explorer.scene.figure) for explorer in earlier], len(_instances)
    later = run("this cell", "3")
    assert [figure() for figure in figures] == [None, None]
    assert len(_instances) == count
    assert all(explorer.comm for explorer in neighbours + later)


def test_an_explorer_keeps_no_pixels(monkeypatch):
    made, make = [], RendererAgg.__init__

    def recorded(renderer, *size):
        made.append(weakref.ref(renderer))
        make(renderer, *size)

    monkeypatch.setattr(RendererAgg, "__init__", recorded)
    explorer = explore.plane()
    explorer._repr_mimebundle_()
    gc.collect()
    assert made
    assert not any(renderer() for renderer in made)


def test_saving_drops_the_state_of_explorers_and_of_no_other_widget():
    explorer, other = explore.slider_test(), widgets.IntSlider()
    saved = widgets.Widget.get_manager_state(widgets=[explorer, other])
    keep_stills({"type": "notebook", "content": {"metadata": {"widgets": {WIDGET_STATE: saved}}}}, path="a")
    assert list(saved["state"]) == [other.model_id]


def test_saving_keeps_the_still_and_leaves_other_widgets_alone():
    bundles = [explore.slider_test()._repr_mimebundle_()[0], widgets.IntSlider()._repr_mimebundle_()]
    outputs = [{"data": bundle} for bundle in bundles] + [{"text": "printed"}]
    keep_stills({"type": "notebook", "content": {"cells": [{"source": ""}, {"outputs": outputs}]}}, path="a")
    keep_stills({"type": "file", "content": "text"}, path="b")
    assert set(bundles[0]) == {"image/png", "text/html", "text/plain"}
    assert WIDGET_VIEW in bundles[1]
