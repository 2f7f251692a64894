"""One event being played: who takes part, and what is told of it. Verbs register here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from generator.replay.actor import Actor
from generator.replay.doubt import Doubt
from generator.replay.records import Account, Aside, Cause, Kind, Mention, Phrase, Status, Stint, joined
from generator.replay.referee import Referee
from generator.replay.roller import Roller
from generator.replay.table import Table
from generator.rules.catalog import Listing
from generator.rules.house import HouseRules
from generator.source.events import Event, Set
from generator.source.fields import Name
from generator.source.lookup import Lookup
from generator.source.problems import Position, Problems
from generator.source.rulebook import CATALOG_NOUNS

E = TypeVar("E", bound=Event)
_CATALOG_OF = {noun: key for key, noun in CATALOG_NOUNS.items()}


@dataclass(frozen=True)
class Verb:
    """`touches` is what an error in the event leaves in doubt, and `takes` the statuses that may act."""

    play: Callable[["Scene", Any], None]
    touches: Doubt
    takes: tuple[Status, ...]
    stashes: bool
    skips_dead: bool


VERBS: dict[type[Event], Verb] = {}


def verb(
    model: type[E],
    touches: Doubt,
    takes: tuple[Status, ...] = ("active",),
    stashes: bool = False,
    skips_dead: bool = False,
) -> Callable[[Callable[["Scene", E], None]], Callable[["Scene", E], None]]:
    def register(play: Callable[["Scene", E], None]) -> Callable[["Scene", E], None]:
        VERBS[model] = Verb(play, touches, takes, stashes, skips_dead)
        return play

    return register


@dataclass
class Sitting:
    """One entry being played. `ahead` has those who came to it with its first week already spent.

    `fight` is its latest `defeated`.
    """

    address: str
    week: int
    gm_only: bool
    roller: Roller | None
    seen: set[Actor] = field(default_factory=set)
    ahead: dict[Actor, tuple[int, Position | None]] = field(default_factory=dict)
    fight: "Scene | None" = None


@dataclass
class Scene:
    """`who` are those whom the event is about, and `present` has anyone else in it too."""

    table: Table
    sitting: Sitting
    event: Event
    touches: Doubt
    referee: Referee
    who: list[Actor] = field(default_factory=list)
    by_name: bool = True
    week: int = 0
    present: dict[Actor, None] = field(default_factory=dict)
    told: list[Phrase | Aside] = field(default_factory=list)
    stints: list[Stint] = field(default_factory=list)

    @property
    def problems(self) -> Problems:
        return self.table.problems

    @property
    def lookup(self) -> Lookup:
        return Lookup(self.table.book, self.problems)

    @property
    def gm_only(self) -> bool:
        return self.sitting.gm_only or self.event.gm_only

    @property
    def cause(self) -> Cause:
        return Cause(self.week, self.sitting.address, self.gm_only)

    def rules(self, actor: Actor) -> HouseRules:
        return actor.rules(self.table.book)

    def tell(self, actors: Iterable[Actor], one: str, many: str, *rest: str | Mention) -> None:
        """Add a sentence, with its verb in the singular or the plural."""
        # The hidden come last, since a place in the list would hint at a name.
        if names := sorted((actor.who for actor in actors), key=lambda who: who.gm_only):
            self.told.append((*joined(names), f" {many if names[1:] else one}", *rest, "."))

    def enter(self, actor: Actor, account: Account, amount: Fraction | int, kind: Kind, *why: str | Mention) -> None:
        actor.enter(account, amount, kind, why, self.cause)

    def breach(self, actor: Actor, code: str, message: str, rests_on: Doubt = Doubt.NONE, hint: str = "") -> None:
        self.referee.breach(actor, code, self.event.at, message, rests_on, hint)

    def fail(self, actor: Actor, code: str, at: Position, message: str, rests_on: Doubt, hint: str = "") -> None:
        """Report something that can't be done at all, which leaves its outcome in doubt."""
        self.referee.breach(actor, code, at, message, rests_on, hint)
        actor.doubt |= self.touches & ~rests_on

    def named(self, name: Name) -> Actor | None:
        """A character whom the event names."""
        actor = self.table.need(name, self.touches)
        if actor:
            self.warn_if_hidden(actor, name.at)
        return actor

    def warn_if_hidden(self, actor: Actor, at: Position) -> None:
        if actor.who.gm_only and not self.gm_only and "names-hidden" not in (*self.event.waive, *actor.keys.waive):
            message = f'this public entry names {actor.name}, who is gm_only: the players will read "someone"'
            self.problems.add("names-hidden", at, message, "Add gm_only: true to the event, or waive: names-hidden")

    def mention(self, listing: Listing, text: str, at: Position) -> Mention:
        """Text that names an entry of the catalog."""
        if listing.hidden and not self.gm_only and "names-hidden" not in self.event.waive:
            message = f'this public entry names {listing.name}, which is hidden: the players will read "undisclosed"'
            reveal = f"set: {{{_CATALOG_OF[listing.noun]}: {{{listing.name}: {{gm_only: false}}}}}}"
            hint = f"To tell them of it, put the event {reveal} first. To keep it so, add waive: names-hidden"
            self.problems.add("names-hidden", at, message, hint)
        return Mention(text, gm_only=listing.hidden)

    def admits(self, actor: Actor, at: Position, takes: tuple[Status, ...] = ("active",)) -> bool:
        """Whether someone named is in a state to take part. Whoever isn't is reported once, and then let in."""
        if actor.status in takes or actor.doubt & Doubt.STATUS:
            return True
        if takes == ("dead",) and actor.doubt & Doubt.BODY:
            return True
        if actor.death and actor.status == "dead":
            cause = actor.death.cause
            when = f"{'in' if cause.during else 'at the'} {cause.when}" if cause.week else cause.when
            self.problems.add("after-death", at, f"{actor.name} acts here, but died {when}, at {actor.death.at}")
        elif actor.status == "active" or ("dead" in takes and len(takes) == 1):
            self.problems.add(
                "wrong-who", at, f"{actor.name} is {'alive' if 'dead' in takes else 'already active'} here"
            )
            return False
        else:
            state = "has retired" if actor.status == "retired" else "doesn't join until later"
            self.problems.add("inactive", at, f"{actor.name} {state}, at {actor.status_at}")
        actor.status, actor.doubt = "active", Doubt.ALL
        return True

    def doubt_shares(self) -> None:
        """Each share depends on who is there to take one."""
        sharers = self.who if self.by_name else self.table.actors
        if any(Doubt.STATUS in actor.doubt for actor in sharers):
            self.table.cast_doubt(self.touches, self.who)

    def gather(self, actors: Iterable[Actor]) -> None:
        """Bring those who share the event to the same week."""
        self.present |= dict.fromkeys(actors)
        timed = [actor for actor in self.present if not actor.keys.stash and actor.status == "active"]
        sitting = self.sitting
        for actor in timed:
            if actor not in sitting.seen and actor.clock > sitting.week:
                sitting.ahead[actor] = actor.clock, actor.spent_at
            sitting.seen.add(actor)
        self.week = max([self.week, sitting.week, *(actor.clock for actor in timed)])
        stopped = [actor for actor in self.present if actor.status in ("dead", "retired")]
        gone = max((max(actor.clock, actor.reached) for actor in stopped), default=0)
        if gone > self.week:
            otherwise = f"this is dated week {self.week}, though one who takes part has already reached week {gone}"
            hint = f"Move it to an entry that starts in week {gone} or later."
            moves_a_clock = any(actor.clock < gone for actor in self.present if not actor.keys.stash)
            if not moves_a_clock or self.table.corrects(self.event.at, otherwise, hint):
                self.week = gone
        self.referee.cause = self.cause
        for actor in self.present:
            actor.reached = max(actor.reached, self.week)
        for actor in timed:
            self.table.catch_up(actor, self.week, self.event.at)
            if not isinstance(self.event, Set):
                actor.unseen_st = 0
