"""Point-buy: what a figure costs."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from generator.rules.catalog import ATTRIBUTES, Attribute, Language, Learnable, Spell
from generator.rules.figure import Figure, Skill
from generator.rules.house import HouseRules


@dataclass(frozen=True)
class Budget:
    """Where a new figure's points went."""

    pool: Fraction
    attributes: tuple[tuple[Attribute, Fraction], ...]
    skills: tuple[tuple[Skill, Fraction], ...]

    @property
    def on_talents(self) -> Fraction:
        return sum((cost for _, cost in self.skills), Fraction())

    @property
    def spent(self) -> Fraction:
        return sum((cost for _, cost in self.attributes), self.on_talents)

    @property
    def unspent(self) -> Fraction:
        return self.pool - self.spent


def skill_cost(listing: Learnable, rules: HouseRules) -> Fraction:
    if listing.cost is not None:
        return listing.cost
    return rules.spell_cost if isinstance(listing, Spell) else rules.language_cost


def budget(figure: Figure, rules: HouseRules) -> Budget:
    free = figure.languages[: rules.free_languages]
    return Budget(
        pool=figure.race.points + figure.points_bought,
        attributes=tuple((each, max(0, above_race(figure, each)) * rules.attribute_cost) for each in ATTRIBUTES),
        skills=tuple(
            (
                skill,
                Fraction()
                if isinstance(skill.listing, Language) and skill in free
                else skill_cost(skill.listing, rules),
            )
            for skill in figure.skills
        ),
    )


def above_race(figure: Figure, attribute: Attribute) -> int:
    start: int = getattr(figure.race, attribute)
    return figure.score(attribute) - start


def points_to_buy(cost: Fraction, spare: Fraction) -> int:
    """Points are bought whole, and only when the spare ones fall short."""
    return max(0, ceil(cost - spare))


def starting_money(total: int, rules: HouseRules) -> Fraction:
    """The purse for a total on the starting-money dice."""
    return total * rules.starting_money.times
