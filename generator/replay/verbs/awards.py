"""`defeated`, `ep` and `money`: what the GM hands out."""

from dataclasses import replace
from fractions import Fraction

from generator.replay.actor import Actor
from generator.replay.doubt import Doubt
from generator.replay.records import Mention, joined
from generator.replay.scene import Scene, Sitting, verb
from generator.rules import experience, notation, trade
from generator.rules.names import singulars
from generator.source.events import Defeated, Ep, MoneyEvent
from generator.source.fields import Name, split_names
from generator.source.lookup import find_counted
from generator.source.problems import Misread


@verb(Defeated, touches=Doubt.EP, skips_dead=True)
def defeated(scene: Scene, event: Defeated) -> None:
    table = scene.table
    foes = [
        _foe(scene, name)
        for name in split_names(event.defeated, lambda text: table.find(text) or table.book.monsters.find(text))
    ]
    if not all(foes):
        table.cast_doubt(Doubt.EP, scene.who)
    scene.doubt_shares()
    scene.sitting.fight = scene
    names = joined(foe[0] for foe in foes if foe)
    total = sum(foe[1] for foe in foes if foe)
    share = experience.ep_share(total, len(scene.who))
    each = f": {share:,} each" if scene.who[1:] else ""
    scene.tell(scene.who, "defeats ", "defeat ", *names, f", for {total:,} EP{each}")
    for actor in scene.who:
        scene.enter(actor, "ep", share, "fight", "Defeated ", *names)
    for name, part in event.bonus:
        for actor in _favored(scene, name):
            _award_bonus(scene, actor, share, part, name)


def warn_of_dead_sharers(sitting: Sitting) -> None:
    """Survivors share the EP, so a death just after the entry's last fight is most likely written out of order."""
    if not (fight := sitting.fight) or "dead-sharer" in fight.event.waive:
        return
    for actor in fight.who:
        death = actor.death if "dead-sharer" not in actor.keys.waive else None
        if death and death.cause.week == fight.week and not death.cause.during:
            message = f"{actor.name} shares this EP, but dies further down, at {death.at}"
            hint = "Only survivors share: put the fatal event before this one. If they died later, waive: dead-sharer"
            fight.problems.add("dead-sharer", fight.event.at, message, hint)


def _foe(scene: Scene, name: Name) -> tuple[Mention, int] | None:
    """What to call the foes, and what they are worth together."""
    table, rules = scene.table, scene.table.book.house_rules
    count = None
    try:
        monster = None
        if not (actor := table.find(name.text)):
            monster, count, bare = find_counted(table.book.monsters, name)
            actor = next(filter(None, map(table.find, [bare, *singulars(bare)])), None)
    except Misread as fault:
        scene.problems.misread(fault, name.at)
        return None
    count = count or 1
    if monster:
        plural = monster.as_told.plural
        several = f"{count:,} {plural}" if plural else f"{monster.name} \u00d7{count:,}"
        label = scene.mention(monster, monster.name if count == 1 else several, name.at)
        return label, count * experience.monster_ep(monster, rules)
    if actor and not actor.keys.stash:
        scene.warn_if_hidden(actor, name.at)
        called = actor.name if count == 1 else f"{actor.name} \u00d7{count:,}"
        if actor.doubt & Doubt.BODY:
            table.cast_doubt(Doubt.EP, scene.who)
        return replace(actor.who, name=called), count * experience.npc_ep(actor.figure, scene.rules(actor))
    bare = find_counted(table.book.monsters, name)[2]
    scene.problems.unknown("monster", bare, name.at, lambda: table.book.monsters.names() + table.names())
    return None


def _favored(scene: Scene, name: Name | None) -> list[Actor]:
    if name is None:
        return scene.who
    actor = scene.named(name)
    if actor and actor not in scene.who and scene.admits(actor, name.at) and not actor.doubt & Doubt.STATUS:
        scene.problems.add("wrong-who", name.at, f"{actor.name} has a bonus, but no share", "Add them to who:")
        actor.doubt |= Doubt.EP
    return [actor] if actor and actor in scene.who else []


def _award_bonus(scene: Scene, actor: Actor, share: int, part: Fraction, name: Name | None) -> None:
    most, bonus = scene.rules(actor).max_bonus, experience.ep_bonus(share, part)
    if part > most:
        message = f"a bonus of {notation.percent(part)} is over the usual {notation.percent(most)}"
        scene.referee.breach(actor, "large-bonus", name.at if name else scene.event.origin.at("bonus"), message)
    scene.enter(actor, "ep", bonus, "fight", f"Bonus of {notation.percent(part)} on {share:,} EP")
    scene.tell([actor], "earns", "", f" a bonus of {notation.percent(part)}: {bonus:,} EP")


@verb(Ep, touches=Doubt.EP)
def ep(scene: Scene, event: Ep) -> None:
    if event.split:
        scene.doubt_shares()
    each = experience.ep_share(event.ep, len(scene.who)) if event.split else event.ep
    for actor in scene.who:
        scene.enter(actor, "ep", each, "award", event.note or "From the GM")
        if each < 0 and actor.ep < 0:
            scene.breach(actor, "debt", f"this leaves {actor.name} with {notation.number(actor.ep)} EP", Doubt.EP)
    one, many = ("earns", "earn") if each >= 0 else ("loses", "lose")
    scene.tell(scene.who, one, many, f" {abs(each):,} EP{' each' * (len(scene.who) > 1)}")


@verb(MoneyEvent, touches=Doubt.MONEY, stashes=True)
def money(scene: Scene, event: MoneyEvent) -> None:
    if event.split:
        scene.doubt_shares()
    sharers = len(scene.who)
    shares = trade.money_shares(event.money, sharers) if event.split else [event.money] * sharers
    for actor, share in zip(scene.who, shares, strict=True):
        scene.enter(actor, "money", share, "award", event.note or ("Received" if share >= 0 else "Paid"))
        if share < 0:
            scene.referee.check_debt(actor, event.at)
    one, many = ("receives", "receive") if event.money >= 0 else ("pays", "pay")
    how = "" if sharers == 1 else " between them" if event.split else " each"
    scene.tell(scene.who, one, many, f" {notation.money(abs(event.money))}{how}")
