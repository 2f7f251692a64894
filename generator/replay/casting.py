"""Work out whom an event is about."""

from generator.replay.actor import Actor
from generator.replay.doubt import Doubt
from generator.replay.scene import Scene, Verb
from generator.replay.table import PARTY, Table
from generator.replay.verbs.lives import subject_of
from generator.rules.names import fold
from generator.source.documents import EntryKeys
from generator.source.events import Event, SpendsWeeks
from generator.source.fields import Name


def names_in(table: Table, entry: EntryKeys, event: Event) -> list[Name]:
    """Whom an event is about, as typed. Nobody means the party."""
    return table.split(event.who or subject_of(event, table) or entry.who)


def is_party(table: Table, name: Name) -> bool:
    return fold(name.text) in PARTY and not table.find(name.text)


def cast(scene: Scene, kind: Verb, names: list[Name]) -> None:
    """Work out who takes part."""
    table, event = scene.table, scene.event
    chosen: dict[Actor, None] = {}
    if not names or any(is_party(table, name) for name in names):
        scene.by_name = False
        chosen = dict.fromkeys(table.party() if "active" in kind.takes else ())
        # Rolls for a player character who is out of the party are an act of theirs all the same.
        for rolls in event.rolls if isinstance(event, SpendsWeeks) else ():
            if rolls.who and (actor := table.find(rolls.who.text)) and actor.is_player and actor not in chosen:
                names = [*names, rolls.who]
    for name in names:
        if is_party(table, name) or not (actor := scene.named(name)):
            continue
        inherited = not event.who
        if actor.status == "dead" and kind.skips_dead:
            continue
        if actor.keys.stash and not kind.stashes:
            if not inherited or len(names) == 1:
                table.problems.add("wrong-who", event.at, f"{actor.name} is a stash, which can't {event.verb}")
        elif inherited and names[1:] and actor.status == "active" and "active" not in kind.takes:
            continue
        elif scene.admits(actor, event.at, kind.takes):
            chosen[actor] = None
    scene.who = list(chosen)


def report_nobody(scene: Scene, kind: Verb, names: list[Name]) -> None:
    """With everyone dead, an event for the party is an act after death."""
    table, event = scene.table, scene.event
    meant = [actor for name in names if (actor := table.find(name.text))] or [a for a in table.actors if a.is_player]
    dead = [actor for actor in meant if actor.status == "dead"]
    if dead and "active" in kind.takes:
        scene.admits(dead[-1], event.at)
        scene.who = [dead[-1]]
    elif not any(actor.doubt & Doubt.STATUS for actor in table.actors):
        table.problems.add("wrong-who", event.at, f"there is no one here to {event.verb}")
        table.cast_doubt(scene.touches)
