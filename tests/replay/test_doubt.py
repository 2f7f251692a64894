"""An error keeps `show` from those whom it touches, and from no one else."""

import pytest


def test_a_faulty_house_rule_gives_the_one_error(sample):
    sample.write(
        {"content/campaign.yaml": sample.read("content/campaign.yaml") + "house_rules: {healing: {resting: 3}}"}
    )
    assert sample.codes() == ["unknown-key"]


@pytest.mark.parametrize("typo", ["talents: [Swrod]", "st: eleven", "equipment: [Cutlass", "race: Hobit"])
def test_a_typo_in_one_character_leaves_the_others_to_be_shown(campaign, typo):
    folder = campaign("ep: 5", "rest: 2", bo=typo)
    done = folder.run("show", "Ana")
    assert done.status == 0
    assert "EP: 5" in done.out
    assert "characters/bo.yaml" in done.err
    assert folder.run("odds", "Ana", "--job", "Scribe").status == 0
    assert folder.run("show", "Bo").status == 1


@pytest.mark.parametrize(
    ("events", "bo"),
    [
        (["{wound: 20, who: Bo}", "{money: 10, split: true}"], "talents: [Swrod]"),
        (["defeated: Bo"], "npc: true\nst: eleven"),
        (["{raise: ST, who: Ana}"], ""),
        (["{work: Scirbe, who: Bo}"], ""),
    ],
)
def test_a_number_that_may_be_wrong_is_not_shown(campaign, events, bo):
    done = campaign(*events, bo=bo).run("show", "Ana")
    assert (done.status, done.out) == (1, "")


def test_a_long_list_of_names_says_that_there_are_more(campaign):
    boxes = {f"characters/{n}.yaml": f"name: Box {n}\nstash: true" for n in range(22)}
    assert "Box 19, and 3 more." in campaign(files=boxes).run("show", "Wolf").err
