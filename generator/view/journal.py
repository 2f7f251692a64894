"""Journal entries and pages as an audience sees them."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from generator.replay.records import Chapter, Deed, LoggedWeek
from generator.rules.catalog import Prose
from generator.rules.house import HouseRules
from generator.rules.notation import upper_first
from generator.rules.risk import Task
from generator.source.campaign import Document
from generator.source.decoding import tidy
from generator.source.documents import PageKeys
from generator.view.audience import Audience, Sentence, Word
from generator.view.story import Summary, SummaryRow, summary_of


@dataclass(frozen=True)
class JobLog:
    who: Word
    activity: str
    task: Task
    weeks: tuple[LoggedWeek, ...]
    rules: HouseRules


@dataclass(frozen=True)
class EventView:
    verb: str
    week: int | None
    gm_only: bool
    told: tuple[Sentence, ...]
    note: str
    secret: Prose | None
    logs: tuple[JobLog, ...]
    rulings: tuple[Sentence, ...]


@dataclass(frozen=True)
class EntryView:
    """It runs from `week` to `last_week`. If no time passes in it, `last_week` is the week before."""

    title: str
    address: str
    gm_only: bool
    date: date | None
    week: int
    last_week: int
    who: tuple[Word, ...]
    texts: tuple[Prose, ...]
    secret: Prose | None
    events: tuple[EventView, ...]
    summary: Summary


@dataclass(frozen=True)
class PageView:
    """`folder` is the name of the folder that it is in, for people to read. Unless `titled`, its title is
    only its file's name.
    """

    title: str
    address: str
    gm_only: bool
    titled: bool
    folder: str
    order: Fraction | None
    text: Prose | None
    secret: Prose | None


def entry_view(chapter: Chapter, rows: list[SummaryRow], audience: Audience) -> EntryView:
    document = chapter.document
    deeds = [deed for deed in chapter.deeds if audience.sees(deed.cause.gm_only)]
    who = (who for deed in deeds if deed.verb != "set" for who in deed.who if audience.sees(who.gm_only))
    return EntryView(
        title=document.title,
        address=document.address,
        gm_only=document.keys.gm_only,
        date=document.keys.date,
        week=chapter.week,
        last_week=chapter.until - 1,
        who=tuple(map(audience.word, dict.fromkeys(who))),
        texts=tuple(filter(None, (document.keys.text, document.body))),
        secret=audience.secret(document.keys.secret),
        events=tuple(_event_view(deed, document.keys.gm_only, audience) for deed in deeds),
        summary=summary_of(rows),
    )


def _event_view(deed: Deed, in_hidden_entry: bool, audience: Audience) -> EventView:
    return EventView(
        verb=deed.verb,
        week=deed.cause.week,
        gm_only=deed.cause.gm_only and not in_hidden_entry,
        told=tuple(map(audience.say, deed.told)),
        note=deed.note,
        secret=audience.secret(deed.secret),
        logs=tuple(
            JobLog(audience.word(stint.who), stint.activity, stint.task, stint.weeks, stint.rules)
            for stint in deed.stints
            if audience.sees(stint.who.gm_only)
        ),
        rulings=tuple(map(audience.say, deed.rulings)),
    )


def page_view(document: Document[PageKeys], audience: Audience) -> PageView:
    folders = (part.replace("-", " ").replace("_", " ") for part in document.path.split("/")[1:-1])
    return PageView(
        title=document.title,
        address=document.address,
        gm_only=document.keys.gm_only,
        titled=bool(document.keys.title or document.heading),
        folder=tidy(" / ".join(map(upper_first, folders))),
        order=document.keys.order,
        text=document.body,
        secret=audience.secret(document.keys.secret),
    )
