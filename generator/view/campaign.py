"""A whole campaign, as one audience sees it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from generator.replay.records import Chronicle
from generator.rules.catalog import Prose
from generator.rules.names import natural_order
from generator.view.audience import Audience
from generator.view.characters import CharacterView, character_view
from generator.view.journal import EntryView, PageView, entry_view, page_view
from generator.view.reference import Reference, reference_of
from generator.view.story import Summary, SummaryRow, summary_of
from generator.view.tally import Tally, tallies, total

HOME = "index"
UNTITLED = "Our campaign"


@dataclass(frozen=True)
class CampaignView:
    """`week` is the first week that no one has spent. `home` is the page that opens the home page."""

    title: str
    description: Prose | None
    url: str
    paper: str
    gm: bool
    week: int
    characters: tuple[CharacterView, ...]
    entries: tuple[EntryView, ...]
    home: PageView | None
    pages: tuple[PageView, ...]
    downtime: Summary
    rules: Reference

    @property
    def party(self) -> tuple[CharacterView, ...]:
        return self.having("player", "active")

    @property
    def fallen(self) -> tuple[CharacterView, ...]:
        return tuple(each for each in self.characters if each.status == "dead")

    @property
    def retired(self) -> tuple[CharacterView, ...]:
        return tuple(each for each in self.characters if each.status == "retired")

    @property
    def eventful(self) -> tuple[CharacterView, ...]:
        """Those of whom the downtime summary has more to show than their row."""
        told = {row.who.address for row in self.downtime.rows if row.tally.advances or row.tally.deaths}
        return tuple(each for each in self.characters if each.spans or each.address in told)

    def having(self, role: str, status: str = "active") -> tuple[CharacterView, ...]:
        return tuple(each for each in self.characters if (each.role, each.status) == (role, status))

    def writings(self) -> Iterator[tuple[str, str, Prose, bool]]:
        """The Markdown of each page, entry and character: its address, its title, the text and whether it is secret."""
        for page in filter(None, (self.home, *self.pages)):
            yield from _present(page.address, page.title, [page.text], [page.secret])
        for entry in self.entries:
            yield from _present(
                entry.address, entry.title, [*entry.texts], [entry.secret, *(e.secret for e in entry.events)]
            )
        for each in self.characters:
            yield from _present(each.address, each.name, [each.background], [each.secret])


def _present(
    address: str, title: str, texts: list[Prose | None], secrets: list[Prose | None]
) -> Iterator[tuple[str, str, Prose, bool]]:
    yield from ((address, title, prose, False) for prose in texts if prose)
    yield from ((address, title, prose, True) for prose in secrets if prose)


def rules_view(chronicle: Chronicle, audience: Audience) -> Reference:
    edition = chronicle.rules if audience.gm else chronicle.public_rules
    return reference_of(edition, chronicle.sources.built_in, audience)


def campaign_view(chronicle: Chronicle, audience: Audience, paper: str = "") -> CampaignView:
    settings = chronicle.sources.settings.keys
    lives = [life for life in chronicle.lives if audience.sees(life.who.gm_only)]
    characters = tuple(character_view(life, chronicle.rules.book.house_rules, audience) for life in lives)

    downtime, by_entry = [], defaultdict(list)
    for life, character in zip(lives, characters, strict=True):
        if character.role != "stash":
            in_party, each = character.role == "player", tallies(life, audience)
            for address, tally in each.items():
                if tally != Tally():
                    by_entry[address].append(SummaryRow(character.word, in_party, tally))
            row = SummaryRow(character.word, in_party, total(each.values()))
            downtime += [row] if in_party or character.weeks else []

    pages = [page_view(page, audience) for page in chronicle.sources.pages if audience.sees(page.keys.gm_only)]
    pages.sort(key=lambda page: (natural_order(page.folder), page.order is None, page.order or 0))
    home = next((page for page in pages if page.address == HOME), None)
    return CampaignView(
        title=settings.title or (home.title if home and home.titled else UNTITLED),
        description=settings.description,
        url=settings.url,
        paper=paper or settings.paper,
        gm=audience.gm,
        week=chronicle.week,
        characters=characters,
        entries=tuple(
            entry_view(chapter, by_entry[chapter.document.address], audience)
            for chapter in chronicle.chapters
            if audience.sees(chapter.document.keys.gm_only)
        ),
        home=home,
        pages=tuple(page for page in pages if page.address != HOME),
        downtime=summary_of(downtime),
        rules=rules_view(chronicle, audience),
    )
