"""`set`: house rules and catalog entries, from here on."""

from copy import deepcopy
from dataclasses import replace
from typing import TypeVar

from generator.replay.actor import Actor
from generator.replay.doubt import Doubt, doubt_of_rules
from generator.replay.records import Cause, Edition
from generator.replay.scene import Scene, verb
from generator.rules.catalog import Catalog, Listing, Rulebook
from generator.rules.changes import Change, changes
from generator.rules.figure import Holding, Skill
from generator.source.events import Set
from generator.source.listings import RulesKeys
from generator.source.problems import Problems
from generator.source.rulebook import amend

L = TypeVar("L", bound=Listing)


@verb(Set, touches=Doubt.NONE, takes=("waiting", "active", "retired", "dead"), stashes=True)
def set_(scene: Scene, event: Set) -> None:
    table = scene.table
    if not event.set:
        table.cast_doubt(Doubt.ALL)
        return
    before = table.book
    table.rules, changed = _amended(table.rules, event.set, scene.cause, scene.problems)
    if not scene.gm_only:
        # The players' rulebook follows public events only, so nothing set in secret can show in it.
        public = _public_part(event.set, before, table.public_rules.book)
        table.public_rules, changed = _amended(table.public_rules, public, scene.cause, Problems())
    table.eras.append((max(scene.week, table.eras[-1][0]), table.book))
    table.cast_doubt(doubt_of_rules(event.set))
    if any(before.catalogs()[key] is not catalog for key, catalog in table.book.catalogs().items()):
        for actor in table.actors:
            _refresh(actor, before, table.book)
    scene.told += [(f"From now on, {change}.",) for change in changed if scene.gm_only or not change.gm_only]


def _public_part(keys: RulesKeys, book: Rulebook, public: Rulebook) -> RulesKeys:
    """Without changes to what was set in secret. It is a copy, since amending marks what it finds faulty."""
    known, told = book.catalogs(), public.catalogs()
    copy = deepcopy(keys)
    return copy.model_copy(
        update={
            key: tuple(
                each for each in getattr(copy, key) if told[key].find(each[0].text) or not catalog.find(each[0].text)
            )
            for key, catalog in known.items()
        }
    )


def _amended(edition: Edition, keys: RulesKeys, cause: Cause, problems: Problems) -> tuple[Edition, list[Change]]:
    book = amend(edition.book, keys, problems)
    changed = list(changes(edition.book, book))
    return Edition(book, (*edition.changes, *((cause, change) for change in changed))), changed


def _refresh(actor: Actor, old: Rulebook, new: Rulebook) -> None:
    """What a character has follows the catalog, except where their own file altered it."""

    def current(listing: L, before: Catalog[L], after: Catalog[L]) -> L:
        return (after.named(listing.name) or listing) if before.named(listing.name) is listing else listing

    def skill(known: Skill) -> Skill:
        listing = current(current(known.listing, old.talents, new.talents), old.spells, new.spells)
        return replace(known, listing=listing)

    def holding(held: Holding) -> Holding:
        listed = new.equipment.named(held.item.name)
        if not listed or listed is old.equipment.named(held.item.name) or "base" in held.own:
            return held
        return replace(held, item=replace(listed, **{key: getattr(held.item, key) for key in held.own}))

    figure = actor.figure
    race = current(figure.race, old.races, new.races)
    actor.change(
        race=race,
        ma=race.ma if actor.keys.ma is None else figure.ma,
        skills=tuple(map(skill, figure.skills)),
        holdings=tuple(map(holding, figure.holdings)),
    )
