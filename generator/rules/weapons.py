"""What a figure can do with each weapon carried."""

from dataclasses import dataclass
from fractions import Fraction

from generator.language.names import fold
from generator.rules.adjusted import Adjusted, Sum, Term, influences
from generator.rules.dice import Dice
from generator.rules.figure import Figure, Holding
from generator.rules.house import HouseRules
from generator.rules.success import chance

THROWN = "thrown"


@dataclass(frozen=True)
class Blow:
    """One way to use a weapon."""

    to_hit: Sum
    chance: Fraction
    damage: Dice
    damage_bonus: Sum


@dataclass(frozen=True)
class Attack:
    """`thrown` is there only if throwing the weapon changes its numbers."""

    holding: Holding
    blow: Blow
    thrown: Blow | None
    hands: int
    too_heavy: bool
    untrained: bool


def attacks(figure: Figure, adjusted: Adjusted, rules: HouseRules) -> tuple[Attack, ...]:
    general = [cause for cause in influences(figure) if not cause.weapon and cause.modifiers.given()]
    trained = figure.trained_in()

    def blow(held: Holding, damage: Dice, traits: set[str]) -> Blow:
        def terms(value: str) -> list[Term]:
            racial = (bonus for bonus in figure.race.weapon_modifiers if traits.intersection(bonus.traits))
            return [
                Term(held.item.name, getattr(held.item.modifiers, value), held.gm_only),
                *(Term(figure.race.name, getattr(bonus, value), figure.race.hidden) for bonus in racial),
                *(cause.on(value) for cause in general),
            ]

        to_hit = Sum((Term("", adjusted.dx.total),)).plus(terms("to_hit"))
        bonus = Sum(()).plus(terms("damage"))
        return Blow(to_hit, chance(to_hit.total, rules.to_hit), damage.plus(bonus.total), bonus)

    def attack(held: Holding, damage: Dice) -> Attack:
        item = held.item
        in_hand = blow(held, damage, set(item.traits) - {THROWN})
        thrown = blow(held, damage, set(item.traits))
        return Attack(
            holding=held,
            blow=in_hand,
            thrown=thrown if thrown != in_hand else None,
            hands=1 if item.hands == 2 and figure.st >= item.min_st + rules.one_hand_st else item.hands,
            too_heavy=figure.st < item.min_st,
            untrained=bool(item.talent) and fold(item.talent) not in trained,
        )

    return tuple(attack(held, held.item.damage) for held in figure.carried if held.item.damage)
