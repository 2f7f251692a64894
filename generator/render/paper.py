"""Make the HTML of every PDF from one view."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from generator.render import addresses
from generator.render.lengths import entry_sets, in_sets
from generator.render.paths import Page
from generator.render.prints import Part, Print
from generator.render.theme import Templates
from generator.view.campaign import CampaignView

# Lists of figures are laid out a page or two at a time, so that an edit to one leaves the other parts cached.
_CARDS_A_SET = 6
_PARTY_A_SET = 8
_CHARTS_A_SET = 12
_PROSE_TABLE = re.compile(r"<table>\s*<thead>\s*<tr>\s+(?P<head>.*?)</tr>.*?</table>", re.DOTALL)
_TAG_OR_WORD = re.compile(r"<[^>]*>|[^\s<]+")
_LONGEST_NUMBER, _MOST_COLUMNS = 16, 14


def prints_of(view: CampaignView, templates: Templates) -> Iterator[tuple[str, Print]]:
    def parts(template: str, page: Page, *contexts: dict[str, Any], forms: bool = False) -> list[Part]:
        """A part for each context."""
        made = []
        for context in contexts or [{}]:
            markup = templates.render(f"print/{template}.html", page=page, paper=True, **context)
            made.append(Part(addresses.for_paper(_whole_numbers(markup), view.url), forms))
        return made

    def of_figures(template: str, page: Page, figures: Sequence[object], size: int) -> list[Part]:
        return parts(template, page, *({"figures": each} for each in in_sets(figures, size)))

    def pdf(page: Page, made: list[Part]) -> tuple[str, Print]:
        return f"{page.address}.pdf", Print(f"{page.title} · {view.title}", tuple(made))

    page = Page("rules/rules", "Rules reference")
    yield pdf(page, parts("rules", page))
    page = Page("print/blank-sheet", "Character sheet")
    yield pdf(page, parts("blank-sheet", page, forms=True))
    page = Page("print/blank-job-log", "Job log")
    yield pdf(page, parts("blank-job-log", page))

    page, sets = Page("downtime", "Downtime"), in_sets(view.eventful, _CHARTS_A_SET)
    yield pdf(page, parts("downtime", page, *({"figures": each, "opening": i == 0} for i, each in enumerate(sets))))
    for entry in view.entries:
        page = Page(entry.address, entry.title, gm_only=entry.gm_only)
        yield pdf(page, parts("entry", page, *({"entry": each} for each in entry_sets(entry))))

    sheets = {}
    for each in view.characters:
        page = Page(each.address, each.name, gm_only=each.gm_only)
        sheets[each.address] = parts("sheet", page, {"character": each})
        yield pdf(page, sheets[each.address])
    page = Page("print/party", "The party")
    yield pdf(page, [part for each in view.party for part in sheets[each.address]] or parts("nobody", page))

    page = Page("print/gm-screen", "GM screen")
    tables = parts("gm-tables", Page(page.address, "GM screen, tables"))
    yield pdf(page, of_figures("gm-party", page, view.party, _PARTY_A_SET) + tables)
    page, figures = Page("print/cards", "Cards"), (*view.party, *view.having("npc"), *view.rules.book.monsters)
    yield pdf(page, of_figures("cards", page, figures, _CARDS_A_SET))


def _whole_numbers(markup: str) -> str:
    """Paper can't scroll, so a Markdown table breaks words to fit. It spares numbers, unless it has no room at all."""

    def word(found: re.Match[str]) -> str:
        number = found[0][0] != "<" and len(found[0]) <= _LONGEST_NUMBER and re.search("[0-9]", found[0])
        return f'<span class="whole">{found[0]}</span>' if number else found[0]

    def table(found: re.Match[str]) -> str:
        return _TAG_OR_WORD.sub(word, found[0]) if found["head"].count("<th") <= _MOST_COLUMNS else found[0]

    return _PROSE_TABLE.sub(table, markup)
