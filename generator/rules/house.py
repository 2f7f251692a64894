"""The numbers and switches of the rules. Their values come from data, and start blank here."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from generator.rules.dice import totals

Penalties = Literal["load", "armor", "both"]


@dataclass(frozen=True)
class StartingMoney:
    dice: int = 0
    times: Fraction = Fraction()


@dataclass(frozen=True)
class LoadStep:
    """The penalties for a load of up to `up_to` times ST."""

    up_to: Fraction = Fraction()
    dx: int = 0
    ma: int = 0


@dataclass(frozen=True)
class Difficulty:
    """A success roll: the highest totals that always succeed, and the lowest that always fail."""

    dice: int = 0
    great: int = 0
    success: int = 0
    failure: int = 0
    bad: int = 0

    @property
    def highest(self) -> int:
        return totals(self.dice)[-1]


@dataclass(frozen=True)
class SuccessRolls:
    easy: Difficulty = Difficulty()
    average: Difficulty = Difficulty()
    hard: Difficulty = Difficulty()
    very_hard: Difficulty = Difficulty()
    formidable: Difficulty = Difficulty()
    impossible: Difficulty = Difficulty()

    def by_name(self) -> dict[str, Difficulty]:
        return dict(vars(self))


@dataclass(frozen=True)
class MonsterEp:
    st: int = 0
    dx: int = 0
    damage_die: int = 0
    ability: int = 0


@dataclass(frozen=True)
class PointCost:
    first: int = 0
    doubles_every: int = 0


@dataclass(frozen=True)
class Study:
    places: int = 0
    wait_weeks: int = 0


@dataclass(frozen=True)
class EpCap:
    """The most that a success earns when AdjST and armor come to `up_to` or less."""

    up_to: int | None = None
    ep: int = 0


@dataclass(frozen=True)
class RiskLevels:
    """The lowest second number of an ordinary job, and of a high-risk one."""

    ordinary: int = 0
    high: int = 0


@dataclass(frozen=True)
class AttributeDie:
    """The highest face that picks ST, and DX. The rest pick IQ."""

    st: int = 0
    dx: int = 0

    def faces(self) -> dict[Literal["st", "dx", "iq"], range]:
        every, second = totals(1), max(self.st, self.dx)
        return {"st": every[: self.st], "dx": every[self.st : second], "iq": every[second:]}


@dataclass(frozen=True)
class DeathAt:
    """The AdjST at or below which hits kill."""

    risk_roll: int = 0
    in_play: int = 0


@dataclass(frozen=True)
class Healing:
    new_wound: int = 0
    rest: int = 0
    work: int = 0


@dataclass(frozen=True)
class HouseRules:
    attribute_cost: Fraction = Fraction()
    min_talent_points: Fraction = Fraction()
    language_cost: Fraction = Fraction()
    free_languages: int = 0
    spell_cost: Fraction = Fraction()
    starting_money: StartingMoney = StartingMoney()
    one_hand_st: int = 0
    penalties: Penalties = "load"
    load_steps: tuple[LoadStep, ...] = ()
    overloaded_dx: int = 0
    success_rolls: SuccessRolls = SuccessRolls()
    to_hit_roll: str = ""
    monster_ep: MonsterEp = MonsterEp()
    max_bonus: Fraction = Fraction()
    point_cost: PointCost = PointCost()
    study: Study = Study()
    risk_dice: int = 0
    ep_caps: tuple[EpCap, ...] = ()
    risk_levels: RiskLevels = RiskLevels()
    attribute_die: AttributeDie = AttributeDie()
    save_roll: str = ""
    damage_dice: int = 0
    death_at: DeathAt = DeathAt()
    healing: Healing = Healing()
    ep_per_hit_healed: int = 0
    pay_on_mishap: bool = False
    upkeep: Fraction = Fraction()
    sell_share: Fraction = Fraction()

    @property
    def to_hit(self) -> Difficulty:
        return self.success_rolls.by_name()[self.to_hit_roll]

    @property
    def save(self) -> Difficulty:
        return self.success_rolls.by_name()[self.save_roll]
