"""A whole run of mini-batch descent, with momentum and decay."""

import numpy as np

from ..arguments import Matrix, Rows, guarded
from ..arguments.guards import few_enough_rows_or_columns
from ..arguments.kinds import Count, Features, LearningRate, NonNegative, PerRow, Seed, Share
from ..regression import design_matrix, max_stable_rate
from ..stochastic import decayed_rate

# As multiples of the starting RMSE. Momentum may overshoot on the way, but a run may not end there.
WORST_ON_THE_WAY = 1e3
WORST_AT_THE_END = 2


@guarded(few_enough_rows_or_columns)
@np.errstate(over="ignore", invalid="ignore")
def minibatch_path(
    X: Features,
    y: PerRow,
    alpha: LearningRate,
    *,
    batch_size: Count,
    epochs: Count,
    beta: Share = 0.0,
    decay: NonNegative = 0.0,
    seed: Seed = 0,
) -> tuple[Rows, Matrix]:
    """Descend from zero, shuffling every epoch. Return the rows read so far, and θ = (b, w), at each step.

    A batch of m rows is ordinary descent. Rows that do not fill a last batch are skipped in that epoch, since
    a short batch makes a noisier step. `beta` sets the momentum, and `decay` is as in `decayed_rate`.

    A run that diverges raises a ValueError. That is so if the last epoch's rate is over (1 + β) times
    `max_stable_rate`, or if the run ends with more than twice the RMSE that it started with.
    """
    A, m, rng = design_matrix(X), len(y), np.random.default_rng(seed)
    batch_size = min(batch_size, m)
    last_rate, limit = decayed_rate(alpha, decay, epochs - 1), (1 + beta) * max_stable_rate(X)
    if last_rate > limit:
        raise ValueError(
            f"Diverged: the rate is still {last_rate:.3g} in the last epoch, and the largest stable rate for "
            f"these features is {limit:.3g}. Use a smaller α, or standardise the features."
        )
    theta = velocity = np.zeros(A.shape[1])
    path = [theta]
    for epoch in range(epochs):
        rate = decayed_rate(alpha, decay, epoch)
        for rows in rng.permutation(m)[: m - m % batch_size].reshape(-1, batch_size):
            batch = A[rows]
            velocity = beta * velocity + (batch @ theta - y[rows]) @ batch / batch_size
            theta = theta - rate * velocity
            path.append(theta)
        allowed = WORST_ON_THE_WAY if epoch < epochs - 1 else WORST_AT_THE_END
        if not np.linalg.norm(A @ theta - y) <= allowed * np.linalg.norm(y):
            raise ValueError(f"Diverged in epoch {epoch + 1}. Use a smaller α, or standardise the features.")
    return batch_size * np.arange(len(path)), np.array(path)
