import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.folders import Folder
from tests.vaults import vault

BARON = "people/nobles/baron-vell"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("vault")).write(vault(20)).build("--gm").root / "site-gm"


@pytest.mark.parametrize(
    ("address", "scheme"),
    [
        (BARON, "dark"),
        ("lists/pages", "light"),
        ("lists/folders/people", "dark"),
        ("lists/tags", "light"),
        ("lists/tags/npc", "dark"),
    ],
)
def test_it_fits_a_phone_and_is_accessible(page, site, address, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto((site / f"{address}.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert Axe().run(page).response["violations"] == []


def test_a_phone_has_the_contents(page, site):
    page.goto((site / f"{BARON}.html").as_uri())
    page.locator(".contents summary").click()
    page.get_by_role("link", name="Rule", exact=True).click()
    expect(page.get_by_role("heading", name="Rule")).to_be_in_viewport()


def test_search_finds_aliases_and_tags(page, site):
    page.goto((site / "index.html").as_uri())
    found = page.get_by_role("option")
    for query, said in {
        "grey heron": "Also called The Grey Heron",
        "#heraldry": "#heraldryTag",
        "old vlel": "Baron Vell",
    }.items():
        page.get_by_role("combobox").fill(query)
        expect(found.first, query).to_contain_text(said)
    page.get_by_role("combobox").fill("heraldry")
    expect(found.last).to_contain_text("Baron Vell")
