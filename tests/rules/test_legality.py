from dataclasses import replace
from fractions import Fraction

import pytest

from generator.rules import legality
from generator.rules.adjusted import weight_of
from generator.rules.figure import Figure, Holding, Skill
from generator.rules.legality import Outfit
from generator.rules.study import StudyList
from generator.source.rule_sets import built_in_rules

BOOK = built_in_rules()
RULES = BOOK.house_rules


def skills(*names):
    return tuple(Skill(BOOK.talents.named(name) or BOOK.spells.named(name)) for name in names)


# 8 points on attributes, and 4 on talents.
ANA = Figure(BOOK.races.named("Human"), 11, 12, 9, 10, skills("Sword", "Bow", "Alertness", "Shield", "Swimming"))
COOK, RUNNING, CLIMBING, THIEF, LIGHT = skills("Cook", "Running", "Climbing", "Thief", "Light")


def said(breaches):
    return [(each.code, each.found, each.bound) for each in breaches]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, []),
        ({"st": 12}, [("point-budget", 13, 12)]),
        ({"st": 12, "points_bought": 1}, []),
        ({"st": 7}, [("below-race", 7, 8)]),
        ({"skills": ANA.skills[:-1]}, [("min-talent-points", Fraction(7, 2), 4)]),
        ({"st": 9, "skills": (*ANA.skills, THIEF)}, [("minimum", 9, 10)]),
    ],
)
def test_a_new_figure(changes, expected):
    assert said(legality.breaches(replace(ANA, **changes), RULES)) == expected


def test_an_outfit():
    armed = replace(ANA, holdings=(Holding(BOOK.equipment.named("Dagger"), 3),))
    assert said(legality.breaches(armed, RULES, Outfit(Fraction(29)))) == [("over-purse", 30, 29)]
    assert said(legality.breaches(armed, RULES, Outfit(Fraction(30), advantage=True, disadvantage=True))) == []
    assert said(legality.breaches(armed, RULES, Outfit(advantage=True))) == [("advantage", 0, 0)]


def test_a_requirement_is_met_by_a_talent_that_includes_it():
    duelist = Skill(replace(COOK.listing, min_iq=0, requires=("Knife", "Running")))
    assert [each.missing for each in legality.of_skills(ANA, RULES, duelist)] == [("Running",)]


def test_a_figure_in_the_making_must_keep_enough_for_talents():
    assert legality.leaves_enough_for_talents(replace(ANA, skills=()), RULES)
    assert not legality.leaves_enough_for_talents(replace(ANA, st=12, skills=()), RULES)


def test_learning_needs_study_unless_it_is_a_gift_or_a_wizards_spell():
    wizard = replace(ANA, skills=skills("Magic"))
    assert said(legality.of_learning(ANA, StudyList(), RUNNING, free=False, rules=RULES)) == [("not-studied", 0, 0)]
    assert said(legality.of_learning(ANA, StudyList(), RUNNING, free=True, rules=RULES)) == []
    assert said(legality.of_learning(ANA, StudyList((RUNNING,)), RUNNING, free=False, rules=RULES)) == []
    assert said(legality.of_learning(wizard, StudyList(), LIGHT, free=False, rules=RULES)) == []


def test_the_study_list():
    full = StudyList((COOK, RUNNING, CLIMBING))
    freed = full.without(COOK, 5)
    assert said(legality.of_studying(full, THIEF, 1, RULES)) == [("study-full", 0, 3)]
    assert said(legality.of_studying(full, COOK, 1, RULES)) == [("already-known", 0, 0)]
    assert said(legality.of_studying(freed, THIEF, 12, RULES)) == [("study-wait", 12, 13)]
    assert said(legality.of_studying(freed, THIEF, 13, RULES)) == []
    assert said(legality.of_dropping(freed, COOK)) == [("not-on-list", 0, 0)]
    first = legality.of_first_study_list(ANA, StudyList((*full.skills, ANA.skills[0])), RULES)
    assert said(first) == [("already-known", 0, 0), ("study-full", 4, 3)]


def test_points_bonuses_and_stashes_are_legal_up_to_their_bounds():
    mule = replace(ANA, holdings=(Holding(BOOK.equipment.named("Chainmail")),))
    assert said(legality.of_buying_points(374, (125, 250))) == [("not-enough-ep", 374, 375)]
    assert said(legality.of_buying_points(375, (125, 250))) == []
    assert said(legality.of_bonus(Fraction(1, 4), RULES)) == []
    assert said(legality.of_bonus(Fraction(1, 2), RULES)) == [("large-bonus", Fraction(1, 2), Fraction(1, 4))]
    assert said(legality.of_stash(weight_of(mule.holdings), Fraction(30))) == []
    assert said(legality.of_stash(weight_of(mule.holdings), Fraction(29))) == [("over-capacity", 30, 29)]
