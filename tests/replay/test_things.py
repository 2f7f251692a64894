import pytest

MULE = {"characters/mule.yaml": "name: Mule\nstash: true\ncapacity: 30"}


def test_buying_and_selling(campaign):
    events = ["buy: 2 daggers", "{buy: [Cutlass, Torch], price: 40}", "sell: Dagger", "{sell: Torch, price: 3}"]
    shown = campaign(*events, ana="money: 100").show()
    assert (shown["money"], shown["load"]) == (100 - 20 - 40 + 5 + 3, 3.2)


@pytest.mark.parametrize(("money", "codes"), [(10, []), (9, ["debt"])])
def test_a_debt_is_a_warning(campaign, money, codes):
    folder = campaign("buy: Dagger", ana=f"money: {money}")
    assert (folder.codes(), folder.run("check").status, folder.run("check", "--strict").status) == (
        codes,
        0,
        len(codes),
    )


def test_what_is_stowed_does_not_count_in_the_next_risk_roll(campaign):
    mishap = "{work: Caravan guard, rolls: {roll: 16, save: 20, damage: 6}}"
    weeks = campaign("stow: Chainmail", mishap, "carry: chain", mishap, ana="equipment: Chainmail").show()["weeks"]
    assert [week["hits"] for week in weeks] == [6, 3]


def test_a_gift_keeps_all_its_fields(campaign):
    own = "equipment: {name: Ring, weight: 1, modifiers: {dx: 1}}"
    folder = campaign("{give: ring, who: Ana, to: Mule}", "{give: Ring, who: Mule, to: Bo}", ana=own, bo="", files=MULE)
    assert (folder.show("Ana")["adj_dx"], folder.show("Bo")["adj_dx"], folder.show("Bo")["load"]) == (12, 13, 1)


@pytest.mark.parametrize(("typed", "left"), [("Arrow", 19), ("5 arrows", 15), ("arrows", 0)])
def test_a_plural_without_a_count_means_all(campaign, typed, left):
    assert campaign(f"lose: {typed}", ana="equipment: 20 arrows").show()["load"] == left / 20


@pytest.mark.parametrize(
    "event",
    [
        "{give: Cutlass, to: Mule}",
        "{give: $11, to: Mule}",
        "sell: 3 daggers",
        "lose: Dager",
        "carry: Dagger",
        "stow: Torch",
    ],
)
def test_using_what_one_does_not_have_is_one_error_at_its_line(campaign, event):
    problem = campaign("ep: 1", event, ana="money: 10\nequipment: 2 daggers", files=MULE).problem()
    assert (problem.code, problem.at.line) == ("not-owned", 3)


@pytest.mark.parametrize(("thing", "codes"), [("Chainmail", []), ("Chainmail, Arrow", ["over-capacity"])])
def test_a_stash_has_a_capacity(campaign, thing, codes):
    assert campaign(f"gain: {thing}\n    who: Mule", files=MULE).codes() == codes


def test_a_stash_cannot_work(campaign):
    assert campaign("{rest: 1, who: Mule}", files=MULE).codes() == ["wrong-who"]


def test_a_split_rounds_ep_down_and_gives_odd_cents_to_the_first(campaign):
    folder = campaign("{money: 10.01, split: true, who: [Bo, Ana]}", "{ep: 5, split: true}", bo="")
    assert [(each["money"], each["ep"]) for each in (folder.show("Ana"), folder.show("Bo"))] == [(5, 2), (5.01, 2)]


def test_the_party_page_lists_who_holds_what(campaign):
    words = (
        campaign("{give: [$4, Dagger], to: Mule}", ana="money: 10\nequipment: 2 daggers", files=MULE)
        .build()
        .words("lists/party")
    )
    assert "Ana $6 · 0.2 lb Dagger Mule $4 · 0.2 of 30 lb Dagger" in words


def test_a_hidden_change_to_an_item_can_be_made_public_later(campaign):
    change = "set: {equipment: {Torch: {cost: 777}}}"
    folder = campaign(f"{{{change}, gm_only: true}}", change, ana="equipment: Torch")
    assert "777" in folder.build().words("rules/equipment")
