"""A worked analysis of the concrete data. Each function's body is one cell of the capstone's solutions."""

from typing import Any

import numpy as np
import pandas as pd

import course_lib as cl


def look(table: pd.DataFrame) -> Any:
    """Clean the table, and find the column whose pattern is curved."""
    print(f"{table.isna().sum().sum()} missing values, {table.duplicated().sum()} repeated rows")
    clean = table.drop_duplicates().reset_index(drop=True)
    for name, values in {"age": clean["age"], "log(age)": np.log(clean["age"])}.items():
        print(f"correlation of strength with {name}: {values.corr(clean['compressive_strength']):.2f}")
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
    formulas = ["compressive_strength ~ cement + log(age)", f"{mix} + age", f"{mix} + log(age)"]
    scores = cl.compare(formulas, train, groups="recipe")["rmse"]
    for name, score in zip(
        ["cement and log(age)", "all, with age", "all, with log(age)"], scores, strict=False
    ):
        print(f"{name:<20} RMSE {score:.1f} MPa")

    formula = formulas[2]
    model = cl.fit(formula, train, groups="recipe")
    features = train[ingredients].assign(log_age=np.log(train["age"]))
    Z, mean, std = cl.standardize(features)
    run = cl.gradient_descent(Z, train["compressive_strength"], cl.max_stable_rate(Z) / 2)
    w, b = cl.unscale(run.w, run.b, mean, std)
    print(f"descent {run.status}; agrees with fit: {np.allclose([*w, b], [*model.w, model.b], rtol=1e-3)}")
    return formula, model, features


def diagnose(train: pd.DataFrame, features: pd.DataFrame, formula: str, model: Any) -> Any:
    """Read the residuals and the VIFs, run `diagnose`, and try one of its suggestions."""
    residuals = train["compressive_strength"] - model.predict(train)
    print(f"mean residual after 100 days: {residuals[train['age'] > 100].mean():+.1f} MPa")
    cl.plots.columns(
        features.assign(residual=residuals), "residual", title="The oldest pieces are weaker than predicted"
    )
    print(f"largest VIF: {cl.vif(features).max():.1f}")
    print(cl.diagnose(formula, train, groups="recipe"))

    rivals = cl.compare([formula, f"{formula} + I(superplasticizer**2)"], train, groups="recipe")["rmse"]
    print(f"RMSE {rivals.iloc[0]:.2f} MPa as it was, and {rivals.iloc[1]:.2f} with the square")
    final_formula = rivals.idxmin()
    final = cl.fit(final_formula, train, groups="recipe")
    return final_formula, final


def report(
    table: pd.DataFrame, train: pd.DataFrame, test: pd.DataFrame, final_formula: str, final: Any
) -> None:
    """Score once on the held-out recipes, and end with the effects and their plot."""
    actual, ranges = test["compressive_strength"].to_numpy(), final.predict_interval(test)
    test_rmse = cl.rmse(actual, ranges["prediction"].to_numpy())
    baseline = cl.rmse(actual, np.full(len(test), train["compressive_strength"].mean()))
    inside = np.mean((ranges["low"] <= actual) & (actual <= ranges["high"]))
    half_width = np.median(ranges["high"] - ranges["low"]) / 2

    print(f"""Question: how strong will a new concrete recipe be at a given age? An engineer could use
the answer to choose which recipes to test.

Data: Yeh (1998), without {table.duplicated().sum()} repeated rows. A fifth of the recipes were held out,
with all their rows.

Model: the seven ingredients, the logarithm of age and the square of superplasticizer. It was the best
of four models by cross-validation.

Result: on the held-out recipes the RMSE is {test_rmse:.1f} MPa, and that of the baseline is
{baseline:.1f} MPa. A 95% prediction interval extends about {half_width:.0f} MPa to each side of the
prediction. These intervals contained {inside:.0%} of the held-out strengths.

Limits: after three months, strength grows more slowly than the model says. The residuals are larger for
strong concrete. The ingredients must fill one cubic metre, so no ingredient can change alone, and their
separate effects are uncertain. Concrete that will carry a load must still be tested.

The effects below come from the held-out recipes, which played no part in choosing the model.
""")
    print(cl.fit(final_formula, test, groups="recipe").effects())
    final.plot()
