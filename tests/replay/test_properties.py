from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from generator import load_campaign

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
