from fractions import Fraction
from itertools import product

import pytest

from generator.rules.success import chance, result, succeeds
from generator.source.rule_sets import built_in_rules

ROLLS = built_in_rules().house_rules.success_rolls.by_name()


@pytest.mark.parametrize(
    ("name", "dice", "great", "success", "failure", "bad"),
    [
        ("easy", 2, 2, 2, 12, 12),
        ("average", 3, 3, 4, 17, 18),
        ("hard", 4, 5, 7, 21, 23),
        ("very_hard", 5, 7, 10, 25, 28),
        ("formidable", 6, 8, 13, 29, 34),
        ("impossible", 7, 9, 16, 33, 40),
    ],
)
def test_the_automatic_results_end_where_the_table_says(name, dice, great, success, failure, bad):
    roll = ROLLS[name]
    assert roll.dice == dice
    assert result(great, 0, roll) == "great success" != result(great + 1, 99, roll)
    assert result(bad, 99, roll) == "bad failure" != result(bad - 1, 0, roll)
    assert [succeeds(total, 0, roll) for total in (success, success + 1)] == [True, False]
    assert [succeeds(total, 99, roll) for total in (failure - 1, failure)] == [True, False]


def test_a_tie_succeeds():
    assert [succeeds(total, 11, ROLLS["average"]) for total in (11, 12)] == [True, False]


@pytest.mark.parametrize("against", [2, 10, 14, 30])
def test_the_chance_is_that_of_counting_every_throw(against):
    good = sum(sum(throw) <= max(7, min(against, 20)) for throw in product(range(1, 7), repeat=4))
    assert chance(against, ROLLS["hard"]) == Fraction(good, 6**4)
