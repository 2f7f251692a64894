"""The totals of a downtime summary, for one entry or for the whole campaign."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any

from generator.replay.records import Cause, Life, Stint
from generator.view.audience import UNDISCLOSED, Audience, Sentence


@dataclass(frozen=True)
class Tally:
    """`earned` is pay with the GM's bonuses and fines. `ep` is all EP gained, before any was spent.

    In the GM's view, `secret` counts the hidden events that went into it.
    """

    worked: int = 0
    rested: int = 0
    idle: int = 0
    earned: Fraction = Fraction()
    forfeited: Fraction = Fraction()
    upkeep: Fraction = Fraction()
    ep: int = 0
    hits: int = 0
    healed: int = 0
    successes: int = 0
    mishaps: int = 0
    jobs: tuple[str, ...] = ()
    advances: tuple[Sentence, ...] = ()
    deaths: tuple[Sentence, ...] = ()
    revivals: int = 0
    secret: int = 0


def total(tallies: Iterable[Tally]) -> Tally:
    each = list(tallies)
    sums: dict[str, Any] = {}
    for field in fields(Tally):
        values = [value for tally in each if (value := getattr(tally, field.name))]
        joined = field.default == ()
        sums[field.name] = tuple(item for value in values for item in value) if joined else sum(values)
    return Tally(**sums)


def tallies(life: Life, audience: Audience) -> dict[str, Tally]:
    """A character's totals in each entry, by its address. Idle weeks are under the empty address."""
    parts: defaultdict[str, list[Tally]] = defaultdict(list)

    def add(cause: Cause, tally: Tally) -> None:
        parts[cause.entry].append(replace(tally, secret=1) if audience.gm and cause.gm_only else tally)

    for stint in life.stints:
        add(stint.cause, _of_stint(stint, audience))
    for harm in life.harms:
        add(harm.cause, Tally(hits=harm.hits, healed=harm.healed, idle=harm.idle_weeks))
    for line in life.ledgers["ep"]:
        if line.kind in ("success", "healing", "award"):
            add(line.cause, Tally(ep=int(line.amount)))
    for line in life.ledgers["money"]:
        if line.kind in ("pay", "bonus"):
            add(line.cause, Tally(earned=Fraction(line.amount)))
        elif line.kind == "upkeep":
            add(line.cause, Tally(upkeep=-Fraction(line.amount)))
    for note in life.notes:
        said = (audience.say(note.text, note.cause),)
        if note.kind in ("advance", "death"):
            add(note.cause, Tally(advances=said) if note.kind == "advance" else Tally(deaths=said))
        elif note.kind == "revival":
            add(note.cause, Tally(revivals=1))
    return {entry: total(each) for entry, each in parts.items()}


def activity_of(stint: Stint, audience: Audience) -> str:
    return stint.activity if audience.sees(stint.cause.gm_only) else UNDISCLOSED


def _of_stint(stint: Stint, audience: Audience) -> Tally:
    weeks = [logged.week for logged in stint.weeks]
    worked = sum(week.task.working for week in weeks)
    return Tally(
        worked=worked,
        rested=len(weeks) - worked,
        forfeited=sum((week.forfeited for week in weeks if week.forfeited), Fraction()),
        hits=sum(week.hits for week in weeks),
        healed=sum(week.healed for week in weeks),
        successes=sum(week.outcome == "success" for week in weeks),
        mishaps=sum(week.outcome == "mishap" for week in weeks),
        jobs=(activity_of(stint, audience),) if worked else (),
    )
