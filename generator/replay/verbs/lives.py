"""`join`, `retire`, `die` and `revive`."""

from generator.replay.doubt import Doubt
from generator.replay.records import Harm, Note
from generator.replay.scene import Scene, verb
from generator.replay.table import Table
from generator.rules import notation
from generator.rules.wounds import Wounds, killed_in_play
from generator.source.events import Die, Event, Join, Retire, Revive
from generator.source.fields import Name


def subject_of(event: Event, table: Table) -> list[Name]:
    """ "die: Maurice" is about Maurice, and not about the whole party."""
    if not isinstance(event, Join | Retire | Die | Revive):
        return []
    names = table.split([Name(getattr(event, event.verb), event.at)])
    return names if all(name.text and table.find(name.text) for name in names) else []


def _how(scene: Scene) -> str:
    text: str = getattr(scene.event, scene.event.verb).rstrip(".")
    says_nothing = text.lower() in ("", "true", "yes") or subject_of(scene.event, scene.table)
    return "" if says_nothing else f": {text}"


@verb(Join, touches=Doubt.ALL, takes=("waiting", "retired"))
def join(scene: Scene, event: Join) -> None:
    for actor in scene.who:
        actor.status = "active"
        actor.move_clock(max(actor.clock, scene.week))
        actor.notes.append(Note("join", (f"Joined{_how(scene)}",), scene.cause))
    scene.tell(scene.who, "joins", "join", _how(scene))


@verb(Retire, touches=Doubt.STATUS | Doubt.WEEKS)
def retire(scene: Scene, event: Retire) -> None:
    for actor in scene.who:
        actor.status, actor.status_at = "retired", event.at
        actor.notes.append(Note("retirement", (f"Retired{_how(scene)}",), scene.cause))
    scene.tell(scene.who, "retires", "retire", _how(scene))


@verb(Die, touches=Doubt.STATUS | Doubt.WEEKS, takes=("active", "retired"))
def die(scene: Scene, event: Die) -> None:
    for actor in scene.who:
        actor.die(event.at, (f"Died{_how(scene)}",), scene.cause)
        actor.take_stock(scene.rules(actor), "death")
    scene.tell(scene.who, "dies", "die", _how(scene))


@verb(Revive, touches=Doubt.ALL, takes=("dead",))
def revive(scene: Scene, event: Revive) -> None:
    for actor in scene.who:
        actor.status = actor.death.status_before if actor.death else "active"
        gone = actor.wounds.hits - event.wounds
        actor.harms.append(Harm(scene.cause, hits=max(0, -gone), healed=max(0, gone)))
        actor.wounds, actor.death = Wounds().adding(event.wounds), None
        actor.move_clock(max(actor.clock, scene.week))
        actor.notes.append(Note("revival", (f"Revived{_how(scene)}",), scene.cause))
        actor.take_stock(scene.rules(actor), "revival")
        if event.wounds and killed_in_play(actor.adj_st(scene.rules(actor)), scene.rules(actor)):
            message = f"{notation.counted(event.wounds, 'hit')} would kill {actor.name} again"
            scene.fail(actor, "out-of-range", event.origin.at("wounds"), message, Doubt.BODY, "Give fewer wounds.")
    hurt = f" with {notation.counted(event.wounds, 'hit')}" if event.wounds else ""
    scene.tell(scene.who, "comes", "come", f" back to life{hurt}{_how(scene)}")
