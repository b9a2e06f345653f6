"""The garbage collector is always left as it was found, and figures are still freed."""

import gc
import weakref

import pytest

import course_lib
from course_lib import plots, runtime


@pytest.mark.parametrize("pause", [runtime.garbage_collection_paused, runtime.importing])
@pytest.mark.parametrize("enabled", [True, False])
def test_the_collector_is_restored_even_after_an_error(pause, enabled):
    if not enabled:
        gc.disable()
    try:
        with pytest.raises(KeyError), pause():
            assert not gc.isenabled()
            raise KeyError
        assert gc.isenabled() == enabled
    finally:
        gc.enable()


def test_what_another_program_has_frozen_stays_frozen():
    gc.freeze()
    try:
        with runtime.importing():
            pass
        assert gc.get_freeze_count() > 0
    finally:
        gc.unfreeze()


def test_a_public_name_is_imported_only_once(monkeypatch):
    course_lib.__getattr__("cost")
    pauses = []
    monkeypatch.setattr(gc, "disable", lambda: pauses.append("paused"))
    assert course_lib.__getattr__("cost") is course_lib.regression.cost
    assert pauses == []


def test_figures_made_in_a_loop_do_not_build_up():
    figures = [weakref.ref(plots.bars(["a"], {"b": [1]}, title="Title")) for _ in range(40)]
    assert sum(figure() is not None for figure in figures) < len(figures) / 2
