"""What a replay yields. Anything that only the GM may know is marked `gm_only`, for the view to remove."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from generator.rules.catalog import Prose, Rulebook
from generator.rules.changes import Change
from generator.rules.figure import Figure
from generator.rules.house import HouseRules
from generator.rules.risk import Task, Week
from generator.rules.study import StudyList
from generator.rules.wounds import Wounds
from generator.source.campaign import Document, Sources
from generator.source.character import CharacterKeys
from generator.source.documents import EntryKeys

Status = Literal["waiting", "active", "retired", "dead"]
Account = Literal["points", "ep", "money"]
Kind = Literal["start", "pay", "bonus", "upkeep", "success", "healing", "award", "advance", "trade"]


@dataclass(frozen=True)
class Mention:
    """A name in a sentence. A character's has the address of their page."""

    name: str
    address: str = ""
    gm_only: bool = False


Phrase = tuple[str | Mention, ...]


def joined(mentions: Iterable[Mention]) -> Phrase:
    """ "Ana, Bo and Cy"."""
    names = list(mentions)
    glue = ["", *[", "] * (len(names) - 2), " and "]
    return tuple(part for pair in zip(glue, names, strict=False) for part in pair if part)


@dataclass(frozen=True)
class Cause:
    """When something happened, and in which entry. Before the journal, `week` is None."""

    week: int | None = None
    entry: str = ""
    gm_only: bool = False


@dataclass(frozen=True)
class Line:
    amount: Fraction | int
    kind: Kind
    why: Phrase
    cause: Cause


@dataclass(frozen=True)
class Note:
    """A turn in a life, an advance, or a ruling by the GM."""

    kind: str
    text: Phrase
    cause: Cause


@dataclass(frozen=True)
class LoggedWeek:
    """A week of `work` or `rest`, with the totals at its end."""

    number: int
    week: Week
    bonus: Fraction
    upkeep: Fraction
    note: str
    adj_st: int
    money: Fraction
    ep: int


@dataclass(frozen=True)
class Stint:
    """One character's weeks in one event."""

    who: Mention
    activity: str
    task: Task
    weeks: tuple[LoggedWeek, ...]
    rules: HouseRules
    cause: Cause


class Moment(NamedTuple):
    """A character's totals at the end of a week or, if `opening`, at its start, where all events between weeks fall.

    `mark` is success, mishap, death, revival or nothing.
    """

    week: int
    adj_st: int
    money: Fraction
    ep: int
    mark: str = ""
    opening: bool = False

    @property
    def gone(self) -> int:
        """The weeks that have passed."""
        return self.week - self.opening


@dataclass(frozen=True)
class Harm:
    """Hits taken and healed outside the logged weeks, and any idle weeks."""

    cause: Cause
    hits: int = 0
    healed: int = 0
    idle_weeks: int = 0


@dataclass(frozen=True)
class Deed:
    """One event, as it turned out."""

    verb: str
    who: tuple[Mention, ...]
    told: tuple[Phrase, ...]
    note: str
    secret: Prose | None
    stints: tuple[Stint, ...]
    rulings: tuple[Phrase, ...]
    cause: Cause


@dataclass(frozen=True)
class Chapter:
    """One entry, as it turned out. `until` is the first week after it."""

    document: Document[EntryKeys]
    week: int
    until: int
    deeds: tuple[Deed, ...]


@dataclass(frozen=True)
class Life:
    """A character, NPC or stash at the end of the journal. `clock` is their first unspent week."""

    document: Document[CharacterKeys]
    who: Mention
    status: Status
    figure: Figure
    wounds: Wounds
    study: StudyList
    rules: HouseRules
    clock: int
    points: Fraction
    ep: int
    money: Fraction
    ledgers: dict[Account, tuple[Line, ...]]
    stints: tuple[Stint, ...]
    harms: tuple[Harm, ...]
    moments: tuple[Moment, ...]
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Edition:
    """The rules as one audience knows them, and how `set` events brought them there."""

    book: Rulebook
    changes: tuple[tuple[Cause, Change], ...] = ()


@dataclass(frozen=True)
class Chronicle:
    """A campaign, replayed. `week` is the first week that no one has spent."""

    sources: Sources
    week: int
    lives: tuple[Life, ...]
    chapters: tuple[Chapter, ...]
    rules: Edition
    public_rules: Edition
