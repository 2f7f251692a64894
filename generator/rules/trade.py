"""Money and things: prices, shares and stacks."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from generator.rules.figure import Holding
from generator.rules.house import HouseRules

CENT = Fraction(1, 100)


def cost_of(holdings: Iterable[Holding]) -> Fraction:
    return sum((holding.cost for holding in holdings), Fraction())


def sale_price(holdings: Iterable[Holding], rules: HouseRules) -> Fraction:
    return cost_of(holdings) * rules.sell_share // CENT * CENT


def upkeep(weeks: int, rules: HouseRules) -> Fraction:
    return rules.upkeep * weeks


def money_shares(total: Fraction, sharers: int) -> list[Fraction]:
    """Equal shares in whole cents. The odd cents go to the first."""
    share = int(total / CENT / sharers) * CENT
    return [total - share * (sharers - 1), *[share] * (sharers - 1)]


def stacked(things: Iterable[Holding], onto: Iterable[Holding] = ()) -> tuple[Holding, ...]:
    """The stacks `onto`, with `things` added: each to a stack of its like, or else at the end."""
    things, stacks = list(things), list(onto)
    alike: dict[str, list[int]] = {thing.item.name: [] for thing in things}
    for i in [i for i, stack in enumerate(stacks) if stack.item.name in alike]:
        alike[stacks[i].item.name].append(i)
    for thing in things:
        places = alike[thing.item.name]
        same = next(
            (i for i in places if stacks[i].note == thing.note and replace(stacks[i], count=thing.count) == thing), None
        )
        if same is None:
            places.append(len(stacks))
            stacks.append(thing)
        else:
            stacks[same] = replace(thing, count=stacks[same].count + thing.count)
    return tuple(stacks)


def take(
    holdings: Iterable[Holding], stacks: Iterable[Holding], count: int
) -> tuple[tuple[Holding, ...], tuple[Holding, ...]]:
    """Take `count` things from `stacks`, in their order. Gives those taken, and all that is left."""
    taken: dict[int, Holding] = {}
    for stack in stacks:
        if count:
            taken[id(stack)] = replace(stack, count=min(count, stack.count))
            count -= taken[id(stack)].count
    left = (replace(held, count=held.count - taken[id(held)].count) if id(held) in taken else held for held in holdings)
    return tuple(taken.values()), tuple(held for held in left if held.count)
