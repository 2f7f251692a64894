import textwrap

import pytest

from generator import load_campaign
from tests.folders import tree

BLOCKS = """Brenna Stonehand, Dwarf, age 52
ST 13, DX 10 (8), IQ 9, MA 10 (8)
Talents include: Ax/Mace, Quick-Draw (Axe, Knife), Shield, Alertness
Languages: Dwarvish, Common
Weapons: war axe (2d), 2 daggers (1d-1)
Armor: leather armor and small shield stop 3 hits
Equipment: backpack, torches (2), $35 in coin

Sael / Elf / Wizard
ST:8 DX:13 IQ:12 MA:12
Spells: Blur, Fire, Staff

Old Tom, Human
ST 9, DX 9, IQ 9
Talents: Cook
"""


def imported(campaign, text):
    folder = campaign(ana=None)
    done = folder.run("import", "-", stdin=text.encode())
    assert (done.status, folder.codes()) == (0, []), done.err
    return folder, done.err


def test_a_legal_figure_is_a_character_and_another_is_an_npc_with_the_reason(campaign):
    folder, said = imported(campaign, BLOCKS)
    brenna, sael = folder.show("Brenna Stonehand"), folder.show("Sael")
    assert [brenna[key] for key in ("role", "race", "st", "dx", "armor", "money")] == ["player", "Dwarf", 13, 10, 3, 35]
    assert brenna["talents"] == ["Axe/Mace", "Quickdraw (Axe)", "Quickdraw (Knife)", "Shield", "Alertness"]
    assert brenna["load"] == 8 + 0.4 + 16 + 10 + 4 + 1
    assert "# age 52" in folder.read("characters/brenna-stonehand.yaml")
    assert (sael["role"], sael["spells"]) == ("npc", ["Blur", "Fire", "Staff"])
    assert "Sael comes in as an NPC, not being a legal point-buy character: 4 points or more" in said


@pytest.mark.parametrize(
    "text",
    [
        " ".join(BLOCKS.split()),
        BLOCKS.replace("\n\n", "\n"),
        BLOCKS.replace("\n", "\r\n"),
        "Our villains:\n\n" + BLOCKS,
        *(textwrap.fill(" ".join(BLOCKS.split()), width) for width in range(12, 80, 3)),
        *("\n\n".join(textwrap.fill(block, width) for block in BLOCKS.split("\n\n")) for width in (12, 20, 33)),
    ],
    ids=len,
)
def test_however_it_is_wrapped(campaign, text):
    assert load_campaign(imported(campaign, text)[0].root) == load_campaign(imported(campaign, BLOCKS)[0].root)


def test_unknown_talents_spells_and_items_are_kept(campaign):
    text = "Ur: the #1, Troll\nST 30, DX 9, IQ 6, MA 8\nTalents: Hurling\nSpells: Stink\n"
    text += "Weapons: tree (3d+1)\nArmor: hide stops 2\nQuirks: hums"
    folder, said = imported(campaign, text)
    shown = folder.show("Ur: the #1")
    assert [shown[key] for key in ("talents", "spells", "armor", "ma")] == [["Hurling"], ["Stink"], 2, 8]
    assert (shown["weapons"][0]["damage"]) == ("3d+1")
    assert "Troll" in said
    assert "# Quirks: hums" in folder.read("characters/ur-the-1.yaml")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Dear diary", "no-stat-block"),
        ("", "no-stat-block"),
        ("ST 9 DX 9 IQ 9", "no-stat-block"),
        (BLOCKS + "\nAna ST 9 DX 9 IQ 9", "duplicate-name"),
        ("Bo ST 0 DX 9 IQ 9", "out-of-range"),
    ],
)
def test_a_fault_imports_nothing(campaign, text, code):
    folder = campaign()
    before, done = tree(folder.root), folder.run("import", "-", stdin=text.encode())
    assert (done.status) == (1)
    assert f"error[{code}]" in done.err
    assert (tree(folder.root)) == (before)
