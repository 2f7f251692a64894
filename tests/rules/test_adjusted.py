import pytest


@pytest.mark.parametrize(
    ("pounds", "dx", "ma"),
    [
        (33, 12, 10),
        (33.01, 11, 10),
        (66, 11, 10),
        (66.01, 10, 8),
        (99, 10, 8),
        (99.01, 9, 6),
        (132, 9, 6),
        (132.01, 8, 4),
        (165, 8, 4),
        (165.01, 8, 0),
    ],
)
def test_a_bound_belongs_to_the_lighter_row_of_full_st(campaign, pounds, dx, ma):
    shown = campaign(ana=f"wounds: 5\nequipment: {{name: Rock, weight: {pounds}}}").show()
    assert (shown["adj_st"], shown["adj_dx"], shown["adj_ma"]) == (6, dx, ma)


def test_load_is_summed_exactly(campaign):
    assert campaign(ana="equipment: {name: Nail, weight: 0.1, count: 330}").show()["adj_dx"] == 12


@pytest.mark.parametrize(("penalties", "dx", "ma"), [("load", 11, 10), ("armor", 8, 6), ("both", 7, 6)])
def test_penalties_come_from_load_or_armor_or_both(campaign, penalties, dx, ma):
    shown = campaign(
        ana="equipment: [Chainmail, Large Shield]", settings=f"house_rules: {{penalties: {penalties}}}"
    ).show()
    assert (shown["adj_dx"], shown["adj_ma"]) == (dx, ma)


@pytest.mark.parametrize(
    ("things", "armor"),
    [
        ("Leather Armor, Chainmail, Small Shield, Large Shield", 5),
        ("2 Small Shields", 1),
        ("[Leather Armor, {name: Chainmail, carried: false}]", 2),
        ("[Leather Armor, {name: Charm, stops: 1}, {name: Ring, modifiers: {stops: 2}}]", 5),
        ("[Chainmail, {name: Troll hide, base: Leather Armor, modifiers: {stops: 2}}]", 4),
    ],
)
def test_the_best_armor_and_shield_count_with_all_magic(campaign, things, armor):
    assert campaign(ana=f"equipment: {things}").show()["armor"] == armor


def test_talents_change_adjusted_values_and_not_scores(campaign):
    shown = campaign(ana="npc: true\ntalents: [Warrior, Veteran, Campaigner, Running]").show()
    assert (shown["armor"], shown["ma"], shown["adj_ma"]) == (3, 10, 12)


@pytest.mark.parametrize(("st", "heavy", "hands"), [(13, True, 2), (14, False, 2), (23, False, 2), (24, False, 1)])
def test_weapon_st(campaign, st, heavy, hands):
    (weapon,) = campaign(ana=f"npc: true\nst: {st}\nequipment: Two-Handed Sword").show()["weapons"]
    assert (weapon["too_heavy"], weapon["hands"]) == (heavy, hands)


def test_sword_includes_knife_and_a_club_needs_no_talent(campaign):
    weapons = campaign(ana="equipment: Dagger, Club, Spear").show()["weapons"]
    assert [weapon["untrained"] for weapon in weapons] == [False, False, True]


def test_racial_bonuses_follow_the_weapons_traits(campaign):
    dwarf = campaign(ana="npc: true\nrace: Dwarf\nequipment: Club, Cutlass").show()["weapons"]
    hobbit = campaign(ana="npc: true\nrace: Hobbit\nequipment: Sling, Dagger").build()
    assert [weapon["damage"] for weapon in dwarf] == ["1d", "2d-2"]
    assert [weapon["to_hit"] for weapon in hobbit.show()["weapons"]] == [14, 12]
    assert "Dagger, thrown 3/14 90.7%" in hobbit.words("characters/ana")


def test_a_weapons_modifiers_are_its_own_and_a_rings_are_for_all(campaign):
    things = "[Dagger, {name: Rapier, modifiers: {damage: 1, to_hit: 1}}, {name: Ring, modifiers: {to_hit: 2}}]"
    weapons = campaign(ana=f"equipment: {things}").show()["weapons"]
    assert [(weapon["to_hit"], weapon["damage"]) for weapon in weapons] == [(14, "1d-1"), (15, "1d+1")]
