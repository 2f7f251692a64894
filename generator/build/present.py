"""The campaign as it stands now, for commands that ask about it and publish nothing."""

from pathlib import Path
from typing import TypeVar

from generator.replay.journal import replay
from generator.replay.records import Chronicle
from generator.rules.catalog import Catalog, Listing, Rulebook
from generator.rules.names import fold
from generator.source.asides import public_line
from generator.source.campaign import read_sources
from generator.source.files import read_files
from generator.source.problems import Problem, UsageError, did_you_mean, quoted
from generator.view.characters import CharacterView, character_view

L = TypeVar("L", bound=Listing)
_MOST_LISTED = 20


def replay_campaign(root: Path) -> tuple[Chronicle, tuple[Problem, ...]]:
    """The replay and its warnings. Raises `CampaignError` for any error."""
    files = read_files(root)
    chronicle = replay(read_sources(files), files.problems)
    return chronicle, files.problems.verdict()


def character_named(root: Path, name: str) -> tuple[CharacterView, Rulebook, tuple[Problem, ...]]:
    """A character, by name or by file stem, with nothing hidden; the rules in force; and the campaign's problems.

    Raises `CampaignError` only if an error may have changed this character's numbers.
    """
    files = read_files(root)
    chronicle = replay(read_sources(files), files.problems)
    lives, book = chronicle.lives, chronicle.rules.book
    found = [life for life in lives if fold(name) in (fold(life.who.name), fold(public_line(life.who.name)))]
    found += [life for life in lives if fold(life.home.stem) == fold(name)]
    if not found or found[0].in_doubt:
        files.problems.verdict()
    if not found:
        raise _unknown("character", name, [life.who.name for life in lives])
    return character_view(found[0], book.house_rules), book, files.problems.in_order()


def listing_named(catalog: Catalog[L], noun: str, name: str) -> L:
    if not (found := catalog.find(name)):
        raise _unknown(noun, name, catalog.names())
    return found


def _unknown(noun: str, name: str, names: list[str]) -> UsageError:
    more = f", and {len(names) - _MOST_LISTED:,} more" * (len(names) > _MOST_LISTED)
    known = f"The campaign has: {', '.join(names[:_MOST_LISTED])}{more}." if names else "The campaign has none yet."
    guess = did_you_mean(name, names)
    return UsageError(f"there is no {noun} {quoted(name)}{':' if guess else '.'} {guess}{known}")
