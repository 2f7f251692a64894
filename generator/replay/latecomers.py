"""Those who aren't there from the start: they wait for a `join` event, or for the end of an entry."""

import posixpath
from collections import defaultdict

from generator.replay.actor import Actor
from generator.replay.casting import names_in
from generator.replay.doubt import Doubt
from generator.replay.records import Cause, Note
from generator.replay.table import Table
from generator.rules.names import fold
from generator.source.campaign import Sources
from generator.source.events import Join, Retire
from generator.source.fields import Name
from generator.source.problems import Position


def keep_waiting(table: Table, sources: Sources) -> dict[str, list[Actor]]:
    """Gives those who join after each entry, by its path. A `join` event of their own comes before `joins_after`."""
    _wait_for_join_events(table, sources)
    after = defaultdict(list)
    for actor in table.actors:
        name = actor.keys.joins_after
        if name and (path := _entry_named(name, actor, table, sources)) and actor.status == "active":
            _wait(actor, name.at)
            after[path].append(actor)
    return dict(after)


def let_in(table: Table, actors: list[Actor]) -> None:
    for actor in actors:
        if actor.status == "waiting":
            actor.status = "active"
            actor.move_clock(table.week)
            actor.notes.append(Note("join", ("Joined",), Cause(table.week)))
            actor.take_stock(actor.rules(table.book))


def _wait(actor: Actor, at: Position) -> None:
    actor.status, actor.status_at = "waiting", at
    actor.moments.clear()


def _wait_for_join_events(table: Table, sources: Sources) -> None:
    """One who joins is inactive until then, unless that is a return from retirement."""
    settled: set[Actor] = set()
    for entry in sources.entries:
        for event in entry.keys.events:
            if not isinstance(event, Join | Retire):
                continue
            names = names_in(table, entry.keys, event)
            named = [actor for name in names if (actor := table.find(name.text))]
            for actor in named or (table.party() if isinstance(event, Retire) else []):
                if actor not in settled and isinstance(event, Join) and actor.status == "active":
                    _wait(actor, event.at)
                settled.add(actor)


def _entry_named(name: Name, actor: Actor, table: Table, sources: Sources) -> str | None:
    """By its file's name. A folder before it and an ending after it do no harm."""
    typed = posixpath.basename(name.text.replace("\\", "/"))
    for spell in (str.strip, fold):
        wanted = spell(name.text), spell(typed), spell(posixpath.splitext(typed)[0])
        if found := [entry.path for each in wanted for entry in sources.entries if spell(entry.stem) == each]:
            return found[0]
    table.problems.unknown("entry", name.text, name.at, lambda: [entry.stem for entry in sources.entries])
    actor.doubt = Doubt.ALL
    return None
