import json
import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from matplotlib.text import Text

import course_lib as cl
from course_lib.lessons import project
from course_lib.lessons.originals import CourseError

M = 300
ROW = np.arange(M)
a, b, c, noise = np.random.default_rng(0).normal(size=(4, M))


def run(path, monkeypatch, draw=False, **changes):
    """Run the notebook's code in its folder, with some settings changed. Return its variables and results."""
    monkeypatch.chdir(path.parent)
    notebook, variables = nbformat.read(path, 4), {"shown": []}
    nbformat.validate(notebook)
    for source in (cell.source for cell in notebook.cells if cell.cell_type == "code"):
        for name, value in changes.items():
            source = re.sub(f"^{name} = .*", f"{name} = {value!r}", source, flags=re.MULTILINE)
        *statements, last = source.split("\n")
        exec("\n".join(statements), variables)
        if " = " in last:
            exec(last, variables)
        elif draw or "plot" not in last:
            variables["shown"].append(eval(last, variables))
    return variables


def started(table, tmp_path, target=None):
    table.to_csv(tmp_path / "t.csv", index=False)
    return project.start(tmp_path / "t.csv", tmp_path, target)[0]


def test_a_real_table_runs_through_all_six_stages(tmp_path, folder, monkeypatch):
    cl.datasets.penguins().to_csv(tmp_path / "penguins.csv")
    target = cl.datasets.penguins().filter(like="mass").columns[0]
    path, _ = project.start(tmp_path / "penguins.csv", folder, target)
    found = run(path, monkeypatch, draw=True)
    *_, score, effects, figure = found["shown"]
    train, test = (rows.dropna() for rows in (found["project"].train, found["project"].test))
    assert set(train.index).isdisjoint(test.index) and len(test) == round(0.2 * (len(train) + len(test)))
    errors = test[target] - smf.ols(found["FORMULA"], train).fit().predict(test)
    assert f"Test RMSE:     {np.sqrt(np.mean(errors**2)):,.6g}" in repr(score)
    assert "species[Gentoo]" in effects.index and found["final"].m == len(train) + len(test)
    assert [ax.get_xlabel() for ax in figure.axes] == found["FEATURES"]
    stages = [
        cell.source.split()[2] for cell in nbformat.read(path, 4).cells if cell.source.startswith("## ")
    ]
    assert stages == ["Read", "Look", "Split", "Fit", "Diagnose", "Report"]


@pytest.mark.parametrize("left", ["log(y)", "np.log(y)", "log(y + 1)", "sqrt(y)", "log10(y)"])
def test_a_transformed_target_is_scored_in_its_own_units(left, tmp_path, monkeypatch):
    path = started(pd.DataFrame({"a": a, "y": np.exp(7 + a / 5 + noise / 5)}), tmp_path)
    found = run(path, monkeypatch, FORMULA=f"{left} ~ a")
    score, train, test = found["shown"][-2], found["project"].train, found["project"].test
    theirs = smf.ols("np.log(y) ~ a", train).fit()
    means = np.exp(theirs.predict(test)) * np.exp(theirs.resid).mean()
    assert score.rmse == pytest.approx(np.sqrt(np.mean((test.y - means) ** 2)), rel=0.02)
    assert score.baseline == pytest.approx(np.sqrt(np.mean((test.y - train.y.mean()) ** 2)))
    assert score.coverage >= 0.88


def test_a_formula_may_use_any_column_and_diagnose_sees_them_all(tmp_path, monkeypatch, capsys):
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(M, 11))).add_prefix("x")
    table = table.assign(late=np.where(ROW % 25, c, np.nan), town=ROW.astype(str), y=a + 2 * c)
    table["town"] = np.where(ROW % 5, "big", "small " + table.town)
    path = started(table, tmp_path)
    found = run(path, monkeypatch)
    assert "late" not in found["FEATURES"] and found["shown"][-3].findings[0].columns == ("late",)
    found = run(path, monkeypatch, FORMULA="y ~ . + late + C(town)")
    score = found["shown"][-2]
    assert score.rmse < score.baseline * 0.7 and "leaves out" in repr(score)
    assert "missing value in 'late'" in capsys.readouterr().out
    assert found["final"].m == table.late.count()
    options = {"weights": 1 + found["table"]["x0"] ** 2}
    weighted = found["project"].refit(found["project"].fit("y ~ x0", **options))
    assert weighted.w["x0"] == pytest.approx(smf.wls("y ~ x0", table, **options).fit().params["x0"])


def test_another_target_and_a_left_side_with_no_way_back(tmp_path, monkeypatch, capsys):
    path = started(pd.DataFrame({"a": a, "b": a + b, "y": 20 + a + noise}), tmp_path)
    found = run(path, monkeypatch, FORMULA="b ~ a")
    assert "although TARGET is 'y'" in capsys.readouterr().out and "units of b" in repr(found["shown"][-2])
    assert "units of I(1 / y)" in repr(run(path, monkeypatch, FORMULA="I(1 / y) ~ a")["shown"][-2])
    assert "does not use 'b'" in capsys.readouterr().out


def test_a_sum_that_fails_in_one_row_never_stops_a_project(tmp_path, monkeypatch):
    school, work = ROW % 9 + 8, ROW % 31
    table = pd.DataFrame(
        {"school": school, "work": work, "age": school + work + 6 + (ROW == 5), "wage": work + noise}
    )
    path = started(table, tmp_path)
    assert run(path, monkeypatch)["FEATURES"] == ["school", "work"]
    for seed in range(15):
        whole = cl.projects.Project(table, "wage", ["school", "work", "age"])
        whole.split(seed)
        assert whole.fit("wage ~ .").m == len(whole.train)


def test_id_numbers_are_never_measurements(tmp_path, monkeypatch):
    numbers = np.random.default_rng(0).choice(90_000, M, replace=False)
    table = pd.DataFrame({"Student No": numbers, "zip": 50_010 + 7 * (ROW % 6), "number of pets": ROW % 4})
    found = run(started(table.assign(mark=a, seat=ROW + 1), tmp_path), monkeypatch)
    assert found["FORMULA"] == "mark ~ C(zip) + `number of pets`"

    chicks = pd.DataFrame({"weight": 40 + ROW % 10 * 16 + 9 * c[ROW // 10] + noise, "Time": ROW % 10 * 2})
    chicks = chicks.assign(Chick=ROW // 10 + 1, Diet=ROW // 100 + 1).sample(frac=1, random_state=0)
    chicks["tag"] = "ring " + chicks.Chick.map(lambda chick: "abcdef"[chick % 6] + "abcdef"[chick // 6])
    found = run(started(chicks, tmp_path), monkeypatch)
    assert (found["FORMULA"], found["GROUPS"]) == ("weight ~ Time + C(Diet)", "Chick")
    assert set(found["project"].train.Chick).isdisjoint(found["project"].test.Chick)


def test_a_series_is_tested_on_its_latest_rows(tmp_path, monkeypatch):
    file = Path(__file__).with_name("date_and_value.csv")
    found = run(project.start(file, tmp_path)[0], monkeypatch)
    assert found["final"].w.iloc[0] == pytest.approx(0.0199955, rel=1e-5)
    dated = pd.DataFrame({"day": pd.date_range("2020", periods=M), "x": a, "y": a + noise})
    found = run(started(dated.sample(frac=1, random_state=0), tmp_path), monkeypatch)
    assert found["project"].train.day.max() < found["project"].test.day.min()
    found = run(started(pd.DataFrame({"x": a.cumsum(), "y": noise.cumsum()}), tmp_path), monkeypatch)
    assert list(found["project"].test.index) == list(range(240, M)) and found["model"].time


def test_time_may_be_a_count_or_a_year_and_a_month(tmp_path, monkeypatch):
    months = pd.date_range("1990", periods=M, freq="MS")
    for time in {"t": ROW + 1}, {"Year": months.year, "Month": months.month_name()}:
        table = pd.DataFrame(time | {"x": a, "y": a + noise}).sample(frac=1, random_state=0)
        found = run(started(table, tmp_path), monkeypatch)
        assert set(table.index[found["project"].test.index]) == set(ROW[240:]) and found["final"].time


def test_the_page_has_no_value_of_a_column_that_is_not_analysed(tmp_path, monkeypatch, capsys):
    tutors = np.array(["Secret Ann", "Secret Bo", "Secret Cy"])[ROW % 3]
    table = pd.DataFrame({"email": [f"secret{k}@example.org" for k in ROW], "tutor name": tutors})
    table = table.assign(
        phone=np.where(ROW % 50, 77_712_000 + ROW * 37, -9999), x=a, y=a + 3 * (ROW % 3) + noise
    )
    table.loc[7, "tutor name"] = "SECRET BO"
    table.set_axis([f"Secret pupil {k}" for k in ROW]).to_csv(tmp_path / "t.csv")
    path = project.start(tmp_path / "t.csv", tmp_path)[0]
    shown = run(path, monkeypatch, draw=True)["shown"]
    diagnosis = shown[-4]
    assert diagnosis.findings[0].columns == ("tutor name",)
    figures = [shown[2], diagnosis.figure(), shown[-1]]
    words = [
        capsys.readouterr().out,
        path.read_text(encoding="utf-8"),
        *map(repr, shown),
        diagnosis.rows.to_string(),
    ]
    for figure in figures:
        figure.draw_without_rendering()
        words += [text.get_text() for text in figure.findobj(Text)]
    assert not re.search(
        "secret|77,?712|9,?999", re.sub(r'"id": .*|\.\d+', "", "\n".join(words)), re.IGNORECASE
    )


def test_names_stay_text_and_unfit_columns_stay_out(tmp_path, monkeypatch):
    random = np.random.default_rng(0)
    names = ["a `b` + c", 'it\'s "{path}"', "__import__('os').abort()", "class", "$x_$ ---"]
    table = pd.DataFrame(random.normal(size=(80, 5)).round(3), columns=names).assign(
        house_id=random.permutation(80),
        twice=lambda table: 2 * table["class"],
        gaps=[1.5, 2.5, 4, *[None] * 5] * 10,
    )
    table["constant\nraise SystemExit"] = 1
    table["price ($) ~ k"] = table[names].sum(axis=1) + random.normal(size=80)
    file = tmp_path / "it's {a} $table.csv"
    table.to_csv(file, index=False)
    path, advice = project.start(file, tmp_path)
    found = run(path, monkeypatch)
    assert (found["TARGET"], found["FEATURES"]) == ("price ($) ~ k", names)
    assert "price ($) ~ k" in advice
    assert project.start(file, tmp_path)[0] != path


def test_a_project_starts_by_a_call_from_the_menu_and_from_outside_the_folder(tmp_path, monkeypatch):
    lessons = tmp_path / "my-lessons"
    lessons.mkdir()
    pd.DataFrame({"a": a, "b": b, "y": c}).to_csv(lessons / "my table.csv", index=False)
    monkeypatch.chdir(tmp_path)
    assert project.start(Path("my table.csv"), lessons)[0] == lessons / "project_my_table.ipynb"
    monkeypatch.chdir(lessons)
    assert 'href="project_my_table_2.ipynb"' in cl.start_project("my table.csv", target="A")._repr_html_()

    def answer(**request):
        return json.loads(project.answer(json.dumps(request)))

    assert answer(file="my table.csv") == {"targets": ["y", "b", "a"]}
    assert answer(file="my table.csv", target="b") == {"notebook": "project_my_table_3.ipynb"}
    assert "no file" in answer(file="gone.csv")["error"]


@pytest.mark.parametrize(
    ("content", "target", "words"),
    [
        ("a,b\nx,1\nz,1\n", None, "no column of numbers"),
        ("a,b\n1,2\n3,5\n", "c", "'c' is not a column of numbers"),
        ("a,b\n1,2\n3,5\n", None, r"10\srows or more"),
        ("a,b\n" + "".join(f"town {k * 'x'},{k**2}\n" for k in range(12)), None, "No column can predict 'b'"),
        ("id,b\n" + "".join(f"{k},{'xz'[k % 2]}\n" for k in range(20)), None, "look like ID numbers"),
        ("", None, "empty|no "),
    ],
)
def test_a_table_that_cannot_be_used_starts_nothing(tmp_path, folder, content, target, words):
    (tmp_path / "t.csv").write_text(content)
    with pytest.raises(CourseError, match=words):
        project.start(tmp_path / "t.csv", folder, target)
    assert not folder.exists()


def test_a_file_that_needs_an_option_gets_a_notebook_to_put_it_in(tmp_path):
    (tmp_path / "t.csv").write_text("a;b\n1.250;2.500\n3.750;4,125\n")
    path, advice = project.start(tmp_path / "t.csv", tmp_path)
    assert "decimal=" in advice
    assert "read_table('t.csv')" in path.read_text(encoding="utf-8")
