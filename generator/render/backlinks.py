"""For each page, the pages that link to it and the entries that its character takes part in."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from generator.render.markdown.concealed import SECRET, SPOILER, without
from generator.render.markdown.converted import Converted, Destination, Reference
from generator.replay.records import Mention
from generator.rules.catalog import Prose
from generator.view.campaign import CampaignView
from generator.view.journal import EntryView

_LINK = re.compile(r'<a data-ref="([0-9]+)">')


def backlinks(
    view: CampaignView,
    converted: Callable[[Prose], Converted],
    resolve: Callable[[Reference, Prose], Destination | None],
) -> dict[str, tuple[Mention, ...]]:
    """By address. A link is secret unless the players' site has it too. One in a spoiler would spoil, so it is none."""
    # For each page, whether each of its sources is secret.
    found: defaultdict[str, dict[str, bool]] = defaultdict(dict)

    def add(to: str, source: str, secret: bool) -> None:
        if to != source:
            found[to][source] = found[to].get(source, True) and secret

    for address, _, prose, secret in view.writings():
        if (text := converted(prose)).references:
            uncovered = without(text.markup, SPOILER)
            public = set(_LINK.findall(without(uncovered, SECRET)))
            for number in _LINK.findall(uncovered):
                reference = text.references[int(number)]
                if reference.kind != "tag" and (to := resolve(reference, prose)):
                    add(to.href.partition("#")[0].removesuffix(".html"), address, secret or number not in public)
    for entry in view.entries:
        for character, secret in _cast(entry):
            add(character, entry.address, secret)

    sources = (
        *([(view.title, view.home.address, view.home.gm_only)] if view.home else []),
        *((each.title, each.address, each.gm_only) for each in view.pages),
        *((each.title, each.address, each.gm_only) for each in view.entries),
        *((each.name, each.address, each.gm_only) for each in view.characters),
    )
    places = {address: (place, title, hidden) for place, (title, address, hidden) in enumerate(sources)}
    return {
        to: tuple(
            Mention(places[address][1], address, links[address] or places[address][2])
            for address in sorted(links, key=places.__getitem__)
        )
        for to, links in found.items()
    }


def _cast(entry: EntryView) -> Iterator[tuple[str, bool]]:
    """The address of each character in an entry's events, and whether that event is hidden."""
    named = set()
    for event in entry.events:
        for word in (*(word for told in event.told for word in told.words), *(log.who for log in event.logs)):
            if word.address:
                named.add(word.address)
                yield word.address, event.gm_only
    yield from ((word.address, False) for word in entry.who if word.address and word.address not in named)
