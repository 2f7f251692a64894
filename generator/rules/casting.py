"""Casting a spell: the ST that may go into it, what that does, and what a miss costs."""

import re
from dataclasses import dataclass

from generator.rules.catalog import Spell
from generator.rules.dice import Dice
from generator.rules.house import HouseRules
from generator.rules.success import Result

_NUMBER = r"(?<![0-9.,])([0-9]{1,4})(?![0-9]|[.,][0-9])"
_RANGE = re.compile(rf"{_NUMBER} ?(?:[-\u2010-\u2015\u2212]|to) ?{_NUMBER}")
_FROM = re.compile(rf"{_NUMBER}(?: st)? ?(?:\+|or more)")
_EACH = re.compile(rf"{_NUMBER}(?: ?st)? ?(?:/|per |an? |each |for each )(?! ?[0-9]+$).+")
_CHOICES = re.compile(rf"{_NUMBER}(?:(?:,? or |, | ?/ ?){_NUMBER})*")


@dataclass(frozen=True)
class Missile:
    """The damage of a spell, which is never less than `least`."""

    dice: Dice
    least: int


def amounts(cost: str, most: int) -> tuple[int, ...]:
    """The ST that a cost such as 2, 1-3, 1+, 10 or 20, or 20/hex allows. One that says none of these allows any.

    A cost with no upper end stops at `most`.
    """
    text = cost.lower().strip().removesuffix("st").strip()
    if found := _RANGE.fullmatch(text):
        low, high = sorted(map(int, found.groups()))
        return tuple(range(low, max(low, min(high, most)) + 1))
    if found := _FROM.fullmatch(text) or _EACH.fullmatch(text):
        low = int(found[1])
        return tuple(range(low, max(low, most) + 1, 1 if found.re is _FROM else max(1, low)))
    if _CHOICES.fullmatch(text):
        return tuple(sorted(set(map(int, re.findall(_NUMBER, text)))))
    return tuple(range(max(0, most) + 1))


def st_spent(st: int, outcome: Result, rules: HouseRules) -> int:
    """What a spell of this ST costs. A bad failure wastes it all."""
    return min(st, rules.missed_spell_st) if outcome == "failure" else st


def missile(spell: Spell, st: int) -> Missile | None:
    each = spell.damage_per_st
    return Missile(Dice(each.count * st, each.bonus * st), st) if each and st else None
