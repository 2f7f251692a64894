"""Replay a campaign: bring its characters in, then play each entry's events in order."""

from typing import Any

from generator.replay.casting import cast, is_party, names_in, report_nobody
from generator.replay.doubt import Doubt, doubt_of_rules
from generator.replay.entrance import enter
from generator.replay.latecomers import keep_waiting, let_in
from generator.replay.records import Chapter, Chronicle, Deed, Edition, Home, Page
from generator.replay.referee import Referee
from generator.replay.roller import Roller
from generator.replay.scene import VERBS, Scene, Sitting
from generator.replay.table import Table
from generator.replay.verbs.awards import warn_of_dead_sharers
from generator.source.campaign import Document, Sources
from generator.source.documents import EntryKeys, PageKeys
from generator.source.events import Event, Set
from generator.source.problems import Position, Problems
from generator.source.rulebook import amend

# A fault in these keys leaves an event's meaning whole.
_HARMLESS = {"note", "secret", "gm_only", "rolls"}


def replay(sources: Sources, problems: Problems, roller: Roller | None = None) -> Chronicle:
    """There is a result even if there are errors, so that later checks can run. It is then not to be published.

    Release 1.0 let less time pass in some events. A journal that only works that way must still open, so it is
    replayed that way, with a warning.
    """
    chronicle, table = _play(sources, problems, None, as_in_1_0=False)
    if table.corrections and (errors := _errors(table)):
        earlier = _play(sources, problems, None, as_in_1_0=True)
        if _errors(earlier[1]) < errors:
            chronicle, table = earlier
            for at, (message, hint) in table.corrections.items():
                problems.add("doubtful-value", at, f"{message}, since later events rely on that", hint)
    if roller:
        chronicle, table = _play(sources, problems, roller, table.as_in_1_0)
    problems.muted |= table.problems.muted
    for each in table.problems.in_order():
        problems.add(each.code, each.at, each.message, each.hint)
    return chronicle


def _errors(table: Table) -> set[tuple[str, Position]]:
    return {(each.code, each.at) for each in table.problems.in_order() if each.severity == "error"}


def _play(sources: Sources, earlier: Problems, roller: Roller | None, as_in_1_0: bool) -> tuple[Chronicle, Table]:
    problems, faulty, settings = Problems(), set[str](), sources.settings.keys
    problems.muted |= earlier.muted - {"missing-die"}
    book = amend(sources.built_in, settings, problems, faulty)
    doubt = doubt_of_rules(settings, faulty)
    skipped = [path.lower() for path in sources.skipped]
    if any(path.startswith("content/journal") for path in skipped):
        doubt = Doubt.ALL
    nameless = any(not (each.keys.name or each.heading) for each in sources.characters)
    if nameless or any(path.startswith("characters") for path in skipped):
        problems.muted |= {"unknown-character", "unknown-monster", "wrong-who"}
    actors = [enter(document, book, doubt, problems) for document in sources.characters]
    table = Table(actors, Edition(book), Edition(book), problems, as_in_1_0)
    latecomers, chapters = keep_waiting(table, sources), []
    for entry in sources.entries:
        chapters.append(_play_entry(table, entry, roller))
        let_in(table, latecomers.get(entry.path, []))
    faults = {each.at.file for each in (*earlier.in_order(), *problems.in_order()) if each.severity == "error"}
    for actor in actors:
        table.catch_up(actor, table.week, actor.keys.origin.at("name"))
        actor.faulted |= (
            table.time_in_doubt or bool(skipped) or not faults.isdisjoint((actor.document.path, sources.settings.path))
        )
    assert earlier.errors_reported or problems.errors_reported or not any(actor.doubt for actor in actors), (
        "doubt without an error mutes checks"
    )
    return Chronicle(
        title=settings.title,
        description=settings.description,
        url=settings.url,
        paper=settings.paper,
        week=table.week,
        lives=tuple(actor.life(table.book, table.told_rules.book) for actor in actors),
        chapters=tuple(chapters),
        pages=tuple(map(_page, sources.pages)),
        built_in=sources.built_in,
        rules=table.rules,
        told_rules=table.told_rules,
    ), table


def _home(document: Document[Any]) -> Home:
    return Home(document.path, document.stem, document.address)


def _page(document: Document[PageKeys]) -> Page:
    keys = document.keys
    return Page(_home(document), keys.title or document.heading, keys.order, document.body, keys.secret, keys.gm_only)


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
    warn_of_dead_sharers(sitting)
    until = max([sitting.week, *(stint.weeks[-1].number + 1 for deed in deeds for stint in deed.stints)])
    texts = tuple(filter(None, (entry.text, document.body)))
    return Chapter(
        _home(document),
        entry.title or document.heading,
        entry.date,
        texts,
        entry.secret,
        entry.gm_only,
        sitting.week,
        until,
        tuple(deeds),
    )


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
    for actor in scene.present:
        actor.faulted |= table.problems.errors_reported > errors
    # What a hidden `set` does to a number isn't seen until something happens.
    for actor in scene.present if not isinstance(event, Set) else () if scene.gm_only else table.actors:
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
