import pytest

WOLF = "monsters: {Wolf: {plural: Wolves, st: 10, dx: 14, damage: [1d+1, 2d-1], abilities: [Howl]}}"


@pytest.mark.parametrize(
    ("bought", "price"), [(0, 125), (2, 125), (3, 250), (5, 250), (6, 500), (15, 4000), (18, 8000)]
)
def test_the_price_doubles_after_every_third_point(campaign, bought, price):
    assert campaign(ana=f"points_bought: {bought}").show()["next_point_cost"] == price


def test_monsters_are_shared_rounding_down_and_the_bonus_too(campaign):
    # A wolf is 10 + 14 + 5 × 2 + 5 = 39. Three are 117, which is 58 each, and a quarter of that is 14.
    folder = campaign("{defeated: 3 wolves, bonus: {Bo: 25%}}", bo="", settings=WOLF)
    assert (folder.show("Ana")["ep"], folder.show("Bo")["ep"], folder.codes()) == (58, 72, [])
    assert campaign("{defeated: Wolf, bonus: {Ana: 26%}}", settings=WOLF).codes() == ["large-bonus"]


def test_an_npc_counts_their_best_weapon_and_each_spell_and_stays_alive(campaign):
    folder = campaign("defeated: Bo", bo="npc: true\nspells: Light, Blur\nequipment: Dagger, Battle Axe")
    assert (folder.show("Ana")["ep"]) == (11 + 12 + 15 + 10)
    assert folder.show("Bo")["alive"] is True


def test_only_the_living_share(campaign):
    folder = campaign("{die: Eaten, who: Bo}", "{defeated: Wolf, who: [Ana, Bo]}", bo="", settings=WOLF)
    assert (folder.show("Ana")["ep"], folder.show("Bo")["ep"]) == (39, 0)


@pytest.mark.parametrize(("ep", "codes"), [(124, ["not-enough-ep"]), (125, [])])
def test_a_point_needs_its_full_price(campaign, ep, codes):
    assert campaign("raise: ST", ana=f"ep: {ep}").codes() == codes


def test_points_are_bought_whole_and_the_spare_half_is_spent_first(campaign):
    once = campaign("learn: Miner", ana="ep: 130\nstudying: Miner, Boating").show()
    twice = campaign("learn: Miner", "learn: Boating", ana="ep: 130\nstudying: Miner, Boating").show()
    assert [(each["ep"], each["points_unspent"], each["points_bought"]) for each in (once, twice)] == [
        (5, 0.5, 1),
        (5, 0, 1),
    ]


def test_a_gift_costs_nothing_and_needs_no_study(campaign):
    shown = campaign("{learn: Running, free: true}", "{raise: IQ, free: true}").show()
    assert (shown["adj_ma"], shown["iq"], shown["points_bought"], shown["points_unspent"]) == (12, 10, 0, 0)


@pytest.mark.parametrize(
    ("events", "codes"),
    [
        (["learn: Running"], ["not-studied"]),
        (["study: Running", "learn: Running"], []),
        (["study: Language (Elvish)", "learn: Elvish"], []),
        (["study: Thief", "learn: Thief"], ["minimum"]),
        (["learn: Light"], ["not-studied"]),
        (["{learn: Magic, free: true}", "learn: Light"], []),
        (["learn: Sword"], ["already-known"]),
        (["drop: Running"], ["not-on-list"]),
        (["study: Running, Cook, Miner", "study: Boating"], ["study-full"]),
        (["study: Running, Cook", "drop: Cook", "study: Miner"], []),
        (["study: Running, Cook", "drop: Cook", "study: Miner", "study: Boating"], ["study-wait"]),
        (["study: Running, Cook, Miner", "learn: Cook", "rest: 7 weeks", "study: Boating"], ["study-wait"]),
        (["study: Running, Cook, Miner", "learn: Cook", "rest: 8 weeks", "study: Boating"], []),
    ],
)
def test_the_study_list(campaign, events, codes):
    assert campaign(*events, ana="ep: 500").codes() == codes


def test_too_early_gives_the_week_when_a_place_opens(campaign):
    problem = campaign("rest: 2", "drop: Cook", "study: Boating", ana="studying: Running, Cook, Miner").problem()
    assert "opens in week 11" in problem.message
