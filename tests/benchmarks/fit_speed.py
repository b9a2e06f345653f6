"""Time `fit`, `compare`, `diagnose` and `gradient_descent` beside their rivals, and as the rows grow.

Usage: python -m tests.benchmarks.fit_speed [--repeats N] [--only PART …]. Exits with 1 if a target is missed.
Rivals take turns and the best time of each counts, so that other work on the machine hits both alike.
"""

import argparse
import os
import time
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression

from course_lib import compare, datasets, diagnose, fit, gradient_descent, plots, step
from tests.models.simulations import ar1

SIZES = [(20_640, 8), (100_000, 200), (1_000_000, 20)]
# With one thread, CPU time gives the same ratios as the wall clock, and a busy machine disturbs it less.
CLOCK = time.process_time if os.environ.get("OPENBLAS_NUM_THREADS") == "1" else time.perf_counter
STEPS, ALPHA = 1000, 0.001  # slow enough that the run cannot converge and stop early


def problem(m, n):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, n))
    return X, X @ rng.normal(size=n) + 3 + rng.normal(size=m)


def best_times(calls, repeats):
    times = np.empty((repeats, len(calls)))
    for turn, k in np.ndindex(times.shape):
        began = CLOCK()
        calls[k]()
        times[turn, k] = CLOCK() - began
    return times.min(axis=0)


def extra_memory(call):
    """Return the peak of the bytes that Python and numpy allocate during a call."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def plain_loop(X, y):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(STEPS):
        error = X @ w + b - y
        w, b = w - ALPHA * (error @ X) / len(y), b - ALPHA * error.mean()
    return np.append(b, w)


def descend(X, y):
    return gradient_descent(X, y, ALPHA, max_steps=STEPS)


def against_scikit_learn(repeats):
    for m, n in SIZES:
        array, y = problem(m, n)
        for kind, X in {"array": array, "DataFrame": pd.DataFrame(array)}.items():
            calls = [partial(fit, X, y), partial(LinearRegression().fit, X, y)]
            ours, theirs = best_times(calls, repeats * (20 if m < 100_000 else 1))
            where = f"{m:,}×{n} {kind}"
            yield f"{where}: time, {ours * 1e3:.1f} ms / scikit-learn's {theirs * 1e3:.1f}", ours / theirs, 1
            yield f"{where}: extra memory / size of X", extra_memory(calls[0]) / array.nbytes, 0.5
        calls = [partial(fit, array, y), partial(statsmodels_hc3, sm.add_constant(array), y)]
        ours, theirs = best_times(calls, 10 * repeats if m < 100_000 else 2)
        yield f"{m:,}×{n}: time / statsmodels' HC3, {theirs * 1e3:,.0f} ms", ours / theirs, 1 / 8


def against_bare_numpy(repeats):
    """Show how near the target the arithmetic alone comes, at the smallest size. It has no limit to meet."""
    X, y = problem(*SIZES[0])
    A = sm.add_constant(X)
    np.testing.assert_allclose(bare_hc3(A, y), statsmodels_hc3(A, y))
    bare, theirs = best_times([partial(bare_hc3, A, y), partial(statsmodels_hc3, A, y)], 10 * repeats)
    yield "HC3 in bare numpy, at the smallest size: time / statsmodels'", bare / theirs, np.inf


def statsmodels_hc3(A, y):
    return sm.OLS(y, A).fit(cov_type="HC3").bse


def bare_hc3(A, y):
    """With no checks, no care for digits and no bound on memory."""
    inverse = np.linalg.inv(A.T @ A)
    pulls, error = A @ inverse, A @ (inverse @ (A.T @ y)) - y
    pulls *= (error / (1 - np.einsum("ij,ij->i", pulls, A)))[:, None]
    return np.sqrt(np.einsum("ij,ij->j", pulls, pulls))


FORMULAS = ["price ~ sqft + age", "log(price) ~ log(sqft) + age + neighborhood"]
ANALYSES = {"compare": partial(compare, FORMULAS), "diagnose": partial(diagnose, FORMULAS[0])}


def dated(m, n, rho):
    X, y = problem(m, n)
    table = pd.DataFrame(X).add_prefix("x").assign(y=y + 3 * ar1(np.random.default_rng(1), m, rho))
    return f"y ~ {' + '.join(table.columns[:n])}", table.assign(
        date=pd.date_range("2000", periods=m, freq="h")
    )


def statsmodels_errors(make_model, arguments, **options):
    return make_model(*arguments).fit(**options).bse


def related_rows(repeats):
    m = 100_000
    newey_west = {"cov_type": "HAC", "cov_kwds": {"maxlags": int(4 * (m / 100) ** (2 / 9))}}
    for n, rho in (1, 0.8), (5, 0.8), (5, 1), (20, 0.8):
        formula, table = dated(m, n, rho)
        arrays = table["y"].to_numpy(), sm.add_constant(table.iloc[:, :n].to_numpy())
        rivals = [(smf.ols, (formula, table)), (sm.OLS, arrays)]
        calls = [partial(statsmodels_errors, *rival, **newey_west) for rival in rivals]
        ours, by_formula, by_arrays = best_times([partial(fit, formula, table), *calls], repeats)
        yield f"{m:,}×{n} dated, ρ = {rho}: time / statsmodels' Newey–West", ours / by_formula, 1
        yield "    the same, if statsmodels is given ready arrays", ours / by_arrays, np.inf
    calls = [partial(fit, *dated(rows, 5, 0.8)) for rows in (m, 4 * m)]
    small, large = best_times(calls, repeats)
    yield "dated fit, 4 times the rows: time", large / small, 5
    yield "dated fit, 4 times the rows: memory", extra_memory(calls[1]) / extra_memory(calls[0]), 5

    X, y = problem(m, 10)
    for count in 50, 1000, 20_000:
        groups = np.random.default_rng(0).integers(count, size=m)
        options = {"cov_type": "cluster", "cov_kwds": {"groups": groups}}
        rival = partial(statsmodels_errors, sm.OLS, (y, sm.add_constant(X)), **options)
        ours, theirs = best_times([partial(fit, X, y, groups=groups), rival], repeats)
        yield f"{m:,}×10 in {count:,} groups: time / statsmodels' cluster errors", ours / theirs, 0.5


def effects_and_anova(repeats):
    formulas = ["price ~ sqft", "log(price) ~ log(sqft) * building + bs(age, df=5) + neighborhood"]
    for copies in 1, 30:
        table = pd.concat([datasets.ames()] * copies, ignore_index=True)
        for formula in [*formulas, "price ~ poly(sqft, 3) + I(age**2)"]:
            model = fit(formula, table)
            one_fit, *others = best_times([partial(fit, formula, table), model.effects, model.anova], repeats)
            for name, ours in zip(["effects", "anova"], others, strict=True):
                yield f"{len(table):,} rows, {formula:.36}: {name} / fit", ours / one_fit, 3


def on_ames(repeats):
    ames = datasets.ames()
    calls = [
        lambda: plots.columns(ames, "price")._repr_mimebundle_(),
        lambda: ANALYSES["compare"](ames)._repr_html_(),
        lambda: ANALYSES["diagnose"](ames)._repr_mimebundle_(),
    ]
    plot, *others = best_times(calls, repeats)
    for name, ours in zip(ANALYSES, others, strict=True):
        yield f"Ames: showing {name}, {ours:.2f} s / plots.columns' {plot:.2f}", ours / plot, 2
    tables = [pd.concat([ames] * copies, ignore_index=True) for copies in (8, 32)]
    for name, analysis in ANALYSES.items():
        small, large = best_times([partial(analysis, table) for table in tables], 2)
        yield f"{name}, 4 times the rows: time", large / small, 5


def against_plain_loop(repeats):
    X, y = problem(*SIZES[-1])
    ends = []
    (loop,) = best_times([lambda: ends.append(plain_loop(X, y))], 1)  # half a minute, so once is enough
    (ours,) = best_times([partial(descend, X, y)], repeats)
    yield f"{STEPS:,} steps: time, {ours:.2f} s / plain loop's {loop:.1f}", ours / loop, 1 / 20
    path = descend(X, y).path
    yield "largest gap from the plain loop's end", np.abs(path[STEPS] - ends[0]).max(), 1e-10
    w, b, gap = np.zeros(X.shape[1]), 0.0, 0.0
    for theta in path[1:51]:
        w, b = step(X, y, w, b, ALPHA)
        gap = max(gap, np.abs(theta - np.append(b, w)).max())
    yield "largest gap from 50 calls of step", gap, 1e-10


def growth(repeats):
    """Four times the rows may cost four times as much. The limit of 5 leaves room for noise."""
    X, y = problem(*SIZES[-1])
    for name, solver in {"fit": fit, "gradient_descent": descend}.items():
        calls = [partial(solver, X[:m], y[:m]) for m in (len(y) // 4, len(y))]
        # Time four small calls together: one alone would slip between other work more often than a large one.
        four_small, large = best_times(
            [lambda small=calls[0]: [small() for _ in range(4)], calls[1]], 2 * repeats
        )
        yield f"{name}, 4 times the rows: time", 4 * large / four_small, 5
        yield f"{name}, 4 times the rows: memory", extra_memory(calls[1]) / extra_memory(calls[0]), 5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parts = [against_scikit_learn, against_bare_numpy, related_rows, effects_and_anova, on_ames]
    parts = {part.__name__: part for part in [*parts, against_plain_loop, growth]}
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    missed = 0
    for name in arguments.only:
        for label, value, limit in parts[name](arguments.repeats):
            verdict = "  MISSED" if value > limit else ""
            print(f"{label:<72}{value:>10.3g}  limit {limit:g}{verdict}", flush=True)
            missed += value > limit
    raise SystemExit(int(missed > 0))


if __name__ == "__main__":
    main()
