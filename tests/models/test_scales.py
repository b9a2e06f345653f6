import pandas as pd
import pytest

from course_lib.models.drawing.scales import Scale


@pytest.mark.parametrize(
    ("values", "texts"),
    [([924, 1442, 2152], ["924", "1,442", "2,152"]), ([1872, 1950, 2010], ["1872", "1950", "2010"])],
)
def test_a_columns_numbers_are_all_written_in_one_way(values, texts):
    scale = Scale(pd.Series(values, dtype=float), is_category=False, has_steps=False)
    assert [scale.text(value) for value in scale.column] == texts
