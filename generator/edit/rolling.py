"""Roll the dice that the journal lacks, and write them into it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from generator.edit import saving
from generator.edit.splice import NewDice, NewRolls, Splicer
from generator.replay.journal import replay
from generator.replay.records import Chronicle, LoggedWeek
from generator.replay.roller import Turn
from generator.rules.dice import throw
from generator.rules.risk import Die
from generator.source.campaign import read_sources
from generator.source.decoding import decode
from generator.source.events import SpendsWeeks
from generator.source.files import File, Files, read_files
from generator.source.problems import (
    CampaignError,
    Misread,
    Problem,
    Problems,
    TripsheetError,
    UsageError,
    did_you_mean,
)
from generator.source.slugs import slug


@dataclass
class Hand:
    """A `Roller` that remembers what it rolled. `tell` hears of each week in which it had a part."""

    random: Random
    when_hurt: Callable[[Turn], bool]
    tell: Callable[[Turn, LoggedWeek], None]
    only: str | None = None
    rolled: dict[int, tuple[SpendsWeeks, dict[str, NewRolls]]] = field(default_factory=dict)

    def takes(self, event: SpendsWeeks) -> bool:
        return self.only in (None, event.at.file)

    def rests(self, turn: Turn) -> bool:
        if resting := self.when_hurt(turn):
            self._new_dice(turn)["rest"] = True
        return resting

    def throw(self, turn: Turn, die: Die, count: int) -> int:
        total = self._new_dice(turn)[die] = throw(count, self.random)
        return total

    def lived(self, turn: Turn, week: LoggedWeek) -> None:
        new = self.rolled.get(id(turn.event), (None, {}))[1].get(turn.who.address)
        if new and turn.index in new.weeks:
            self.tell(turn, week)

    def _new_dice(self, turn: Turn) -> NewDice:
        everyone = self.rolled.setdefault(id(turn.event), (turn.event, {}))[1]
        new = NewRolls((turn.who.name, turn.who.address.rpartition("/")[2]), turn.rolls, turn.shared)
        return everyone.setdefault(turn.who.address, new).weeks.setdefault(turn.index, {})


@dataclass(frozen=True)
class Rolled:
    """`changes` has each changed file's old and new bytes, and `problems` what is wrong once they are in."""

    changes: dict[Path, tuple[bytes, bytes]]
    weeks: int
    problems: tuple[Problem, ...]

    def save(self) -> None:
        saving.rewrite(self.changes)


def roll(root: Path, hand: Hand, only: str | None = None) -> Rolled:
    """Nothing is written until `Rolled.save`. Raises `CampaignError` if more is wrong than missing dice."""
    files = read_files(root)
    hand.only = _entry_path(files, only) if only else None
    files.problems.muted.add("missing-die")
    sources = read_sources(files)
    replay(sources, files.problems)
    files.problems.verdict()

    played = replay(sources, Problems(), hand)
    journal = _spliced(files.journal, hand)
    after = replace(files, journal=journal, problems=Problems())
    if _dice_of(replay(read_sources(after), after.problems)) != _dice_of(played):
        raise TripsheetError(
            "the dice can't be fitted into the journal as it is laid out. Give each event a plain `rolls: []`."
        )
    return Rolled(
        changes={
            root / new.path: (old.data, new.data) for old, new in zip(files.journal, journal, strict=True) if old != new
        },
        weeks=sum(len(new.weeks) for _, everyone in hand.rolled.values() for new in everyone.values()),
        problems=_still_wrong(after.problems.in_order(), hand.only),
    )


def _entry_path(files: Files, typed: str) -> str:
    """An entry by its path, from here or from the campaign, or by its name."""
    places = {Path(typed).resolve(), (files.root / typed.replace("\\", "/")).resolve()}
    stem = slug(File(typed.replace("\\", "/"), b"").stem)
    found = [file for file in files.journal if (files.root / file.path).resolve() in places]
    found += [file for file in files.journal if not Path(typed).exists() and slug(file.stem) in (stem, slug(typed))]
    if not found:
        hint = did_you_mean(typed, [file.stem for file in files.journal])
        raise UsageError(f"{typed} is not an entry of this campaign's journal: {hint}Entries are in content/journal/.")
    return found[0].path


def _spliced(journal: list[File], hand: Hand) -> list[File]:
    events = defaultdict(list)
    for event, everyone in hand.rolled.values():
        events[event.at.file].append((event, list(everyone.values())))
    problems = Problems()
    spliced = []
    for file in journal:
        if file.path in events:
            splicer = Splicer(decode(file, Problems()))
            for event, new in events[file.path]:
                try:
                    splicer.add(event, new)
                except Misread as fault:
                    problems.misread(fault, event.at)
                    raise CampaignError(problems.in_order()) from None
            file = File(file.path, splicer.result())
        spliced.append(file)
    return spliced


def _dice_of(chronicle: Chronicle) -> list[list[LoggedWeek]]:
    return [[week for stint in life.stints for week in stint.weeks] for life in chronicle.lives]


def _still_wrong(problems: tuple[Problem, ...], only: str | None) -> tuple[Problem, ...]:
    """Dice missing from other entries matter only if they held this one up."""
    held_up = any(each.code == "missing-die" and each.at.file == only for each in problems)
    return tuple(each for each in problems if each.code != "missing-die" or not only or held_up)
