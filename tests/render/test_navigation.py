"""Folders, tags and contents."""

import posixpath
import re

import pytest

from tests.folders import Folder
from tests.vaults import vault

BARON = "people/nobles/baron-vell"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("vault")).write(vault(60)).build("--strict").build("--gm")


def links(folder, address, within="<main.*</main>"):
    part = re.search(within, folder.page(address), re.DOTALL)[0]
    found = re.findall(r'href="([^"#]+)\.html', part)
    return [posixpath.normpath(posixpath.join(posixpath.dirname(address), each)) for each in found]


def test_a_page_doesnt_grow_with_the_site(site, campaign):
    path = "content/People/Nobles/Baron Vell.md"
    small = campaign(files={path: site.read(path)}, settings="title: The Salt Marches").build()
    assert small.page(BARON) == site.page(BARON)


def test_breadcrumbs_lead_up_through_the_folders(site):
    trail = ["lists/pages", "lists/folders/people", "lists/folders/people/nobles"]
    assert links(site, BARON, '<nav class="crumbs".*?</nav>') == trail


def test_the_tree_has_every_page_and_folder(site):
    made = {each.relative_to(site.site).as_posix().removesuffix(".html") for each in site.site.rglob("*.html")}
    wanted = {each for each in made if each.startswith(("people/", "places/", "lore/", "lists/folders/"))}
    assert BARON in wanted
    assert wanted <= set(links(site, "lists/pages")) <= made


@pytest.mark.parametrize("address", ["folders/people/nobles", "tags/npc", "tags/npc/foe", "tags/heraldry"])
def test_a_note_is_once_in_each_of_its_lists(site, address):
    assert links(site, f"lists/{address}").count(BARON) == 1


def test_the_index_has_nested_tags_and_entries_are_listed(site):
    assert "lists/tags/npc/foe/undead" in links(site, "lists/tags")
    assert "journal/session-1" in links(site, "lists/tags/war")


def test_a_page_shows_its_aliases_and_contents(site):
    assert "Also called The Grey Heron and Old Vell" in site.words(BARON)
    assert '<li class="sub"><a href="#at-sea">' in site.page(BARON)


@pytest.mark.parametrize("address", ["lists/tags/traitor", "lists/folders/plots"])
def test_a_hidden_list_is_the_gms_alone_and_says_so(site, address):
    assert not (site.site / f"{address}.html").exists()
    assert "The players’ site doesn’t have this page" in site.words(address, "site-gm")


def test_a_list_moves_aside_for_a_page_of_the_campaigns_own(campaign):
    folder = campaign(files={"content/lists/tags/inn.md": "---\ntags: inn\n---\nMine"}).build()
    assert "Mine" in folder.words("lists/tags/inn")
    assert links(folder, "lists/tags/inn--list")[-1] == "lists/tags/inn"


@pytest.mark.parametrize(
    ("own", "ours"),
    [((), "builder"), (("builder",), "lists/builder"), (("builder", "lists/builder"), "lists/builder-2")],
)
def test_the_builder_gives_way_to_a_campaigns_own_pages(campaign, own, ours):
    folder = campaign(files={f"content/{each}.md": "Masons wanted." for each in own}).build("--strict")
    assert all("Masons wanted." in folder.words(each) for each in own)
    assert "<title>Character builder" in folder.page(ours)
    assert f'href="{ours}.html">Builder<' in folder.page("index")
    assert f'"{ours}.html","Section"' in folder.read("site/assets/search-data.js")
