"""Journal entries and pages as an audience sees them."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from generator.replay.records import Chapter, Deed, LoggedWeek, Page
from generator.rules.catalog import Prose
from generator.rules.notation import upper_first
from generator.rules.risk import Task
from generator.source.decoding import tidy
from generator.view.audience import Sentence, Word, say, word
from generator.view.story import Summary, SummaryRow, summary_of


@dataclass(frozen=True)
class JobLog:
    who: Word
    activity: str
    task: Task
    weeks: tuple[LoggedWeek, ...]
    secret: bool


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


def entry_view(chapter: Chapter, rows: list[SummaryRow]) -> EntryView:
    who = (who for deed in chapter.deeds if deed.verb != "set" for who in deed.who)
    return EntryView(
        title=chapter.title or chapter.home.title,
        address=chapter.home.address,
        gm_only=chapter.gm_only,
        date=chapter.date,
        week=chapter.week,
        last_week=chapter.until - 1,
        who=tuple(map(word, dict.fromkeys(who))),
        texts=chapter.texts,
        secret=chapter.secret,
        events=tuple(_event_view(deed, chapter.gm_only) for deed in chapter.deeds),
        summary=summary_of(rows),
    )


def _event_view(deed: Deed, in_hidden_entry: bool) -> EventView:
    return EventView(
        verb=deed.verb,
        week=deed.cause.week,
        gm_only=deed.cause.gm_only and not in_hidden_entry,
        told=tuple(map(say, deed.told)),
        note=deed.note,
        secret=deed.secret,
        logs=tuple(
            JobLog(word(stint.who), stint.activity.name, stint.task, stint.weeks, stint.activity.gm_only)
            for stint in deed.stints
        ),
        rulings=tuple(map(say, deed.rulings)),
    )


def page_view(page: Page) -> PageView:
    folders = (part.replace("-", " ").replace("_", " ") for part in page.home.path.split("/")[1:-1])
    return PageView(
        title=page.title or page.home.title,
        address=page.home.address,
        gm_only=page.gm_only,
        titled=bool(page.title),
        folder=tidy(" / ".join(map(upper_first, folders))),
        order=page.order,
        text=page.text,
        secret=page.secret,
    )
