"""`raise`, `learn`, `study` and `drop`: spending points, and the study list."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from generator.language import notation
from generator.problems import Position, limits
from generator.replay.character_state import CharacterState
from generator.replay.event_state import EventState, verb
from generator.replay.records import Mention, Note
from generator.rules import creation, legality
from generator.rules.declaring import Doubt
from generator.rules.experience import point_prices
from generator.rules.figure import Skill
from generator.source.schema.events import Drop, Learn, Raise, Study
from generator.source.schema.fields import Name

_SPENDING = Doubt.POINTS | Doubt.EP


@verb(Raise, touches=_SPENDING | Doubt.SCORES)
def raise_(state: EventState, event: Raise) -> None:
    for character in state.who:
        for attribute, steps in event.raise_:
            score = character.figure.score(attribute) + steps
            what = f"{attribute.upper()} to {score}"
            price = _pay(
                state, character, state.rules(character).attribute_cost * steps, Mention(f"Raised {what}"), event.free
            )
            character.change(**{attribute: score})
            state.tell([character], "raises", "", f" {what}{price}")


@verb(Learn, touches=_SPENDING | Doubt.SKILLS | Doubt.STUDY)
def learn(state: EventState, event: Learn) -> None:
    for character, skill, at in _subjects(state, event.learn):
        if state.referee.judge(character, legality.of_repeating(character.figure, skill), at):
            continue
        if not character.keys.npc:
            state.referee.judge(
                character, legality.of_learning(character.figure, character.study, skill, event.free), at
            )
        cost = creation.skill_cost(skill.listing, state.rules(character))
        name = state.mention(skill.listing, skill.name, at)
        price = _pay(state, character, cost, replace(name, name=f"Learned {skill.name}"), event.free)
        character.change(skills=(*character.figure.skills, replace(skill, in_secret=state.gm_only)))
        character.study = character.study.without(skill, character.clock)
        state.tell([character], "learns ", "", name, price)


@verb(Study, touches=Doubt.STUDY)
def study(state: EventState, event: Study) -> None:
    for character, skill, at in _subjects(state, event.study):
        if state.referee.judge(character, legality.of_repeating(character.figure, skill), at):
            continue
        rules = state.rules(character)
        state.referee.judge(character, legality.of_studying(character.study, skill, character.clock, rules), at)
        if character.study.holds(skill):
            continue
        character.study = character.study.adding(replace(skill, in_secret=state.gm_only), character.clock, rules)
        state.tell([character], "starts to study ", "", state.mention(skill.listing, skill.name, at))


@verb(Drop, touches=Doubt.STUDY)
def drop(state: EventState, event: Drop) -> None:
    for character, skill, at in _subjects(state, event.drop):
        hint = f"It holds {notation.listed(each.name for each in character.study.skills) or 'nothing'}."
        state.referee.judge(character, legality.of_dropping(character.study, skill), at, hint=hint)
        character.study = character.study.without(skill, character.clock)
        state.tell([character], "gives up the study of ", "", state.mention(skill.listing, skill.name, at))


def _subjects(state: EventState, names: Iterable[Name]) -> Iterator[tuple[CharacterState, Skill, Position]]:
    for character in state.who:
        errors = state.problems.errors_reported
        found = list(state.lookup.skills(names, own=character.study.skills))
        if state.problems.errors_reported > errors:
            character.doubt |= state.touches
        yield from ((character, skill, at) for skill, at in found)


def _pay(state: EventState, character: CharacterState, cost: Fraction, what: Mention, free: bool) -> str:
    """Spend points, buying any that are lacking. Gives the end of the sentence that tells of it."""
    bought, rules = character.figure.points_bought, state.rules(character)
    needed = creation.points_to_buy(cost, character.points)
    too_many = bought + needed > limits.POINTS_BOUGHT
    prices = () if too_many else point_prices(bought, needed, rules)
    short = list(legality.of_buying_points(character.ep, prices))
    character.notes.append(Note("advance", (what,), state.cause))
    if free or (character.keys.npc and (too_many or short)):
        state.enter(character, "points", 0, "advance", what, ": the GM's gift")
        ruling = f"The GM waives the cost for {character.name}: {notation.lower_first(what.name)}, free."
        state.referee.ruling(character, ruling, what.gm_only)
        return ", as the GM's gift"
    if too_many:
        message = f"this is past the limit of {limits.POINTS_BOUGHT} points bought"
        state.fail(character, "limit", state.event.at, message, Doubt.POINTS)
        return ""
    if state.referee.judge(character, short, state.event.at, notation.counted(needed, "point")):
        character.doubt |= Doubt.EP
    for number, price in enumerate(prices, bought + 1):
        state.enter(character, "ep", -price, "advance", f"Bought point no. {number}")
        state.enter(character, "points", 1, "advance", f"Bought for {price:,} EP")
    character.change(points_bought=bought + needed)
    state.enter(character, "points", -cost, "advance", what)
    return f", for {sum(prices):,} EP" if prices else ", with spare points" if cost else ""
