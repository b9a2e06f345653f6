"""Guards for the formulas about samples."""

from .arrays import Rows, Vector


def several_values(y: Vector) -> None:
    """Refuse a sample of one value, which has no sample standard deviation."""
    if len(y) < 2:
        raise ValueError("y has only one value. Estimating a standard error needs at least two.")


def draws_within_y(y: Vector, draws: Rows) -> None:
    """Refuse a position that y does not have."""
    for position in (draws.min(), draws.max()):
        if not 0 <= position < len(y):
            raise ValueError(
                f"draws must hold positions in y, from 0 to {len(y) - 1}, but it holds {position}."
            )
