"""Every control is moved across its range, and the numbers plotted are compared with plain numpy."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from course_lib import datasets, explore
from course_lib.checker import watching
from course_lib.content.l08_trusting_the_weights import resamples
from course_lib.text.wording import number
from tests.explore.driving import drag, enter, plotted, press, pull, put, sweep

pytestmark = pytest.mark.filterwarnings("error")

HOUSES = datasets.houses()
SIZE, PRICE = HOUSES.sqft.to_numpy() / 1000, HOUSES.price.to_numpy() / 1000


def cost(w, b):
    return np.mean((w * SIZE + b - PRICE) ** 2) / 2


def test_slider_test_tilts_the_line():
    explorer = explore.slider_test()
    for (slope,) in sweep(explorer):
        x, y = plotted(explorer, "line")
        assert_allclose(y, slope * x)


def test_fit_the_line_shows_line_errors_point_and_cost():
    explorer = explore.fit_the_line()
    assert explorer.text.startswith("The line with w = 100 and b = 100")
    for w, b in sweep(explorer):
        x, y = plotted(explorer, "line")
        assert_allclose(y, w * x + b)
        heights = plotted(explorer, "errors")[1]
        assert_allclose([heights[0::3], heights[1::3]], [PRICE, w * SIZE + b])
        assert_allclose(plotted(explorer, "here").ravel(), [w, b])
        assert f"J = {number(cost(w, b))}." in explorer.text
        assert number(cost(*np.polyfit(SIZE, PRICE, 1))) in explorer.text


@pytest.mark.parametrize("own", [False, True])
def test_the_sliders_stop_near_the_best_line(own):
    x, y = (np.arange(2000, 2020), np.arange(20) ** 1.5) if own else (SIZE, PRICE)
    explorer = explore.fit_the_line(x, y) if own else explore.fit_the_line()
    assert "within 5%" not in explorer.text
    for control, best in zip(explorer.controls.values(), np.polyfit(x, y, 1), strict=True):
        control.follow(best)
    assert "within 5%" in put(explorer).text


def test_each_error_is_drawn_as_a_square_on_the_screen():
    explorer = explore.fit_the_line()
    ax = explorer.scene.figure.axes[0]
    for w, b in sweep(explorer):
        corners = ax.transData.transform(explorer.scene.parts["squares"].get_xy()).reshape(10, 5, 2)[:, :4]
        side = np.abs(w * SIZE + b - PRICE) * ax.bbox.height / ax.viewLim.height
        assert_allclose(np.ptp(corners, axis=1).T, [side, side])


def test_one_end_of_the_line_follows_a_long_drag_and_the_other_stays():
    explorer = explore.fit_the_line()
    (left, right), (_, fixed) = plotted(explorer, "ends")
    for height in np.linspace(200, 250, 40):
        drag(explorer, "the left end", left + 0.3, height, grab="one drag")
        assert_allclose(plotted(explorer, "ends"), [[left, right], [height, fixed]], atol=0.3)
    w, b = plotted(explorer, "here").ravel()
    assert_allclose([w * left + b, w * right + b], [250, fixed], atol=0.3)
    drag(explorer, "the left end", left, 10_000)  # further than b's slider goes
    assert plotted(explorer, "ends")[1, 1] == pytest.approx(fixed, abs=0.5)


def test_dragging_on_the_contours_moves_the_line_and_the_sliders():
    explorer = drag(explore.fit_the_line(), "the point on the contours", 160, 20)
    assert explorer.values == {"w": 160, "b": 20}
    x, y = plotted(explorer, "line")
    assert_allclose(y, 160 * x + 20)


def test_dragging_turns_the_near_side_of_the_plane_with_the_hand():
    explorer = put(explore.plane(), turn=0)
    across, up = plotted(explorer, "floor")
    nearest = np.nanargmin(up)
    moved = plotted(pull(explorer, 0, (100, 100), (110, 100)), "floor")[0]
    assert moved[nearest] > across[nearest]
    assert pull(put(explorer, turn=-175), 0, (0, 0), (25, 25)).values["turn"] == 170


def test_captions_say_0_where_only_rounding_is_left():
    x = np.arange(1, 8) / 10
    exact = put(explore.fit_the_line(x, 3 * x + 0.7), w=3, b=0.7)
    assert "J = 0. The best possible is 0." in exact.text
    assert "∂J/∂w = 0 and ∂J/∂b = 0." in put(explore.gradient_arrow(10 * x, 3 * x + 0.7), w=0.3, b=0.7).text
    plane = explore.plane()
    for name in "w2", "b":
        plane.controls[name].follow(1e-9)
    assert put(plane).text.startswith("ŷ = 100·sqft + 0·bedrooms + 0. ")


def test_plane_draws_each_error_upright_and_to_scale():
    explorer, scales = explore.plane(), []
    for w1, w2, b, _ in sweep(explorer, only=["w1", "w2", "b", "turn"]):
        error = (w1 * HOUSES.sqft + w2 * HOUSES.bedrooms + b - HOUSES.price).to_numpy()
        across, up = plotted(explorer, "errors")
        assert_allclose(across[0::3], across[1::3])
        scales.extend((up[1::3] - up[0::3]) / error)
        assert plotted(explorer, "below").shape[1] == (error > 0).sum()
        assert f"J = {np.mean(error**2) / 2:,.0f} " in explorer.text
    assert scales[0] > 0
    assert_allclose(scales, scales[0])


def test_half_a_turn_mirrors_the_plane():
    explorer = explore.plane()
    front, back = (plotted(put(explorer, turn=turn), "plane")[0] for turn in (30, -150))
    assert_allclose(front, -back, atol=1e-12)


def test_price_the_houses_plots_predictions_and_errors():
    explorer = explore.price_the_houses()
    assert explorer.text == "J = 535,625 and RMSE = $1,035. The best possible J is 392,391."
    assert put(explorer, b=50_100).text.startswith("J = 528,125")  # one stop of a slider beats the start
    for *w, b in sweep(explorer):
        predicted = HOUSES[["sqft", "bedrooms", "age"]].to_numpy() @ w + b
        assert_allclose(plotted(explorer, "predictions"), [HOUSES.price, predicted])
        assert_allclose(plotted(explorer, "errors")[1, 1::3], predicted - HOUSES.price)


def test_gradient_arrow_points_uphill_and_the_tangent_touches():
    explorer = explore.gradient_arrow()
    contours = explorer.scene.figure.axes[0]
    assert contours.get_aspect() == 1
    for w, b in sweep(explorer):
        slope = np.array([cost(w + 1, b) - cost(w - 1, b), cost(w, b + 1) - cost(w, b - 1)]) / 2
        tail, tip = plotted(explorer, "arrow").T[:2]
        assert_allclose(tail, [w, b])
        assert_allclose((tip - tail) / np.hypot(*(tip - tail)), slope / np.hypot(*slope))
        assert contours.viewLim.contains(*tip)
        along, heights = plotted(explorer, "slice")
        assert_allclose(heights, [cost(each, b) for each in along])
        along, heights = plotted(explorer, "tangent")
        assert_allclose(heights, cost(w, b) + slope[0] * (along - w))
        assert_allclose([cost(*point) for point in plotted(explorer, "level").T[:-1:20]], cost(w, b))


def test_descent_steps_follows_the_update_rule_and_resets():
    explorer = explore.descent_steps()
    for label in ("1 step", "10 steps", "100 steps"):
        press(explorer, label)
    path = [(0, 0)]
    for _ in range(111):
        w, b = path[-1]
        error = w * SIZE + b - PRICE
        path.append((w - 0.1 * np.mean(error * SIZE), b - 0.1 * error.mean()))
    assert_allclose(plotted(explorer, "path").T, path)
    assert_allclose(plotted(explorer, "costs"), [range(112), [cost(*point) for point in path]])
    x, y = plotted(explorer, "line")
    assert_allclose(y, np.polyval(path[-1], x))
    press(explorer, "Reset")
    assert plotted(explorer, "path").tolist() == [[0], [0]]


@pytest.mark.parametrize("own_step", [False, True])
def test_descent_steps_starts_where_the_start_is_dropped(own_step):
    def step(X, y, w, b, alpha):
        error = X @ w + b - y
        return w - alpha * X.T @ error / len(y), b - alpha * error.mean()

    explorer = put(explore.descent_steps(step=step if own_step else None), steps=1)
    after = np.hstack(step(SIZE[:, None], PRICE, np.array([300]), -100, 0.1))
    assert_allclose(plotted(drag(explorer, "the start", 300, -100), "path").T, [[300, -100], after])


def test_a_students_bug_walks_uphill_until_it_explodes():
    def uphill(X, y, w, b, alpha):
        assert (X.shape, y.shape, w.shape) == ((10, 1), (10,), (1,))
        y -= X @ w + b  # changing an argument must not spoil the later steps
        w -= alpha * X.T @ y / 10
        return w, b - alpha * y.mean()

    explorer = put(explore.descent_steps(step=uphill), steps=2)
    assert "raised J" in explorer.text
    assert_allclose(plotted(explorer, "path")[:, 1], -plotted(explorer, "correct path")[:, 1])
    assert_allclose(plotted(explorer, "costs")[1], [cost(*point) for point in plotted(explorer, "path").T])
    assert "diverged" in put(explorer, steps=1000).text
    assert "diverged" not in put(explorer, steps=0).text


def unwritten(X, y, w, b, alpha):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (unwritten, "not written yet"),
        (lambda X, y, w, b, alpha: w[3], "crashed with IndexError"),
        (lambda X, y, w, b, alpha: None, "returned nothing"),
        (lambda X, y, w, b, alpha: (w - y, b), "must return (w, b)"),
        (lambda X, y, w, b, alpha: (w / w, b), "nan"),
    ],
)
def test_a_broken_step_gets_a_message_before_and_after_a_click(step, message):
    explorer = explore.descent_steps(step=step)
    assert message in explorer.text
    assert message in put(explorer, steps=10).text


def test_an_endless_step_is_stopped_once(monkeypatch):
    monkeypatch.setattr(watching, "PATIENCE", 0.05)
    calls = []

    def endless(X, y, w, b, alpha):
        calls.append(b)
        while True:
            b += 1

    assert "did not finish" in drag(explore.descent_steps(step=endless), "the start", 50, 50).text
    assert len(calls) == 1


def test_learning_rate_hops_as_descent_does():
    explorer = explore.learning_rate()
    x, y = SIZE - SIZE.mean(), PRICE - PRICE.mean()
    for (alpha,) in sweep(explorer, 9):
        path = [0]
        for _ in range(20):
            path.append(path[-1] - alpha * np.mean((path[-1] * x - y) * x))
        costs = [np.mean((w * x - y) ** 2) / 2 for w in path]
        assert_allclose(plotted(explorer, "hops"), [path, costs])
        assert_allclose(plotted(explorer, "costs")[1], costs)
    limit = 2 / np.mean(x**2)
    assert_allclose(explorer.scene.parts["alpha"].axes.get_xticks(), [limit / 2, limit])
    regimes = {0.05: "Slow", 0.49: "Fast", 0.5: "One step", 0.51: "Overshoots", 0.99: "Overshoots"}
    regimes |= {1: "On the limit", 1.01: "Diverges"}
    for share, regime in regimes.items():
        assert put(explorer, alpha=share * limit).text.startswith(regime)


@pytest.mark.parametrize(
    ("typed", "regime", "factor"),
    [
        ("11.26", "Overshoots", "−0.9998"),
        ("11.27", "Diverges", "−1.002"),
        ("11.2613", "Diverges", "−1.000007"),
    ],
)
def test_a_typed_rate_stays_on_its_side_of_the_limit(typed, regime, factor):
    text = enter(explore.learning_rate(), "alpha", typed).text
    assert text.startswith(regime)
    assert f"α = {typed} " in text
    assert f"is {factor}." in text


def test_valley_and_race_start_where_the_start_is_dropped():
    valley = drag(put(explore.valley(), scale=2, steps=1), "the start", 5, 3)
    assert_allclose(plotted(valley, "path").T, [[5, 3], [5 - 0.4 * 2, 3 - 0.4 * 4 * 2]])
    ames = datasets.ames()
    X, y = ames[["sqft", "bedrooms"]].to_numpy(), (ames.price - ames.price.mean()).to_numpy() / 1000
    Z, start = (X - X.mean(axis=0)) / X.std(axis=0), np.array([110, 20])
    race = drag(explore.race(), "the start", *start)
    assert_allclose(plotted(race, "batch").T[:2], [start, start - 0.3 * Z.T @ (Z @ start - y) / len(y)])
    assert_allclose(plotted(race, "mini-batch")[:, 0], start)


def test_valley_counts_the_steps_that_descent_really_takes():
    explorer = explore.valley()
    assert "κ = 1. " in explorer.text
    assert "needs 1 step " in explorer.text
    for scale, correlation in sweep(explorer, only=["scale", "correlation"]):
        curvature = np.array([[1, correlation * scale], [correlation * scale, scale**2]])
        best, path = np.array([3, 1]), [np.zeros(2)]
        rated = 2 / (1 + scale**2) * curvature
        while math.dist(path[-1], (3, 1)) > 1e-6 * math.hypot(3, 1):
            path.append(path[-1] - rated @ (path[-1] - best))
        assert_allclose(plotted(explorer, "path").T, path[:101], atol=1e-9)
        assert f"needs {len(path) - 1:,} steps" in explorer.text
        assert f"κ = {number(np.linalg.cond(curvature))}." in explorer.text


def test_projection_reports_the_angle_and_is_square_only_at_the_answer():
    explorer = explore.projection()
    A, y = np.array([[1, -1], [1, 0], [1, 2]]), np.array([0, 6, 4])
    for b, w, _ in sweep(explorer, 4, only=["b", "w", "tilt"]):
        e = A @ [b, w] - y
        shadow = A @ np.linalg.lstsq(A, e)[0]
        angle = np.degrees(np.arccos(np.linalg.norm(shadow) / np.linalg.norm(e)))
        assert f"at {angle:.1f}°" in explorer.text
        assert f"‖e‖ = {number(np.linalg.norm(e))}" in explorer.text
        assert not explorer.scene.parts["right angle"].get_visible()
        assert_allclose(plotted(explorer, "e").T, [plotted(explorer, name)[:, 1] for name in "yŷ"])


@pytest.mark.parametrize("data", [(), ([1, 2, 3], [1, 2, 2])])
def test_the_projection_can_be_reached_exactly(data):
    explorer = explore.projection(*data)
    w, b = np.polyfit(*(data or ([-1, 0, 2], [0, 6, 4])), 1)
    for control, best in [(explorer.controls["w"], w), (explorer.controls["b"], b)]:
        control.follow(best)
    assert put(explorer).text.startswith("A right angle")
    assert "Aᵀe = (0, 0)" in explorer.text
    across, up = plotted(explorer, "e")
    assert across[0] == pytest.approx(across[1])
    assert up[0] > up[1]


@pytest.mark.parametrize(("turn", "tilt"), [(-20, 28), (130, 55)])
def test_dragging_the_tip_to_the_foot_of_y_finds_the_right_angle(turn, tilt):
    explorer = put(explore.projection(), turn=turn, tilt=tilt)
    foot = plotted(explorer, "foot")[:, 1]
    assert drag(explorer, "the tip of ŷ", *foot + 0.001).text.startswith("A right angle")
    assert (explorer.values["b"], explorer.values["w"]) == (3, 1)


@pytest.mark.parametrize("turn", [-20, 0, 90])
def test_the_floor_can_be_seen_edge_on_and_the_tip_then_slides_along_it(turn):
    explorer = put(explore.projection(), turn=turn, tilt=0)
    assert np.nanmax(np.abs(plotted(explorer, "floor")[1])) == 0
    across = plotted(explorer, "tip")[0, 0]
    drag(explorer, "the tip of ŷ", across + 0.1, 0.3)
    assert_allclose(plotted(explorer, "tip")[:, 0], [across + 0.1, 0], atol=0.02)


@pytest.mark.parametrize("sample", [0, 3])
def test_polynomials_match_polyfit(sample):
    explorer, ames = put(explore.polynomial_degree(), sample=sample), datasets.ames()
    x, y = plotted(explorer, "training rows")
    in_range = ames[ames.sqft.between(x.min(), x.max())]
    errors = []
    for (degree,) in sweep(explorer, 9, only=["degree"]):
        curve = np.polynomial.Polynomial.fit(x, y, degree)
        along, heights = plotted(explorer, "curve")
        assert_allclose(heights, curve(along), rtol=1e-6)
        trained = np.sum((curve(x) - y) ** 2)
        others = np.sum((curve(in_range.sqft) - in_range.price) ** 2) - trained
        errors.append(np.sqrt([trained / 25, others / (len(in_range) - 25)]))
        # Nothing is shown of the degrees still to come, which would give the lesson's prediction away.
        assert_allclose(
            [plotted(explorer, name)[1] for name in ("training", "held out")], np.transpose(errors)
        )
    assert (np.diff(np.transpose(errors)[0]) < 0).all()


def test_nearly_every_new_sample_overfits_and_all_of_it_is_in_the_picture():
    explorer, worse, seen = put(explore.polynomial_degree(), degree=9), [], set()
    ax = explorer.scene.figure.axes[0]
    for _ in range(20):
        held_out, rows = plotted(explorer, "held out")[1], plotted(explorer, "training rows")
        worse.append(held_out[-1] > held_out[0])
        seen.add(rows.tobytes())
        assert all(ax.viewLim.contains(*row) for row in rows.T)
        press(explorer, "New sample")
    assert len(seen) == 20
    assert sum(worse) >= 18


def test_the_cloud_has_the_shape_of_the_valley():
    explorer = explore.collinearity()
    for correlation, sample in sweep(explorer, 5):
        X, y = resamples.source(None, None).sample(sample).table(correlation)
        assert_allclose(X.T @ X / len(X), [[1, correlation], [correlation, 1]], atol=1e-12)
        ring, cloud = plotted(explorer, "contours")[:, :96], plotted(explorer, "cloud")
        assert np.corrcoef(ring)[0, 1] == pytest.approx(-correlation, abs=1e-9)
        assert np.corrcoef(cloud)[0, 1] == pytest.approx(-correlation, abs=0.3)
        robust = sm.OLS(y, sm.add_constant(X)).fit(cov_type="HC0")
        assert_allclose(cloud.std(axis=1), robust.bse[1:], rtol=0.15)


def test_new_samples_scatter_around_the_truth_as_theory_says():
    world = resamples.source(None, None)
    fits = np.array([world.sample(count).fits(0.98, 0)[1] for count in range(300)])
    standard_error = 0.15 / np.sqrt(1 - 0.98**2)
    assert_allclose(fits.mean(axis=0), [3, 2], atol=3 * standard_error / np.sqrt(300))
    assert_allclose(fits.std(axis=0), standard_error, rtol=0.15)


def test_ridge_matches_scikit_learn_and_shrinks_the_cloud():
    explorer, spreads = explore.ridge_penalty(), []
    X, y = resamples.source(None, None).sample(0).table(0.98)
    shares = resamples.resampled(np.random.default_rng([0, 300]), 100, 300)[7]
    resample = np.repeat(np.arange(100), np.round(100 * shares).astype(int))
    for (penalty,) in sweep(explorer, 5, only=["penalty"]):
        model = Ridge(alpha=100 * penalty)
        assert_allclose(plotted(explorer, "minimum").ravel(), model.fit(X, y).coef_)
        assert_allclose(plotted(explorer, "cloud")[:, 7], model.fit(X[resample], y[resample]).coef_)
        assert f"κ = {(1.98 + penalty) / (0.02 + penalty):.3g}." in explorer.text
        spreads.append(plotted(explorer, "cloud")[0].std())
    assert (np.diff(spreads) < 0).all()


def test_lesson_8s_explorers_fit_your_own_table_and_then_resample_it():
    ames = datasets.ames()
    X, y = ames[["sqft", "bedrooms"]], ames.price
    Z = (X - X.mean()) / X.std(ddof=0)
    collinear, ridge = explore.collinearity(X, y), enter(explore.ridge_penalty(X, y), "penalty", "0.15")
    assert collinear.values["correlation"] == pytest.approx(X.sqft.corr(X.bedrooms))
    assert_allclose(plotted(ridge, "minimum").ravel(), Ridge(alpha=0.15 * len(y)).fit(Z, y).coef_)
    robust = sm.OLS(y, sm.add_constant(Z)).fit(cov_type="HC0")
    assert_allclose(plotted(collinear, "minimum").ravel(), robust.params[1:])
    assert_allclose(plotted(collinear, "cloud").std(axis=1), robust.bse[1:], rtol=0.15)
    moved = plotted(press(collinear, "New sample"), "minimum").ravel() - robust.params[1:]
    assert (np.abs(moved / robust.bse[1:]) > 0).all()
    assert (np.abs(moved / robust.bse[1:]) < 4).all()


def test_resamples_that_miss_a_rare_value_are_left_out():
    X = np.column_stack([np.arange(12), np.arange(12) == 5])
    explorer = explore.collinearity(X, np.sin(np.arange(12)))
    for _ in range(5):
        assert np.abs(plotted(press(explorer, "New sample"), "cloud")).max() < 100


def test_race_gives_each_runner_the_same_rows():
    explorer, ames = explore.race(), datasets.ames()
    X, y = ames[["sqft", "bedrooms"]].to_numpy(), (ames.price - ames.price.mean()).to_numpy() / 1000
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    least = np.linalg.lstsq(Z, y)[1][0] / (2 * len(y))
    for epochs, order in [(1, ["mini-batch", "batch"]), (20, ["momentum", "batch", "mini-batch"])]:
        put(explorer, epochs=epochs)
        assert (np.diff([plotted(explorer, f"{name} cost")[1, -1] for name in order]) > 0).all()
    for _, epochs, batch_size, alpha, beta in sweep(explorer, 2):
        for name, memory in [("batch", 0), ("momentum", beta)]:
            path, velocity = [np.zeros(2)], 0
            for _ in range(epochs):
                velocity = memory * velocity + Z.T @ (Z @ path[-1] - y) / len(y)
                path.append(path[-1] - alpha * velocity)
            excess = [np.mean((Z @ w - y) ** 2) / 2 - least for w in path]
            assert_allclose(plotted(explorer, name).T, path, atol=1e-9)
            assert_allclose(
                plotted(explorer, f"{name} cost"), [len(y) * np.arange(epochs + 1), excess], atol=1e-4
            )
        assert plotted(explorer, "mini-batch cost")[0, -1] == epochs * (len(y) - len(y) % batch_size)
        if batch_size == len(y):
            assert_allclose(plotted(explorer, "mini-batch"), plotted(explorer, "batch"))


def test_a_runner_that_explodes_is_named():
    X = np.random.default_rng(0).normal(size=(40, 2))
    X[0] = 50
    explorer = put(explore.race(X, X @ [1, 2] + np.sin(np.arange(40))), batch_size=1, alpha=1)
    assert "mini-batch diverges" in explorer.text
