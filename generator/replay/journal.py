"""Replay a campaign: bring its characters in, then play each entry's events in order."""

from generator.replay import verbs
from generator.replay.actor import Actor
from generator.replay.doubt import Doubt, doubt_of_rules
from generator.replay.entrance import enter
from generator.replay.records import Chapter, Chronicle, Deed, Edition
from generator.replay.referee import Referee
from generator.replay.roller import Roller
from generator.replay.scene import VERBS, Scene, Sitting, Verb
from generator.replay.table import PARTY, Table
from generator.rules.names import fold
from generator.source.campaign import Document, Sources
from generator.source.documents import EntryKeys
from generator.source.events import Event, Join, Retire, Set, SpendsWeeks
from generator.source.fields import Name
from generator.source.problems import Problems

# A fault in these keys leaves an event's meaning whole.
_HARMLESS = {"note", "secret", "gm_only", "rolls"}


def replay(sources: Sources, problems: Problems, roller: Roller | None = None) -> Chronicle:
    """There is a result even if there are errors, so that later checks can run. It is then not to be shown."""
    doubt = doubt_of_rules(sources.settings.keys)
    skipped = [path.lower() for path in sources.skipped]
    if any(path.startswith("content/journal") for path in skipped):
        doubt = Doubt.ALL
    nameless = any(not (each.keys.name or each.heading) for each in sources.characters)
    if nameless or any(path.startswith("characters") for path in skipped):
        problems.muted |= {"unknown-character", "unknown-monster", "wrong-who"}
    actors = [enter(document, sources.book, doubt, problems) for document in sources.characters]
    table = Table(actors, Edition(sources.book), Edition(sources.book), problems)
    _keep_latecomers_waiting(table, sources)
    chapters = tuple(_play_entry(table, entry, roller) for entry in sources.entries)
    for actor in actors:
        table.catch_up(actor, table.week, actor.keys.origin.at("name"))
        actor.take_stock(actor.rules(table.book))
    lives = tuple(actor.life(table.book) for actor in actors)
    return Chronicle(sources, table.week, lives, chapters, table.rules, table.public_rules)


def _keep_latecomers_waiting(table: Table, sources: Sources) -> None:
    """One who joins is inactive until then, unless that is a return from retirement."""
    settled: set[Actor] = set()
    for entry in sources.entries:
        for event in entry.keys.events:
            if not isinstance(event, Join | Retire):
                continue
            names = _names(table, entry.keys, event)
            named = [actor for name in names if (actor := table.find(name.text))]
            for actor in named or (table.party() if isinstance(event, Retire) else []):
                if actor not in settled and isinstance(event, Join) and actor.status == "active":
                    actor.status, actor.status_at = "waiting", event.at
                    actor.moments.clear()
                settled.add(actor)


def _names(table: Table, entry: EntryKeys, event: Event) -> list[Name]:
    """Whom an event is about, as typed. Nobody means the party."""
    return table.split(event.who or verbs.lives.subject_of(event, table) or entry.who)


def _play_entry(table: Table, document: Document[EntryKeys], roller: Roller | None) -> Chapter:
    entry = document.keys
    sitting = Sitting(document.address, entry.week or table.week, entry.gm_only, roller)
    table.week = max(table.week, sitting.week)
    faulty = entry.origin.faulty
    if "who" in faulty or ("events" in faulty and not entry.events):
        table.cast_doubt(Doubt.ALL)
    elif "week" in faulty:
        table.cast_doubt(Doubt.TIME | Doubt.WEEKS)
    for name in table.split(entry.who):
        if not _is_party(table, name):
            table.need(name, Doubt.NONE)
    deeds = [deed for event in entry.events if (deed := _play_event(table, sitting, entry, event))]
    until = max([sitting.week, *(stint.weeks[-1].number + 1 for deed in deeds for stint in deed.stints)])
    return Chapter(document, sitting.week, until, tuple(deeds))


def _is_party(table: Table, name: Name) -> bool:
    return fold(name.text) in PARTY and not table.find(name.text)


def _play_event(table: Table, sitting: Sitting, entry: EntryKeys, event: Event) -> Deed | None:
    kind = VERBS.get(type(event))
    touches = kind.touches if kind else Doubt.ALL
    scene = Scene(table, sitting, event, touches, Referee(table.problems, waived=event.waive))
    names = _names(table, entry, event)
    if not kind or event.origin.unknown_keys or not (event.origin.faulty <= _HARMLESS or isinstance(event, Set)):
        named = [scene.named(name) for name in names if not _is_party(table, name)]
        alone = named and all(named) and len(named) == len(names) and not hasattr(event, "to")
        table.cast_doubt(touches, filter(None, named) if alone else None)
        return None
    if "who" in entry.origin.faulty and not event.who:
        return None
    errors = table.problems.errors_reported
    _cast(scene, kind, names)
    if not scene.who and not isinstance(event, Set):
        if errors == table.problems.errors_reported:
            _report_nobody(scene, kind, names)
        if not scene.who:
            return None
    scene.gather(scene.who)
    kind.play(scene, event)
    if touches & (Doubt.HEALTH | Doubt.EFFECTS):
        for actor in scene.who:
            actor.take_stock(scene.rules(actor))
    return Deed(
        verb=event.verb,
        who=tuple(actor.who for actor in scene.who),
        told=tuple(scene.told),
        note=event.note,
        secret=event.secret,
        stints=tuple(scene.stints),
        rulings=tuple(scene.referee.rulings),
        cause=scene.cause,
    )


def _cast(scene: Scene, kind: Verb, names: list[Name]) -> None:
    """Work out who takes part."""
    table, event = scene.table, scene.event
    cast: dict[Actor, None] = {}
    if not names or any(_is_party(table, name) for name in names):
        cast = dict.fromkeys(table.party() if "active" in kind.takes else ())
        # Rolls for a player character who is out of the party are an act of theirs all the same.
        for rolls in event.rolls if isinstance(event, SpendsWeeks) else ():
            if rolls.who and (actor := table.find(rolls.who.text)) and actor.is_player and actor not in cast:
                names = [*names, rolls.who]
    for name in names:
        if _is_party(table, name) or not (actor := scene.named(name)):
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
            cast[actor] = None
    scene.who = list(cast)


def _report_nobody(scene: Scene, kind: Verb, names: list[Name]) -> None:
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
