"""What the capstone's worked analysis says is true of what it computes."""

import re

import numpy as np
import pytest

import course_lib as cl
from course_lib.exercises import answer_source


@pytest.mark.parametrize("seed", [0, 1])
def test_the_worked_analysis(seed, capsys):
    names = {"np": np, "cl": cl, "SEED": seed, "table": cl.datasets.concrete()}
    for task in ["look", "split", "fit_both_ways", "diagnose", "report"]:
        exec(answer_source(task), names)
    printed = capsys.readouterr().out
    assert "agrees with fit: True" in printed
    assert re.search(r"where age is 1% higher, compressive_strength is on average [\d.]+ higher", printed)

    train, test = (names[part][names["ingredients"]].to_numpy() for part in ("train", "test"))
    assert min(np.abs(train - mix).max(axis=1).min() for mix in test) > 1
    assert names["test_rmse"] < names["baseline"] / 1.8
    assert names["scores"].idxmin() == names["formula"]
    assert "superplasticizer**2" in names["final_formula"]
    assert cl.vif(train).max() > 5
    assert 0.85 < names["inside"] <= 1
    residuals = names["residuals"]
    assert residuals[names["train"]["age"] > 100].mean() < -3
    strong = names["train"]["compressive_strength"] - residuals > 35
    assert residuals[strong].std() > residuals[~strong].std()
