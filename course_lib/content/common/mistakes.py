"""The mistakes that several lessons share. Each exercise says, with `by`, which edit makes them there."""

from course_lib.authoring import Mistake

NO_INTERCEPT = Mistake(
    "no_intercept",
    "b is missing from the predictions. Every prediction includes the intercept.",
    report="left the intercept out of the predictions",
)
INTERCEPT_SUBTRACTED = Mistake(
    "intercept_subtracted",
    "The intercept is subtracted. A larger b should lift every prediction.",
    report="subtracted the intercept",
)
FIRST_ROW_ONLY = Mistake(
    "first_row_only",
    "Only the first row is used. Is the return inside the loop?",
    report="counted only the first row",
)
TARGETS_NOT_SUBTRACTED = Mistake(
    "targets_not_subtracted",
    "The targets are never subtracted, so you are using the predictions in place of the errors.",
    report="never subtracted the targets",
)
INTERCEPT_WITH_WRONG_SIGN = Mistake(
    "intercept_with_wrong_sign",
    "b has the wrong sign. Written out, the error is (w·x + b) − y: check your brackets.",
    report="gave the intercept the wrong sign",
)
LAST_ROW_ONLY = Mistake(
    "last_row_only",
    "Only the last row is used. Does each turn of the loop add to the total, or replace it?",
    report="counted only the last row",
)
FIRST_ROW_SKIPPED = Mistake(
    "first_row_skipped",
    "The first row is skipped. The formulas count from 1, but Python counts from 0.",
    report="skipped the first row",
)
LAST_ROW_SKIPPED = Mistake(
    "last_row_skipped",
    "The last row is skipped. range(m) already stops at m − 1.",
    report="skipped the last row",
)
THREE_ROWS_ONLY = Mistake(
    "three_rows_only",
    "Only the first three rows are used. Get m from the arguments, because a table can have "
    "any number of rows.",
    report="counted only the first three rows",
)
ONE_ROW_M_TIMES = Mistake(
    "one_row_m_times",
    "The same row is used m times. Does the body of the loop use the loop's own index, or a "
    "variable from somewhere else?",
    report="counted one row m times",
)
SUMMED_BEFORE_SQUARING = Mistake(
    "summed_before_squaring",
    "The errors are added before they are squared, so positive and negative errors cancel. "
    "Which should come first?",
    report="added the errors up before squaring them",
)
ABSOLUTE_NOT_SQUARED = Mistake(
    "absolute_not_squared",
    "These are absolute errors. J squares each error.",
    report="took absolute errors where they should square",
)
MEAN_ABSOLUTE_ERROR = Mistake(
    "mean_absolute_error",
    "This is the mean absolute error. J squares each error, and halves the mean.",
    report="worked out the mean absolute error, not J",
)
ERRORS_NOT_SQUARED = Mistake(
    "errors_not_squared",
    "The errors are not squared, so positive and negative errors cancel.",
    report="did not square the errors",
)
DOUBLED_NOT_SQUARED = Mistake(
    "doubled_not_squared",
    "This is the mean of the errors, with no squares. In Python, one star multiplies, and a "
    "power needs two stars.",
    report="doubled the errors where they should square",
)
NORM_NOT_SQUARED = Mistake(
    "norm_not_squared",
    "That uses the length (or norm) of the errors, which has a square root in it. J needs "
    "the sum of the squares, with no root.",
    report="took the norm of the errors and did not square it",
)
ROOT_OF_THE_MEAN = Mistake(
    "root_of_the_mean",
    "That is the RMSE, which has a square root in it. J is half the mean squared error, with no root.",
    report="worked out the RMSE, not J",
)
ROOT_OF_THE_COST = Mistake(
    "root_of_the_cost",
    "You took a square root of the result. J has no square root.",
    report="took the square root of the cost",
)
SQUARED_SEPARATELY = Mistake(
    "squared_separately",
    "You squared the prediction and the target separately. Square their difference.",
    report="squared the prediction and the target separately",
)
ONLY_TARGET_SQUARED = Mistake(
    "only_target_squared",
    "Only the target is squared. Put brackets round the whole error.",
    report="squared only the target",
)
SQUARES_NOT_ADDED_UP = Mistake(
    "squares_not_added_up",
    "The squared errors are never added up. J is one number for the whole table.",
    report="never added up the squared errors",
)
DIVIDED_INSIDE_THE_LOOP = Mistake(
    "divided_inside_the_loop",
    "The division is inside the loop, so the early rows are divided again and again.",
    report="divided inside the loop",
)
COLUMN_MINUS_FLAT = Mistake(
    "column_minus_flat",
    "Every prediction is compared with every target. A column of shape (m, 1) minus a "
    "flat array of shape (m,) makes an m-by-m table. Keep both flat.",
    report="subtracted a flat array from a column",
)
SUMMED_NOT_AVERAGED = Mistake(
    "summed_not_averaged",
    "J is a mean over the rows: what happens to its 1/m?",
    report="summed where they should average",
)
HALF_LEFT_OUT = Mistake(
    "half_left_out", "That is the mean squared error. J is half of it.", report="left the ½ out of the cost"
)
PLAIN_SUM_OF_SQUARES = Mistake(
    "plain_sum_of_squares",
    "That is the sum of the squared errors. J is half of their mean.",
    report="summed the squares and never divided by 2m",
)
NO_BRACKETS_ROUND_2M = Mistake(
    "no_brackets_round_2m",
    "Python reads 1/2*m as (1/2)·m, which multiplies by m. Where do the brackets go?",
    report="left out the brackets round 2m",
)
DIVIDED_BY_M_MINUS_1 = Mistake(
    "divided_by_m_minus_1",
    "You divided by m − 1. This is a plain mean over all m rows.",
    report="divided by m − 1, not m",
)
ROW_COUNT_WRITTEN_IN = Mistake(
    "row_count_written_in",
    "You divide by a fixed number, whatever the size of the table. Take m from the arguments.",
    report="wrote in a fixed number of rows",
)
HALVED_TWICE = Mistake(
    "halved_twice", "You multiply by ½ twice. J has only one ½.", report="halved the cost twice"
)
AVERAGED_TWICE = Mistake(
    "averaged_twice", "You divide by m twice. A mean has already divided by m.", report="divided by m twice"
)
DOUBLED_NOT_HALVED = Mistake(
    "doubled_not_halved",
    "The 2 should divide, not multiply.",
    report="doubled the cost where they should halve it",
)
SUM_AND_MEAN_MIXED = Mistake(
    "sum_and_mean_mixed",
    "The top and the bottom of your fraction are divided by different numbers, as they are when one is a "
    "sum and the other is a mean. Use two sums, or two means.",
    report="mixed a sum and a mean in one fraction",
)
STAR_FOR_MATRIX_PRODUCT = Mistake(
    "star_for_matrix_product",
    "* only multiplies matching entries, and does not add them. A dot product or a matrix "
    "product is written with @.",
    report="wrote * where they needed @",
)
INTERCEPT_FOR_EVERY_FEATURE = Mistake(
    "intercept_for_every_feature",
    "b is added once for every feature. Each prediction should get it only once.",
    report="added the intercept once for every feature",
)
LAST_FEATURE_ONLY = Mistake(
    "last_feature_only",
    "Only the last feature is used. Does your inner loop add to the total, or replace it?",
    report="counted only the last feature",
)
THREE_FEATURES_ONLY = Mistake(
    "three_features_only",
    "At most three features are used. Get n from the arguments, because a table can have any "
    "number of columns.",
    report="counted only three features",
)
DIVIDED_BY_N = Mistake(
    "divided_by_n",
    "You divided by the number of features, n. The mean is over the m rows.",
    report="divided by the number of features, not of rows",
)
SIGNS_LOST = Mistake(
    "signs_lost",
    "The signs of the errors have been removed. You need them, because they say in which direction to move.",
    report="lost the signs",
)
ERRORS_STILL_SQUARED = Mistake(
    "errors_still_squared",
    "The errors are still squared. What is the derivative of e²?",
    report="left the errors squared in the derivative",
)
PRODUCT_OF_MEANS = Mistake(
    "product_of_means",
    "You averaged the errors and the feature separately, and then multiplied. Multiply each "
    "error by its own row's value first. The mean of the products is not the product of the "
    "means.",
    report="multiplied two means where they should average the products",
)
ERROR_BACKWARDS = Mistake(
    "error_backwards",
    "The error is the prediction minus the target, ŷ − y. In which order do you subtract?",
    report="took y − ŷ for the error, not ŷ − y",
)
TWO_NOT_CANCELLED = Mistake(
    "two_not_cancelled",
    "The derivative of a square has a factor of 2. What does that 2 do to the ½ in J?",
    report="kept the 2 that the ½ cancels",
)
HALF_NOT_CANCELLED = Mistake(
    "half_not_cancelled",
    "The ½ in J is still there. What does the 2 from differentiating the square do to it?",
    report="kept the ½ that the 2 cancels",
)
DOUBLED_AND_SUMMED = Mistake(
    "doubled_and_summed",
    "The 2 from the square cancels the ½ in J, and the 1/m stays.",
    report="kept the 2 and lost the 1/m",
)
MULTIPLIED_BY_M = Mistake(
    "multiplied_by_m",
    "You multiply by m where you should divide.",
    report="multiplied by m where they should divide",
)
HALF_TIMES_M = Mistake(
    "half_times_m",
    "Python reads 1/2*m as (1/2)·m, which multiplies by m. Also, should the ½ still be there "
    "after you take the derivative?",
    report="kept the ½ and multiplied by m",
)
STEPPED_UPHILL = Mistake(
    "stepped_uphill",
    "That step goes uphill. The gradient points in the direction in which J rises.",
    report="stepped uphill",
)
NO_LEARNING_RATE = Mistake(
    "no_learning_rate",
    "The learning rate is missing, so the step is the whole gradient.",
    report="left out the learning rate",
)
LEARNING_RATE_TWICE = Mistake(
    "learning_rate_twice", "The learning rate is applied twice.", report="applied the learning rate twice"
)
DIVIDED_BY_LEARNING_RATE = Mistake(
    "divided_by_learning_rate",
    "You divide by the learning rate. A smaller α should make a shorter step.",
    report="divided by the learning rate",
)
NEW_VALUES_NOT_KEPT = Mistake(
    "new_values_not_kept",
    "Nothing moves, so every cost is the cost at the start. `step` returns the new values: are you "
    "keeping them?",
    report="did not keep what each step returned",
)
FITTED_ON_EVERY_ROW = Mistake(
    "fitted_on_every_row",
    "The model is fitted on every row, so it has seen the ones that it is scored on.",
    report="fitted on the held-out rows too",
)
TRAINING_ERRORS = Mistake(
    "training_errors",
    "These scores come from the training rows. Score each model on the held-out rows, to which it was "
    "not fitted.",
    report="scored on the training rows",
)
INTERCEPT_LEFT_OUT = Mistake(
    "intercept_left_out",
    "The entry for the intercept is missing from your result. It should come first.",
    report="left out the intercept's entry",
)
