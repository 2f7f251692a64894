"""What a figure can do with each weapon carried, and with bare hands."""

from dataclasses import dataclass
from fractions import Fraction

from generator.language.names import fold
from generator.rules.adjusted import Adjusted, Influence, Sum, Term, influences
from generator.rules.catalog import Item, Talent, WeaponModifier
from generator.rules.dice import Dice
from generator.rules.figure import Figure, Holding, Skill
from generator.rules.house import HouseRules
from generator.rules.success import chance

THROWN = "thrown"
# What a bonus may call bare hands.
UNARMED = frozenset(("unarmed", "barehands"))
FISTS = Item("", traits=tuple(UNARMED))


@dataclass(frozen=True)
class Blow:
    """One way to use a weapon. `damage` is a word, such as poison, where it has no dice."""

    to_hit: Sum
    chance: Fraction
    damage: Dice | str
    damage_bonus: Sum


@dataclass(frozen=True)
class Attack:
    """`thrown` is there only if throwing the weapon changes its numbers."""

    holding: Holding
    blow: Blow
    thrown: Blow | None
    other_grip: Blow | None
    hands: int
    too_heavy: bool
    untrained: bool


@dataclass(frozen=True)
class Punch:
    """`base` is the damage for their ST, and `training` the best of the talents that add to it."""

    blow: Blow
    base: Dice
    training: Skill | None


def holds_for(bonus: WeaponModifier, item: Item, thrown: bool, by_traits_alone: bool) -> bool:
    words = frozenset(map(fold, item.traits)) if by_traits_alone else item.sorts
    return any(word in words and (thrown or word != THROWN) for word in map(fold, bonus.traits))


@dataclass(frozen=True)
class _Fighter:
    causes: list[Influence]
    adj_dx: int
    rules: HouseRules

    @classmethod
    def of(cls, figure: Figure, adjusted: Adjusted, rules: HouseRules) -> "_Fighter":
        causes = [each for each in influences(figure) if not each.weapon and (each.favours or each.modifiers.given())]
        return cls(causes, adjusted.dx.total, rules)

    def blow(self, damage: Dice | str, item: Item, thrown: bool, own: list[Influence], lacks_st: int = 0) -> Blow:
        favoured = [
            (cause, bonus)
            for cause in self.causes
            for bonus in cause.favours
            if holds_for(bonus, item, thrown, cause.by_traits_alone)
        ]

        def terms(value: str) -> list[Term]:
            return [
                *(cause.on(value) for cause in own),
                *(Term(by.label, getattr(each, value) * by.times, by.gm_only, count=by.times) for by, each in favoured),
                *(cause.on(value) for cause in self.causes),
            ]

        heavy = Term("", lacks_st * self.rules.too_heavy_dx, reason="too heavy")
        to_hit = Sum((Term("", self.adj_dx),)).plus([heavy, *terms("to_hit")])
        bonus = Sum(()).plus(terms("damage") if isinstance(damage, Dice) else ())
        damage = damage.plus(bonus.total) if isinstance(damage, Dice) else damage
        return Blow(to_hit, chance(to_hit.total, self.rules.to_hit), damage, bonus)


def attacks(figure: Figure, adjusted: Adjusted, rules: HouseRules) -> tuple[Attack, ...]:
    fighter, trained = _Fighter.of(figure, adjusted, rules), figure.trained_in()

    def attack(held: Holding, damage: Dice | str) -> Attack:
        item = held.item
        own, lacks_st = [Influence(item.name, item.modifiers, gm_only=held.gm_only)], max(0, item.min_st - figure.st)
        in_hand = fighter.blow(damage, item, False, own, lacks_st)
        thrown = fighter.blow(damage, item, True, own, lacks_st)
        strong = rules.one_hand_st is not None and figure.st >= item.min_st + rules.one_hand_st
        return Attack(
            holding=held,
            blow=in_hand,
            thrown=thrown if THROWN in item.sorts and thrown != in_hand else None,
            other_grip=fighter.blow(item.other_grip, item, False, own, lacks_st) if item.other_grip else None,
            hands=1 if item.hands == 2 and strong else item.hands,
            too_heavy=bool(lacks_st),
            untrained=bool(item.talent) and fold(item.talent) not in trained,
        )

    return tuple(attack(held, damage) for held in figure.carried if (damage := held.item.damage or held.item.harm))


def punch(figure: Figure, adjusted: Adjusted, rules: HouseRules) -> Punch:
    base = next((row for row in rules.bare_hands if figure.st <= row.up_to), rules.bare_hands[-1]).damage
    trained = {
        skill: skill.listing.bare_hands
        for skill in figure.skills
        if isinstance(skill.listing, Talent) and skill.listing.bare_hands
    }
    best = max(trained, key=lambda skill: trained[skill].average, default=None)
    damage = base.plus(trained[best].bonus, trained[best].count) if best else base
    return Punch(_Fighter.of(figure, adjusted, rules).blow(damage, FISTS, False, []), base, best)
