"""`house_rules:` as a file gives them: any few of the rules' numbers."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, Field

from generator.rules.dice import SIDES
from generator.rules.house import EpCap, LoadStep, SuccessRolls
from generator.source import scalars
from generator.source.fields import (
    Amount,
    DiceCount,
    Many,
    Pay,
    Points,
    Positive,
    Price,
    Share,
    Signed,
    Switch,
    Whole,
    one_of,
    parsed,
    within,
)
from generator.source.model import Model
from generator.source.problems import Misread

RollName = Annotated[str, one_of(*SuccessRolls().by_name())]
Face = Annotated[int, parsed(within(scalars.whole, 0, SIDES), "a face of a die")]


class StartingMoneyKeys(Model):
    dice: DiceCount = Field(0, description="How many dice.")
    times: Price = Field(Fraction(), description="Dollars for each pip.")


class LoadStepKeys(Model):
    required = ("up_to",)
    up_to: Amount = Field(Fraction(), description="The row holds up to this many times ST, in lb.")
    dx: Signed = Field(0, description="The change to DX.")
    ma: Signed = Field(0, description="The change to MA.")


class DifficultyKeys(Model):
    dice: DiceCount = Field(0, description="How many dice.")
    great: Whole = Field(0, description="The highest total that is a great success.")
    success: Whole = Field(0, description="The highest total that always succeeds.")
    failure: Whole = Field(0, description="The lowest total that always fails.")
    bad: Whole = Field(0, description="The lowest total that is a bad failure.")


class SuccessRollsKeys(Model):
    easy: DifficultyKeys | None = Field(None, description="An easy roll.")
    average: DifficultyKeys | None = Field(None, description="An average roll.")
    hard: DifficultyKeys | None = Field(None, description="A hard roll.")
    very_hard: DifficultyKeys | None = Field(None, description="A very hard roll.")
    formidable: DifficultyKeys | None = Field(None, description="A formidable roll.")
    impossible: DifficultyKeys | None = Field(None, description="An impossible roll.")


class MonsterEpKeys(Model):
    st: Whole = Field(0, description="EP for each point of ST.")
    dx: Whole = Field(0, description="EP for each point of DX.")
    damage_die: Whole = Field(0, description="EP for each die of its largest attack.")
    ability: Whole = Field(0, description="EP for each spell-like ability.")


class PointCostKeys(Model):
    first: Whole = Field(0, description="EP for the first character point.")
    doubles_every: Positive = Field(0, description="The price doubles after this many purchases.")


class StudyKeys(Model):
    places: Annotated[int, parsed(within(scalars.whole, 0, 100), "a whole number")] = Field(
        0, description="Places on the study list."
    )
    wait_weeks: Annotated[int, parsed(within(scalars.weeks, 0), "a number of weeks")] = Field(
        0, description="Weeks until a freed place can be filled."
    )


class EpCapKeys(Model):
    required = ("ep",)
    up_to: Whole | None = Field(None, description="The row holds up to this AdjST + armor. The last row needs none.")
    ep: Whole = Field(0, description="The most EP for a success.")


class RiskLevelsKeys(Model):
    ordinary: Whole = Field(0, description="The lowest second number of an ordinary job.")
    high: Whole = Field(0, description="The lowest second number of a high-risk job.")


class AttributeDieKeys(Model):
    st: Face = Field(0, description="The highest face that picks ST.")
    dx: Face = Field(0, description="The highest face that picks DX.")


class DeathAtKeys(Model):
    risk_roll: Signed = Field(0, description="A risk roll's hits kill at this AdjST or below.")
    in_play: Signed = Field(0, description="A wound in play kills at this AdjST or below.")


class HealingKeys(Model):
    new_wound: Whole = Field(0, description="Hits healed in a week whose risk roll wounded.")
    rest: Whole = Field(0, description="Hits healed in a week of rest.")
    work: Whole = Field(0, description="Hits healed in a week of work.")


def _check_rising(bounds: list[float]) -> None:
    if not bounds or sorted(set(bounds)) != bounds:
        raise Misread("bad-value", "the table needs rows with rising up_to: values", "List the rows from low to high.")


def _load_steps(rows: tuple[LoadStepKeys, ...]) -> tuple[LoadStep, ...]:
    if all(row.origin.sound for row in rows):
        _check_rising([float(row.up_to) for row in rows])
    return tuple(LoadStep(row.up_to, row.dx, row.ma) for row in rows)


def _ep_caps(rows: tuple[EpCapKeys, ...]) -> tuple[EpCap, ...]:
    if all(row.origin.sound for row in rows):
        _check_rising([float("inf") if row.up_to is None else float(row.up_to) for row in rows])
    return tuple(EpCap(row.up_to, row.ep) for row in rows)


class HouseRulesKeys(Model):
    attribute_cost: Points = Field(Fraction(), description="Points for each step of ST, DX or IQ.")
    min_talent_points: Points = Field(Fraction(), description="Points that must go to talents at creation.")
    language_cost: Points = Field(Fraction(), description="Points for a language.")
    free_languages: Whole = Field(0, description="Languages that cost nothing at creation.")
    spell_cost: Points = Field(Fraction(), description="Points for a spell that has no cost of its own.")
    starting_money: StartingMoneyKeys | None = Field(None, description="The roll for starting money.")
    one_hand_st: Whole = Field(0, description="ST over its minimum to use a two-handed weapon in one hand.")
    penalties: Annotated[str, one_of("load", "armor", "both")] = Field(
        "", description="What lowers DX and MA: load, armor or both."
    )
    load_steps: Annotated[Many[LoadStepKeys], AfterValidator(_load_steps)] = Field(
        (), description="The load table, whole."
    )
    overloaded_dx: Signed = Field(0, description="The change to DX past the last load step.")
    success_rolls: SuccessRollsKeys | None = Field(None, description="The automatic results of each roll.")
    to_hit_roll: RollName = Field("", description="The success roll used to hit.")
    monster_ep: MonsterEpKeys | None = Field(None, description="What a monster is worth.")
    max_bonus: Share = Field(Fraction(), description="The largest roleplaying bonus that gets no warning.")
    point_cost: PointCostKeys | None = Field(None, description="The price of character points, in EP.")
    study: StudyKeys | None = Field(None, description="The study list.")
    risk_dice: DiceCount = Field(0, description="Dice in the weekly risk roll.")
    ep_caps: Annotated[Many[EpCapKeys], AfterValidator(_ep_caps)] = Field(
        (), description="The table of the most EP for a success, whole."
    )
    risk_levels: RiskLevelsKeys | None = Field(None, description="Which save a job's second number calls for.")
    attribute_die: AttributeDieKeys | None = Field(None, description="The die that picks a high-risk save.")
    save_roll: RollName = Field("", description="The success roll used to save after a mishap.")
    damage_dice: DiceCount = Field(0, description="Dice of damage after a failed save.")
    death_at: DeathAtKeys | None = Field(None, description="The AdjST at which hits kill.")
    healing: HealingKeys | None = Field(None, description="Hits healed at the end of a week.")
    ep_per_hit_healed: Whole = Field(0, description="EP for each healed hit of an honorable wound.")
    pay_on_mishap: Switch = Field(False, description="Whether a week with a mishap is paid.")
    upkeep: Pay = Field(Fraction(), description="Weekly living costs of each player character.")
    sell_share: Share = Field(Fraction(), description="What a thing fetches, of its cost.")
