"""Catalog entries, and the figures who have them, as the players know them. Numbers stay, and hidden words go."""

from dataclasses import fields, replace
from fractions import Fraction
from typing import Any, TypeVar

from generator.language.names import fold
from generator.replay.records import UNDISCLOSED
from generator.rules.catalog import Catalog, Item, Listing, Modifiers, Race, Rulebook
from generator.rules.declaring import declarations
from generator.rules.dice import Dice, Risk
from generator.rules.figure import Effect, Figure, Holding, Skill
from generator.rules.weapons import THROWN

L = TypeVar("L", bound=Listing)
# A value of any other type may hold words, so a field that is added later is withheld until it is known to be safe.
_FIGURES = (int, Fraction, Dice, Risk, Modifiers)


class Veil:
    """What is hidden in `told`, the rulebook that has had every public `set`."""

    def __init__(self, *told: Rulebook) -> None:
        listings = (listing for book in told for catalog in book.catalogs().values() for listing in catalog)
        self.hidden = {(listing.noun, fold(listing.name)) for listing in listings if listing.gm_only}

    def book(self, book: Rulebook) -> Rulebook:
        catalogs: dict[str, Any] = {
            key: Catalog(self.listing(each) for each in catalog if (each.noun, fold(each.name)) not in self.hidden)
            for key, catalog in book.catalogs().items()
            if self.hidden
        }
        return replace(book, **catalogs)

    def listing(self, listing: L, veiled: frozenset[str] = frozenset()) -> L:
        told = listing.as_told
        words = {each.name: each.default for each in fields(told)} if told.gm_only or told.veiled or veiled else {}
        changes: dict[str, Any] = {
            key: UNDISCLOSED if key == "name" else blank
            for key, blank in words.items()
            if (told.gm_only or key in told.veiled | veiled | {"veiled"}) and not _is_figure(told, key)
        }
        for key, declared in declarations(type(told)).items() if self.hidden else ():
            if declared.unit in ("talent", "talents") and key not in changes:
                changes[key] = self._names(getattr(told, key))
        return replace(told, **changes) if changes else told

    def skill(self, skill: Skill) -> Skill:
        if skill.gm_only:
            return Skill(self.listing(replace(skill.listing.as_told, gm_only=True)))
        return Skill(self.listing(skill.listing), skill.subject)

    def figure(self, figure: Figure, own_ma: bool) -> Figure:
        race, traits = self.listing(figure.race), _telling_traits(figure)
        bonuses = figure.race.as_told.weapon_modifiers
        bonuses = tuple(replace(each, traits=tuple(traits[trait] for trait in each.traits)) for each in bonuses)
        return replace(
            figure,
            race=replace(race, weapon_modifiers=bonuses),
            ma=figure.ma if own_ma else race.ma,
            skills=tuple(map(self.skill, figure.skills)),
            holdings=tuple(self._holding(held, traits) for held in figure.holdings),
            effects=tuple(Effect(UNDISCLOSED, e.modifiers, e.until) if e.gm_only else e for e in figure.effects),
        )

    def _holding(self, held: Holding, telling: dict[str, str]) -> Holding:
        told, veiled = held.item.as_told, _veiled_in(held)
        item = self.listing(replace(told, gm_only=True) if held.gm_only else told, veiled)
        if held.gm_only or "traits" in veiled:
            item = replace(item, traits=tuple(telling[trait] for trait in told.traits if trait in telling))
        if held.gm_only or held.by_name_only:
            return Holding(item, held.count, held.carried)
        return replace(held, item=item)

    def _names(self, names: str | tuple[str, ...]) -> str | tuple[str, ...]:
        if isinstance(names, tuple):
            return tuple(str(self._names(name)) for name in names)
        return UNDISCLOSED if {("talent", fold(names)), ("spell", fold(names))} & self.hidden else names


def _is_figure(listing: Listing, key: str) -> bool:
    if isinstance(listing, Item) and key == "kind":
        return True
    return key != "gm_only" and isinstance(getattr(listing, key), _FIGURES)


def _veiled_in(held: Holding) -> frozenset[str]:
    """A thing that is known by its name alone keeps what the catalog says of that name."""
    own = held.own if held.by_name_only else frozenset()
    return held.item.as_told.veiled | (
        frozenset(each.name for each in fields(Item)) - {"name"} if "base" in own else own
    )


def _telling_traits(figure: Figure) -> dict[str, str]:
    """The traits that change a weapon's numbers, each with what the players call it."""
    race: Race = figure.race.as_told
    wanted = dict.fromkeys(trait for bonus in race.weapon_modifiers for trait in bonus.traits)
    open_things = (held for held in figure.holdings if not held.gm_only and "traits" not in _veiled_in(held))
    known = {THROWN, *((t for held in open_things for t in held.item.as_told.traits) if race.gm_only else wanted)}
    nameless = (f"{UNDISCLOSED} {number}".removesuffix(" 1") for number in range(1, len(wanted) + 1))
    return {trait: trait if trait in known else next(nameless) for trait in (*wanted, THROWN)}
