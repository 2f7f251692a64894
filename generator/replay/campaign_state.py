"""The state of the whole campaign while the journal runs: who is there, the rules, and the week."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

from generator.language import notation
from generator.language.names import fold
from generator.problems import Position, Problems
from generator.replay.character_state import CharacterState
from generator.replay.foes import Bestiary, Encounters
from generator.replay.records import Cause, Edition, Harm
from generator.replay.referee import Referee
from generator.rules import trade
from generator.rules.catalog import Rulebook
from generator.rules.declaring import Doubt
from generator.rules.wounds import rest_idly
from generator.source.schema.fields import Name, split_names

PARTY = ("party", "theparty")
# Idle time has a line a week in the ledgers, or a line a year while more than this is left of it.
_WEEKLY, _YEAR = 104, 52


@dataclass
class CampaignState:
    """`week` is the first week that no one has spent. `eras` has each set of house rules with the week it came in.

    `corrections` are the places where time passes otherwise than it did in release 1.0, and why. With `as_in_1_0`, it
    passes as it did then.
    """

    characters: list[CharacterState]
    rules: Edition
    told_rules: Edition
    problems: Problems
    as_in_1_0: bool = False
    encounters: Encounters = field(default_factory=Encounters)
    corrections: dict[Position, tuple[str, str]] = field(default_factory=dict)
    time_in_doubt: bool = False
    week: int = 1
    eras: list[tuple[int, Rulebook]] = field(default_factory=list)
    named: dict[str, CharacterState] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.eras.append((1, self.rules.book))
        self.named = {fold(character.document.stem): character for character in self.characters}
        self.named |= {fold(character.name): character for character in reversed(self.characters)}

    @property
    def book(self) -> Rulebook:
        return self.rules.book

    @property
    def bestiary(self) -> Bestiary:
        return Bestiary(self.book.monsters, self.named)

    def find(self, name: str) -> CharacterState | None:
        return self.named.get(fold(name))

    def names(self) -> list[str]:
        return [character.name for character in self.characters]

    def party(self) -> list[CharacterState]:
        return [character for character in self.characters if character.status == "active" and character.is_player]

    def split(self, names: Iterable[Name]) -> list[Name]:
        return list(split_names(names, self.find))

    def need(self, name: Name, doubt: Doubt) -> CharacterState | None:
        """The character with this name. If there is none, whoever may have been meant is put in doubt."""
        if character := self.find(name.text):
            return character
        self.problems.unknown("character", name.text, name.at, self.names)
        meant = self.find(self.problems.nearest(name.text, self.names) or "")
        self.cast_doubt(doubt, [meant] if meant else None)
        return None

    def cast_doubt(self, doubt: Doubt, characters: Iterable[CharacterState] | None = None) -> None:
        self.time_in_doubt |= Doubt.TIME in doubt
        for character in self.characters if characters is None else characters:
            character.doubt |= doubt

    def corrects(self, at: Position, otherwise: str, hint: str) -> bool:
        """Whether to follow today's reading. `otherwise` and `hint` make the warning if the campaign can't take it."""
        self.corrections[at] = otherwise, hint
        return not self.as_in_1_0

    def catch_up(self, character: CharacterState, week: int, at: Position) -> None:
        """Rest safely until `week` starts, each week under the rules of its own time."""
        if character.keys.stash or character.status != "active":
            return
        while character.clock < week:
            era = bisect_right(self.eras, character.clock, key=lambda each: each[0])
            rules, first = character.rules(self.eras[era - 1][1]), character.clock
            character.take_stock(rules)
            turns = filter(None, [character.belongings.next_ending])
            until = min([week, *turns, *(start for start, _ in self.eras[era : era + 1])])
            if character.fatigue or (character.wounds.hits and rules.healing.rest):
                until = first + 1
            elif character.is_player and rules.upkeep:
                until = first + (1 if until - first <= _WEEKLY else _YEAR)
            recovery, weeks = rest_idly(character.wounds, until - first, rules)
            span, cause = notation.week_span(first, first + weeks - 1), Cause(first + weeks - 1, during=True)
            character.wounds, character.spent_at = recovery.wounds, at
            character.harms.append(Harm(cause, healed=recovery.healed, idle_weeks=weeks))
            if recovery.ep:
                why = f"Healed {notation.counted(recovery.healed, 'hit')} while idle, {span}"
                character.enter("ep", recovery.ep, "healing", (why,), cause)
            if character.is_player and rules.upkeep:
                solvent = character.money >= 0
                character.enter("money", -trade.upkeep(weeks, rules), "upkeep", (f"Upkeep while idle, {span}",), cause)
                if solvent:
                    Referee(self.problems, self.book, cause).check_debt(character, at, f"upkeep for {span}")
            character.move_clock(first + weeks)
            character.take_stock(rules, opening=False)
