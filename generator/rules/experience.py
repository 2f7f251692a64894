"""Experience points: earning them, and what they buy."""

from fractions import Fraction
from math import floor

from generator.rules.catalog import Monster
from generator.rules.figure import Figure
from generator.rules.house import HouseRules


def point_price(bought: int, rules: HouseRules) -> int:
    """EP for the next character point, after `bought` of them."""
    return rules.point_cost.first << (bought // rules.point_cost.doubles_every)


def point_prices(bought: int, count: int, rules: HouseRules) -> tuple[int, ...]:
    return tuple(point_price(bought + i, rules) for i in range(count))


def ep_to_next_point(ep: int, bought: int, rules: HouseRules) -> int:
    return max(0, point_price(bought, rules) - ep)


def monster_ep(monster: Monster, rules: HouseRules) -> int:
    dice = max((attack.count for attack in monster.damage), default=0)
    return _worth(monster.st, monster.dx, dice, len(monster.abilities), rules)


def npc_ep(figure: Figure, rules: HouseRules) -> int:
    """An NPC counts their best weapon, and each spell as an ability."""
    dice = max((held.item.damage.count for held in figure.carried if held.item.damage), default=0)
    return _worth(figure.st, figure.dx, dice, len(figure.spells) + len(figure.abilities), rules)


def _worth(st: int, dx: int, dice: int, abilities: int, rules: HouseRules) -> int:
    each = rules.monster_ep
    return st * each.st + dx * each.dx + dice * each.damage_die + abilities * each.ability


def ep_share(total: int, sharers: int) -> int:
    return total // sharers


def ep_bonus(award: int, share: Fraction) -> int:
    return floor(award * share)
