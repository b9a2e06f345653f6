"""Time the formulas and solvers beside what a user would write or call in their place.

Usage: OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.formula_speed [NAME ...]. Exits with 1 if a target is
missed. Rivals take turns and the least processor time of each counts.
"""

import inspect
import sys
import time
from functools import partial
from timeit import Timer
from types import FunctionType

import numpy as np
from sklearn.linear_model import Lasso

import course_lib as cl

REPEATS = 5
SHORTEST_TIMING, LONGEST_REPEATED = 0.02, 1  # seconds
SMALL, LARGE = (10, 2), (200_000, 10)
TARGETS = {
    ("step", SMALL): 3,
    ("cost", SMALL): 3,
    ("step", LARGE): 2,
    ("normal_equation", SMALL): 6,
    ("normal_equation", LARGE): 3,
}
LASSO_TARGET = 1.5
LASSO_TOLERANCE = 1e-10  # scikit-learn's, with which the coefficients are checked to agree


def unchecked(formula):
    """Return the formula's own body as plain numpy: it, and all that it calls, have no decorators."""
    body = inspect.unwrap(formula)
    names = {name: body.__globals__[name] for name in body.__code__.co_names if name in body.__globals__}
    plain = {name: unchecked(value) for name, value in names.items() if hasattr(value, "__wrapped__")}
    function = FunctionType(body.__code__, body.__globals__ | plain, body.__name__, body.__defaults__)
    function.__kwdefaults__ = body.__kwdefaults__
    return function


def arguments(m, n):
    rng = np.random.default_rng(0)
    X = cl.standardize(rng.normal(size=(m, n)))[0]
    y, w, samples = X.sum(axis=1) + rng.normal(size=m), rng.normal(size=n), rng.normal(size=(5, m))
    return {
        **{"X": X, "x": X[:, 0].copy(), "y": y, "y_hat": X @ w, "truth": y, "omega": rng.uniform(1, 2, m)},
        **dict.fromkeys(["w", "mean", "x_new", "theta", "velocity", "slope", "t", "value", "knots"], w),
        **dict.fromkeys(["b", "sigma", "effect", "decay", "epoch"], 1.0),
        **dict.fromkeys(["alpha", "beta", "penalty"], 0.01),
        **dict.fromkeys(["degree", "folds", "repeats", "spare"], 5),
        **dict.fromkeys(["j", "q", "count", "epochs"], 1),
        **dict.fromkeys(["towns", "noise", "predictions"], samples),
        **{"std": abs(w), "rng": rng, "batch_size": min(m // 2, 256), "orders": samples.argsort(axis=1)},
        **{"penalties": np.array([0.01, 0.1, 1]), "method": cl.ridge},
    }


def compared(ours, theirs):
    """Return the least seconds that each takes."""
    timers = [Timer(call, timer=time.process_time) for call in (ours, theirs)]
    first = [timer.timeit(1) for timer in timers]
    if max(first) > LONGEST_REPEATED:
        return first
    calls = max(1, int(SHORTEST_TIMING / max(timers[0].timeit(1), 1e-6)))
    return np.min([[timer.timeit(calls) / calls for timer in timers] for _ in range(REPEATS)], axis=0)


def report(name, shape, times, target=None):
    """Print one line, and say whether it misses its target."""
    ratio, aim = times[0] / times[1], f" (target {target})" if target else ""
    print(f"{name:<28}{shape[0]:>8,} × {shape[1]:<5}{times[0] * 1e3:>10.3f} ms  × {ratio:.2f}{aim}")
    return bool(target and ratio > target)


def formulas(names):
    for shape in (SMALL, LARGE):
        offered = arguments(*shape)
        for name in names:
            formula = getattr(cl, name)
            needs = [p.name for p in inspect.signature(formula).parameters.values() if p.default is p.empty]
            if set(needs) <= set(offered):
                ours = partial(formula, **{need: offered[need] for need in needs})
                if not inspect.unwrap(formula).__code__.co_kwonlyargcount:
                    ours = partial(formula, *ours.keywords.values())
                plain = partial(unchecked(formula), *ours.args, **ours.keywords)
                yield report(name, shape, compared(ours, plain), TARGETS.get((name, shape)))


def lassos():
    rng = np.random.default_rng(0)
    for shape in [(2000, 500), (100, 10), (100_000, 20)]:
        for shared in (0, 1):  # the correlation of the columns is 0 or 0.5
            X = cl.standardize(rng.normal(size=shape) + shared * rng.normal(size=(shape[0], 1)))[0]
            y = X[:, :20] @ rng.normal(size=min(20, shape[1])) + rng.normal(size=shape[0])
            for penalty in (0.1,) if shared else (0.1, 0.03, 0.01, 0.003):
                theirs = Lasso(penalty, tol=LASSO_TOLERANCE, max_iter=10**6)
                np.testing.assert_allclose(cl.lasso(X, y, penalty)[0], theirs.fit(X, y).coef_, atol=1e-6)
                times = compared(partial(cl.lasso, X, y, penalty), partial(theirs.fit, X, y))
                yield report(f"lasso {penalty}, correlation {shared / 2}", shape, times, LASSO_TARGET)


def main(names):
    names = names or [name for name in cl.__all__ if hasattr(getattr(cl, name), "__wrapped__")]
    missed = [*formulas([name for name in names if name != "lasso"]), *(lassos() if "lasso" in names else [])]
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
