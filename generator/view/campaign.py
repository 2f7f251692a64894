"""A whole campaign, as one audience sees it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from generator.language.calendar import Calendar
from generator.language.names import natural_order
from generator.replay.records import Chronicle
from generator.rules.catalog import Prose
from generator.view.characters import CharacterView, character_view
from generator.view.groups import Group, folders_of, tags_of
from generator.view.journal import EntryView, PageView, entry_view, page_view
from generator.view.reference import RulesReference, reference_of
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
    past: bool
    calendar: Calendar
    week: int
    characters: tuple[CharacterView, ...]
    entries: tuple[EntryView, ...]
    home: PageView | None
    pages: tuple[PageView, ...]
    downtime: Summary
    rules: RulesReference

    @cached_property
    def folders(self) -> dict[str, Group]:
        """By their addresses. The list of all pages stands for content/ itself."""
        return folders_of(self.pages, {each.address for each in self.pages})

    @cached_property
    def tags(self) -> dict[str, Group]:
        """By their addresses, with the index of them all if there are any."""
        return tags_of((*filter(None, [self.home]), *self.pages, *self.entries), {each.address for each in self.pages})

    @property
    def printed(self) -> tuple[PageView, ...]:
        """The pages that have a PDF."""
        return tuple(page for page in (self.home, *self.pages) if page and (page.foes or page.handout))

    @property
    def party(self) -> tuple[CharacterView, ...]:
        return self.having("player", "active")

    def with_numbers(self, role: str) -> tuple[CharacterView, ...]:
        """The active ones whose numbers this audience may see."""
        return tuple(each for each in self.having(role) if not each.withheld)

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

    @property
    def stories(self) -> tuple[tuple[CharacterView, SummaryRow], ...]:
        """Each who has a story in the downtime summary, the party first."""
        by_address = {each.address: each for each in self.characters}
        pairs = ((by_address[row.who.address], row) for row in self.downtime.busy)
        return tuple(sorted(pairs, key=lambda pair: (pair[0].role != "player", pair[0].status != "active")))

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


def campaign_view(chronicle: Chronicle, paper: str = "") -> CampaignView:
    characters = tuple(
        character_view(character, chronicle.rules.book.house_rules, chronicle.calendar, chronicle.gm)
        for character in chronicle.characters
    )

    downtime, by_entry = [], defaultdict(list)
    for played, character in zip(chronicle.characters, characters, strict=True):
        if character.withheld:
            continue
        each, unit = tallies(played), character.rules.rule_set.unit
        for address, tally in each.items():
            if tally != Tally():
                by_entry[address].append(SummaryRow(character.word, character.role, tally, unit))
        row = SummaryRow(character.word, character.role, total(each.values()), unit)
        downtime += (
            [row] if character.role == "player" or character.weeks or (character.role == "stash" and row.story) else []
        )

    pages = list(map(page_view, chronicle.pages))
    pages.sort(key=lambda page: (natural_order(page.folder), page.order is None, page.order or 0))
    home = next((page for page in pages if page.address == HOME), None)
    return CampaignView(
        title=chronicle.title or (home.title if home and home.titled else UNTITLED),
        description=chronicle.description,
        url=chronicle.url,
        paper=paper or chronicle.paper,
        gm=chronicle.gm,
        past=chronicle.past,
        calendar=chronicle.calendar,
        week=chronicle.week,
        characters=characters,
        entries=tuple(entry_view(each, by_entry[each.home.address]) for each in chronicle.entries),
        home=home,
        pages=tuple(page for page in pages if page.address != HOME),
        downtime=summary_of(downtime),
        rules=reference_of(chronicle),
    )
