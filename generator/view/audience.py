"""The one place where secrets are removed. Every text that enters a view passes through an `Audience`."""

from dataclasses import dataclass, replace
from typing import TypeVar

from generator.replay.records import Cause, Mention, Phrase
from generator.rules.catalog import Catalog, Item, Listing, Prose, Race, Rulebook, Spell, Talent
from generator.rules.figure import Effect, Figure, Holding, Skill
from generator.rules.weapons import THROWN

L = TypeVar("L", bound=Listing)
UNDISCLOSED = "undisclosed"
SOMEONE = "someone"


@dataclass(frozen=True)
class Word:
    """A run of text. With an `address` it is a link, and `secret` marks what the players don't see."""

    text: str
    address: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Sentence:
    words: tuple[Word, ...]

    def __str__(self) -> str:
        return "".join(word.text for word in self.words)


@dataclass(frozen=True)
class Audience:
    gm: bool

    def sees(self, gm_only: bool) -> bool:
        return self.gm or not gm_only

    def secret(self, prose: Prose | None) -> Prose | None:
        return prose if self.gm else None

    def word(self, part: str | Mention) -> Word:
        if isinstance(part, str):
            return Word(part)
        if self.sees(part.gm_only):
            return Word(part.name, part.address, part.gm_only)
        return Word(SOMEONE if part.address else UNDISCLOSED)

    def say(self, phrase: Phrase, cause: Cause | None = None) -> Sentence:
        hidden = cause is not None and cause.gm_only
        if not self.sees(hidden):
            return Sentence((Word(UNDISCLOSED),))
        words = [replace(self.word(part), secret=True) if hidden else self.word(part) for part in phrase]
        if words and words[0] == Word(SOMEONE):
            words[0] = Word(SOMEONE.title())
        return Sentence(tuple(words))

    def entry(self, cause: Cause) -> str:
        return cause.entry if self.sees(cause.gm_only) else ""

    def listing(self, listing: L) -> L:
        return listing if self.gm or not listing.secret else replace(listing, secret=None)

    def book(self, book: Rulebook) -> Rulebook:
        if self.gm:
            return book
        catalogs = book.catalogs().items()
        shown = {key: Catalog(self.listing(each) for each in catalog if not each.gm_only) for key, catalog in catalogs}
        return replace(book, **shown)  # type: ignore[arg-type]

    def figure(self, figure: Figure) -> Figure:
        """The same numbers, with hidden skills, things and effects left nameless."""
        return replace(
            figure,
            race=self._owned(figure.race, False),
            skills=tuple(map(self.skill, figure.skills)),
            holdings=tuple(self._holding(held, figure.race) for held in figure.holdings),
            effects=tuple(map(self._effect, figure.effects)),
        )

    def skill(self, skill: Skill) -> Skill:
        listing = skill.listing
        if self.sees(skill.gm_only):
            return replace(skill, listing=self._owned(listing, listing.basis == "own"))
        if isinstance(listing, Talent):
            return Skill(Talent(UNDISCLOSED, cost=listing.cost, modifiers=listing.modifiers))
        return Skill(Spell(UNDISCLOSED) if isinstance(listing, Spell) else type(listing)(UNDISCLOSED))

    def _holding(self, held: Holding, race: Race) -> Holding:
        if self.sees(held.gm_only):
            secret = self.secret(held.secret or held.item.secret)
            return replace(held, item=self._owned(held.item, "description" in held.own), secret=secret)
        numbers = ("kind", "weight", "damage", "min_st", "hands", "stops", "dx", "ma", "modifiers")
        telling = {THROWN, *(trait for bonus in race.weapon_modifiers for trait in bonus.traits)}
        traits = tuple(trait for trait in held.item.traits if trait in telling)
        item = Item(UNDISCLOSED, traits=traits, **{key: getattr(held.item, key) for key in numbers})
        return Holding(item, held.count, held.carried)

    def _effect(self, effect: Effect) -> Effect:
        return effect if self.sees(effect.gm_only) else Effect(UNDISCLOSED, effect.modifiers, effect.until)

    def _owned(self, listing: L, own_description: bool) -> L:
        """A catalog's texts belong to the reference, which decides whether they are shown."""
        if not (listing.secret or listing.description or listing.also_called):
            return listing
        description = listing.description if own_description else None
        return replace(listing, secret=self.secret(listing.secret), description=description, also_called=())
