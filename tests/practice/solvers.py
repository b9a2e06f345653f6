"""Solve each kind of problem from its printed question alone, by another route than the working takes."""

import re
from itertools import product

import numpy as np
import statsmodels.api as sm
from scipy import optimize, stats
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.model_selection import KFold

NUMBER = r"(?<![\w.^])(?:− ?)?\d+(?:,\d{3})*(?:\.\d+)?"


def numbers(text):
    return [float(re.sub("[ ,]", "", found).replace("−", "-")) for found in re.findall(NUMBER, text)]


class Question:
    """A question's plain text: the numbers in its sentences, its table's rows, and its options."""

    def __init__(self, text, points):
        self.text, self.points = text, np.array(points)
        self.options = dict(re.findall(r"^- ([a-z])\. (.*)$", text, re.M))
        self.given = numbers(re.sub(r"^(\||- [a-z]\.).*$", "", text, flags=re.M))
        rows = [row.split(" | ") for row in re.findall(r"^\| (.*) \|$", text, re.M)]
        self.rows = {name: np.array([(numbers(c) or [np.nan])[0] for c in cells]) for name, *cells in rows}

    def __getitem__(self, name):
        return self.rows[name]

    def find(self, pattern):
        return re.search(pattern, self.text)[1]

    def option(self, is_right):
        (letter,) = [letter for letter, text in self.options.items() if is_right(text)]
        return letter


def slope_of(f, at):
    return (f(at + 0.5) - f(at - 0.5)) / 1.0  # exact for a parabola


def half_mse(y, predicted):
    return np.mean((y - predicted) ** 2) / 2


def lowest(f):
    return optimize.minimize_scalar(f, tol=1e-12).x


def basis(m, columns):
    """Columns that are centred, at right angles, and of length 1."""
    noise = np.random.default_rng(0).normal(size=(int(m), int(columns)))
    return np.linalg.qr(noise - noise.mean(axis=0))[0]


def ols(X, y):
    return sm.OLS(y, np.column_stack([np.ones(len(y)), X])).fit()


def with_sums(m, n, explained, rss):
    """Fit data in which the last of n features explains so much, and so much is left."""
    columns = basis(m, n + 1)
    return ols(columns[:, :-1], columns[:, -2:] @ np.sqrt([explained, rss]))


def cost(q):
    w, b = q.given
    return mean_squared_error(q["y"], w * q["x"] + b) / 2


def slope(q):
    return np.polyfit(q["x"], q["y"], 1)[0]


def line_from_sums(q):
    m, sx, sy, sxx, sxy, new = q.given
    x = basis(m, 1)[:, 0] * sxx**0.5
    return np.polyval(np.polyfit(x + sx / m, x * sxy / sxx + sy / m, 1), new)


def residual(q):
    w, b, x, y = q.given
    return (w * x + b - y) * (1 if "its error" in q.text else -1)


def correlation_by_hand(q):
    return stats.pearsonr(q["x"], q["y"]).statistic


def slope_from_correlation(q):
    s_x, s_y, r = q.given
    x, unrelated = basis(10, 2).T
    return np.polyfit(s_x * x, s_y * (r * x + np.sqrt(1 - r**2) * unrelated), 1)[0]


def weights(q):
    b, *w = q.given
    return (q["B"] @ w + b) - (q["A"] @ w + b)


def prediction(q):
    i, *X, w1, w2, w3, b = q.given
    return (np.reshape(X, (3, 3)) @ [w1, w2, w3] + b)[int(i) - 1]


def rmse(q):
    return optimize.brentq(lambda e: half_mse(0, np.full(int(q.given[0]), e)) - q.given[1], 0, 100)


def broadcast(q):
    X, w, y = (np.ones(np.array(numbers(shape), int)) for shape in re.findall(r"`\((.*?)\)`", q.text)[:3])
    return q.option(lambda text: text == f"`{(X @ w - y).shape}`")


def gradient(q):
    x = q["x_" + q.find(r"∂w_(\d)")]
    return slope_of(lambda move: half_mse(q["y"], q["ŷ"] + move * x), 0)


def nudge(q):
    J, dw, db, up, down = q.given
    return J + dw * up - db * down


def central_difference(q):
    return np.gradient(q["J"], q["w"])[1]


def step(q):
    w, b, alpha = q.given
    if "What is w" in q.text:
        return w - alpha * slope_of(lambda w: half_mse(q["y"], w * q["x"] + b), w)
    return b - alpha * slope_of(lambda b: half_mse(q["y"], w * q["x"] + b), b)


def descend(f, w, alpha, steps):
    for _ in range(int(steps)):
        w -= alpha * slope_of(f, w)
    return w


def two_steps(q):
    a, shift, start, alpha = q.given
    return descend(lambda w: a * (w + shift) ** 2, start, alpha, 2)


def stopping(q):
    return 1 + np.argmax(q["J"][1:] > q["J"][:-1] * (1 - q.given[0] / 100))


def rate_limit(q):
    return optimize.brentq(lambda alpha: np.abs(1 - alpha * np.array(q.given)).max() - 1, 1e-6, 100)


def distance(q):
    curvature, best, start, alpha, steps = q.given
    return descend(lambda w: curvature * (w - best) ** 2 / 2, start, alpha, steps)


def units(q):
    length = {
        "months": 1,
        "years": 12,
        "feet": 1,
        "yards": 3,
        "days": 1,
        "weeks": 7,
        "centimetres": 1,
        "metres": 100,
    }
    old, new = (length[unit] for unit in re.findall(rf" in ({'|'.join(length)})", q.text))
    x = np.arange(3.0)
    return np.polyfit(x * old / new, q.given[0] * x / 1000, 1)[0]


def unscale(q):
    mu, sigma, w, b = q.given
    z = np.array([-1, 1])
    return np.polyfit(mu + sigma * z, w * z + b, 1)[1]


def best_rate(q):
    def factor(alpha):
        return np.abs(1 - alpha * np.array(q.given)).max()

    return factor(lowest(factor))


def normal_equation(q):
    return np.linalg.solve(np.reshape(q.given[:4], (2, 2)), q.given[4:])[int("the slope" in q.text)]


def shapes(q):
    A = np.ones((int(q.given[0]), int(q.given[1]) + 1))
    factors = re.findall(r"\(AᵀA\)|Aᵀ|A", q.find(r"columns is (.*)\?"))
    result = np.linalg.multi_dot([{"(AᵀA)": A.T @ A, "Aᵀ": A.T, "A": A}[name] for name in factors])
    return q.option(lambda text: tuple(numbers(text)) == result.shape)


def missing_residual(q):
    A = np.vander(q["x"], 2)
    return np.linalg.solve(A[3:].T, -A[:3].T @ q["residual"][:3])[1]


def singular(q):
    a, b = np.random.default_rng(0).uniform(1, 9, (2, 20))

    def dependent(text):
        code = text.replace("x_1 x_2", "a*b").replace("x_1", "a").replace("x_2", "b").replace("²", "**2")
        third = eval(re.sub(r"(\d)([ab])", r"\1*\2", code.replace("−", "-")), {"a": a, "b": b, "log": np.log})
        return np.linalg.matrix_rank(np.column_stack([np.ones(20), a, b, third])) < 4

    return q.option(dependent)


def r_squared(q):
    return r2_score(q["y"], q["ŷ"])


def log_weight(q):
    b, w, age, more = q.given
    low, high = np.exp(b + w * np.array([1, 1 + more]) + age * 10)
    return 100 * (high - low) / low


def dummy(q):
    _, _, first, second = q.given
    assert re.search(r"· (\w+) . \d+ · (\w+)\n.*with \1 as the reference.* of \2 now", q.text, re.S)
    return np.linalg.solve([[1, 1, 0], [1, 0, 0], [1, 0, 1]], [0, first, second])[2]


def interaction(q):
    _, _, *theta, size = q.given

    def price(size, new):
        return np.dot(theta, [1, size, new, size * new])

    return price(size, 1) - price(size, 0) if "At a size" in q.text else price(7 + size, 1) - price(7, 1)


def parameters(q):
    degree, districts, types = map(int, q.given)
    district, kind = np.array(list(product(range(districts), range(types))) * 3).T
    size, age = np.random.default_rng(0).normal(size=(2, len(kind)))
    every = [np.vander(size, degree + 1), age, np.eye(districts)[district], np.eye(types)[kind]]
    return np.linalg.matrix_rank(np.column_stack(every))


def residual_plot(q):
    x, y = q.points.T
    size = np.sort(np.abs(y))
    signs = {
        "curved": r2_score(y, np.polyval(np.polyfit(x, y, 2), x)) > 0.5,
        "outlier": size[-1] > 3 * size[-2],
        "categories": size[0] > 10,
        "heteroscedasticity": abs(np.log(y[x < 33].std() / y[x > 67].std())) > np.log(2),
    }
    seen = next((word for word, shown in signs.items() if shown), "Nothing")
    return q.option(lambda text: seen in text)


def over_fitting(q):
    return q["degree"][q["cross-validated RMSE"].argmin()]


def fold_sizes(q):
    m, k = map(int, q.given)
    (size,) = {len(fitted) for fitted, _ in KFold(k).split(np.arange(m))}
    return size


def reading_r_squared(q):
    return q.option(lambda text: f"explains {q.given[-1]:.0%} of the variation" in text)


def tabled(q):
    return stats.rv_discrete(values=(q["value"], q["probability"]))


def expected_value(q):
    return tabled(q).mean()


def variance_from_probabilities(q):
    return tabled(q).var()


def variance_of_a_sum(q):
    of_u, of_v, a, c = q.given
    u, v = np.array(list(product([-1, 1], repeat=2))).T * np.sqrt([[of_u], [of_v]])
    return np.var(a * u + (-v if "− V" in q.text else v) + c)


def covariance_by_hand(q):
    return np.cov(q["U"], q["V"], ddof=0)[0, 1]


def normal_tail(q):
    mu, sigma, m, limit = q.given[:4]
    mean = stats.norm(mu, sigma / m**0.5)
    exact = 100 * (mean.sf(limit) if "above" in q.text else mean.cdf(limit))
    return np.ceil(2 * exact) / 2  # the question's 68% and 95% are rounded down, so each tail is rounded up


def estimated_standard_error(q):
    return stats.sem(q["y"])


def bootstrap_chance(q):
    (m,) = q.given
    copies = stats.binom(m, 1 / m)
    return copies.sf(0) if "at least once" in q.text else copies.pmf(0)


def reading_a_standard_error(q):
    return q.option(lambda text: f"sample of this size is typically about {q.given[2]:.0f} " in text)


def reading_a_confidence_interval(q):
    _, low, high = q.given[:3]
    return q.option(lambda text: f"between {low:.0f} and {high:.0f} dollars more on average" in text)


def vif(q):
    a, b, c = basis(10, 3).T
    overlap = q.given[1]
    X = np.column_stack([a, b, overlap**0.5 * a + (1 - overlap) ** 0.5 * c])
    inflation = np.linalg.inv(X.T @ X)[2, 2]
    return inflation if "inflation" in q.text else inflation**0.5


def standard_error(q):
    m, rss, spread = q.given
    x, noise = basis(m, 2).T
    return ols(x * spread**0.5, noise * rss**0.5).bse[1]


def interval(q):
    w, error, freedom, _, multiplier, _ = q.given
    assert abs(stats.t.ppf(0.975, freedom) - multiplier) < 0.005
    return w + multiplier * error * (1 if "upper" in q.text else -1)


def sample_size(q):
    m, now, wanted = q.given
    return optimize.brentq(lambda rows: now * (m / rows) ** 0.5 - wanted, 1, 1e4)


def ridge(q):
    m, sxx, sxy, _, gamma = q.given
    x = basis(m, 1) * sxx**0.5
    return Ridge(alpha=m * gamma).fit(x, x[:, 0] * sxy / sxx).coef_[0]


def momentum(q):
    alpha, beta, w, v, *gradients = q.given
    for g in gradients:
        v = beta * v + g
        w -= alpha * v
    return w


def epochs(q):
    passes, m, size = map(int, q.given)
    return len([start for _ in range(passes) for start in range(0, m, size)])


def minibatch(q):
    w, alpha, *rows = q.given
    batch = np.isin(q["row"], rows)
    return descend(lambda w: half_mse(q["y"][batch], w * q["x"][batch]), w, alpha, 1)


def leverage(q):
    A = np.vander(q["x"], 2)
    return np.diag(A @ np.linalg.pinv(A))[int(q.given[0]) - 1]


def log_likelihood(q):
    m, sigma, *sums = q.given
    a, b = (stats.norm.logpdf(np.full(int(m), (rss / m) ** 0.5), scale=sigma).sum() for rss in sums)
    return a - b


def leave_one_out(q):
    y, fitted, h = q.given  # a weighted mean in which this row has the share h, and the rest agree
    return optimize.brentq(lambda rest: np.average([y, rest], weights=[h, 1 - h]) - fitted, -1e3, 1e3)


def cooks_distance(q):
    n, s, e, h = q.given
    moved = e / (1 - h) - e  # the row's own fitted value. All of them together move by moved² / h
    return moved**2 / h / ((n + 1) * s**2)


def weighted_fit(q):
    return np.linalg.lstsq((q["x"] / q["σ"])[:, None], q["y"] / q["σ"])[0][0]


def absolute_loss(q):
    return min(range(100), key=lambda c: np.abs(q["y"] - c).sum())


def f_statistic(q):
    m, kept, before, added, after = q.given
    n = int(kept + added)
    return with_sums(m, n, before - after, after).f_test(np.eye(n + 1)[-int(added) :]).fvalue


def summary_table(q):
    (row,) = [row for name, row in q.rows.items() if name in ("size", "age") and np.isnan(row).any()]
    w, error, t = row
    return np.nanmax([t * error, w / t, w / error])


def t_test(q):
    m, w, error, claimed = q.given
    x, noise = basis(m, 2).T
    return ols(x, w * x + error * (m - 2) ** 0.5 * noise).t_test(([0, 1], claimed)).tvalue.item()


def anova(q):
    n, m = q.given
    assert q["total"][1] == m - 1
    return with_sums(m, n, q["total"][0] - q["residual"][0], q["residual"][0]).fvalue


def adjusted_r_squared(q):
    n, plain, m = q.given
    return with_sums(m, n, plain, 1 - plain).rsquared_adj


def prediction_interval(q):
    _, error, s, _, _, multiplier = q.given
    return multiplier * np.hypot(error, s)


def false_alarms(q):
    return stats.binom.sf(0, int(q.given[0]), q.given[1] / 100)


def p_value(q):
    return q.option(
        lambda text: text.startswith(f"If the true coefficient were zero, {100 * q.given[0]:.0f}%")
    )


def reading_influence(q):
    m, h, residual = q.given
    x = "unusual" if h > 3 * 2 / m else "ordinary"
    y = "far from" if abs(residual) > 3 else "close to"
    return q.option(lambda text: f"an {x} x" in text and y in text)


def reading_an_interval(q):
    _, low, high = q.given
    p = 2 * stats.norm.sf(abs(high + low) / (high - low) * stats.norm.ppf(0.975))
    return q.option(lambda text: ("is significant" if p < 0.05 else "is not significant") in text)


def breusch_pagan(q):
    m, _, share = q.given
    x, rest = basis(m, 2).T
    squared = 10 + share**0.5 * x + (1 - share) ** 0.5 * rest
    return sm.stats.het_breuschpagan(np.sqrt(squared), sm.add_constant(x))[0]


def autocorrelation(q):
    return sm.tsa.acf(q["y"], nlags=1)[1]


def durbin_watson(q):
    return sm.stats.durbin_watson(q["residual"])


def two_months_ahead(q):
    b, w, latest = q.given
    level = b / (1 - w)  # which the forecasts approach
    return level + w**2 * (latest - level)


def seasonal_forecast(q):
    years, _, quarter = map(int, q.given)
    seasons = np.tile([0, *(q[f"quarter {number}"][0] for number in (2, 3, 4))], years + 1)
    sales = q["intercept"] + q["time"] * np.arange(1, len(seasons) + 1) + seasons
    return sales.reshape(-1, 4)[-1, quarter - 1]


def reading_a_time_series_fit(q):
    neighbours = "alike" if q.given[1] < 1 else "opposite" if q.given[1] > 3 else "unrelated"
    return q.option(lambda text: neighbours in text and "this t" in text)


def bias_variance(q):
    truth, sigma = q.given
    return np.mean([(y_hat - truth - noise) ** 2 for y_hat in q["ŷ"] for noise in (-sigma, sigma)])


def lasso(q):
    w, gamma = q.given
    return Lasso(alpha=gamma).fit([[-1], [1]], [-w, w]).coef_[0]


def aic(q):
    a, b = (sm.tools.eval_measures.aic(q[name][1], 100, q[name][0]) for name in "AB")
    return b - a


def piecewise(q):
    b, w, bend, _, shift, x = q.given
    return np.interp(x, [0, -shift, 100 - shift], np.cumsum([b, -shift * w, 100 * (w + bend)]))


def more_penalty(q):
    def measures(gamma):  # of ridge, on one standardised feature with a true weight of 1
        kept = 1 / (1 + gamma)
        return np.array([(1 - kept) ** 2, 1 - kept, kept**2])

    change = ["rises" if rise > 0 else "falls" for rise in measures(q.given[1]) - measures(q.given[0])]
    return q.option(lambda text: re.findall("rises|falls", text) == change)


def stepwise(q):
    rss = {frozenset(re.findall(r"x_\d", name)): row[0] for name, row in q.rows.items() if "x_" in name}
    forward = "forward" in q.text
    model = frozenset() if forward else max(rss, key=len)
    for _ in range(2):
        options = [other for other in rss if len(other ^ model) == 1 and (other > model) == forward]
        model = min(options, key=rss.get)
    return rss[model]


def reading_a_lasso(q):
    coefficient, _, r = q.given
    kept, apart = basis(20, 2).T * 20**0.5
    dropped, price = r * kept + (1 - r**2) ** 0.5 * apart, (coefficient + 1) * kept
    fitted = Lasso(alpha=1, tol=1e-10).fit(np.column_stack([kept, dropped]), price).coef_
    assert np.allclose(fitted, [coefficient, 0])  # such data exists, with a true coefficient that is larger
    assert np.corrcoef(dropped, price)[0, 1] > 0.9
    return q.option(lambda text: "adds little" in text)


def short_slope(own, other, delta):
    x, apart = basis(6, 2).T
    return np.polyfit(x, own * x + other * (delta * x + apart), 1)[0]


def omitted_variable(q):
    return short_slope(*q.given[1:])


def bias_sign(q):
    bias = short_slope(0, 1 if "out raises" in q.text else -1, 1 if "positively" in q.text else -1)
    return q.option(lambda text: ("upwards" if bias > 0 else "downwards") in text)


def controls(q):
    noise = basis(12, 5).T
    confounder = noise[0]
    x = confounder + noise[1]
    mediator = x + noise[2]
    y = x + confounder + mediator + noise[3]  # so the total effect is 2
    roles = {
        "affects both": confounder,
        "is affected by x_1,": mediator,
        "is affected by both": x + y + noise[4],
    }
    columns = {q.find(rf"(x_\d) {words}"): column for words, column in roles.items()}

    def unbiased(text):
        held = [column for name, column in columns.items() if name in text or text == "All three"]
        return np.isclose(np.linalg.lstsq(np.column_stack([x, *held]), y)[0][0], 2)

    return q.option(unbiased)


def causal_claim(q):
    confounder, chance = basis(8, 2).T
    treatment = chance if "shuffling" in q.text else chance + confounder
    biased = not np.isclose(np.polyfit(treatment, confounder, 1)[0], 0)
    return q.option(lambda text: ("could explain" if biased else "causes about") in text)


def attenuation(q):
    w, *deviations = q.given
    x, noise = (basis(6, 2) * deviations).T
    return np.polyfit(x + noise, w * x, 1)[0]


def regression_to_the_mean(q):
    r, mark = q.given
    a, b = basis(6, 2).T
    marks = np.column_stack([a, r * a + (1 - r**2) ** 0.5 * b]) * q["standard deviation"] + q["mean"]
    return np.polyval(np.polyfit(*marks.T, 1), mark)


def partial_regression(q):
    left = np.array([np.ones(5), q["residual of x_1"], q["residual of y"]])
    other = np.linalg.svd(left)[2][-1]  # an x_2 that leaves just these residuals
    return np.linalg.lstsq(np.column_stack([left[1] + 2 * other, other]), left[2] - other)[0][0]
