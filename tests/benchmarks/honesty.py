"""Count how often intervals hold and how often `diagnose` cries wolf.

Usage: python -m tests.benchmarks.honesty [--repeats N]. Exits with 1 if a target is missed.
"""

import argparse
import warnings
from collections import Counter

import numpy as np

from course_lib import datasets, diagnose, fit
from course_lib.models.extrapolation import ExtrapolationWarning
from tests.models.simulations import SOUND, grouped_sample, holds, inside, noisy_category

FEATURES = ["sqft", "bedrooms", "age"]


def weights(rng, repeats):
    """Ames is the population, so the fit to all of it is the truth."""
    ames = datasets.ames()
    X, y = ames[FEATURES].to_numpy(float), ames["price"].to_numpy(float)
    truth = fit(X, y).w.to_numpy()
    for m in 30, 300:
        samples = rng.integers(len(y), size=(repeats, m))
        for se, least in ("classical", 0), ("robust", 0.85):
            shares = np.mean([holds(fit(X[rows], y[rows], se=se), truth) for rows in samples], axis=0)
            for name, share in zip(FEATURES, shares, strict=True):
                yield f"Ames, {m} rows, {se}: {name}", share, share >= least


def groups(rng, repeats):
    for count in 5, 10, 40:
        samples = [grouped_sample(rng, count) for _ in range(repeats)]
        shares = np.mean([holds(fit(X, y, groups=labels), [1, 1]) for X, y, labels in samples], axis=0)
        yield f"{count} uneven groups, with groups=: the worse weight", shares.min(), shares.min() >= 0.9
    shares = np.mean([holds(fit(X, y), [1, 1]) for X, y, _ in samples], axis=0)
    yield f"{count} uneven groups, without: the worse weight", shares.min(), True


def predictions(rng, repeats):
    ames = datasets.ames()
    X, y = ames[FEATURES].to_numpy(float), ames["price"].to_numpy(float)
    by_size = np.argsort(X[:, 0], kind="stable")
    parts = {"all": by_size, "the smallest tenth": by_size[:293], "the largest tenth": by_size[-293:]}
    for m, se, least in (300, "classical", 0), (300, "robust", 0.88), (30, "robust", 0):
        inside = np.full((repeats // 4, len(y)), np.nan)
        for line in inside:
            rows = rng.choice(len(y), m, replace=False)
            interval = fit(X[rows], y[rows], se=se).predict_interval(X)
            line[:] = (interval["low"] <= y) & (y <= interval["high"])
            line[rows] = np.nan
        for name, part in parts.items():
            share = np.nanmean(inside[:, part])
            yield f"unseen houses, from {m} rows, {se}: {name}", share, share >= least


def noisier_category(rng, repeats):
    for m in 100, 400:
        held = []
        for _ in range(repeats // 4):
            table = noisy_category(rng, m + 1000)
            wild = table[m:].query("kind == 'wild'")
            held.append(inside(fit("y ~ x + kind", table[:m]).predict_interval(wild), wild["y"]).mean())
        yield f"a 15% category with four times the noise, from {m} rows", np.mean(held), np.mean(held) >= 0.88


def false_alarms(rng, repeats):
    for name, make in SOUND.items():
        for m in 40, 400:
            found = [{each.kind for each in diagnose(*make(rng, m)).findings} for _ in range(repeats // 2)]
            kinds = ", ".join(
                f"{kind} {count}" for kind, count in Counter(k for f in found for k in f).items()
            )
            share = np.mean([bool(each) for each in found])
            yield f"false alarms, {name}, {m} rows ({kinds})", share, share <= 0.05


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=1000)
    repeats, missed = parser.parse_args().repeats, False
    warnings.simplefilter("ignore", ExtrapolationWarning)
    for part in weights, groups, predictions, noisier_category, false_alarms:
        for label, share, met in part(np.random.default_rng(0), repeats):
            print(f"{share:7.1%}  {label}{'' if met else '  MISSED'}", flush=True)
            missed |= not met
    raise SystemExit(int(missed))


if __name__ == "__main__":
    main()
