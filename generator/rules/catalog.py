"""The game's lists: races, talents, spells, equipment, jobs and monsters."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, Generic, Literal, Self, TypeVar

from generator.rules.dice import Dice, Risk
from generator.rules.house import HouseRules
from generator.rules.names import fold, singulars
from generator.rules.notation import signed

Attribute = Literal["st", "dx", "iq"]
ATTRIBUTES: tuple[Attribute, ...] = ("st", "dx", "iq")
ItemKind = Literal["weapon", "armor", "shield", "gear"]


@dataclass(frozen=True)
class Prose:
    """Markdown, with the folder from which its relative links start."""

    text: str
    home: str = ""


@dataclass(frozen=True)
class Modifiers:
    """What a race, talent, item or effect adds to the adjusted values."""

    st: int = 0
    dx: int = 0
    iq: int = 0
    ma: int = 0
    stops: int = 0
    damage: int = 0
    to_hit: int = 0

    def given(self) -> dict[str, int]:
        return {name: amount for name, amount in vars(self).items() if amount}

    def __str__(self) -> str:
        words = {"stops": "armor", "damage": "damage", "to_hit": "to hit"}
        return ", ".join(f"{signed(amount)} {words.get(name, name.upper())}" for name, amount in self.given().items())


@dataclass(frozen=True)
class WeaponModifier:
    """A bonus with weapons that have any of these traits."""

    traits: tuple[str, ...] = ()
    damage: int = 0
    to_hit: int = 0


@dataclass(frozen=True)
class Listing:
    """What every entry of a catalog has.

    Where a hidden `set` has changed it, `told` is the entry as the players still know it. `veiled` names the fields
    that it took from something hidden.
    """

    noun: ClassVar[str]
    name: str
    also_called: tuple[str, ...] = ()
    description: Prose | None = None
    secret: Prose | None = None
    gm_only: bool = False
    basis: str = "campaign"
    told: Self | None = None
    veiled: frozenset[str] = frozenset()

    @property
    def as_told(self) -> Self:
        return self.told or self

    @property
    def hidden(self) -> bool:
        return self.as_told.gm_only


@dataclass(frozen=True)
class Race(Listing):
    noun = "race"
    st: int = 0
    dx: int = 0
    iq: int = 0
    ma: int = 0
    points: Fraction = Fraction()
    modifiers: Modifiers = Modifiers()
    weapon_modifiers: tuple[WeaponModifier, ...] = ()
    traits: tuple[str, ...] = ()


@dataclass(frozen=True)
class Learnable(Listing):
    """Something that points buy, if the minimums are met."""

    cost: Fraction | None = None
    min_st: int = 0
    min_dx: int = 0
    min_iq: int = 0
    requires: tuple[str, ...] = ()


@dataclass(frozen=True)
class Talent(Learnable):
    noun = "talent"
    includes: tuple[str, ...] = ()
    once_for_each: str = ""
    spells_without_study: bool = False
    modifiers: Modifiers = Modifiers()


@dataclass(frozen=True)
class Spell(Learnable):
    noun = "spell"
    kind: str = ""
    st_to_cast: str = ""
    st_per_turn: str = ""


@dataclass(frozen=True)
class Language(Learnable):
    noun = "language"


@dataclass(frozen=True)
class Item(Listing):
    noun = "item"
    base: str = ""
    kind: ItemKind = "gear"
    cost: Fraction = Fraction()
    weight: Fraction = Fraction()
    damage: Dice | None = None
    min_st: int = 0
    hands: int = 1
    talent: str = ""
    traits: tuple[str, ...] = ()
    stops: int = 0
    dx: int = 0
    ma: int = 0
    modifiers: Modifiers = Modifiers()


@dataclass(frozen=True)
class Job(Listing):
    noun = "job"
    pay: Fraction = Fraction()
    risk: Risk = Risk(None, None)


@dataclass(frozen=True)
class Monster(Listing):
    noun = "monster"
    plural: str = ""
    st: int = 0
    dx: int = 0
    iq: int = 0
    ma: int = 0
    stops: int = 0
    damage: tuple[Dice, ...] = ()
    abilities: tuple[str, ...] = ()


L = TypeVar("L", bound=Listing, covariant=True)


class Catalog(Generic[L]):
    """One list, looked up by any spelling of a name. It never changes once made."""

    def __init__(self, listings: Iterable[L] = ()) -> None:
        self._named = {fold(listing.name): listing for listing in listings}
        self._aliased = {fold(alias): listing for listing in self for alias in aliases(listing)}

    def __iter__(self) -> Iterator[L]:
        return iter(self._named.values())

    def __len__(self) -> int:
        return len(self._named)

    def named(self, name: str) -> L | None:
        """The listing with this very name, leaving aside aliases and plurals."""
        return self._named.get(fold(name))

    def called(self, name: str) -> L | None:
        """The listing with this name or alias."""
        return self.named(name) or self._aliased.get(fold(name))

    def find(self, name: str) -> L | None:
        """The listing with this name or alias, in the singular or the plural."""
        return self.called(name) or next(filter(None, map(self.called, singulars(name))), None)

    def names(self) -> list[str]:
        return [listing.name for listing in self]


def aliases(listing: Listing) -> tuple[str, ...]:
    if isinstance(listing, Monster) and listing.plural:
        return (*listing.also_called, listing.plural)
    return listing.also_called


@dataclass(frozen=True)
class Rulebook:
    """The rules in force: the house rules and every catalog."""

    house_rules: HouseRules = field(default_factory=HouseRules)
    races: Catalog[Race] = field(default_factory=Catalog)
    talents: Catalog[Talent] = field(default_factory=Catalog)
    spells: Catalog[Spell] = field(default_factory=Catalog)
    equipment: Catalog[Item] = field(default_factory=Catalog)
    jobs: Catalog[Job] = field(default_factory=Catalog)
    monsters: Catalog[Monster] = field(default_factory=Catalog)

    def catalogs(self) -> dict[str, Catalog[Listing]]:
        return {key: value for key, value in vars(self).items() if isinstance(value, Catalog)}
