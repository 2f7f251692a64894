"""Load, armor and the adjusted values, each as a sum that can be shown."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from generator.rules.catalog import ItemKind, Modifiers, Talent
from generator.rules.figure import Figure, Holding
from generator.rules.house import HouseRules

_NONE = Modifiers()


@dataclass(frozen=True)
class Term:
    """`label` is the name of what gives it. Without one, it is a score, or the rules give it for a `reason`."""

    label: str
    amount: int
    gm_only: bool = False
    reason: Literal["", "load", "overloaded", "wounds", "floor"] = ""
    count: int = 1


@dataclass(frozen=True)
class Sum:
    terms: tuple[Term, ...]

    @property
    def total(self) -> int:
        return sum(term.amount for term in self.terms)

    def plus(self, terms: Iterable[Term]) -> "Sum":
        return Sum((*self.terms, *(term for term in terms if term.amount)))


@dataclass(frozen=True)
class LoadBand:
    """A row of the load table in pounds. The last has no bound, and its bearer can't move."""

    up_to: Fraction | None
    dx: int
    ma: int | None


@dataclass(frozen=True)
class Adjusted:
    st: Sum
    dx: Sum
    iq: Sum
    ma: Sum
    armor: Sum
    load: Fraction
    band: LoadBand
    worn: tuple[Holding, ...]


@dataclass(frozen=True)
class Influence:
    """Anything that carries modifiers: a race, a talent, a thing or an effect."""

    label: str
    modifiers: Modifiers
    times: int = 1
    gm_only: bool = False
    weapon: bool = False

    def on(self, value: str) -> Term:
        return Term(self.label, getattr(self.modifiers, value) * self.times, self.gm_only, count=self.times)


def weight_of(holdings: Iterable[Holding]) -> Fraction:
    return sum((holding.weight for holding in holdings), Fraction())


def load_bands(st: int, rules: HouseRules) -> tuple[LoadBand, ...]:
    steps = (LoadBand(step.up_to * st, step.dx, step.ma) for step in rules.load_steps)
    return (*steps, LoadBand(None, rules.overloaded_dx, None))


def worn(figure: Figure) -> tuple[Holding, ...]:
    """The best body armor and the best shield carried. Of two that stop as much, the less clumsy."""

    def best(kind: ItemKind) -> Holding | None:
        return max(
            (holding for holding in figure.carried if holding.item.kind == kind),
            key=lambda held: (held.item.stops + held.item.modifiers.stops, held.item.dx, held.item.ma),
            default=None,
        )

    return tuple(filter(None, (best("armor"), best("shield"))))


def influences(figure: Figure) -> Iterator[Influence]:
    yield Influence(figure.race.name, figure.race.modifiers, gm_only=figure.race.hidden)
    for skill in figure.skills:
        if isinstance(skill.listing, Talent):
            yield Influence(skill.name, skill.listing.modifiers, gm_only=skill.gm_only)
    for held in worn(figure):
        yield Influence(held.item.name, held.item.modifiers, gm_only=held.gm_only)
    for held in figure.carried:
        item = held.item
        if item.kind not in ("armor", "shield") and (item.stops or item.dx or item.ma or item.modifiers != _NONE):
            yield Influence(item.name, Modifiers(stops=item.stops, dx=item.dx, ma=item.ma), held.count, held.gm_only)
            yield Influence(item.name, item.modifiers, held.count, held.gm_only, weapon=item.damage is not None)
    for effect in figure.effects:
        yield Influence(effect.name, effect.modifiers, gm_only=effect.gm_only)


def adjust(figure: Figure, hits: int, rules: HouseRules) -> Adjusted:
    """The adjusted values of a figure who has taken `hits`."""
    causes = [cause for cause in influences(figure) if cause.modifiers != _NONE]
    wearing = worn(figure)

    def modified(value: str, *first: Term) -> Sum:
        return Sum(first).plus(cause.on(value) for cause in causes)

    def of_worn(value: str) -> list[Term]:
        return [Term(held.item.name, getattr(held.item, value), held.gm_only) for held in wearing]

    load = weight_of(figure.carried)
    band = next(band for band in load_bands(figure.st, rules) if band.up_to is None or load <= band.up_to)
    dx, ma = modified("dx", Term("", figure.dx)), modified("ma", Term("", figure.ma))
    if rules.penalties != "load":
        dx, ma = dx.plus(of_worn("dx")), ma.plus(of_worn("ma"))
    if rules.penalties != "armor":
        dx = dx.plus([Term("", band.dx, reason="load")])
        ma = ma.plus(
            [Term("", -ma.total, reason="overloaded") if band.ma is None else Term("", band.ma, reason="load")]
        )
    return Adjusted(
        st=modified("st", Term("", figure.st)).plus([Term("", -hits, reason="wounds")]),
        dx=dx,
        iq=modified("iq", Term("", figure.iq)),
        ma=_not_below_zero(ma),
        armor=_not_below_zero(modified("stops", *(term for term in of_worn("stops") if term.amount))),
        load=load,
        band=band,
        worn=wearing,
    )


def _not_below_zero(value: Sum) -> Sum:
    return value.plus([Term("", max(0, -value.total), reason="floor")])
