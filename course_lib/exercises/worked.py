"""A worked analysis of the concrete data. Each function's body is one cell of the capstone's solutions."""

from typing import Any

import numpy as np
import pandas as pd

import course_lib as cl


def look(table: pd.DataFrame) -> Any:
    """Clean the table, and find the bend."""
    print(f"{table.isna().sum().sum()} missing values, {table.duplicated().sum()} repeated rows")
    clean = table.drop_duplicates().reset_index(drop=True)
    clean["log_age"] = np.log(clean["age"])
    for column in ["age", "log_age"]:
        print(
            f"correlation of strength with {column}: {clean[column].corr(clean['compressive_strength']):.2f}"
        )
    return clean


def split(clean: pd.DataFrame, SEED: int) -> Any:
    """Hold out a fifth of the recipes."""
    ingredients = list(clean.columns[:7])
    # Some recipes were entered twice, rounded differently, so mixes that agree to 1 kg count as one.
    mixes, recipe = clean[ingredients].to_numpy(), np.arange(len(clean))
    for mix in mixes:
        alike = recipe[np.abs(mixes - mix).max(axis=1) <= 1]
        recipe[np.isin(recipe, alike)] = alike.min()

    recipes = np.random.default_rng(SEED).permutation(np.unique(recipe))
    fifth = len(recipes) // 5
    held_out = np.isin(recipe, recipes[:fifth])
    train, test = clean[~held_out], clean[held_out]
    print(f"{len(recipes)} recipes: {len(train)} rows to train on, {len(test)} held out")
    return ingredients, recipe, recipes, fifth, train, test


def fit_both_ways(train: pd.DataFrame, ingredients: list[str], recipe: Any, recipes: Any, fifth: int) -> Any:
    """Choose features on the training rows, then fit with both solvers."""
    y_train = train["compressive_strength"]
    check_rows = np.isin(recipe[train.index], recipes[-fifth:])  # another fifth, to choose features with
    for age in ["age", "log_age"]:
        X_train = train[[*ingredients, age]]
        trial = cl.fit(X_train[~check_rows], y_train[~check_rows])
        print(f"RMSE with {age}: {cl.rmse(y_train[check_rows], trial.predict(X_train[check_rows])):.1f} MPa")

    X_train = train[[*ingredients, "log_age"]]
    model = cl.fit(X_train, y_train)
    Z, mean, std = cl.standardize(X_train)
    run = cl.gradient_descent(Z, y_train, cl.max_stable_rate(Z) / 2)
    w, b = cl.unscale(run.w, run.b, mean, std)
    print(f"descent {run.status}; agrees with fit: {np.allclose([*w, b], [*model.w, model.b], rtol=1e-3)}")
    return X_train, y_train, model


def diagnose(X_train: pd.DataFrame, y_train: pd.Series, model: Any) -> None:
    """Look at the overlap of the features, and at the errors."""
    for name, factor in zip(X_train.columns, cl.vif(X_train), strict=True):
        print(f"VIF {factor:4.1f}  {name}")
    errors = X_train.assign(error=model.predict(X_train) - y_train)
    old = errors["log_age"] > np.log(100)
    print(f"mean error past 100 days: {errors['error'][old].mean():+.1f} MPa")
    cl.plots.columns(errors, "error", title="The model is too high for the oldest samples")


def report(
    table: pd.DataFrame,
    X_train: pd.DataFrame,
    y_train: pd.Series,
    test: pd.DataFrame,
    recipe: Any,
    model: Any,
) -> None:
    """Score once on the held-out recipes, and say what was found."""
    y_test = test["compressive_strength"]
    error = cl.rmse(y_test, model.predict(test[X_train.columns]))
    baseline = cl.rmse(y_test, np.full(len(test), y_train.mean()))

    # Rows of one recipe are related, so the bootstrap draws whole recipes.
    rows_by_recipe = list(X_train.groupby(recipe[X_train.index]).indices.values())
    rng, gains = np.random.default_rng(0), []
    for _ in range(200):
        drawn = rng.integers(len(rows_by_recipe), size=len(rows_by_recipe))
        rows = np.concatenate([rows_by_recipe[k] for k in drawn])
        gains.append(cl.fit(X_train.iloc[rows], y_train.iloc[rows]).w["log_age"] * np.log(2))
    low, high = np.percentile(gains, [2.5, 97.5])  # the middle 95% of the refits

    gain = model.w["log_age"] * np.log(2)
    print(f"""Question: how strong will a new concrete recipe be at a given age? An engineer could use
the answer to choose which recipes to test.
Data: Yeh (1998), less {table.duplicated().sum()} repeated rows. A fifth of the recipes were held out whole.
Model: linear in the seven ingredients and the logarithm of age.
Result: on unseen recipes the RMSE is {error:.1f} MPa, against {baseline:.1f} MPa for the baseline.
Reading: for a fixed recipe, up to about three months, each doubling of age goes with {gain:.1f} MPa more
(95% interval {low:.1f} to {high:.1f}, from resampling recipes).
Limits: after that, strength grows more slowly than the model says. Errors are larger for strong
mixes. The ingredients share one cubic metre, so none can change alone, and their weights are
entangled. This is no substitute for testing a mix that will carry a load.""")
