"""Make up a figure who is legal by point-buy, and armed with what they can use."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from generator.edit.drafts import Draft
from generator.language import notation
from generator.language.names import fold
from generator.problems import UsageError, limits
from generator.rules import creation, legality, trade
from generator.rules.adjusted import load_bands, weight_of
from generator.rules.catalog import ATTRIBUTES, Item, Race, Rulebook, Talent
from generator.rules.dice import throw
from generator.rules.figure import Figure, Holding, Skill

_STARTS = "Al Bar Cor Dag Ed Fen Gar Hal Is Jor Kel Lun Mor Ned Os Per Ran Sil Tor Ul Var Wen Yar Zel"
_ENDS = "a ak an ard bet da dric en eth ga ick in is ka la mund na o or ra rin ska ton wyn"
# How often a point goes to ST, DX and IQ: these are figures for a fight.
_LEANING = (5, 5, 2)
_TRIES = 50


def random_name(random: Random) -> str:
    return random.choice(_STARTS.split()) + random.choice(_ENDS.split())


def random_npc(name: str, race: Race, points: Fraction, book: Rulebook, random: Random) -> Draft:
    """`points` is the size of their pool of character points."""
    rules = book.house_rules
    bought = creation.points_to_buy(points, race.points)
    if points < rules.min_talent_points or bought > limits.POINTS_BOUGHT:
        span = f"{notation.points(rules.min_talent_points)} to {notation.points(race.points + limits.POINTS_BOUGHT)}"
        raise UsageError(f"--points must be from {span}. A new {race.name} has {notation.points(race.points)}.")
    for _ in range(_TRIES):
        figure = _trained(Figure(race, race.st, race.dx, race.iq, race.ma), points, book, random)
        if not any(legality.breaches(replace(figure, points_bought=bought), rules)):
            break
    else:
        raise UsageError(f"this campaign's talents leave no legal {race.name} of {notation.points(points)} points.")
    purse = creation.starting_money(throw(rules.starting_money.dice, random), rules)
    gear = _equipped(figure, purse, book, random)
    return Draft(
        {
            "name": name,
            "npc": True,
            "race": race.name,
            **{attribute: figure.score(attribute) for attribute in ATTRIBUTES},
            "points_bought": bought or None,
            "talents": [skill.name for skill in figure.skills],
            "money": purse - trade.cost_of(gear),
            "equipment": [held.item.name for held in gear],
        }
    )


def _trained(figure: Figure, points: Fraction, book: Rulebook, random: Random) -> Figure:
    """Scores first, with the talents' share set aside; then a weapon's talent, a shield's, and any others."""
    rules = book.house_rules

    def left() -> Fraction:
        return points - creation.budget(figure, rules).spent

    for_talents = max(rules.min_talent_points, min(points / 4, rules.min_talent_points * 2))
    for _ in range(int((points - for_talents) / rules.attribute_cost) if rules.attribute_cost else 0):
        attribute = random.choices(ATTRIBUTES, _LEANING)[0]
        figure = replace(figure, **{attribute: figure.score(attribute) + 1})  # type: ignore[arg-type]

    talents = [each for each in book.talents if not (each.gm_only or each.once_for_each or each.spells_without_study)]
    random.shuffle(talents)
    weapons = [item for item in book.equipment if item.damage and item.talent and item.min_st <= figure.st]
    main = random.choice(weapons) if weapons else None
    wanted = [main.talent, *["Shield"] * (main.hands == 1)] if main else []
    martial = {item.talent for item in book.equipment}
    talents.sort(key=lambda talent: (talent.name not in wanted, talent.name in martial))
    for talent in talents:
        if creation.skill_cost(talent, rules) <= left() and _can_learn(figure, talent):
            figure = replace(figure, skills=(*figure.skills, Skill(talent)))
    return figure


def _can_learn(figure: Figure, talent: Talent) -> bool:
    return not any(legality.of_skills(figure, Skill(talent))) and fold(talent.name) not in figure.trained_in()


def _equipped(figure: Figure, purse: Fraction, book: Rulebook, random: Random) -> list[Holding]:
    """Their best weapon, then armor and a shield, as far as the purse goes and without slowing them."""
    trained = figure.trained_in()
    unslowed = [band.up_to for band in load_bands(figure.st, book.house_rules) if band.up_to and not band.ma]
    gear: list[Holding] = []

    def buy(items: list[Item]) -> Item | None:
        for item in items:
            more = [*gear, Holding(item)]
            if trade.cost_of(more) <= purse and (not gear or weight_of(more) <= max(unslowed, default=0)):
                gear.append(more[-1])
                return item
        return None

    ordinary = [item for item in book.equipment if not (item.gm_only or item.base or item.modifiers.given())]
    usable = [i for i in ordinary if i.damage and i.min_st <= figure.st and (not i.talent or fold(i.talent) in trained)]
    weapon = buy(sorted(usable, key=lambda item: (bool(item.talent), item.min_st), reverse=True))
    for kind in ("armor", *["shield"] * bool(weapon and weapon.hands == 1 and "shield" in trained)):
        lightest = sorted((item for item in ordinary if item.kind == kind), key=lambda item: item.weight)
        buy(lightest[: random.randint(1, 3)][::-1])
    return gear
