"""The predictions of lesson 10."""

from course_lib.authoring import Question

ITEMS = {
    "related_rows": Question(
        answer="b",
        why=(
            "A new recipe will have no rows in the training set. To make the test equally hard, the "
            "recipes in the test set must have no rows in the training set either."
        ),
        replies={
            "a": "Most of the test rows would then have the same recipe in the training set, at "
            "another age. That is easier than predicting a new recipe.",
            "c": "That tests how well you can predict old concrete from young concrete, which is a "
            "different question. The same recipes would also be in both sets.",
        },
        hints=[
            "The test set takes the place of the rows that you will need to predict later.",
            "What will be new about those rows?",
        ],
        calculation={
            "a": "(recipe := datasets.concrete_recipes(table)) is not None and (out := "
            "np.random.default_rng(0).random(len(table)) < 0.2).any() and not "
            "np.isin(recipe[out], recipe[~out]).any()",
            "b": "(recipe := datasets.concrete_recipes(table)) is not None and (out := recipe % 5 == "
            "0).any() and not np.isin(recipe[out], recipe[~out]).any()",
            "c": "(recipe := datasets.concrete_recipes(table)) is not None and (out := table['age'] "
            "> table['age'].quantile(0.8)).any() and not np.isin(recipe[out], "
            "recipe[~out]).any()",
        },
    ),
    "solvers_disagree": Question(
        answer="a",
        why=(
            "The cost has only one minimum, and `fit` calculates it directly. When two features are "
            "strongly correlated, very different coefficients have almost the same cost. Gradient "
            "descent can then reach nearly the lowest cost long before it reaches the right "
            "coefficients."
        ),
        replies={
            "b": "The cost $J$ has only one minimum, unless one column can be calculated exactly "
            "from the others.",
            "c": "Both methods minimise the same cost on the same rows. At the minimum, they would "
            "over-fit by exactly the same amount.",
        },
        hints=[
            "How many minima does the cost $J$ have?",
            "In lesson 05, a descent stopped because the cost was hardly falling. Were its "
            "coefficients right?",
        ],
        calculation={
            "a": "(v := np.random.default_rng(0).normal(size=(3, 5000))).any() and (pair := "
            "np.c_[v[0], v[0] + 0.02 * v[1]]).any() and (run := cl.gradient_descent(pair, "
            "(target := pair[:, 0] + v[2]), 0.5, max_steps=50)) and (best := "
            "cl.normal_equation(pair, target)) and 0 < cl.cost(pair, target, run.w, run.b) / "
            "cl.cost(pair, target, *best) - 1 < 1e-3 and abs(run.w - best[0]).min() > 0.1",
            "b": "np.linalg.matrix_rank(cl.design_matrix(table.drop(columns=TARGET))) < table.shape[1]",
            "c": "(v := np.random.default_rng(0).normal(size=(3, 10_000))).any() and (pair := "
            "np.c_[v[0], v[0] + 0.02 * v[1]]).any() and (target := pair[:, 0] + v[2]).any() and "
            "(run := cl.gradient_descent(pair[:5000], target[:5000], 0.5, max_steps=50)) and "
            "cl.cost(pair[5000:], target[5000:], *cl.normal_equation(pair[:5000], target[:5000])) "
            "> 1.01 * cl.cost(pair[5000:], target[5000:], run.w, run.b)",
        },
    ),
    "which_interval": Question(
        answer="a",
        why=(
            "That is the prediction interval, which is for one sale. It allows for the house's own "
            "noise, which more data cannot remove. The narrow interval is a confidence interval for "
            "the mean price of all such houses."
        ),
        replies={
            "b": "That interval is for the mean price of all such houses. Will this one house sell "
            "for exactly the mean price?",
            "c": "That range has the same width for a cheap house as for an expensive one. It also "
            "contains far fewer than 95%<!--given--> of prices.",
        },
        hints=[
            "The price of one house has its own noise.",
            "With a million sales, one of the two intervals would become almost a single number. "
            "Could you then be sure of this house's price?",
        ],
        calculation={
            "a": "(own := ames_final.predict_interval(ames_test, original=True)) is not None and "
            "np.mean(ames_test['price'].to_numpy().clip(own['low'], own['high']) == "
            "ames_test['price']) > 0.9",
            "b": "(own := ames_final.predict_interval(ames_test, original=True)) is not None and "
            "np.mean(ames_test['price'].to_numpy().clip(own['mean low'], own['mean high']) == "
            "ames_test['price']) > 0.9",
            "c": "(own := ames_final.predict_interval(ames_test, original=True)) is not None and "
            "np.mean(abs(ames_test['price'].to_numpy() - own['prediction']) < "
            "scores['rmse'].min()) > 0.9",
        },
    ),
}
