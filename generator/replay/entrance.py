"""Bring a character file into play: build the figure, check it against point-buy, and open its ledgers."""

from collections.abc import Iterable
from fractions import Fraction

from generator.replay.actor import Actor
from generator.replay.doubt import Doubt, doubt_of_house
from generator.replay.records import Cause, Harm, Mention
from generator.replay.referee import Referee
from generator.rules import creation, notation, trade
from generator.rules.catalog import ATTRIBUTES, Language, Race, Rulebook
from generator.rules.figure import Figure, Skill
from generator.rules.house import HouseRules
from generator.rules.study import StudyList
from generator.rules.wounds import Wounds, killed_in_play
from generator.source import limits
from generator.source.campaign import Document
from generator.source.character import CharacterKeys
from generator.source.lookup import Lookup
from generator.source.problems import Position, Problems, quoted

_START = Cause()
_DOUBT_OF_KEY = {
    **dict.fromkeys(("st", "dx", "iq", "race"), Doubt.SCORES | Doubt.POINTS),
    **dict.fromkeys(("talents", "spells", "languages"), Doubt.SKILLS),
    **dict.fromkeys(("money", "starting_money"), Doubt.MONEY),
    **dict.fromkeys(("npc", "stash", "joins_after"), Doubt.ALL),
    "studying": Doubt.STUDY,
    "equipment": Doubt.THINGS,
    "points_bought": Doubt.POINTS,
    "ep": Doubt.EP,
    "wounds": Doubt.HEALTH,
}


def enter(document: Document[CharacterKeys], book: Rulebook, doubt: Doubt, problems: Problems) -> Actor:
    keys = document.keys
    who = Mention(keys.name or document.heading or document.stem, document.address, keys.gm_only)
    actor = Actor(document, who, Figure(Race("")), doubt=doubt | doubt_of_house(keys.house_rules))
    lookup, referee, rules = Lookup(book, problems), Referee(problems), actor.rules(book)

    errors = problems.errors_reported
    holdings = trade.stacked(lookup.holdings(keys.equipment))
    if problems.errors_reported > errors:
        actor.doubt |= Doubt.THINGS
    actor.change(holdings=holdings)
    for key in keys.origin.faulty:
        actor.doubt |= _DOUBT_OF_KEY.get(key, Doubt.NONE)
    _open_purse(actor, referee)
    if keys.stash:
        referee.check_capacity(actor, keys.origin.at("capacity"))
        return actor

    places = _build_figure(actor, lookup)
    _open_points(actor, rules, referee)
    if not keys.npc:
        _check_creation(actor, places, book, referee)
    _open_study(actor, lookup, rules, referee)
    if keys.ep:
        actor.enter("ep", keys.ep, "start", ("Unspent at the start",), _START)
    actor.wounds = Wounds().adding(keys.wounds)
    actor.harms += [Harm(_START, hits=keys.wounds)] * bool(keys.wounds)
    killed = keys.wounds and killed_in_play(actor.adj_st(rules), rules)
    died = killed and actor.succumbs(keys.origin.at("wounds"), ("Died of wounds",), _START)
    actor.take_stock(rules, "death" if died else "")
    return actor


def _build_figure(actor: Actor, lookup: Lookup) -> dict[Skill, Position]:
    keys, problems = actor.keys, lookup.problems
    race = None if "race" in keys.origin.faulty else lookup.race(keys.race, keys.origin.at("name"))
    if not race:
        actor.doubt |= Doubt.SCORES | Doubt.POINTS
        race = Race("")
    errors = problems.errors_reported
    languages = [(Skill(Language(name.text)), name.at) for name in keys.languages]
    places = _once([*languages, *lookup.own_skills([*keys.talents, *keys.spells])], problems)
    if problems.errors_reported > errors:
        actor.doubt |= Doubt.SKILLS
    ma = race.ma if keys.ma is None else keys.ma
    actor.change(race=race, st=keys.st, dx=keys.dx, iq=keys.iq, ma=ma, skills=tuple(places), abilities=keys.abilities)
    return places


def _once(found: Iterable[tuple[Skill, Position]], problems: Problems) -> dict[Skill, Position]:
    first: dict[object, tuple[Skill, Position]] = {}
    for skill, at in found:
        if skill.key in first:
            problems.add(
                "listed-twice", at, f"{quoted(skill.name)} is already listed, on line {first[skill.key][1].line}"
            )
        first.setdefault(skill.key, (skill, at))
    return dict(first.values())


def _open_purse(actor: Actor, referee: Referee) -> None:
    keys = actor.keys
    if keys.starting_money is None:
        if keys.money:
            actor.enter("money", keys.money, "start", ("Cash in hand",), _START)
        return
    actor.enter("money", keys.starting_money, "start", ("Starting money",), _START)
    for held in actor.figure.holdings:
        if held.cost:
            actor.enter("money", -held.cost, "start", (Mention(held.label, gm_only=held.gm_only),), _START)
    if actor.money < 0 and not keys.npc:
        cost, purse = notation.money(trade.cost_of(actor.figure.holdings)), notation.money(keys.starting_money)
        message = f"{actor.name}'s equipment costs {cost}, {notation.money(-actor.money)} over the purse of {purse}"
        referee.breach(actor, "over-purse", keys.origin.at("starting_money"), message, Doubt.MONEY)
        if "over-purse" not in keys.waive:
            actor.doubt |= Doubt.MONEY


def _open_points(actor: Actor, rules: HouseRules, referee: Referee) -> None:
    keys, race = actor.keys, actor.figure.race
    bought = keys.points_bought
    if bought == "auto":
        bought = creation.points_to_buy(creation.budget(actor.figure, rules).spent, race.points)
        if bought > limits.POINTS_BOUGHT:
            message = f"the file needs {bought:,} points bought, past the limit of {limits.POINTS_BOUGHT}"
            referee.problems.add("limit", keys.origin.at("points_bought"), message)
            actor.doubt |= Doubt.POINTS
            bought = 0
    actor.change(points_bought=bought)
    budget = creation.budget(actor.figure, rules)
    actor.enter("points", race.points, "start", (Mention(race.name, gm_only=race.hidden), ": first pool"), _START)
    if bought:
        actor.enter("points", bought, "start", ("Bought with EP before the journal",), _START)
    for attribute, cost in budget.attributes:
        if cost:
            why = f"{attribute.upper()} from {getattr(race, attribute)} to {actor.figure.score(attribute)}"
            actor.enter("points", -cost, "start", (why,), _START)
    for skill, cost in budget.skills:
        actor.enter("points", -cost, "start", (Mention(skill.name, gm_only=skill.gm_only),), _START)
    if budget.unspent < 0:
        spent, pool, over = map(notation.points, (budget.spent, budget.pool, -budget.unspent))
        message = f"{actor.name} spends {spent} points and has {pool}: {over} too many"
        if not keys.npc:
            referee.breach(actor, "point-budget", keys.origin.at("name"), message, Doubt.POINTS)
        actor.enter("points", -budget.unspent, "start", ("Allowed by the GM",), _START)


def _check_creation(actor: Actor, places: dict[Skill, Position], book: Rulebook, referee: Referee) -> None:
    keys, figure, rules = actor.keys, actor.figure, actor.rules(book)
    for attribute in ATTRIBUTES:
        if creation.above_race(figure, attribute) < 0:
            name, start = attribute.upper(), getattr(figure.race, attribute)
            message = f"{name} {figure.score(attribute)} is below the {figure.race.name} start of {start}"
            referee.breach(
                actor, "below-race", keys.origin.at(attribute), message, Doubt.SCORES, gm_only=figure.race.hidden
            )
    on_talents: Fraction = creation.budget(figure, rules).on_talents
    if on_talents < rules.min_talent_points:
        least = notation.points(rules.min_talent_points)
        message = f"{least} points or more must go to talents, and {actor.name} puts in {notation.points(on_talents)}"
        referee.breach(actor, "min-talent-points", keys.origin.at("talents"), message, Doubt.SKILLS | Doubt.POINTS)
    trained = figure.trained_in()
    for skill, at in places.items():
        referee.check_minimums(actor, skill, trained, at, book)
    if keys.advantage and not keys.disadvantage and "disadvantage" not in keys.origin.faulty:
        referee.breach(
            actor, "advantage", keys.origin.at("advantage"), "an advantage needs a disadvantage to offset it"
        )


def _open_study(actor: Actor, lookup: Lookup, rules: HouseRules, referee: Referee) -> None:
    problems, errors = lookup.problems, lookup.problems.errors_reported
    places = _once(lookup.skills(actor.keys.studying), problems)
    if problems.errors_reported > errors:
        actor.doubt |= Doubt.STUDY
    actor.study = StudyList(tuple(places))
    known = {skill.key for skill in actor.figure.skills}
    for count, (skill, at) in enumerate(places.items()):
        if skill.key in known:
            problems.add("already-known", at, f"{actor.name} already has {skill.name}", "Take it off the study list.")
        if count == rules.study.places:
            message = f"{actor.name} studies {len(places)} things, and the list has {rules.study.places} places"
            referee.breach(actor, "study-full", at, message, Doubt.STUDY, "Take one off the list.")
