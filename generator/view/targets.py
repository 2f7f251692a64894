"""What a wiki link can lead to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from generator.language.names import fold, singulars
from generator.language.public_text import public_line
from generator.replay.records import Chronicle
from generator.rules.catalog import Prose, aliases
from generator.view.reference import RulesReference

_NOUNS = {
    "npc": "character",
    "stash": "character",
    "journal": "entry",
    "equipment": "item",
    "weapon": "item",
    "rules": "rule",
}
# The campaign's own pages win over the catalog, and a name wins over another name for something else.
_OWN_NAME, _OWN_FILE, _LISTED, _ALIAS, _RULE = range(5)


@dataclass(frozen=True)
class Target:
    """`href` is from the site's root, `source` is the file that the page is made from, and `text` is its story."""

    noun: str
    title: str
    href: str
    gm_only: bool = False
    source: str = ""
    text: Prose | None = None


class Targets:
    """Its tables are made on first use: many campaigns have thousands of pages and few links."""

    def __init__(self, named: Iterable[tuple[Target, int, str]]) -> None:
        self._unread = named

    @cached_property
    def _named(self) -> dict[str, list[tuple[int, Target]]]:
        named = defaultdict(list)
        for target, rank, name in self._unread:
            for key in {fold(name), fold(public_line(name))}:
                named[key].append((rank, target))
        return dict(named)

    @cached_property
    def _by_href(self) -> dict[str, Target]:
        return {target.href: target for found in self._named.values() for _, target in found}

    def find(self, text: str) -> list[Target]:
        """The best matches for a link's text. More than one is a clash."""
        noun, _, name = text.partition(":")
        noun = _NOUNS.get(fold(noun), fold(noun))
        for wanted, typed in (("", text), (noun, name)):
            for key in (fold(typed), *singulars(typed)):
                found = [each for each in self._named.get(key, ()) if wanted in ("", each[1].noun)]
                if found:
                    best = min(rank for rank, _ in found)
                    return list(dict.fromkeys(target for rank, target in found if rank == best))
        return []

    @cached_property
    def _by_source(self) -> dict[str, Target]:
        return {_source_key(target.source): target for target in self._by_href.values() if target.source}

    def at(self, href: str) -> Target | None:
        return self._by_href.get(href)

    def made_from(self, path: str) -> Target | None:
        return self._by_source.get(_source_key(path))

    def titles(self) -> list[str]:
        return [target.title for target in self._by_href.values()]


def _source_key(path: str) -> str:
    return "/".join(map(fold, path.split("/")))


def targets_of(chronicle: Chronicle, reference: RulesReference) -> Targets:
    return Targets(_named(chronicle, reference))


def _named(chronicle: Chronicle, reference: RulesReference) -> Iterator[tuple[Target, int, str]]:
    for noun, title, home, gm_only, text in (
        *(("character", each.who.name, each.home, each.gm_only, each.background) for each in chronicle.characters),
        *(("page", each.title, each.home, each.gm_only, each.text) for each in chronicle.pages),
        *(("entry", each.title, each.home, each.gm_only, (None, *each.texts)[-1]) for each in chronicle.entries),
    ):
        target = Target(noun, title or home.title, f"{home.address}.html", gm_only, home.path, text)
        yield target, _OWN_NAME, target.title
        yield target, _OWN_FILE, home.stem
        if home.path.count("/") > 1:
            yield target, _OWN_FILE, home.path.partition("/")[2].rpartition(".")[0]
    for catalog in reference.book.catalogs().values():
        for listing in catalog:
            target = Target(listing.noun, listing.name, reference.place(listing), listing.gm_only)
            yield target, _LISTED, listing.name
            yield from ((target, _ALIAS, alias) for alias in aliases(listing))
    for name, title in reference.chapters.items():
        yield Target("rule", title, f"rules/{name}.html"), _RULE, title
