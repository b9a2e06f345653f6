import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "own-data.md").read_text(encoding="utf-8")


def test_the_analysis_runs_and_shows_what_the_page_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(code, names)
    assert f"```text\n{capsys.readouterr().out}```" in PAGE
    findings = names["cl"].diagnose(names["formulas"][0], names["table"]).findings
    assert {"omitted", "fan"} <= {finding.kind for finding in findings if finding.formula}
    assert names["scores"]["rmse"].idxmin() == names["formulas"][-1]
    low, prediction, high = names["dollars"].loc[0, ["low", "prediction", "high"]]
    assert 100_000 < low < prediction < high < 300_000
