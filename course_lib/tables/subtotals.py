"""Know a subtotal or a statistic by its numbers, whatever its label.

Walk down the table, and compare each row with the rows above it, back to an earlier subtotal or to the top.
A row matches if most of its numbers are the sum of those rows, or their mean. A row that looks unusual, or is
near the foot, may also be their count, spread, median, minimum or maximum. An ordinary row can match by
chance, so a match counts only if no other row comes anywhere near those numbers, or the label says "total"
too, or such sums divide up the whole table.
"""

from typing import Any

import numpy as np

from ..arguments import Matrix, Rows, Vector

# A match's isolation is the distance to the nearest other row, counted in last digits and multiplied over the
# matching columns. By chance, fewer than one table in N has a match with an isolation of N.
ISOLATED = 2000  # needed by any row
SOMEWHAT_ISOLATED = 50  # needed by the last row, or if most of the unusual rows match
ANY_MATCH = 1
FEWEST_DESCRIBED = 5  # rows. Among fewer, a spread or a count at the foot is too easily matched by chance
FOOT = 15  # rows, in which a block of statistics may stand
LONGEST_GROUP = 2000  # rows. The sum of more is so large that it looks unusual
RECENT_GROUPS = 6  # that a subtotal of subtotals may cover
MOST_FAILURES = 12  # rows compared in vain, one after another, before a search gives up
MOST_GROUPS = 300  # that are tried, in dividing a table
SUM, MEAN, COUNT, MEDIAN, MINIMUM, MAXIMUM = range(6)  # the first rows of `_statistics`


class Comparison:
    """Compares the rows of a table with statistics of its other rows."""

    def __init__(self, columns: list[Vector], unusual: Rows, labelled: Rows) -> None:
        """`unusual` marks the rows that look unlike most, and `labelled` those with a word such as total."""
        self.columns, self.unusual, self.labelled, self.m = columns, unusual, labelled, len(unusual)

    def summaries(self) -> list[int]:
        """Return the positions of the rows that sum up rows above them."""
        unusual, foot = self.unusual, np.zeros(self.m, bool)
        foot[max(self.m - FOOT, FEWEST_DESCRIBED) :] = True
        foot &= unusual | (self.m <= LONGEST_GROUP)  # comparing with a long table takes time
        needed = np.full(self.m, ISOLATED, np.int16)
        needed[-1], needed[self.labelled] = SOMEWHAT_ISOLATED if foot[-1] else ISOLATED, ANY_MATCH
        trusting = np.where(unusual, ANY_MATCH, needed)

        if unusual.any() and (
            self._most_unusual(self._walk(self.labelled, trusting))
            or self._most_unusual(self._walk(unusual, np.minimum(needed, SOMEWHAT_ISOLATED)))
        ):
            found = self._walk(unusual | foot, trusting)
        else:
            found = self._walk(self.labelled | foot, needed)
        if [*found.values()] == [2] and not unusual[[*found]].any():
            found = {}  # a single row that is the sum of two others is too common, as in 1, 2, 3
        of_everything = [k for k, size in found.items() if size > max(2, k - len(found))]
        if of_everything and self.m - of_everything[0] <= min(FOOT, of_everything[0] / 2 + 1):
            found |= dict.fromkeys(range(of_everything[0], self.m), 0)  # statistics that are not known here
        sums = self._dividing_sums()
        return sums if len(sums) > len(found) else sorted(found)

    def total_of_the_rest(self) -> list[int]:
        """Find a total anywhere among its parts, as World is in a list of countries."""
        for column in self.columns[-3:]:
            k = int(np.nan_to_num(column).argmax())
            if self.m > FEWEST_DESCRIBED and np.isclose(2 * column[k], np.nansum(column), rtol=1e-3):
                others = np.flatnonzero(np.arange(self.m) != k)
                return [k] if self._isolation(k, others, others)[SUM] >= ISOLATED else []
        return []

    def _rows(self, rows: Any) -> Matrix:
        return np.array([column[rows] for column in self.columns], dtype=float).T

    def _most_unusual(self, found: dict[int, int]) -> bool:
        """Say whether most of the unusual rows have matched: several, or one that has more decimals."""
        matched = [k for k, size in found.items() if self.unusual[k] and size > 1]
        has_fraction = len(matched) == 1 and bool((self._rows(matched) % 1 > 0).any())
        return (len(matched) > 1 or has_fraction) and 2 * self.unusual[[*found]].sum() > self.unusual.sum()

    def _repeats(self, k: int) -> bool:
        """Say whether row k is the same as the row above, as the subtotal of a group of one is."""
        return np.array_equal(self._rows(k - 1), self._rows(k), equal_nan=True)

    def _walk(self, may_be_any: Rows, needed: Rows) -> dict[int, int]:
        """Return each row that matches, with the number of rows that it sums up.

        The rows that `may_be_any` marks are compared with every statistic. `needed` is each row's isolation.
        """
        found: dict[int, int] = {}
        always, likely = np.flatnonzero(self.unusual | may_be_any), self._near_running_sums(0)
        neighbours = ~(self.unusual & may_be_any)
        ordinary, starts, k, failures = np.ones(self.m, bool), [0], 0, 0
        while k := _first_after(k if failures < MOST_FAILURES else max(k, self.m - FOOT), always, likely):
            failures += 1
            if starts[-1] == k - 1 and self._repeats(k):
                found[k] = 1  # it counts only beside other subtotals
            recent = starts[::-1][: RECENT_GROUPS if found else 1 + self.unusual[k]]
            for start in [] if k in found else dict.fromkeys([*recent, 0]):
                group = start + np.flatnonzero(ordinary[start:k])
                is_open = may_be_any[k] and (self.unusual[k] or start == 0)
                if self._isolation(k, group, neighbours)[: None if is_open else MEAN + 1].max() >= needed[k]:
                    found[k], failures = len(group), 0
                    break
            if k in found:
                ordinary[k], likely = False, self._near_running_sums(k + 1)
            if k in found or self.unusual[k]:
                starts.append(k + 1)
        larger = [k for k, size in found.items() if size > 1]
        keep_repeats = not self.unusual[larger].all()
        return {
            k: size for k, size in found.items() if larger and (size > 1 or self.unusual[k] or keep_repeats)
        }

    def _dividing_sums(self) -> list[int]:
        """Return sums that divide the whole table into groups, perhaps with a grand total after them."""
        paths: dict[int, list[int]] = {0: []}  # for each row that could start a group, the sums above it
        for start in range(self.m if self.m <= LONGEST_GROUP else 0):
            if start not in paths or len(paths) > MOST_GROUPS:
                continue
            for k in self._near_running_sums(start, or_means=False)[1:MOST_FAILURES].tolist():
                group = np.arange(start, k)
                if self._repeats(k) if len(group) == 1 else self._isolation(k, group, group)[SUM]:
                    paths.setdefault(k + 1, [*paths[start], k])
        sums, last = paths.get(self.m - 1, []), self.m - 1
        parts = np.delete(np.arange(last), sums)
        has_grand_total = len(sums) > 1 and self._isolation(last, parts, parts)[SUM]
        sums, grand = (sums, [last]) if has_grand_total else (paths.get(self.m, []), [])
        sizes = np.diff([-1, *sums]) - 1
        return sums + grand if sizes[sizes > 1].sum() > max(2, (sizes == 1).sum()) else []

    def _near_running_sums(self, start: int, or_means: bool = True) -> Rows:
        """Return the rows worth comparing: the first, and those near the sum or the mean of all since."""
        values = self._rows(slice(start, start + LONGEST_GROUP))
        present, known = np.isfinite(values), np.nan_to_num(values)
        sums, counts = known.cumsum(axis=0) - known, np.maximum(present.cumsum(axis=0) - present, 1)
        slack = last_place(values) / 2
        near = abs(values - sums) <= slack + 1e-3 * abs(sums)
        if or_means:
            near |= abs(values - sums / counts) <= slack
        is_likely = near.any(axis=1) & (2 * near.sum(axis=1) >= present.sum(axis=1))
        is_likely[:1] = True
        return start + np.flatnonzero(is_likely)

    def _isolation(self, k: int, rows: Rows, neighbours: Rows) -> Vector:
        """Return, for each statistic of these rows, how isolated row k's match is. It is 0 for no match."""
        row, group = self._rows(k), self._rows(rows)
        if len(group) < 2 or ((group == row) | np.isnan(row)).all(axis=1).any():  # rows often tie
            return np.zeros(MEAN + 1)
        statistics, step = _statistics(group), last_place(row)
        slack = np.tile(step / 2, (len(statistics), 1))
        # The parts of a sum may have been rounded after they were added. Small whole numbers are exact.
        slack[SUM] *= np.sqrt(len(group))
        slack[SUM] = np.where(step == 1, np.clip(1e-3 * abs(row), 0.5, slack[SUM]), slack[SUM])
        matches = abs(row - statistics) <= slack * (1 + 1e-4) + 1e-12 * abs(row)
        if not matches.any():
            return np.zeros(len(statistics))

        present = np.isfinite(row)
        telling = present & ~(matches & (row == 0))  # zeros add up to zero in any table
        never_varies = (statistics[MINIMUM] == row) & (statistics[MAXIMUM] == row)
        share = (matches & telling & ~never_varies).sum(axis=1) / telling.sum(axis=1).clip(min=1)
        enough = share > 0.5
        averages_the_rest = (matches[SUM] | matches[MEAN])[present].all()  # such as its prices
        enough[SUM] |= share[SUM] > 0 and (self.labelled[k] or (averages_the_rest and share[SUM] >= 0.5))
        enough[MEDIAN : MAXIMUM + 1] &= matches[MEDIAN : MAXIMUM + 1, present].all(axis=1)

        isolation = np.zeros(len(statistics))
        for statistic in np.flatnonzero(enough):
            others = np.arange(self.m)[neighbours]  # which are positions, or a mask
            distances = (abs(self._rows(others[others != k]) - row) / step)[:, matches[statistic]]
            distances = np.nan_to_num(distances, nan=ISOLATED).clip(min=1)
            isolation[statistic] = distances.prod(axis=1).min(initial=np.inf)
        return isolation


def _first_after(position: int, *sorted_rows: Rows) -> int:
    """Return the first of all these rows that comes after a position, or 0."""
    firsts = [rows[np.searchsorted(rows, position, "right") :][:1] for rows in sorted_rows]
    return min(np.concatenate(firsts).tolist(), default=0)


def _statistics(group: Matrix) -> Matrix:
    """Return one row for each statistic, ignoring gaps."""
    count, total = np.isfinite(group).sum(axis=0), np.nansum(group, axis=0)
    squares = np.nansum((group - total / count) ** 2, axis=0)
    variances = [squares / (count - 1), squares / count]
    spreads = [*variances, *np.sqrt(variances), np.sqrt(variances[0] / count)]
    ordered, columns = np.sort(group, axis=0), np.arange(group.shape[1])  # gaps come last
    median = (ordered[(count - 1) // 2, columns] + ordered[count // 2, columns]) / 2
    return np.array([total, total / count, count, median, ordered[0], ordered[count - 1, columns], *spreads])


def last_place(values: Matrix | Vector) -> Any:
    """Return the size of each value's last digit: 0.01 for 59.67, and 1 for a whole number."""
    scales = 10.0 ** np.arange(7)
    is_exact = np.rint(values[..., None] * scales) / scales == values[..., None]
    return np.where(
        is_exact.any(axis=-1), 1 / scales[is_exact.argmax(axis=-1)], np.fmin(1e-7, 1e-6 * abs(values))
    )
