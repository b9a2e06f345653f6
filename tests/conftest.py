import pytest

from course_lib import datasets
from course_lib.checker import store
from course_lib.checker.slips import search


@pytest.fixture(autouse=True)
def no_saved_results():
    store.start_afresh()


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Let the search for a general slip finish, so that no verdict depends on the machine's speed."""
    monkeypatch.setattr(search, "SECONDS_TO_SEARCH", 60)


def _features_and_price(table):
    return table[["sqft", "bedrooms", "age"]], table["price"]


@pytest.fixture
def houses():
    return _features_and_price(datasets.houses())


@pytest.fixture
def ames():
    return _features_and_price(datasets.ames())
