"""Search for bends, interactions, and numbers that are really categories.

One fault shows in many tests, so the best cure is applied before the search goes on.
"""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, combinations

import numpy as np

from ...arguments import Matrix, Rows, Vector
from ...text.wording import counted, listed
from ..dates import days_since
from ..formula import Factor, as_code, term_label
from ..significance import classical_f_p
from . import panels, slopes
from .examined_fit import LEAST_CONFIRMED, LEAST_GAIN, PROMISING, ExaminedFit, Trial, standard
from .log_models import FEW_VALUES
from .report import Finding, as_span

# The chance of a false alarm that each kind may take, shared among all its tests.
LEVELS = {"bend": 0.012, "interaction": 0.008, "category": 0.003}
MOST_FINDINGS = 4
MOST_ROUNDS = 12
MOST_CROSSED = 25  # columns, the strongest first
MOST_LABELS = 100
MOST_CELLS = 50_000_000  # in the columns of one trial
ROWS_PER_LABEL = 3
# A simpler curve is advised if it has most of the best one's gain, and leaves an RMSE that is little worse.
MOST_OF_IT, LITTLE_WORSE = 0.75, 0.1
# A cure that hardly lowers the RMSE still counts if it reverses a slope, and explains this share of the
# residuals.
LEAST_EXPLAINED = 0.001
REVERSAL = 0.05  # the least severity of such a cure
PRODUCT_DISCOUNT = 0.85  # a product of two correlated columns mimics a square, which is the plainer story
FAR_FROM_ZERO = 1000  # in standard deviations. The square of such a column is almost a copy of it
JAGGED = 0.25  # of what the labels explain, the share that no smooth curve does
SPLINE_COLUMNS = 6


@dataclass(frozen=True)
class Cure:
    kind: str
    factors: tuple[Factor, ...]
    code: str
    trial: Trial
    replaces: bool = False  # whether it takes the place of its column's own terms

    @property
    def columns(self) -> tuple[Hashable, ...]:
        return tuple(factor.columns[0] for factor in self.factors)

    def applied(self, fit: ExaminedFit) -> str:
        own = [t for t in fit.formula.terms if len(t) == 1 and t[0].columns == self.columns]
        return fit.written(self.code, own if self.replaces else [])


def search(fit: ExaminedFit, suspects: Rows, notes: list[str]) -> tuple[list[Finding], ExaminedFit]:
    """Return the findings, and the model with all their cures. `suspects` are rows that may be mistakes."""
    findings: list[Finding] = []
    improved, pairs, cures = fit, _pairs(fit, notes), None
    tried: set[frozenset[Hashable]] = set()
    for attempt in range(MOST_ROUNDS + 1):
        if cures is None:
            cures = sorted(
                [*_curves(improved, fit, tried), *_products(improved, fit, pairs, tried)], key=_promise
            )
        if not cures or improved.exact:
            break
        if len(findings) == MOST_FINDINGS or attempt == MOST_ROUNDS:
            if cures[-1].trial.gain >= LEAST_GAIN:
                notes.append(
                    "The search for bends and interactions stopped early. Diagnose again after your changes."
                )
            break
        cure = cures.pop()
        tried.add(frozenset(cure.columns))
        if (finding := _confirmed(cure, fit, improved, suspects)) is not None:
            findings.append(finding)
            improved, cures = improved.refitted(cure.applied(improved)) or improved, None
    return findings, improved


def _promise(cure: Cure) -> float:
    return cure.trial.gain * PRODUCT_DISCOUNT ** (len(cure.factors) - 1)


def _is_real(trial: Trial, level: float) -> bool:
    return trial.p < level and trial.gain > 0 and trial.explained >= LEAST_EXPLAINED


def _confirmed(cure: Cure, fit: ExaminedFit, improved: ExaminedFit, suspects: Rows) -> Finding | None:
    """Fit the cure alone. Return its finding if it lowers the held-out RMSE enough, or reverses a slope."""
    cured = fit.refitted(cure.applied(fit))
    if cured is None or (len(suspects) and _only_reaches(suspects, improved, cured)):
        return None
    names = [name for name in cure.columns if name in cured.measurements]
    orders = [
        order
        for order in (cure.columns, cure.columns[::-1])
        if order[0] in names and fit.data[order[-1]].dtype.kind != "M"
    ]
    reversal = next(filter(None, (slopes.reversal(fit, cured, each[0], each[-1]) for each in orders)), "")
    if reversal or (cure.trial.gain >= LEAST_GAIN and fit.gain(cured.rmse) >= LEAST_CONFIRMED):
        return _finding(cure, fit, cured, reversal) if fit.gain(cured.rmse) > -LEAST_CONFIRMED else None
    return None


def _only_reaches(suspects: Rows, improved: ExaminedFit, cured: ExaminedFit) -> bool:
    """Say whether a cure is of no use to the other rows. A curve can always bend to meet one outlier."""
    kept = improved.all_but(suspects)
    others = improved.on_rows(kept)
    return others is not None and (others.exact or not _is_real(others.trial(cured.X[kept]), PROMISING))


def could_be_labels(x: Vector) -> bool:
    """Say whether a column is whole numbers that each occur several times."""
    most = min(MOST_LABELS, len(x) / ROWS_PER_LABEL, MOST_CELLS / len(x))
    return bool((x == np.round(x)).all()) and 3 <= len(np.unique(x)) <= most


def _curves(improved: ExaminedFit, fit: ExaminedFit, tried: set[frozenset[Hashable]]) -> Iterator[Cure]:
    numeric = [
        factor
        for name, factor in fit.main_effects.items()
        if factor not in fit.design.categories and fit.data[name].dtype.kind in "fM"
    ]
    for k, factor in enumerate(numeric, 1):
        if frozenset(factor.columns) not in tried:
            fit.report(f"Looking for bends: column {k} of {len(numeric)}")
            bend = _bend(improved, fit, factor, LEVELS["bend"] / len(numeric))
            labels = _category(improved, factor, LEVELS["category"] / len(numeric))
            if labels and (bend is None or not _curve_will_do(bend, labels, fit)):
                yield labels
            elif bend:
                yield bend


def _bend(improved: ExaminedFit, fit: ExaminedFit, factor: Factor, level: float) -> Cure | None:
    """Return the simplest curve that is about as good as any, if the line is not."""
    raw, name = _numbers(fit, factor), as_code(factor.columns[0])
    smooth = fit.is_number(factor) and len(np.unique(fit.block(factor))) > 2
    x, code = (fit.block(factor)[:, 0], factor.code) if smooth else (raw, name)
    distinct, z = len(np.unique(x)), standard(x)
    if distinct < 3:
        return None
    # Each curve: its code, its columns, whether it replaces the line, and its share of the level.
    curves = [(f"I({_centred_if_far(code, x)}**2)", z**2, False, 0.6)] if smooth else []
    if factor.is_plain and 0 < 2 * x.min() < x.max():
        curves.append((f"log({name})", np.log(x), False, 0.15))
    if distinct > 4:
        curves.append((f"poly({code}, 3)", np.column_stack([z, z**2, z * z**2]), True, 0.15))
    if distinct > 12:
        curves.append((f"cr({code}, df={SPLINE_COLUMNS})", _spline(z), True, 0.1))

    cures = [
        Cure("bend", (factor,), text, improved.trial(columns), whole) for text, columns, whole, _ in curves
    ]
    if not any(_is_real(cure.trial, level * curve[-1]) for cure, curve in zip(cures, curves, strict=True)):
        return None
    best = max(cure.trial.gain for cure in cures)
    return next(cure for cure in cures if _nearly_as_good(cure.trial.gain, best))


def _numbers(fit: ExaminedFit, factor: Factor) -> Vector:
    """Return a factor's own column as numbers. Dates are counted in days."""
    values = fit.data[factor.columns[0]].to_numpy()
    return days_since(values.min(), values) if values.dtype.kind == "M" else values


def _nearly_as_good(gain: float, best: float, share: float = MOST_OF_IT) -> bool:
    return gain >= share * best and 1 - gain <= (1 - best) * (1 + LITTLE_WORSE)


def _curve_will_do(bend: Cure, labels: Cure, fit: ExaminedFit) -> bool:
    """A curve with nearly a coefficient for each value is a category in disguise."""
    count = fit.data[labels.columns[0]].nunique()
    disguised = count == 3 or (count <= FEW_VALUES and bend.replaces)
    return not disguised and _nearly_as_good(bend.trial.gain, labels.trial.gain, share=0.5)


def _spline(z: Vector) -> Matrix:
    """Return what `cr` spans: cubic pieces that join smoothly and straighten at the ends."""
    knots = np.quantile(np.unique(z), np.linspace(0, 1, SPLINE_COLUMNS + 1))
    past = np.maximum(z[:, None] - knots[:-1], 0)
    cubics = past * past * past / (knots[-1] - knots[:-1])
    return np.column_stack([z, cubics[:, :-1] - cubics[:, -1:]])


def _category(improved: ExaminedFit, factor: Factor, level: float) -> Cure | None:
    """Return C(x) if each value needs a coefficient of its own, in a pattern that no smooth curve follows."""
    x = improved.data[factor.columns[0]].to_numpy()
    if not factor.is_plain or x.dtype != float or not could_be_labels(x):
        return None
    trial, count, z = improved.trial_of_category(x), len(np.unique(x)), standard(x)
    if not trial.passes(level):
        return None
    if count > 3:
        curves = [z**2, np.log(x - x.min() + 1), z * z**2][: (count - 2) // 2]
        jagged = trial.explained - improved.trial(np.column_stack(curves)).explained
        extra, degrees = count - 2 - len(curves), improved.degrees - count + 2
        p = classical_f_p(jagged, extra, 1 - trial.explained, degrees)
        if jagged < JAGGED * trial.explained or p > LEVELS["category"]:
            return None
    return Cure("category", (factor,), f"C({as_code(factor.columns[0])})", trial, replaces=True)


def _pairs(fit: ExaminedFit, notes: list[str]) -> list[tuple[Factor, Factor]]:
    """Return the pairs of features whose interaction is tried, and add a note on any others."""

    def strength(factor: Factor) -> float:
        return float(np.std(fit.block(factor) @ fit.model.w.iloc[fit.design.places[(factor,)]]))

    def width(pair: tuple[Factor, Factor]) -> int:
        return math.prod(len(fit.design.places[(factor,)]) for factor in pair)

    factors = list(fit.main_effects.values())
    strongest = sorted(factors, key=strength)[-MOST_CROSSED:]
    if len(strongest) < len(factors):
        notes.append(
            f"Interactions were tried only among the {MOST_CROSSED} features with the largest effects."
        )
    pairs = list(combinations([factor for factor in factors if factor in strongest], 2))
    if too_wide := [pair for pair in pairs if width(pair) > min(MOST_LABELS, MOST_CELLS / len(fit.y))]:
        notes.append(
            f"The search skipped {listed(map(term_label, too_wide), 'interaction')}, which would need too "
            "many coefficients."
        )
    return [pair for pair in pairs if pair not in too_wide]


def _products(
    improved: ExaminedFit,
    fit: ExaminedFit,
    pairs: list[tuple[Factor, Factor]],
    tried: set[frozenset[Hashable]],
) -> Iterator[Cure]:
    now_categories = set(fit.measurements) - set(improved.measurements)
    blocks = {factor: standard(fit.block(factor)) for factor in set(chain(*pairs))}
    for k, (a, b) in enumerate(pairs, 1):
        names = frozenset(a.columns + b.columns)
        if names in tried or names & now_categories:
            continue
        fit.report(f"Looking for interactions: pair {k} of {len(pairs)}")
        trial = improved.trial(blocks[a][:, :, None] * blocks[b][:, None, :])
        if _is_real(trial, LEVELS["interaction"] / len(pairs)):
            yield Cure("interaction", (a, b), f"{_crossable(fit, a)}:{_crossable(fit, b)}", trial)


def _crossable(fit: ExaminedFit, factor: Factor) -> str:
    return _centred_if_far(factor.code, fit.block(factor)) if fit.is_number(factor) else factor.code


def _centred_if_far(code: str, x: Vector) -> str:
    return f"center({code})" if abs(x.mean()) > FAR_FROM_ZERO * x.std() else code


def _finding(cure: Cure, fit: ExaminedFit, cured: ExaminedFit, reversal: str) -> Finding:
    first, last = cure.factors[0], cure.factors[-1]

    def shown(factor: Factor) -> panels.Column:
        values = fit.design.values(factor, fit.data)
        if values.ndim > 1:
            return panels.Column(str(factor.columns[0]), _numbers(fit, factor))
        return panels.Column(factor.label, values)

    if cure.kind == "interaction":
        fault = f"The effect of {first.label} depends on {last.label}."
        draw = partial(panels.crossed, first=shown(first), second=shown(last), residuals=fit.residuals)
    elif cure.kind == "category":
        values = counted(len(np.unique(shown(first).values)), "value")
        fault = (
            f"{first.label} acts as a category, not as a quantity: the effects of its {values} do not follow "
            "a line."
        )
        draw = partial(panels.trend, column=shown(first).as_labels(), residuals=fit.residuals)
    else:
        fault = f"The effect of {first.columns[0]} bends: it follows a curve that the model does not have."
        draw = partial(panels.trend, column=shown(first), residuals=fit.residuals)
    old = " + ".join(t[0].code for t in fit.formula.terms if t not in cured.formula.terms)
    advice = f"{as_span(cure.code)} in place of {as_span(old)}" if old else as_span(f"+ {cure.code}")
    text = " ".join(filter(None, [fault, reversal, f"Try {advice}: {fit.change(cured.rmse)}."]))
    severity = max(fit.gain(cured.rmse), REVERSAL) if reversal else fit.gain(cured.rmse)
    return Finding(cure.kind, cure.columns, text, severity, draw, cure.applied(fit))
