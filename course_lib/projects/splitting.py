"""Choose the rows that are held out to test a model."""

from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Rows
from .first_guess import TEST_SHARE, as_numbers
from .roles import MOST_CATEGORIES, is_text

NEGLIGIBLE = 1e-9  # of the largest singular value


def last_fifth(places: Rows, complete: Any) -> Any:
    """Return True for the rows with the highest places, which hold a fifth of the `complete` rows.

    Rows that share a place stay together. A place is a row's time, or else it is drawn at random.
    """
    ordered = np.sort(places[complete])
    first = ordered[len(ordered) - max(round(TEST_SHARE * len(ordered)), 1)]
    return places > first if first == ordered[0] else places >= first


def random_places(labels: Any, seed: int) -> Rows:
    """Give each distinct label a different place, at random."""
    numbers, found = pd.factorize(labels)
    return np.random.default_rng(seed).permutation(len(found))[numbers]


def needed_for_training(features: pd.DataFrame, held_out: Any) -> Any:
    """Return True for held-out rows without which a coefficient could not be estimated.

    The only row of a category is one. So is the only row in which one feature is not the sum of some others.
    """
    usable = [
        column for _, column in features.items() if not is_text(column) or column.nunique() <= MOST_CATEGORIES
    ]
    X = np.hstack([np.ones((len(features), 1)), *map(as_numbers, usable)])
    _, sizes, directions = np.linalg.svd(np.linalg.qr(X[~held_out], mode="r"))
    undetermined = directions[np.count_nonzero(sizes > NEGLIGIBLE * sizes[0]) :]
    return held_out & (np.linalg.norm(X @ undetermined.T, axis=1) > np.sqrt(NEGLIGIBLE))
