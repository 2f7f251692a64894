"""`wound`, `heal`, `effect` and `end`."""

from generator.replay.doubt import Doubt
from generator.replay.records import Harm
from generator.replay.scene import Scene, verb
from generator.rules import notation, wounds
from generator.rules.catalog import Modifiers
from generator.rules.figure import Effect
from generator.rules.names import fold
from generator.source.events import EffectEvent, End, Heal, Wound
from generator.source.problems import quoted
from generator.source.rulebook import patched


@verb(Wound, touches=Doubt.HEALTH | Doubt.EP)
def wound(scene: Scene, event: Wound) -> None:
    hits = notation.counted(event.wound, "hit")
    for actor in scene.who:
        rules = scene.rules(actor)
        actor.wounds = actor.wounds.adding(event.wound, event.honorable)
        actor.harms.append(Harm(scene.cause, hits=event.wound))
        adj_st = actor.adj_st(rules)
        result = f", down to AdjST {notation.number(adj_st)}"
        killed = event.wound and wounds.killed_in_play(adj_st, rules)
        if killed and actor.succumbs(event.at, (f"Killed by a wound of {hits}",), scene.cause):
            actor.take_stock(rules, "death")
            result += ", and dies"
        elif wounds.knocked_out(adj_st):
            result += ", and falls unconscious"
        scene.tell([actor], "takes", "", f" {hits}{'' if event.honorable else ' without honor'}{result}")


@verb(Heal, touches=Doubt.HEALTH | Doubt.EP)
def heal(scene: Scene, event: Heal) -> None:
    for actor in scene.who:
        recovery = wounds.heal(actor.wounds, event.heal, scene.rules(actor))
        actor.wounds = recovery.wounds
        actor.harms.append(Harm(scene.cause, healed=recovery.healed))
        hits = notation.counted(recovery.healed, "hit")
        if recovery.ep:
            scene.enter(actor, "ep", recovery.ep, "healing", f"Healed {hits}")
        scene.tell([actor], "heals", "", f" {hits}" + (f", which earns {recovery.ep:,} EP" if recovery.ep else ""))


@verb(EffectEvent, touches=Doubt.EFFECTS)
def effect(scene: Scene, event: EffectEvent) -> None:
    """An effect that is given again starts afresh, and doesn't add up."""
    modifiers = patched(Modifiers(), event.modifiers.given() if event.modifiers else {})
    for actor in scene.who:
        others = [each for each in actor.figure.effects if fold(each.name) != fold(event.effect)]
        until = actor.clock + event.weeks if event.weeks else None
        actor.change(effects=(*others, Effect(event.effect, modifiers, until, scene.gm_only)))
    what = f" ({modifiers})" if modifiers.given() else ""
    length = f" for {notation.counted(event.weeks, 'week')}" if event.weeks else ""
    scene.tell(scene.who, "comes", "come", f" under {event.effect}{what}{length}")


@verb(End, touches=Doubt.EFFECTS)
def end(scene: Scene, event: End) -> None:
    """For several characters, it is enough that one of them has the effect."""
    freed = [actor for actor in scene.who if any(fold(each.name) == fold(event.end) for each in actor.figure.effects)]
    for actor in freed:
        actor.change(effects=tuple(each for each in actor.figure.effects if fold(each.name) != fold(event.end)))
    scene.tell(freed, "is", "are", f" free of {event.end}")
    if not freed and not any(actor.doubt & (Doubt.EFFECTS | Doubt.TIME) for actor in scene.who):
        running = [each.name for actor in scene.who for each in actor.figure.effects]
        whom = scene.who[0].name if len(scene.who) == 1 else "anyone here"
        hint = scene.problems.suggest(event.end, lambda: running).strip()
        scene.problems.add(
            "no-such-effect", event.at, f"there is no effect {quoted(event.end)} on {whom} in week {scene.week}", hint
        )
        scene.table.cast_doubt(Doubt.HEALTH, scene.who)
