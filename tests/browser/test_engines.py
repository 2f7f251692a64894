"""One evening from a folder, in Firefox and WebKit: Maurice is built, plays his sheet, and meets a wolf."""

import pytest

from tests.browser.engines import firefox, webkit
from tests.browser.test_builder import GEAR, TALENTS

FORD = {"content/ford.md": "---\nfoes: 2 Wolves\n---\n"}


def build_maurice(window, address):
    window.go(address)
    window.type("//label[span='Name']/input", "Maurice")
    window.press(*(f"More {each}" for each in ("ST", "ST", "DX", "DX", "DX", "IQ", "IQ")), "Talents", *TALENTS)
    window.choose("Quickdraw: for which weapon?", "Sword")
    window.press("Add Quickdraw", "Gear")
    window.choose("Starting money", "16")
    window.press(*(f"More {each}" for each in GEAR))
    window.go(address)
    assert window.text(".totals") == "Points 0 Money $30 Load 32.4 lb AdjDX 10 MA 10 Armor 3"
    window.press("Finish")
    return window.copy("Copy for the GM")


def load_dice(window, *faces):
    window.run(
        "window.eval(arguments[0])", f"const faces = {list(faces)}; Math.random = () => (faces.shift() - .5) / 6"
    )


def play_his_sheet(window, address):
    window.go(address)
    load_dice(window, 3, 3, 4, 6, 4)
    window.press("Roll to hit with Cutlass")
    window.shows("Cutlass: hits for 8")
    window.press(*["Mark a wound"] * 4, "Undo", "Mark fatigue")
    window.go(address)
    return window.copy("Copy as journal events")


def track_a_fight(window, address):
    window.go(address)
    load_dice(window, 3, 3, 4, 4)
    window.press("To hit: Wolf 1, Attack", "Land it on Maurice")
    window.type("//input[@aria-label='Hits: Wolf 1']", "11")
    window.press("Hit: Wolf 1")
    window.go(address)
    return window.copy("Copy as journal events")


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_the_builder_the_sheet_and_the_tracker_work(campaign, tmp_path, engine):
    folder = campaign(ana=None, files=FORD).build()
    with engine(tmp_path) as window:
        done = folder.run("import", stdin=build_maurice(window, (folder.site / "builder.html").as_uri()).encode())
        assert done.status == 0, done.err
        marks = play_his_sheet(window, (folder.build().site / "characters/maurice.html").as_uri())
        folder.write({"content/journal/1.yaml": f"events:\n{marks}"}).build("--gm")
        outcome = track_a_fight(window, (folder.root / "site-gm/ford.html").as_uri())
    maurice = folder.write({"content/journal/2.yaml": f"events:\n{outcome}"}).show("Maurice")
    # The wolf's 5 hits, less 3 for his armor, come on top of the 3 on his sheet.
    assert [maurice[key] for key in ("money", "adj_dx", "wounds", "fatigue", "ep")] == [30, 10, 5, 1, 29]
