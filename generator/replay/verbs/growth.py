"""`raise`, `learn`, `study` and `drop`: spending points, and the study list."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from generator.replay.actor import Actor
from generator.replay.doubt import Doubt
from generator.replay.records import Mention, Note
from generator.replay.scene import Scene, verb
from generator.rules import creation, notation
from generator.rules.experience import point_price
from generator.rules.figure import Skill
from generator.rules.study import needs_study
from generator.source import limits
from generator.source.events import Drop, Learn, Raise, Study
from generator.source.fields import Name
from generator.source.problems import Position

_SPENDING = Doubt.POINTS | Doubt.EP


@verb(Raise, touches=_SPENDING | Doubt.SCORES)
def raise_(scene: Scene, event: Raise) -> None:
    for actor in scene.who:
        for attribute, steps in event.raise_:
            score = actor.figure.score(attribute) + steps
            what = f"{attribute.upper()} to {score}"
            price = _pay(scene, actor, scene.rules(actor).attribute_cost * steps, Mention(f"Raised {what}"), event.free)
            actor.change(**{attribute: score})
            scene.tell([actor], "raises", "", f" {what}{price}")


@verb(Learn, touches=_SPENDING | Doubt.SKILLS | Doubt.STUDY)
def learn(scene: Scene, event: Learn) -> None:
    for actor, skill, at in _subjects(scene, event.learn):
        if _is_known(scene, actor, skill, at):
            continue
        if not actor.keys.npc:
            scene.referee.check_minimums(actor, skill, actor.figure.trained_in(), at, scene.table.book)
            if not event.free and not actor.study.holds(skill) and needs_study(actor.figure, skill):
                message = f"{skill.name} is not on {actor.name}'s study list"
                scene.referee.breach(
                    actor, "not-studied", at, message, Doubt.STUDY | Doubt.SKILLS, gm_only=skill.listing.hidden
                )
        cost = creation.skill_cost(skill.listing, scene.rules(actor))
        name = scene.mention(skill.listing, skill.name, at)
        price = _pay(scene, actor, cost, replace(name, name=f"Learned {skill.name}"), event.free)
        actor.change(skills=(*actor.figure.skills, replace(skill, in_secret=scene.gm_only)))
        actor.study = actor.study.without(skill, actor.clock)
        scene.tell([actor], "learns ", "", name, price)


@verb(Study, touches=Doubt.STUDY)
def study(scene: Scene, event: Study) -> None:
    for actor, skill, at in _subjects(scene, event.study):
        if _is_known(scene, actor, skill, at):
            continue
        if actor.study.holds(skill):
            scene.referee.breach(actor, "already-known", at, f"{actor.name} already studies {skill.name}", Doubt.STUDY)
            continue
        rules = scene.rules(actor)
        openings = actor.study.openings(actor.clock, rules)
        if not openings:
            message = f"all {rules.study.places} places on {actor.name}'s study list are taken"
            scene.referee.breach(actor, "study-full", at, message, Doubt.STUDY)
        elif openings[0] > actor.clock:
            message = f"it is week {actor.clock}, and a place on {actor.name}'s study list opens in week {openings[0]}"
            scene.referee.breach(actor, "study-wait", at, message, Doubt.STUDY | Doubt.TIME)
        actor.study = actor.study.adding(replace(skill, in_secret=scene.gm_only), actor.clock, rules)
        scene.tell([actor], "starts to study ", "", scene.mention(skill.listing, skill.name, at))


@verb(Drop, touches=Doubt.STUDY)
def drop(scene: Scene, event: Drop) -> None:
    for actor, skill, at in _subjects(scene, event.drop):
        if not actor.study.holds(skill):
            listed = notation.listed(each.name for each in actor.study.skills) or "nothing"
            message = f"{skill.name} is not on {actor.name}'s study list"
            scene.referee.breach(actor, "not-on-list", at, message, Doubt.STUDY, f"It holds {listed}.")
        actor.study = actor.study.without(skill, actor.clock)
        scene.tell([actor], "gives up the study of ", "", scene.mention(skill.listing, skill.name, at))


def _subjects(scene: Scene, names: Iterable[Name]) -> Iterator[tuple[Actor, Skill, Position]]:
    for actor in scene.who:
        errors = scene.problems.errors_reported
        found = list(scene.lookup.skills(names, own=actor.study.skills))
        if scene.problems.errors_reported > errors:
            actor.doubt |= scene.touches
        yield from ((actor, skill, at) for skill, at in found)


def _is_known(scene: Scene, actor: Actor, skill: Skill, at: Position) -> bool:
    known = any(each.key == skill.key for each in actor.figure.skills)
    if known:
        scene.problems.add("already-known", at, f"{actor.name} already has {skill.name}")
    return known


def _pay(scene: Scene, actor: Actor, cost: Fraction, what: Mention, free: bool) -> str:
    """Spend points, buying any that are lacking. Gives the end of the sentence that tells of it."""
    bought, rules = actor.figure.points_bought, scene.rules(actor)
    needed = creation.points_to_buy(cost, actor.points)
    too_many = bought + needed > limits.POINTS_BOUGHT
    prices = [] if too_many else [point_price(bought + i, rules) for i in range(needed)]
    actor.notes.append(Note("advance", (what,), scene.cause))
    if free or (actor.keys.npc and (too_many or sum(prices) > actor.ep)):
        scene.enter(actor, "points", 0, "advance", what, ": the GM's gift")
        ruling = f"The GM waives the cost for {actor.name}: {notation.lower_first(what.name)}, free."
        scene.referee.ruling(actor, ruling, what.gm_only)
        return ", as the GM's gift"
    if too_many:
        scene.fail(
            actor,
            "limit",
            scene.event.at,
            f"this is past the limit of {limits.POINTS_BOUGHT} points bought",
            Doubt.POINTS,
        )
        return ""
    if prices and sum(prices) > actor.ep:
        message = (
            f"{actor.name} has {actor.ep:,} EP, and needs {sum(prices):,} to buy {notation.counted(needed, 'point')}"
        )
        scene.breach(actor, "not-enough-ep", message, _SPENDING | Doubt.SKILLS)
        if "not-enough-ep" not in (*scene.event.waive, *actor.keys.waive):
            actor.doubt |= Doubt.EP
    for number, price in enumerate(prices, bought + 1):
        scene.enter(actor, "ep", -price, "advance", f"Bought point no. {number}")
        scene.enter(actor, "points", 1, "advance", f"Bought for {price:,} EP")
    actor.change(points_bought=bought + needed)
    scene.enter(actor, "points", -cost, "advance", what)
    return f", for {sum(prices):,} EP" if prices else ", with spare points" if cost else ""
