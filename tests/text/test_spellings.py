"""Spellings that differ only by case or spaces are found, unless case may carry meaning."""

import pytest

from course_lib.text.spellings import variant_spellings


@pytest.mark.parametrize(
    ("labels", "variants"),
    [
        (["LEEDS", "Leeds", "leeds ", "York", None, 3.0], {"LEEDS": "Leeds", "leeds ": "Leeds"}),
        (["york", "york", "York"], {"York": "york"}),
        (["New  York", "New York", "new\xa0york"], {"New  York": "New York", "new\xa0york": "New York"}),
        (["yes", "Yes", "NO", "no", "no"], {"yes": "Yes", "NO": "no"}),
        (["Köln", "KÖLN"], {"KÖLN": "Köln"}),
        (["AA", "Aa", "aa", "aa "], {"aa ": "aa"}),
        (["AABB", "AaBb", "aabb"], {}),
        (["mW", "MW", "A", "a", "x7Kqrst", "X7KQRST"], {}),
        (["Leeds ", "York"], {}),
    ],
)
def test_variants_are_mapped_to_the_commonest_spelling(labels, variants):
    assert variant_spellings(labels) == variants
