"""Count false discoveries on rows in time, and how often forecast intervals hold.

Usage: python -m tests.benchmarks.time_series [--repeats N]. Exits with 1 if a target is missed.
"""

import argparse
import warnings

import numpy as np
import statsmodels.api as sm

from course_lib import fit
from course_lib.models.extrapolation import ExtrapolationWarning
from tests.models.simulations import inside, unrelated_series

# Each case: x's ρ (None for a trend), the noise's ρ, whether the noise grows with |x|, and the most allowed.
CASES = {
    "independent": (0, 0, False, 0.12),
    "both AR(1) at 0.5": (0.5, 0.5, False, 0.12),
    "both AR(1) at 0.8": (0.8, 0.8, False, 0.12),
    "both AR(1) at 0.95": (0.95, 0.95, False, 0.12),
    "both random walks": (1, 1, False, 0.12),
    "AR(1) at 0.8, noise × |x|": (0.8, 0.8, True, 0.15),
    "a trend, and independent noise": (None, 0, False, 0.12),
    "a trend, and AR(1) at 0.8": (None, 0.8, False, 0.12),
    "a trend, and a random walk": (None, 1, False, 1),
    "random walks, noise × |x|": (1, 1, True, 1),
}
WIDEST = 1.2  # times HC3's interval, for independent rows
AHEAD = 24  # rows that are forecast


def newey_west(table):
    lags = int(4 * (len(table) / 100) ** (2 / 9))
    A = sm.add_constant(table["x"].to_numpy())
    return sm.OLS(table["y"].to_numpy(), A).fit(cov_type="HAC", cov_kwds={"maxlags": lags}).pvalues[1]


def one_run(table):
    """Return whether HC3, Newey–West and `fit` reject, `fit`'s width over HC3's, and the share held."""
    past, future = table[:-AHEAD], table[-AHEAD:]
    model = fit("y ~ x", past)
    ours, hc3 = model.summary().loc["x"], fit("y ~ x", past, time=False).summary().loc["x"]
    width = (ours["high"] - ours["low"]) / (hc3["high"] - hc3["low"])
    held = inside(model.predict_interval(future), future["y"]).mean()
    return hc3["p"] < 0.05, newey_west(past) < 0.05, ours["p"] < 0.05, width, held


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=500)
    repeats, missed = parser.parse_args().repeats, False
    warnings.simplefilter("ignore", ExtrapolationWarning)
    print(f"{'':38}   HC3  Newey–West    fit  width / HC3's  forecasts held")
    for m in 60, 120:
        for name, (*world, most) in CASES.items():
            rng = np.random.default_rng(0)
            runs = [one_run(unrelated_series(rng, m + AHEAD, *world)) for _ in range(repeats)]
            hc3, theirs, ours, width, held = np.mean(runs, axis=0)
            failed = ours > most or (m >= 120 and world[1] == 0 and width > WIDEST)
            figures = f"{hc3:6.1%} {theirs:11.1%} {ours:6.1%} {width:14.2f} {held:15.1%}"
            print(f"{m:4} {name:33}{figures}{'  MISSED' if failed else ''}", flush=True)
            missed |= failed
    raise SystemExit(int(missed))


if __name__ == "__main__":
    main()
