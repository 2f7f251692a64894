"""The state of the whole campaign while the journal runs: who is there, the rules, and the week."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

from generator.replay.actor import Actor
from generator.replay.doubt import Doubt
from generator.replay.records import Cause, Edition, Harm
from generator.replay.referee import Referee
from generator.rules import notation, trade
from generator.rules.catalog import Rulebook
from generator.rules.names import fold
from generator.rules.wounds import rest_idly
from generator.source.fields import Name, split_names
from generator.source.problems import Position, Problems

PARTY = ("party", "theparty")
# Idle time has a line a week in the ledgers, or a line a year while more than this is left of it.
_WEEKLY, _YEAR = 104, 52


@dataclass
class Table:
    """`week` is the first week that no one has spent. `eras` has each rulebook with the week it came in.

    `corrections` are the places where time passes otherwise than it did in release 1.0, and why. With `as_in_1_0`, it
    passes as it did then.
    """

    actors: list[Actor]
    rules: Edition
    told_rules: Edition
    problems: Problems
    as_in_1_0: bool = False
    corrections: dict[Position, tuple[str, str]] = field(default_factory=dict)
    time_in_doubt: bool = False
    week: int = 1
    eras: list[tuple[int, Rulebook]] = field(default_factory=list)
    _named: dict[str, Actor] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.eras.append((1, self.rules.book))
        self._named = {fold(actor.document.stem): actor for actor in self.actors}
        self._named |= {fold(actor.name): actor for actor in reversed(self.actors)}

    @property
    def book(self) -> Rulebook:
        return self.rules.book

    def find(self, name: str) -> Actor | None:
        return self._named.get(fold(name))

    def names(self) -> list[str]:
        return [actor.name for actor in self.actors]

    def party(self) -> list[Actor]:
        return [actor for actor in self.actors if actor.status == "active" and actor.is_player]

    def split(self, names: Iterable[Name]) -> list[Name]:
        return list(split_names(names, self.find))

    def need(self, name: Name, doubt: Doubt) -> Actor | None:
        """The character with this name. If there is none, whoever may have been meant is put in doubt."""
        if actor := self.find(name.text):
            return actor
        self.problems.unknown("character", name.text, name.at, self.names)
        meant = self.find(self.problems.nearest(name.text, self.names) or "")
        self.cast_doubt(doubt, [meant] if meant else None)
        return None

    def cast_doubt(self, doubt: Doubt, actors: Iterable[Actor] | None = None) -> None:
        self.time_in_doubt |= Doubt.TIME in doubt
        for actor in self.actors if actors is None else actors:
            actor.doubt |= doubt

    def corrects(self, at: Position, otherwise: str, hint: str) -> bool:
        """Whether to follow today's reading. `otherwise` and `hint` make the warning if the campaign can't take it."""
        self.corrections[at] = otherwise, hint
        return not self.as_in_1_0

    def catch_up(self, actor: Actor, week: int, at: Position) -> None:
        """Rest safely until `week` starts, each week under the rules of its own time."""
        if actor.keys.stash or actor.status != "active":
            return
        while actor.clock < week:
            era = bisect_right(self.eras, actor.clock, key=lambda each: each[0])
            rules, first = actor.rules(self.eras[era - 1][1]), actor.clock
            actor.take_stock(rules)
            turns = [effect.until for effect in actor.figure.effects if effect.until]
            until = min([week, *turns, *(start for start, _ in self.eras[era : era + 1])])
            if actor.wounds.hits and rules.healing.rest:
                until = first + 1
            elif actor.is_player and rules.upkeep:
                until = first + (1 if until - first <= _WEEKLY else _YEAR)
            recovery, weeks = rest_idly(actor.wounds, until - first, rules)
            span, cause = notation.week_span(first, first + weeks - 1), Cause(first + weeks - 1, during=True)
            actor.wounds, actor.spent_at = recovery.wounds, at
            actor.harms.append(Harm(cause, healed=recovery.healed, idle_weeks=weeks))
            if recovery.ep:
                why = f"Healed {notation.counted(recovery.healed, 'hit')} while idle, {span}"
                actor.enter("ep", recovery.ep, "healing", (why,), cause)
            if actor.is_player and rules.upkeep:
                solvent = actor.money >= 0
                actor.enter("money", -trade.upkeep(weeks, rules), "upkeep", (f"Upkeep while idle, {span}",), cause)
                if solvent:
                    Referee(self.problems, cause).check_debt(actor, at, f"upkeep for {span}")
            actor.move_clock(first + weeks)
            actor.take_stock(rules, opening=False)
