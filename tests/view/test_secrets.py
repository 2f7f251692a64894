from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.folders import pdf_text, tree


def picture(shade):
    data = BytesIO()
    Image.new("L", (4, 4), shade).save(data, "PNG")
    return data.getvalue()


def full_of_secrets(campaign, word, shade=0):
    """A campaign in which `word` stands in every place that only the GM may see."""
    settings = f"""
url: https://example.org/
equipment: {{Cutlass: {{secret: "{word} ![](secret.png)"}}, {word} blade: {{base: Rapier, gm_only: true}}}}
monsters: {{{word} beast: {{st: 9, dx: 9, gm_only: true}}, Rat: {{st: 1, dx: 1, secret: {word}}}}}
talents: {{{word} lore: {{cost: 1, gm_only: true, description: {word}}}, Sword: {{secret: {word}}}}}
"""
    hidden = [
        f"ep: 130, note: {word}",
        f"gain: {{name: {word} ring, weight: 1, note: {word}, description: {word}, modifiers: {{dx: 1}}}}",
        f"gain: {{name: {word} blade, traits: {word}}}",
        f"effect: {word} curse, modifiers: {{iq: -1}}",
        f"study: {word} lore",
        f"learn: {word} lore",
        f"study: Language ({word})",
        f"work: {word} job, pay: 5, risk: 4/16, rolls: [{{roll: 9, note: {word}, money: 1, healed: 0}}]",
        f"defeated: {word} beast",
        f"set: {{jobs: {{{word} post: {{pay: 1, risk: 3/18}}}}}}",
    ]
    return campaign(
        *(f"{{{event}, gm_only: true, who: Ana}}" for event in hidden),
        f"{{give: $5, who: spy, to: Ana, secret: {word}}}",
        "{defeated: spy, who: Ana}",
        "{rest: 1, who: [Ana, spy]}",
        f"{{die: {word}, who: Bo, gm_only: true}}",
        ana=f"secret: {word} [[Bo]]\nequipment: [Cutlass, {{name: Torch, secret: {word}}}]",
        bo="",
        settings=settings,
        files={
            "characters/spy.yaml": f"name: {word} spy\ngm_only: true\nnpc: true\n"
            "st: 9\ndx: 9\niq: 9\nmoney: 5\nportrait: ../content/secret.png",
            f"content/{word}.md": f"---\ngm_only: true\n---\n# {word}\n{word} [[Ana]] ![](secret.png)",
            "content/open.md": f"---\nsecret: {word}\n---\nSee [[plot]].",
            "content/plot.md": f"---\ngm_only: true\ntitle: {word} plot\n---\n{word}",
            f"content/journal/2-{word}.yaml": f"gm_only: true\ntitle: {word}\ntext: {word}\n"
            f"events: {{rest: {word}, who: Ana}}",
            "content/secret.png": picture(shade),
        },
    )


def test_nothing_of_the_gms_is_in_a_public_build_or_its_pdfs(campaign):
    folder = full_of_secrets(campaign, "Xyzzy").build(pdf=True)
    for name, data in tree(folder.site).items():
        text = pdf_text(folder.site / name) if name.endswith(".pdf") else data.decode("latin-1")
        assert "xyzzy" not in (name + text).lower(), name
        assert "spy" not in name
    assert not (folder.site / "media").exists()
    words = folder.words("characters/ana")
    assert "undisclosed +130" in words
    assert "From someone" in words
    assert "<p>See plot.</p>" in folder.page("open")


@pytest.fixture(scope="module")
def seen():
    return {}


@given(st.text("abcdefghijklmnopqrstuvwxyzéя", min_size=1, max_size=20), st.integers(0, 255))
def test_changing_only_secret_text_changes_no_public_byte(campaign, seen, letters, shade):
    public = tree(full_of_secrets(campaign, f"Qx{letters}", shade).build().site)
    assert public == seen.setdefault("first", public)


def test_the_gms_build_has_it_all_marked_with_the_same_numbers(campaign):
    folder = full_of_secrets(campaign, "Xyzzy").build().build("--gm", pdf=True)
    for text in (folder.words("characters/ana", "site-gm"), pdf_text(folder.root / "site-gm/characters/ana.pdf")):
        assert "Xyzzy ring GM only" in text
        assert "AdjDX 13" in text
    assert "AdjDX 13" in folder.words("characters/ana")
    assert "GM only" in pdf_text(folder.root / "site-gm/characters/spy.pdf")
    assert list((folder.root / "site-gm/media").iterdir())


def test_a_public_event_discloses_what_it_names(campaign):
    folder = campaign("{gain: {name: Orb, weight: 1}, gm_only: true}", "stow: Orb").build()
    assert "Orb stowed" in folder.words("characters/ana")


@pytest.mark.parametrize(
    "entry",
    [
        "events: {ep: 1, who: Bo}",
        "text: We met Bo.",
        "text: We met [[bo|a man]].",
        "title: Bo returns",
        "events: {defeated: Bo}",
    ],
)
def test_a_public_entry_that_names_a_hidden_character_gets_a_warning(campaign, entry):
    hidden = "gm_only: true\nnpc: true"
    assert campaign(bo=hidden, files={"content/journal/1.yaml": entry}).codes() == ["names-hidden"]
    assert campaign(bo=hidden, files={"content/journal/1.yaml": f"gm_only: true\n{entry}"}).codes() == []


@pytest.mark.parametrize("target", ["site", "out", "out/inner"])
def test_the_gms_build_refuses_a_public_builds_folder(campaign, target):
    folder = campaign()
    folder.build("-o", folder.root / "out")
    before = tree(folder.root / "out")
    done = folder.run("build", "--gm", "--no-pdf", "-o", folder.root / target)
    assert (done.status) == (2)
    assert "public build" in done.err
    assert (tree(folder.root / "out")) == (before)
    assert not (folder.site.exists())


def test_a_public_change_to_what_was_set_in_secret_bends_no_rule(campaign):
    events = [
        "{set: {jobs: {Spy: {pay: 5, risk: 4/16}}, equipment: {Orb: {weight: 1}}}, gm_only: true}",
        "set: {jobs: {Spy: {pay: 7}}, equipment: {Great orb: {base: Orb}}}",
        "{work: Spy, rolls: [9, {roll: 16, save: 24, damage: 24}]}",
    ]
    folder = campaign(*events).build()
    assert (folder.show()["money"]) == (7)
    assert folder.show()["alive"] is False
    assert "Spy" not in folder.words("rules/risk-rolls")
