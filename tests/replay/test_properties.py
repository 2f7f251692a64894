from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator import load_campaign

WHO = st.sampled_from(["Ana", "Bo", "party"])
EVENT = st.one_of(
    st.builds("ep: {}, split: {}".format, st.integers(0, 400), st.booleans()),
    st.builds("money: {}, split: {}".format, st.integers(-5000, 9000).map(lambda cents: cents / 100), st.booleans()),
    st.builds("rest: {}".format, st.integers(1, 5)),
    st.builds("work: Odd jobs, pay: 12.5, risk: 4/16, rolls: [{}]".format, st.just("rest")),
    st.builds("raise: {}, free: {}".format, st.sampled_from(["ST", "DX", "IQ"]), st.booleans()),
    st.builds("buy: {} torches".format, st.integers(1, 9)),
    st.builds("set: {{house_rules: {{upkeep: {}}}}}".format, st.integers(0, 9)),
    st.sampled_from(["wound: 1", "heal: 2", "defeated: Rat", "sell: Arrow"]),
)
WEEK = st.sampled_from(["3", "9", "rest", "{roll: 16, save: 5, money: -3}", "{roll: 17, save: 24, damage: 4}"])
WORK = st.builds(
    "{{work: Caravan guard, who: Ana, rolls: [{}]}}".format, st.lists(WEEK, min_size=1, max_size=4).map(", ".join)
)
RICH = "st: 40\npoints_bought: auto\nwaive: not-enough-ep\nstarting_money: 900\nequipment: 99 arrows, 99 torches"


@given(st.lists(st.builds("{{{}, who: {}}}".format, EVENT, WHO) | WORK, max_size=12))
def test_every_ledger_sums_to_its_sheet(campaign, events):
    folder = campaign(*events, ana=RICH, bo=RICH, settings="monsters: {Rat: {st: 3, dx: 8}}")
    for each in load_campaign(folder.root).characters.values():
        for account, key in (("money", "money"), ("ep", "ep"), ("points", "points_unspent")):
            assert sum(line["amount"] for line in each["ledgers"][account]) == pytest.approx(each[key], abs=1e-6)


NAMES = st.permutations(["Ana", "Bo", "Mule"])
GIFT = st.sampled_from(["Arrow", "3 arrows", "2 torches", "$7.25", "[$1, Torch]"])


@given(st.lists(st.tuples(GIFT, NAMES), max_size=20))
def test_give_conserves_money_and_things(campaign, gifts):
    events = [f"{{give: {gift}, who: {names[0]}, to: {names[1]}}}" for gift, names in gifts]
    own = "money: 500\nequipment: 99 arrows, 99 torches"
    folder = campaign(*events, ana=own, bo=own, files={"characters/mule.yaml": f"name: Mule\nstash: true\n{own}"})
    everyone = load_campaign(folder.root).characters.values()
    things = sum((Counter({held["name"]: held["count"]}) for each in everyone for held in each["equipment"]), Counter())
    assert (sum(each["money"] for each in everyone), things) == (1500, {"Arrow": 297, "Torch": 297})
