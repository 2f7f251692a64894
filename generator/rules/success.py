"""Success rolls: dice against an adjusted attribute."""

from fractions import Fraction
from typing import Literal

from generator.rules.dice import SIDES, ways
from generator.rules.house import Difficulty

Result = Literal["great success", "success", "failure", "bad failure"]


def result(total: int, against: int, roll: Difficulty) -> Result:
    if total <= roll.great:
        return "great success"
    if total >= roll.bad:
        return "bad failure"
    if total <= roll.success:
        return "success"
    if total >= roll.failure:
        return "failure"
    return "success" if total <= against else "failure"


def succeeds(total: int, against: int, roll: Difficulty) -> bool:
    return result(total, against, roll) in ("great success", "success")


def chance(against: int, roll: Difficulty) -> Fraction:
    good = sum(throws for total, throws in ways(roll.dice) if succeeds(total, against, roll))
    return Fraction(good, SIDES**roll.dice)
