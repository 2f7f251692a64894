import pytest


@pytest.fixture
def week(campaign):
    """Ana's one week at a job that pays $50. She has ST 11, DX 12, IQ 9 and no armor."""

    def live(roll, risk="4/16", ana="", settings=""):
        return campaign(f"{{work: Job, pay: 50, risk: {risk}, rolls: [{roll}]}}", ana=ana, settings=settings).show()[
            "weeks"
        ][0]

    return live


@pytest.mark.parametrize(
    ("risk", "roll", "outcome", "pay"),
    [
        ("4/16", "4", "success", 50),
        ("4/16", "5", "ordinary", 50),
        ("4/16", "15", "ordinary", 50),
        ("4/16", "{roll: 16, save: 9}", "mishap", 0),
        ("-/18", "3", "ordinary", 50),
    ],
)
def test_the_two_numbers_divide_the_outcomes(week, risk, roll, outcome, pay):
    lived = week(roll, risk)
    assert (lived["outcome"], lived["pay"]) == (outcome, pay)


@pytest.mark.parametrize(
    ("armor", "cap"), [(0, 500), (1, 400), (3, 400), (4, 300), (6, 300), (7, 200), (9, 200), (10, 100)]
)
def test_success_is_capped_by_adj_st_and_armor(week, armor, cap):
    assert week(3, ana=f"points_bought: 9\nequipment: {{name: Charm, stops: {armor}}}")["ep"] == cap


def test_the_cap_uses_the_wounds_at_the_start_of_the_week(week):
    assert week(3, ana="points_bought: 9\nwounds: 1\nequipment: {name: Charm, stops: 1}")["ep"] == 500 + 5


@pytest.mark.parametrize(
    ("risk", "die", "against"),
    [
        ("4/16", "", 12),
        ("4/15", "attribute: 2,", 11),
        ("4/15", "attribute: 3,", 12),
        ("4/14", "attribute: 4,", 12),
        ("4/14", "attribute: 5,", 9),
        ("4/14", "attribute: st,", 11),
        ("4/13", "", 9),
    ],
)
def test_the_second_number_picks_the_save(week, risk, die, against):
    assert week(f"{{roll: 18, {die} save: {against}}}", risk)["hits"] == 0
    assert week(f"{{roll: 18, {die} save: {against + 1}, damage: 5}}", risk)["hits"] == 5


def test_a_save_has_the_automatic_results_of_a_hard_roll(week):
    assert week("{roll: 18, save: 7}", "4/13", ana="wounds: 9")["hits"] == 0
    assert week("{roll: 18, save: 20}", ana="points_bought: auto\nst: 30")["hits"] == 0
    assert week("{roll: 18, save: 21, damage: 4}", ana="points_bought: auto\nst: 30")["hits"] == 4


def test_armor_never_makes_damage_negative_and_no_hits_is_no_wound(week):
    lived = week("{roll: 18, save: 24, damage: 4}", ana="wounds: 3\nequipment: {name: Charm, stops: 6}")
    assert (lived["hits"], lived["healed"]) == (0, 1)


@pytest.mark.parametrize(("wounds", "damage", "alive"), [(0, 10, True), (0, 11, False), (3, 7, True), (3, 8, False)])
def test_hits_equal_to_adj_st_kill(campaign, wounds, damage, alive):
    event = f"{{work: Caravan guard, rolls: [{{roll: 16, save: 24, damage: {damage}}}]}}"
    shown = campaign(event, ana=f"wounds: {wounds}").show()
    assert (shown["alive"], shown["weeks"][0]["healed"]) == (alive, 6 if alive else 0)


@pytest.mark.parametrize(("hits", "alive"), [(11, True), (12, False)])
def test_a_wound_in_play_kills_below_zero(campaign, hits, alive):
    assert campaign(f"wound: {hits}").show()["alive"] is alive


@pytest.mark.parametrize(
    ("roll", "healed"), [("10", 1), ("rest", 4), ("{roll: 10, healed: 7}", 7), ("{roll: 10, healed: 30}", 9)]
)
def test_healing_and_its_ep(week, roll, healed):
    lived = week(roll, ana="wounds: 9")
    assert (lived["healed"], lived["ep"]) == (healed, 5 * healed)


def test_the_oldest_wound_heals_first_and_only_honor_earns(campaign):
    weeks = campaign("{wound: 3, honorable: false}", "wound: 4", "{rest: Inn, weeks: 2}").show()["weeks"]
    assert [(week["healed"], week["ep"]) for week in weeks] == [(4, 5), (3, 15)]


def test_the_gms_hits_need_no_save_and_are_shown_as_a_ruling(campaign):
    folder = campaign("{work: Caravan guard, rolls: [{roll: 17, hits: 8, money: -5}]}").build()
    assert (folder.show()["adj_st"], folder.show()["money"]) == (9, -5)
    assert "The GM rules that Ana takes 8 hits" in folder.words("journal/1")


@pytest.mark.parametrize(
    ("rule", "roll", "key", "value"),
    [
        ("healing: {new_wound: 2}", "{roll: 16, save: 20, damage: 5}", "healed", 2),
        ("healing: {rest: 1}", "{roll: 16, save: 20, damage: 5}", "healed", 5),
        ("ep_per_hit_healed: 0", "{roll: 16, save: 20, damage: 5}", "ep", 0),
        ("point_cost: {first: 40}", "3", "ep", 40),
        ("ep_caps: [{ep: 7}]", "3", "ep", 7),
        ("risk_levels: {ordinary: 18, high: 18}", "{roll: 16, save: 10, damage: 5}", "hits", 5),
        ("damage_dice: 1", "{roll: 16, save: 20, damage: 1}", "hits", 1),
        ("save_roll: easy", "{roll: 16, save: 12, damage: 5}", "hits", 5),
        ("death_at: {risk_roll: -5}", "{roll: 16, save: 20, damage: 15}", "adj_st", 2),
        ("risk_dice: 4", "{roll: 24, save: 4}", "outcome", "mishap"),
    ],
)
def test_house_rules_change_the_week(week, rule, roll, key, value):
    assert week(roll, settings=f"house_rules: {{{rule}}}")[key] == value
