"""The campaign as it stands now, for commands that ask about it and publish nothing."""

from pathlib import Path
from typing import TypeVar

from generator.replay.journal import replay
from generator.replay.records import Chronicle
from generator.rules.catalog import Catalog, Listing
from generator.rules.names import fold
from generator.source.campaign import read_sources
from generator.source.files import read_files
from generator.source.problems import Problem, UsageError, did_you_mean, quoted
from generator.view.audience import Audience
from generator.view.characters import CharacterView, character_view

L = TypeVar("L", bound=Listing)


def replay_campaign(root: Path) -> tuple[Chronicle, tuple[Problem, ...]]:
    """The replay and its warnings. Raises `CampaignError` for any error."""
    files = read_files(root)
    chronicle = replay(read_sources(files), files.problems)
    return chronicle, files.problems.verdict()


def character_named(chronicle: Chronicle, name: str) -> CharacterView:
    """A character, by name or by file stem, with nothing hidden."""
    lives = chronicle.lives
    found = [life for life in lives if fold(life.who.name) == fold(name)]
    found += [life for life in lives if fold(life.document.stem) == fold(name)]
    if not found:
        raise _unknown("character", name, [life.who.name for life in lives])
    return character_view(found[0], chronicle.rules.book.house_rules, Audience(gm=True))


def listing_named(catalog: Catalog[L], noun: str, name: str) -> L:
    if not (found := catalog.find(name)):
        raise _unknown(noun, name, catalog.names())
    return found


def _unknown(noun: str, name: str, names: list[str]) -> UsageError:
    known = f"The campaign has: {', '.join(names[:20])}." if names else "The campaign has none yet."
    return UsageError(f"there is no {noun} {quoted(name)}: {did_you_mean(name, names)}{known}")
