"""One mistake gives one problem, and hides no other."""

import pytest

LATER = ["{work: Caravan guard, rolls: [4]}", "raise: ST", "sell: Cutlass"]


@pytest.mark.parametrize(
    ("own", "code"),
    [
        ("talents: [Swrod, Bow, Alertness, Shield, Swimming]\nequipment: Cutlass", "unknown-talent"),
        ("race: Hmuan\nequipment: Cutlass", "unknown-race"),
        ("st: strong\nequipment: Cutlass", "bad-value"),
        ("equipment: Cutlas", "unknown-item"),
        ("equipmnet: Cutlass", "unknown-key"),
        ("equipment: [Cutlass", "yaml"),
    ],
)
def test_a_fault_in_a_character(campaign, own, code):
    assert campaign(*LATER, "{ep: 1, who: Ana}", ana=own).codes() == [code]


@pytest.mark.parametrize(
    ("first", "code"),
    [
        ("{work: Caravan gard, rolls: [4]}", "unknown-job"),
        ("{wrok: Caravan guard, rolls: [4]}", "unknown-key"),
        ("{work: Caravan guard, rols: [4]}", "unknown-key"),
        ("{work: Caravan guard, rolls: [2]}", "out-of-range"),
        ("{work: Caravan guard, rolls: [four]}", "bad-value"),
        ("{work: Caravan guard, who: Anna, rolls: [4]}", "unknown-character"),
        ("{ep: 125, money: 5}", "verb"),
        ("ep: lots", "bad-value"),
        ("defeated: Basilisk", "unknown-monster"),
    ],
)
def test_a_fault_in_an_event(campaign, first, code):
    assert campaign(first, "raise: ST").codes() == [code]


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ("jobs: {Rat catcher: {pay: 5, risk: 17/3}}", "out-of-range"),
        ("jbos: {Rat catcher: {}}", "unknown-key"),
        ("jobs: {", "yaml"),
    ],
)
def test_a_fault_in_the_settings(campaign, settings, code):
    assert campaign("{work: Rat catcher, rolls: [9]}", settings=settings).codes() == [code]


def test_unrelated_mistakes_all_come_at_once(campaign):
    folder = campaign(
        "{work: Caravan guard, who: Ana, rolls: [16]}",
        "{lose: Torch, who: Ana}",
        "{end: Curse, who: Ana}",
        ana="race: Elff",
        bo="st: 14",
        settings="titel: Road\nhouse_rules: {upkeep: lots}",
        files={"content/page.md": "[[Nowhere]]"},
    )
    expected = "unknown-race point-budget unknown-key bad-value missing-die not-owned no-such-effect broken-link"
    assert folder.codes() == expected.split()


def test_a_problem_is_printed_for_an_editor_to_jump_to(campaign):
    done = campaign(ana="npc: true\ntalents:\n  - Swrod").run("check")
    assert (done.status, done.out) == (1, "")
    assert done.err.splitlines()[:3] == [
        'characters/ana.yaml:7:5: error[unknown-talent]: there is no talent "Swrod"',
        "    - Swrod",
        '      ^^^^^ did you mean "Sword"? To add your own, list it under talents: in content/campaign.yaml',
    ]
