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
    recipe = cl.datasets.concrete_recipes(clean)
    recipes = np.random.default_rng(SEED).permutation(np.unique(recipe))
    held_out = np.isin(recipe, recipes[: len(recipes) // 5])
    labelled = clean.assign(recipe=recipe)
    train, test = labelled[~held_out], labelled[held_out]
    print(f"{len(recipes)} recipes: {len(train)} rows to train on, {len(test)} held out")
    return ingredients, train, test


def fit_both_ways(train: pd.DataFrame, ingredients: list[str]) -> Any:
    """Choose features on the training rows, then fit with both solvers."""
    mix = "compressive_strength ~ " + " + ".join(ingredients)
    formulas = ["compressive_strength ~ cement + log_age", f"{mix} + age", f"{mix} + log_age"]
    scores = cl.compare(formulas, train, groups="recipe")["rmse"]
    for name, score in zip(
        ["cement and log_age", "all, with age", "all, with log_age"], scores, strict=False
    ):
        print(f"{name:<20} RMSE {score:.1f} MPa")

    formula = formulas[2]
    model = cl.fit(formula, train, groups="recipe")
    Z, mean, std = cl.standardize(train[[*ingredients, "log_age"]])
    run = cl.gradient_descent(Z, train["compressive_strength"], cl.max_stable_rate(Z) / 2)
    w, b = cl.unscale(run.w, run.b, mean, std)
    print(f"descent {run.status}; agrees with fit: {np.allclose([*w, b], [*model.w, model.b], rtol=1e-3)}")
    return formula, model


def diagnose(train: pd.DataFrame, ingredients: list[str], formula: str, model: Any) -> Any:
    """Read the errors and the overlap, ask for a second opinion, and try its advice."""
    errors = train[[*ingredients, "log_age"]].assign(
        error=model.predict(train) - train["compressive_strength"]
    )
    old = errors["log_age"] > np.log(100)
    print(f"mean error past 100 days: {errors['error'][old].mean():+.1f} MPa")
    cl.plots.columns(errors, "error", title="The model is too high for the oldest samples")
    print(f"largest VIF: {cl.vif(train[[*ingredients, 'log_age']]).max():.1f}")
    print(cl.diagnose(formula, train, groups="recipe"))

    rivals = cl.compare([formula, f"{formula} + I(superplasticizer**2)"], train, groups="recipe")["rmse"]
    print(f"RMSE {rivals.iloc[0]:.2f} MPa as it was, and {rivals.iloc[1]:.2f} with the bend")
    final_formula = rivals.idxmin()
    final = cl.fit(final_formula, train, groups="recipe")
    return final_formula, final


def report(
    table: pd.DataFrame, train: pd.DataFrame, test: pd.DataFrame, final_formula: str, final: Any
) -> None:
    """Score once on the held-out recipes, and say what was found."""
    actual, ranges = test["compressive_strength"].to_numpy(), final.predict_interval(test)
    error = cl.rmse(actual, final.predict(test))
    baseline = cl.rmse(actual, np.full(len(test), train["compressive_strength"].mean()))
    held = np.mean((ranges["low"] <= actual) & (actual <= ranges["high"]))
    reach = np.median(ranges["high"] - ranges["low"]) / 2

    # The held-out recipes had no say in the choice of model, so their interval is not flattered.
    fresh = cl.fit(final_formula, test, groups="recipe").summary()
    gain, low, high = fresh.loc["log_age"][["estimate", "low", "high"]] * np.log(2)

    print(f"""Question: how strong will a new concrete recipe be at a given age? An engineer could use
the answer to choose which recipes to test.
Data: Yeh (1998), less {table.duplicated().sum()} repeated rows. A fifth of the recipes were held out whole.
Model: the seven ingredients, the logarithm of age and a bend in superplasticizer, by cross-validation.
Result: on unseen recipes the RMSE is {error:.1f} MPa, against {baseline:.1f} MPa for the baseline. A 95%
range reaches about {reach:.0f} MPa to each side, and these held {held:.0%} of the unseen strengths.
Reading: for a fixed recipe, each doubling of age goes with {gain:.1f} MPa more on average
(95% interval {low:.1f} to {high:.1f}, from the held-out recipes).
Limits: after three months, strength grows more slowly than the model says. Errors are larger for
strong mixes. The ingredients share one cubic metre, so none can change alone, and their weights are
entangled. This is no substitute for testing a mix that will carry a load.""")
