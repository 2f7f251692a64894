"""Replay a campaign: bring its characters in, then play each entry's events in order."""

from generator.replay import verbs  # noqa: F401 (importing the verbs registers them)
from generator.replay.casting import cast, is_party, names_in, report_nobody
from generator.replay.doubt import Doubt, doubt_of_rules
from generator.replay.entrance import enter
from generator.replay.latecomers import keep_waiting, let_in
from generator.replay.records import Chapter, Chronicle, Deed, Edition
from generator.replay.referee import Referee
from generator.replay.roller import Roller
from generator.replay.scene import VERBS, Scene, Sitting
from generator.replay.table import Table
from generator.source.campaign import Document, Sources
from generator.source.documents import EntryKeys
from generator.source.events import Event, Set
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
    latecomers, chapters = keep_waiting(table, sources), []
    for entry in sources.entries:
        chapters.append(_play_entry(table, entry, roller))
        let_in(table, latecomers.get(entry.path, []))
    for actor in actors:
        table.catch_up(actor, table.week, actor.keys.origin.at("name"))
        actor.take_stock(actor.rules(table.book))
    assert problems.errors_reported or not any(actor.doubt for actor in actors), "doubt without an error mutes checks"
    lives = tuple(actor.life(table.book) for actor in actors)
    return Chronicle(sources, table.week, lives, tuple(chapters), table.rules, table.public_rules)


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
        if not is_party(table, name):
            table.need(name, Doubt.NONE)
    deeds = [deed for event in entry.events if (deed := _play_event(table, sitting, entry, event))]
    until = max([sitting.week, *(stint.weeks[-1].number + 1 for deed in deeds for stint in deed.stints)])
    return Chapter(document, sitting.week, until, tuple(deeds))


def _play_event(table: Table, sitting: Sitting, entry: EntryKeys, event: Event) -> Deed | None:
    kind = VERBS.get(type(event))
    touches = kind.touches if kind else Doubt.ALL
    scene = Scene(table, sitting, event, touches, Referee(table.problems, waived=event.waive))
    names = names_in(table, entry, event)
    if not kind or event.origin.unknown_keys or not (event.origin.faulty <= _HARMLESS or isinstance(event, Set)):
        named = [scene.named(name) for name in names if not is_party(table, name)]
        alone = named and all(named) and len(named) == len(names) and not hasattr(event, "to")
        table.cast_doubt(touches, filter(None, named) if alone else None)
        return None
    if "who" in entry.origin.faulty and not event.who:
        return None
    errors = table.problems.errors_reported
    cast(scene, kind, names)
    if not scene.who and not isinstance(event, Set):
        if errors == table.problems.errors_reported:
            report_nobody(scene, kind, names)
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
