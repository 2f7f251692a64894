"""A page's place in the site, and the addresses that Tripsheet keeps for its own pages and PDFs."""

from dataclasses import dataclass

from generator.view.audience import Word
from generator.view.reference import CHAPTERS

# Pages of which there is one, with their titles. Each has a template of the same name.
SINGLE_PAGES = {
    "downtime": "Downtime",
    "jobs": "Job board",
    "lists/party": "The party",
    "lists/characters": "Characters",
    "lists/journal": "Journal",
    "lists/pages": "Pages",
    "lists/print": "Print",
    "rules/index": "Rules",
}
RESERVED = frozenset([*SINGLE_PAGES, *(f"rules/{name}" for name in CHAPTERS)])
TABLE_AIDS = (
    "downtime",
    "rules/rules",
    *(f"print/{name}" for name in ("party", "blank-sheet", "blank-job-log", "cards", "gm-screen")),
)


@dataclass(frozen=True)
class Page:
    """What the layout knows of the page that it frames."""

    address: str
    title: str
    teaser: str = ""
    gm_only: bool = False
    image: str = ""
    backlinks: tuple[Word, ...] = ()
