import numpy as np
import pytest

from course_lib.arguments.missing_codes import missing_code

SOUND = {
    "normal": lambda rng, m: rng.normal(0, 50, m).round(),
    "temperatures": lambda rng, m: rng.normal(10, 8, m).round(),
    "counts": lambda rng, m: rng.poisson(2, m),
    "counts with many zeros": lambda rng, m: rng.poisson(40, m) * (rng.random(m) < 0.5),
    "skewed prices": lambda rng, m: rng.lognormal(5, 1.2, m).round(-1),
    "shop prices": lambda rng, m: rng.lognormal(5.5, 0.8, m).round(-2) + 99,
    "profits": lambda rng, m: (300 * rng.standard_t(3, m)).round(-2),
    "signs": lambda rng, m: rng.integers(-1, 2, m),
    "marks": lambda rng, m: rng.normal(80, 15, m).round().clip(0, 99),
}


@pytest.mark.parametrize("kind", SOUND)
def test_sound_data_raises_next_to_no_alarms(kind):
    rng = np.random.default_rng(0)
    samples = [SOUND[kind](rng, m).astype(float) for m in (8, 30, 300) for _ in range(200)]
    assert sum(missing_code(sample) is not None for sample in samples) <= 1


@pytest.mark.parametrize(
    ("code", "low", "high"),
    [
        (-999, 35_000, 750_000),
        (-200, 2, 1500),
        (-200, -5, 45),
        (9999, 0, 3000),
        (999.9, 0, 40),
        (99, 1, 5),
        (-1, 18, 80),
        (-9, 0, 5),
        (-32768, -400, 8000),
    ],
)
def test_a_repeated_code_is_found_and_a_single_one_is_not(code, low, high):
    values = np.random.default_rng(0).uniform(low, high, 100).round()
    values[[3, 50]] = code, np.nan
    assert missing_code(values) is None
    values[[10, 70]] = code
    assert missing_code(values) == code


@pytest.mark.parametrize("values", [[], [np.nan], [-999, -999], [0, 0, 999, 999]])
def test_too_little_to_compare_with(values):
    assert missing_code(np.array(values, dtype=float)) is None
