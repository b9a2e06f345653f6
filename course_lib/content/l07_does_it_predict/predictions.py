"""The predictions of lesson 07."""

from course_lib.authoring import Question

# Each of these is Python for the tests, and uses the lesson's variables.
TRAINING_AND_HELD_OUT_RISE = (
    "[np.diff([rmse(rows['price'], np.polynomial.Polynomial.fit(train['sqft'][:30], train['price'][:30], "
    "degree)(rows['sqft'])) for degree in [1, 9]])[0] > 0 for rows in [train[:30], test]]"
)
DISAGREEMENT = "np.ptp([curve(4000) for curve in polynomials.values()])"
FAR_RMSE = (
    "max(rmse((far := ames[ames['sqft'] > 3000])['price'], curve(far['sqft'])) "
    "for curve in polynomials.values())"
)
DEPENDENT_COLUMNS = "1 + dummies.shape[1] - np.linalg.matrix_rank(cl.design_matrix(dummies))"
GAIN_FROM_A_FIFTH_DUMMY = (
    "np.diff([np.linalg.matrix_rank(cl.design_matrix(dummies.iloc[:, :count])) for count in [4, 5]])[0]"
)
LOG_OVER_PLAIN = "np.divide(*cl.compare(pair, train)['rmse'].iloc[[1, 0]])"
R_SQUARED_BEFORE_THE_SALE = (
    "cl.r_squared(test['price'], leaky.predict(taxed[:586].assign(tax=taxed['tax'].mean())))"
)

ITEMS = {
    "higher_degree": Question(
        answer="b",
        calculation={
            "a": f"{TRAINING_AND_HELD_OUT_RISE} == [False, False]",
            "b": f"{TRAINING_AND_HELD_OUT_RISE} == [False, True]",
            "c": f"{TRAINING_AND_HELD_OUT_RISE} == [True, True]",
        },
        why="A polynomial of higher degree can make the same predictions as one of lower degree, so its "
        "training RMSE cannot be higher. But it also follows chance details of the training houses, and "
        "that makes its held-out RMSE worse.",
        replies={
            "a": "A flexible curve follows chance details of these few houses. Do other houses share them?",
            "c": "If its extra coefficients are zero, the larger model is the same as the smaller one. Can "
            "its best fit to the training rows be worse?",
        },
        hints=[
            "Can a polynomial of degree 9 be a straight line, with the right coefficients?",
            "Least squares chooses the coefficients by looking at only one of the two sets.",
        ],
    ),
    "outside_the_data": Question(
        answer="c",
        calculation={
            "a": f"{FAR_RMSE} < 2 * model.rmse",
            "b": f"{FAR_RMSE} >= 2 * model.rmse and {DISAGREEMENT} < model.rmse",
            "c": f"{FAR_RMSE} >= 2 * model.rmse and {DISAGREEMENT} >= model.rmse",
        },
        why="The data keeps the curves close together only where there are houses. Outside that range, "
        "the highest power of each polynomial soon becomes huge, and it outweighs the other terms. "
        "A held-out score cannot warn "
        "you, because the held-out houses are inside the range too.",
        replies={
            "a": "The score was measured only on houses inside the range. Does it say anything about others?",
            "b": "The curves agree where the data forces them to. What would force them to agree elsewhere?",
        },
        hints=[
            "Were any of the held-out houses as large as this one?",
            "If you double x, what happens to x to the power 5?",
        ],
    ),
    "dummy_trap": Question(
        answer="c",
        calculation={
            "a": f"{GAIN_FROM_A_FIFTH_DUMMY} > 0",
            "b": f"{DEPENDENT_COLUMNS} == 0",
            "c": f"{DEPENDENT_COLUMNS} > 0",
        },
        why="Every row has a 1 in exactly one dummy, so the five dummies add up to the intercept's column of "
        "ones. You could add any amount to all five coefficients, and subtract it from the intercept, "
        "without changing a prediction. As in lesson 06, the columns are linearly dependent. This mistake "
        "is called the dummy trap.",
        replies={
            "a": "The fifth column tells the model nothing new. It is 1 exactly when the other four are 0.",
            "b": "Add the same amount to all five coefficients, and subtract it from the intercept. Does any "
            "prediction change?",
        },
        hints=[
            "Add the five columns together, row by row.",
            "The intercept multiplies a column of ones. Compare your sum with that column.",
        ],
    ),
    "log_in_dollars": Question(
        answer="a",
        calculation={
            "a": f"{LOG_OVER_PLAIN} > 1.1",
            "b": f"0.9 <= {LOG_OVER_PLAIN} <= 1.1",
            "c": f"{LOG_OVER_PLAIN} < 0.9",
        },
        why="In this model, every extra square foot multiplies the price by the same number. So for a few "
        "very large houses it predicts millions of dollars. The RMSE squares each residual, and those few "
        "houses add far more to it than any others. "
        "Using the logarithm of the size as well removes this problem. (If you "
        "change the seed, those houses may fall in the test set, and the difference is then smaller.)",
        replies={
            "b": "The two models have different shapes. What does each predict for a house of four times "
            "the usual size?",
            "c": "A residual in logarithms is a percentage. How many dollars is a large percentage of a very "
            "large prediction?",
        },
        hints=[
            "In dollars, this model's prediction rises faster and faster as the size grows.",
            "Its residual plot had a few outliers. What does squaring do to a few very large residuals?",
        ],
    ),
    "leaky_feature": Question(
        answer="b",
        calculation={
            "a": f"taxed_score > 0.9 and {R_SQUARED_BEFORE_THE_SALE} > 0.5",
            "b": f"taxed_score > 0.9 and {R_SQUARED_BEFORE_THE_SALE} <= 0.5",
            "c": "taxed_score < leaky.r2 - 0.1",
        },
        why="The test rows have the tax column too, so the test score is almost perfect. But the tax is not "
        "known until after the sale. So the model cannot predict the price of any house that is still for "
        "sale.",
        replies={
            "a": "How would you find the tax for a house whose price you do not know yet?",
            "c": "The tax reveals the price in the test rows just as well as in the training rows.",
        },
        hints=[
            "The new column is calculated from the price.",
            "Do the test rows have that column? Would a house that is still for sale have it?",
        ],
    ),
}
