import pytest
from playwright.sync_api import expect

from tests.extremes import WORD

# Every number in a table that is broken over two lines, sticks out of its cell, or can be seen only by scrolling.
MISFITS = r"""async () => {
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  await document.fonts.ready;
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [];
  for (const cell of document.querySelectorAll("td, tbody th")) {
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    const room = cell.getBoundingClientRect();
    while (texts.nextNode()) {
      for (const number of texts.currentNode.data.matchAll(/\$?\d[\d,.]*\d%?/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, number.index);
        range.setEnd(texts.currentNode, number.index + number[0].length);
        const [box, ...more] = range.getClientRects();
        if (!box) continue;
        if (more.length) found.push(`${number} is broken`);
        if (box.left < room.left - 1 || box.right > room.right + 1) found.push(`${number} leaves its cell`);
      }
    }
  }
  for (const table of document.querySelectorAll(".scroll > table[class]:not(.summary, .narrow)")) {
    const wide = table.parentNode.scrollWidth > table.parentNode.clientWidth + 1;
    if (wide && (innerWidth < 400 || !table.matches(".board"))) found.push(`${table.className} scrolls`);
  }
  return found;
}"""


def misfits(page, site):
    found = {}
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        found[path.relative_to(site).as_posix()] = page.evaluate(MISFITS)
    assert len(found) > 20
    return {name: faults for name, faults in found.items() if faults}


@pytest.mark.parametrize("width", [360, 700, 1024])
def test_long_names_and_large_sums_fit_with_numbers_whole(page, extreme_site, width):
    page.set_viewport_size({"width": width, "height": 740})
    assert misfits(page, extreme_site) == {}


def test_the_sample_fits_a_phone_with_numbers_whole(page, built_sample):
    assert misfits(page, built_sample.site) == {}


@pytest.mark.parametrize(("address", "table"), [("downtime", ".summary"), (f"{WORD.lower()}/inns", ".prose table")])
def test_names_stay_while_a_wide_table_scrolls(page, extreme_site, address, table):
    page.goto((extreme_site / f"{address}.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    row = page.locator(f"{table} tbody tr").first
    row.locator("> *").last.scroll_into_view_if_needed()
    name, last = row.locator("> *").first.bounding_box(), row.locator("> *").last.bounding_box()
    assert name["x"] >= 0
    assert name["x"] + name["width"] <= last["x"] + 1


def test_a_row_of_the_rules_carries_its_own_labels_on_a_phone(page, built_sample):
    page.goto((built_sample.site / "rules/equipment.html").as_uri())
    read = page.locator("tr", has=page.locator("#item-tidebiter")).aria_snapshot()
    for words in ("Damage 2d", "Cost $900", "5 lb", "always a little wet", "House rule"):
        assert words in read


def test_a_spoiler_is_covered_until_tapped_and_its_link_waits(page, built_sample):
    page.goto((built_sample.site / "index.html").as_uri())
    spoiler = '<p>It was <span class="spoiler" tabindex="0"><a href="jobs.html">the butler</a></span></p>'
    page.locator("main").evaluate("(main, markup) => (main.innerHTML = markup)", spoiler)
    expect(page.get_by_text("the butler")).to_be_hidden()
    page.locator(".spoiler").click()
    expect(page.get_by_text("the butler")).to_be_visible()
    assert page.url.endswith("index.html")
    page.get_by_text("the butler").click()
    expect(page.locator("h1")).to_have_text("Job board")
