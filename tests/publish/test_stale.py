"""A file that is no longer made goes, or is warned of until it has gone."""

import pytest

from generator import build_campaign
from tests.folders import tree

HIDDEN = {"content/plot.md": "---\ngm_only: true\n---\nXyzzy"}


def warned(folder, **options):
    return [(each.code, each.at.file) for each in build_campaign(folder.root, pdf=False, **options).warnings]


@pytest.fixture
def edited(campaign):
    folder = campaign(files={"content/plot.md": "Xyzzy"}).build()
    return folder.write({"site/plot.html": folder.page("plot") + "mine", **HIDDEN})


@pytest.mark.parametrize("ending", [b"\r\n", b"\n"])
def test_changed_line_ends_do_not_keep_a_hidden_page(campaign, ending):
    files = {"content/plot.md": "Xyzzy [a](a.txt)", "content/a.txt": "Xyzzy\r\n"}
    folder = campaign(files=files).build()
    checked_out = {
        name: data.replace(b"\r\n", b"\n").replace(b"\n", ending) for name, data in tree(folder.site).items()
    }
    folder.write({f"site/{name}": data for name, data in checked_out.items()} | HIDDEN)
    assert warned(folder) == []
    assert [name for name, data in tree(folder.site).items() if b"Xyzzy" in data] == []


def test_a_kept_file_is_warned_of_on_every_build_until_it_is_gone(edited):
    stale = [("stale-file", "site/plot.html")]
    assert warned(edited) == stale
    assert warned(edited) == stale
    assert warned(edited.write({"content/other.md": "More"})) == stale
    assert warned(edited, force=True) == stale
    assert edited.page("plot").endswith("mine")
    (edited.site / "plot.html").unlink()
    assert warned(edited) == []
    assert "plot" not in edited.read("site/.tripsheet-manifest")


def test_a_kept_file_is_not_counted_as_the_sites(edited):
    first = build_campaign(edited.root, pdf=False)
    assert build_campaign(edited.root, pdf=False).unchanged == first.written + first.unchanged


def test_strict_stops_at_a_kept_file_before_writing(edited):
    before = tree(edited.site)
    assert "warning[stale-file]" in edited.run("build", "--no-pdf", "--strict").err
    assert tree(edited.site) == before


def test_a_kept_file_is_not_overwritten_when_its_page_returns(edited):
    done = edited.build().write({"content/plot.md": "Back"}).run("build", "--no-pdf")
    assert "plot.html is in the way" in done.err
