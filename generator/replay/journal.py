"""Replay a campaign: bring its characters in, then play each entry's events in order."""

from collections.abc import Callable
from typing import Any

from generator.language.calendar import Calendar
from generator.language.names import fold
from generator.problems import Position, Problems
from generator.replay.campaign_state import CampaignState
from generator.replay.doubt import doubt_of_rules
from generator.replay.event_state import VERBS, EntryState, EventState
from generator.replay.foes import Bestiary, Encounters, foes_of
from generator.replay.latecomers import defer, keep_waiting, let_in, made_later
from generator.replay.opening import enter
from generator.replay.participants import choose, is_party, names_in, report_nobody
from generator.replay.records import Aside, Chronicle, Edition, Home, Page, PlayedEntry, PlayedEvent
from generator.replay.referee import Referee
from generator.replay.roller import Roller
from generator.replay.verbs.awards import warn_of_dead_sharers
from generator.rules.catalog import CATALOG_OF
from generator.rules.declaring import Doubt
from generator.source.layout import kind_of
from generator.source.reading import Document, Sources
from generator.source.rule_sets import built_in_rules
from generator.source.schema.documents import EntryKeys, PageKeys
from generator.source.schema.events import Event, Set

# A fault in these keys leaves an event's meaning whole.
_HARMLESS = {"note", "secret", "gm_only", "rolls"}
# Hears of an entry's path, how many of its events are played, and how the last turned out, if it could be played.
Watcher = Callable[[CampaignState, str, int, PlayedEvent | None], None]


def replay(
    sources: Sources,
    problems: Problems,
    roller: Roller | None = None,
    until: int | None = None,
    watcher: Watcher | None = None,
) -> Chronicle:
    """`until` is the number of entries to play, if not all.

    Release 1.0 let less time pass in some events. A journal that only works that way must still open, so it is
    replayed that way, with a warning."""
    chronicle, campaign = _play(sources, problems, None, as_in_1_0=False)
    if campaign.corrections and (errors := _errors(campaign)):
        earlier = _play(sources, problems, None, as_in_1_0=True)
        if _errors(earlier[1]) < errors:
            chronicle, campaign = earlier
            for at, (message, hint) in campaign.corrections.items():
                problems.add("doubtful-value", at, f"{message}, since later events rely on that", hint)
    if roller or watcher or until is not None:
        chronicle, campaign = _play(sources, problems, roller, campaign.as_in_1_0, until, watcher)
    problems.take(campaign.problems.in_order())
    return chronicle


def _errors(campaign: CampaignState) -> set[tuple[str, Position]]:
    return {(each.code, each.at) for each in campaign.problems.in_order() if each.severity == "error"}


def _play(
    sources: Sources,
    earlier: Problems,
    roller: Roller | None,
    as_in_1_0: bool,
    until: int | None = None,
    watcher: Watcher | None = None,
) -> tuple[Chronicle, CampaignState]:
    problems, book, settings = Problems(), sources.book, sources.settings.keys
    problems.muted |= earlier.muted
    doubt = doubt_of_rules(settings, sources.faulty)
    skipped = [path.lower() for path in sources.skipped if kind_of(path) != "page"]
    if any(path.startswith("content/journal") for path in skipped) or "rules" in settings.origin.faulty:
        doubt = Doubt.ALL
    nameless = any(not (each.keys.name or each.heading) for each in sources.characters)
    if nameless or any(path.startswith("characters") for path in skipped):
        problems.muted |= {"unknown-character", "unknown-monster", "unknown-foe", "wrong-who"}
    if "rules" in settings.origin.faulty:
        problems.muted |= {"not-in-rules", "unknown-foe", *(f"unknown-{noun}" for noun in CATALOG_OF)}
    later = made_later(sources)
    characters = [
        enter(each, book, doubt, Problems() if each.path in later else problems) for each in sources.characters
    ]
    campaign = CampaignState(characters, Edition(book), Edition(book), problems, as_in_1_0, Encounters(sources.pages))
    latecomers, entries = keep_waiting(campaign, sources), []
    defer(campaign, later, latecomers, doubt)
    for entry in sources.entries[:until]:
        entries.append(_play_entry(campaign, entry, roller, watcher))
        let_in(campaign, latecomers.get(entry.path, []), later)
    faults = {each.at.file for each in (*earlier.in_order(), *problems.in_order()) if each.severity == "error"}
    everyone = campaign.time_in_doubt or bool(skipped) or sources.settings.path in faults
    for each in characters:
        campaign.catch_up(each, campaign.week, each.keys.origin.at("name"))
        each.faulted |= everyone or each.document.path in faults
        assert not each.doubt or skipped or faults or problems.errors_reported, "doubt without an error mutes checks"
    past = len(entries) < len(sources.entries)
    # A page may well name a monster that a later entry brings in.
    pages = tuple(_page(page, campaign.bestiary, Problems() if past else problems) for page in sources.pages)
    return Chronicle(
        title=settings.title,
        description=settings.description,
        url=settings.url,
        paper=settings.paper,
        week=campaign.week,
        characters=tuple(character.played(campaign.book, campaign.told_rules.book) for character in characters),
        entries=tuple(entries),
        pages=pages,
        built_in=built_in_rules(settings.rules),
        rules=campaign.rules,
        told_rules=campaign.told_rules,
        calendar=settings.calendar.calendar() if settings.calendar else Calendar(),
        past=past,
    ), campaign


def _home(document: Document[Any]) -> Home:
    return Home(document.path, document.stem, document.address)


def _page(document: Document[PageKeys], bestiary: Bestiary, problems: Problems) -> Page:
    keys, home = document.keys, _home(document)
    title, foes = keys.title or document.heading, foes_of(document, bestiary, problems)
    return Page(home, title, keys.order, document.body, keys.secret, keys.gm_only, *_labels(document), foes, keys.print)


def _labels(document: Document[Any]) -> tuple[tuple[str, ...], tuple[str, ...], tuple[Aside, ...]]:
    """A link to 01 Half-orcs.md may call it Half orcs."""
    aliases = document.keys.aliases
    if not (document.keys.title or document.heading):
        home = _home(document)
        aliases += (home.plain_title,) if fold(home.title) != fold(home.plain_title) else ()
    return aliases, document.note.tags, tuple(map(Aside, document.note.secret_tags))


def _play_entry(
    campaign: CampaignState, document: Document[EntryKeys], roller: Roller | None, watcher: Watcher | None
) -> PlayedEntry:
    keys = document.keys
    entry = EntryState(document.address, keys.week or campaign.week, keys.gm_only, roller)
    campaign.week = max(campaign.week, entry.week)
    faulty = keys.origin.faulty
    if "who" in faulty or ("events" in faulty and not keys.events):
        campaign.cast_doubt(Doubt.ALL)
    elif "week" in faulty:
        campaign.cast_doubt(Doubt.TIME | Doubt.WEEKS)
    for name in campaign.split(keys.who):
        if not is_party(campaign, name):
            campaign.need(name, Doubt.NONE)
    events = []
    if watcher:
        watcher(campaign, document.path, 0, None)
    for count, event in enumerate(keys.events, 1):
        if played := _play_event(campaign, entry, keys, event):
            events.append(played)
        if watcher:
            watcher(campaign, document.path, count, played)
    warn_of_dead_sharers(entry)
    until = max([entry.week, *(stint.weeks[-1].number + 1 for played in events for stint in played.stints)])
    texts = tuple(filter(None, (keys.text, document.body)))
    home, title = _home(document), keys.title or document.heading
    return PlayedEntry(
        home, title, keys.date, texts, keys.secret, keys.gm_only, entry.week, until, tuple(events), *_labels(document)
    )


def _play_event(campaign: CampaignState, entry: EntryState, keys: EntryKeys, event: Event) -> PlayedEvent | None:
    kind = VERBS.get(type(event))
    touches = kind.touches if kind else Doubt.ALL
    state = EventState(campaign, entry, event, touches, Referee(campaign.problems, campaign.book, waived=event.waive))
    names = names_in(campaign, keys, event)
    if not kind or event.origin.unknown_keys or not (event.origin.faulty <= _HARMLESS or isinstance(event, Set)):
        named = [state.named(name) for name in names if not is_party(campaign, name)]
        alone = named and all(named) and len(named) == len(names) and not hasattr(event, "to")
        campaign.cast_doubt(touches, filter(None, named) if alone else None)
        return None
    if "who" in keys.origin.faulty and not event.who:
        return None
    errors = campaign.problems.errors_reported
    choose(state, kind, names)
    if not state.who and not isinstance(event, Set):
        if errors == campaign.problems.errors_reported:
            report_nobody(state, kind, names)
        if not state.who:
            return None
    state.gather(state.who)
    kind.play(state, event)
    for character in state.present:
        character.faulted |= campaign.problems.errors_reported > errors
    # What a hidden `set` does to a number isn't seen until something happens.
    for character in state.present if not isinstance(event, Set) else () if state.gm_only else campaign.characters:
        character.take_stock(state.rules(character))
    return PlayedEvent(
        verb=event.verb,
        who=tuple(character.who for character in state.who),
        told=tuple(state.told),
        note=event.note,
        secret=event.secret,
        stints=tuple(state.stints),
        rulings=tuple(state.referee.rulings),
        cause=state.cause,
    )
