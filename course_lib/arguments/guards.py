"""Data on which a formula would give a wrong answer, and what to tell the user instead."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..text.wording import listed, quoted
from .arrays import Matrix, Vector
from .rounding import Dependence, is_constant, is_rounding, lengths

Labels = Sequence[Hashable]

WORST_CONDITION = 1e10  # of float64's 16 digits, the normal equation then still keeps about 6
MOST_FEATURES = 2000  # the work grows with the cube of this
SMALLEST_SPREAD = 1e-100  # below this, squares come close to underflowing
CLEARLY_SOLVABLE = WORST_CONDITION / 10  # leaves room for the rounding in a quick estimate of the condition
CLEARLY_SPREAD = 1e-80  # a column this long and well conditioned varies by more than SMALLEST_SPREAD
CLEARLY_VARYING = 1e-9  # of a value: a difference that is far more than rounding
GLANCE = 100  # rows, in which most columns show that they vary
LONG, SAMPLING_STEP = 20_000, 37  # rows, from which a sample is tried first: one row in so many
MOST_DEPENDENT_LISTED = 30
NOTABLE_SHARE = 0.1  # of the largest part in the flattest direction


def constant_column(label: Hashable, value: float) -> ValueError:
    """Return the refusal of a column that never varies."""
    return ValueError(
        f"Column {quoted(label)} is constant (always {value:g}), so it has no spread and tells the model "
        "nothing that the intercept b does not. Leave it out."
    )


def varying_columns(X: Matrix, labels: Labels) -> None:
    """Refuse a column that is constant, or whose spread is too small to square."""
    first, others = X[0], X[1:GLANCE]
    if (abs(others - first) > CLEARLY_VARYING * abs(first) + CLEARLY_SPREAD).any(axis=0).all():
        return
    for j in np.flatnonzero(is_constant(X)).tolist():
        raise constant_column(labels[j], X[0, j])
    for j in np.flatnonzero(np.ptp(X, axis=0) < SMALLEST_SPREAD).tolist():
        raise ValueError(f"Column {quoted(labels[j])} varies by under {SMALLEST_SPREAD}. Use smaller units.")


def varying_target(y: Vector) -> None:
    """Refuse a y that leaves nothing to explain."""
    if is_constant(y):
        raise ValueError("y is constant, so its mean predicts it exactly and there is nothing to predict.")


def enough_rows(m: int, unknowns: int) -> None:
    """Refuse fewer equations than unknowns."""
    if m < unknowns:
        raise ValueError(
            f"Too few rows: {m} cannot determine {unknowns} parameters, so many fits are equally good. Add "
            "rows or use fewer features."
        )


def spare_rows(X: Matrix) -> None:
    """Refuse a fit that goes through every point."""
    if len(X) <= X.shape[1] + 1:
        raise ValueError("Too few rows: the fit is exact, so no residuals are left to estimate the noise.")


def several_features(X: Matrix) -> None:
    """Refuse a single feature, because a variance inflation factor predicts it from the others."""
    if X.shape[1] < 2:
        raise ValueError("A variance inflation factor needs at least two features.")


def few_enough_columns(X: Matrix) -> None:
    """Refuse a table so wide that the work would seem to hang."""
    if X.shape[1] > MOST_FEATURES:
        raise ValueError(
            f"X has {X.shape[1]:,} columns, and the limit is {MOST_FEATURES:,}. If they came from "
            "`pd.get_dummies`, leave out names and ID codes, which make one column for every row."
        )


def few_enough_rows_or_columns(X: Matrix) -> None:
    """Refuse a table that is both very wide and long. Either alone is quick."""
    if len(X) > MOST_FEATURES:
        few_enough_columns(X)


def independent_columns(dependence: Dependence, labels: Labels) -> None:
    """Refuse columns of which one can be calculated from the others, and name them."""
    involved = [labels[j] for j in dependence.columns()]
    if len(involved) == 1:
        raise ValueError(
            f"Column {listed(involved)} is almost constant: it varies only in its last digits, which may be "
            "only rounding. If that variation is real, subtract its first value. Otherwise leave it out."
        )
    if involved:
        raise ValueError(
            f"Columns {listed(involved, most=MOST_DEPENDENT_LISTED)} are linearly dependent: one can be "
            "calculated from the rest (a copy, one quantity in two units, or a 0/1 column for every "
            "category), so there is no unique answer. Leave one of them out."
        )


def is_well_conditioned(X: Matrix, condition: float = CLEARLY_SOLVABLE) -> bool:
    """Say whether AᵀA is so far from singular that the slower search for a cause could find nothing."""
    if len(X) > LONG:  # more rows never lower the smallest eigenvalue, and the trace bounds the largest
        flat = X.ravel("K")
        smallest, trace = np.linalg.eigvalsh(_products(X[::SAMPLING_STEP].copy()))[0], len(X) + flat @ flat
        if trace * (X.shape[1] + 1) < condition * smallest:  # scaling the columns costs at most n + 1 times
            return True
    products = _products(X)
    scale = np.sqrt(products.diagonal())
    if scale.min() < CLEARLY_SPREAD:
        return False
    curvatures = np.linalg.eigvalsh(products / scale / scale[:, None])
    return bool(curvatures[-1] < condition * curvatures[0])


def _products(X: Matrix) -> Matrix:
    """Return AᵀA without making A. Only its lower triangle is right, which is all that eigvalsh reads."""
    products = np.empty((X.shape[1] + 1, X.shape[1] + 1))
    products[0], products[1:, 0], products[1:, 1:] = len(X), np.ones(len(X)) @ X, X.T @ X
    return products


def _doubtful_factor(X: Matrix, labels: Labels) -> Matrix | None:
    """Refuse an X with no single best fit. Return R from the centred X's QR, unless there is no doubt."""
    enough_rows(len(X), X.shape[1] + 1)
    few_enough_columns(X)
    if is_well_conditioned(X):
        return None
    X = np.asfortranarray(X)  # numpy works down a column far faster when it is in one piece
    varying_columns(X, labels)
    R = np.asarray(np.linalg.qr(X - X.mean(axis=0), mode="r"))
    independent_columns(Dependence(R, X.mean(axis=0), len(X)), labels)
    return R


def one_best_fit(X: Matrix, labels: Labels) -> None:
    """Refuse an X for which many fits are equally good."""
    _doubtful_factor(X, labels)


def solvable(X: Matrix, labels: Labels) -> None:
    """Refuse an X for which AᵀA is singular, or so nearly singular that rounding would decide the answer."""
    if (R := _doubtful_factor(X, labels)) is None:
        return
    R = R / np.sqrt(len(X))
    M = np.block([[1, X.mean(axis=0)], [np.zeros((len(R), 1)), R]])  # MᵀM = AᵀA/m
    _, singular, Vt = np.linalg.svd(M / lengths(M))  # a change of units alone costs no digits
    condition = (singular[0] / singular[-1]) ** 2
    if condition > WORST_CONDITION:
        weakest = np.abs(Vt[-1, 1:])
        involved = [labels[j] for j in np.flatnonzero(weakest > NOTABLE_SHARE * weakest.max()).tolist()]
        raise ValueError(
            f"AᵀA is too ill-conditioned (condition number {condition:.0e}): rounding would make most "
            f"digits of the answer wrong. Look at {listed(involved, 'column')}: the usual causes are values "
            "far from zero compared with their spread, and nearly dependent columns. Standardise first, or "
            "use `fit`, which is more accurate."
        )


def solvable_with_penalty(X: Matrix, penalty: float) -> None:
    """Refuse constant or dependent columns, unless the penalty is large enough to give a unique answer."""
    if len(X) > X.shape[1] and is_well_conditioned(X):
        return
    centred = np.where(is_constant(X), 0, X - X.mean(axis=0))
    curvature = centred.T @ centred / len(X) + penalty * np.eye(X.shape[1])
    scale = np.sqrt(np.diag(curvature))
    lost = is_rounding(scale, np.abs(X).max(axis=0)).any()
    if lost or np.linalg.cond(curvature / np.outer(scale, scale)) > WORST_CONDITION:
        raise ValueError(
            "The columns are constant or dependent, and the penalty is too small to give a unique answer."
        )


def every_fold_fits(X: Matrix, labels: Labels, folds: int) -> None:
    """Refuse folds that leave the other rows with no single best fit."""
    if not 2 <= folds <= len(X):
        raise ValueError("folds must be between 2 and the number of rows.")
    one_best_fit(X, labels)
    for fold in range(folds):
        try:
            one_best_fit(X[np.arange(len(X)) % folds != fold], labels)
        except ValueError as refusal:
            raise ValueError(
                "The whole table can be fitted, but not with one fold held out. Merge its rare categories, "
                f"or use more rows. Without fold {fold}: {refusal}"
            ) from None
