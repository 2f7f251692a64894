"""The data behind the site's search, as a script, since a page on disk can't fetch."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator

from generator.rules.catalog import Prose, aliases
from generator.view.campaign import CampaignView

_ROLES = {"player": "Character", "npc": "NPC", "stash": "Stash"}


def search_script(view: CampaignView, plain: Callable[[Prose], str], chapters: dict[str, str]) -> bytes:
    """`chapters` has the text of each chapter of the rules."""
    records = (json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in _records(view, plain, chapters))
    return b"window.tripsheetPages=[%b];\n" % b",\n".join(each.replace("<", "\\u003c").encode() for each in records)


def _records(
    view: CampaignView, plain: Callable[[Prose], str], chapters: dict[str, str]
) -> Iterator[tuple[str, str, str, str]]:
    """The title, the address, the kind and the text of everything that can be found."""
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for address, _, prose, _ in view.writings():
        texts[address].append(plain(prose))
    for each in view.characters:
        figure = each.figure
        facts = [
            figure.race.name,
            each.player,
            *(s.name for s in figure.skills),
            *(h.item.name for h in figure.holdings),
        ]
        yield (
            each.name,
            f"{each.address}.html",
            _ROLES[each.role],
            " ".join([*texts[each.address], ", ".join(filter(None, facts))]),
        )
    for entry in view.entries:
        told = [
            line
            for event in entry.events
            for line in (*map(str, event.told), event.note, *(week.note for log in event.logs for week in log.weeks))
        ]
        stories = [row.story for row in entry.summary.busy]
        yield (
            entry.title,
            f"{entry.address}.html",
            "Journal",
            " ".join(filter(None, texts[entry.address] + told + stories)),
        )
    for page in view.pages:
        yield page.title, f"{page.address}.html", "Page", " ".join(texts[page.address])
    yield view.title, "index.html", "Home", " ".join(texts["index"])
    for name, title in view.rules.chapters.items():
        yield title, f"rules/{name}.html", "Rules", chapters[name]
    for catalog in view.rules.book.catalogs().values():
        for listing in catalog:
            text = [*map(plain, filter(None, (listing.description, listing.secret))), *aliases(listing)]
            yield listing.name, view.rules.place(listing), listing.noun.title(), " ".join(text)
