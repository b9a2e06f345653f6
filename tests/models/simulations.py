"""Data whose truth is known, for the tests and for the longer runs in tests/benchmarks/honesty.py."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter


def holds(model, truth):
    low, high = model.intervals().to_numpy()[1:].T
    return (low <= truth) & (truth <= high)


def grouped_sample(rng, count):
    """Groups of 2 to 30 rows that share a shock. One feature is the group's own. Both weights are 1."""
    labels = np.repeat(np.arange(count), rng.integers(2, 31, count))
    shared, m = rng.normal(size=(count, 3))[labels], len(labels)
    X = np.column_stack([shared[:, 0], shared[:, 1] + rng.normal(size=m)])
    return X, X.sum(axis=1) + shared[:, 2] + rng.normal(size=m), labels


def plain(rng, m):
    """Three features that matter, and two more columns that do not."""
    table = pd.DataFrame(rng.normal(size=(m, 5)), columns=list("abcde"))
    return "y ~ a + b + c", table.assign(y=2 * table.a - table.b + table.c / 2 + rng.normal(size=m))


def mixed(rng, m):
    """Skewed, correlated and whole-number features, and categories in the model and out of it."""
    size = rng.lognormal(7, 0.5, m)
    rooms = np.clip(np.round(size / 500 + rng.normal(size=m)), 1, 7)
    table = pd.DataFrame({"size": size, "rooms": rooms, "age": rng.integers(0, 60, m)})
    table = table.assign(kind=rng.choice(list("pqr"), m), town=rng.choice(list("stuvw"), m))
    price = 200 + size / 10 + 9 * rooms - table.age + 30 * (table.kind == "q") + rng.normal(0, 20, m)
    return "price ~ size + rooms + age + kind", table.assign(price=price, month=rng.integers(1, 13, m))


def precise(rng, m):
    """A sorted feature with a true bend in the formula, and very little noise."""
    x, z = np.linspace(1, 10, m), rng.uniform(0, 1, m)
    return "y ~ x + I(x**2) + z", pd.DataFrame(
        {"x": x, "z": z, "y": 5 * x + x**2 + z + rng.normal(0, 0.3, m)}
    )


def dated(rng, m):
    """Independent rows that have a date each, beside a feature and an unused column that drift."""
    x, unused = rng.normal(size=(2, m)).cumsum(axis=1)
    table = pd.DataFrame({"day": pd.date_range("2020", periods=m), "x": x, "unused": unused})
    return "y ~ x", table.assign(y=x + rng.normal(size=m))


def rounded(rng, m):
    """An experiment with whole-number scores, so that many rows are alike by chance."""
    table = pd.DataFrame({"dose": rng.integers(1, 5, m), "group": rng.choice(list("pq"), m)})
    score = 10 + table.dose + 3 * (table.group == "q") + rng.normal(0, 2, m)
    return "score ~ dose + group", table.assign(score=score.round())


SOUND = {"plain": plain, "mixed": mixed, "precise": precise, "dated": dated, "rounded": rounded}


def ar1(rng, m, rho):
    """An AR(1) series, which starts in its steady state. With rho = 1 it is a random walk."""
    shocks = rng.normal(size=m)
    shocks[0] /= np.sqrt(1 - rho**2) if rho < 1 else 1
    return lfilter([1], [1, -rho], shocks)


def unrelated_series(rng, m, x_rho, noise_rho, uneven=False):
    """Monthly rows in which x has no effect on y. With x_rho = None, x is a trend."""
    x = np.arange(m, dtype=float) if x_rho is None else ar1(rng, m, x_rho)
    y = ar1(rng, m, noise_rho) * (np.abs(x) if uneven else 1)
    return pd.DataFrame({"date": (np.datetime64("2000-01") + np.arange(m)).astype("M8[s]"), "x": x, "y": y})


def noisy_category(rng, m):
    """Rows of which 15% are in a category with four times the noise, and the same mean."""
    kind, x = rng.choice(["calm", "mild", "wild"], m, p=[0.45, 0.4, 0.15]), rng.normal(size=m)
    return pd.DataFrame({"x": x, "kind": kind, "y": x + rng.normal(size=m) * np.where(kind == "wild", 4, 1)})


def inside(interval, y):
    return ((interval["low"] <= y) & (y <= interval["high"])).to_numpy()
