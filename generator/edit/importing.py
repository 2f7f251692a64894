"""Turn stat blocks into character files. What can't be placed is kept as a comment."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import mode

from generator.edit.drafts import Draft, Workshop
from generator.edit.import_things import Belongings
from generator.edit.statblocks import Block, blocks
from generator.edit.yaml_text import Value
from generator.rules.adjusted import adjust
from generator.rules.catalog import Race, Rulebook
from generator.rules.creation import skill_cost
from generator.rules.figure import Figure
from generator.rules.house import HouseRules
from generator.rules.names import fold
from generator.source import scalars
from generator.source.decoding import decode, tidy
from generator.source.fields import comma_spans
from generator.source.files import File
from generator.source.lookup import Lookup
from generator.source.problems import Misread, Position, Problems, quoted
from generator.source.rulebook import DEFAULT_RACE

_EXAMPLE = "A stat block has a name, and then scores such as ST 11, DX 12, IQ 9."
_BELONGINGS = ("weapons", "armor", "equipment", "stowed", "money")
_NOTHING = ("none", "no", "noarmor", "nothing", "na")


@dataclass(frozen=True)
class Imported:
    path: Path
    name: str
    remarks: tuple[str, ...]


def import_blocks(workshop: Workshop, file: File, problems: Problems) -> list[Imported]:
    """All of the blocks, or none. Raises `CampaignError`."""
    found: list[tuple[Draft, list[str]]] = []
    try:
        lines = decode(file, problems).lines()
    except Misread as fault:
        problems.misread(fault, Position(file.path))
        lines = []
    names: set[str] = set()
    for block in blocks(tidy("\n".join(lines)), workshop.book):
        at = Position(file.path, block.line, 1, len(lines[block.line - 1]), lines[block.line - 1])
        if not block.name:
            problems.add("no-stat-block", at, "these scores have no name before them", _EXAMPLE)
        elif other := workshop.has(block.name):
            problems.add("duplicate-name", at, f"there is already a character {quoted(block.name)}, in {other}")
        else:
            name = workshop.unused_name(block.name, names) if fold(block.name) in names else block.name
            names.add(fold(name))
            found.append(_Importer(workshop, replace(block, name=name)).draft())
            for error in workshop.appraise(found[-1][0]).errors:
                problems.add(
                    error.code, at, f"{name} can't be imported: {error.message}", "Correct it in the stat block."
                )
    if not found and not problems.errors_reported:
        problems.add(
            "no-stat-block", Position(file.path, source=lines[0]), "there is no stat block in this text", _EXAMPLE
        )
    problems.verdict()
    paths = workshop.add_characters([draft for draft, _ in found])
    return [Imported(path, draft.name, tuple(remarks)) for path, (draft, remarks) in zip(paths, found, strict=True)]


@dataclass
class _Importer:
    workshop: Workshop
    block: Block
    comments: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def book(self) -> Rulebook:
        return self.workshop.book

    def draft(self) -> tuple[Draft, list[str]]:
        """The character, and what the GM should know about how they came in."""
        block = self.block
        self.comments += block.stray
        race = self._race()
        belongings = Belongings(self.book, race, self.comments, self.remarks)
        things = [thing for section in _BELONGINGS for thing in belongings.read(section, self._parts(section))]
        keys: dict[str, Value | None] = {"name": block.name, "npc": None, "stash": not block.scores}
        if block.scores:
            keys |= {"race": race.name, **{each: block.scores[each][0] for each in ("st", "dx", "iq")}, "ma": None}
            keys |= {"talents": self._skills("talents", "talent"), "spells": self._skills("spells", "spell")}
            keys |= {key: list(dict.fromkeys(self._listed(key))) for key in ("languages", "abilities")}
        draft = Draft(keys | {"money": belongings.money, "equipment": things})
        for key, value in self._extras():
            trial = draft.having(**{key: value})
            if self._faults(trial) - self._faults(draft):
                self.comments.append(f"{key}: {block.sections[key]}")
            else:
                draft = trial
        draft = self._judged(draft) if block.scores else draft
        return replace(draft, comments=tuple(self.comments)), self.remarks

    def _faults(self, draft: Draft) -> set[str]:
        """What would be wrong even in an NPC."""
        return {error.message for error in self.workshop.appraise(draft.having(npc=bool(self.block.scores))).errors}

    def _judged(self, draft: Draft) -> Draft:
        """An NPC, if they say so or aren't a legal player character."""
        appraisal = self.workshop.appraise(draft)
        figure, rules = appraisal.life.figure, appraisal.life.rules
        reasons = [error.message for error in appraisal.errors]
        ma = self.block.scores.get("ma", (figure.ma, None))[0]
        if ma not in _possible_mas(figure, rules):
            reasons.append(f"MA {ma} is not what their race and talents give")
            draft = draft.having(ma=max(0, ma - _unburdened_ma(figure, rules) + figure.ma))
        stated = [f"{name.upper()} {own} ({now})" for name, (own, now) in self.block.scores.items() if now is not None]
        if stated:
            self.comments.append(
                f"The stat block gave {', '.join(stated)}. Tripsheet works out adjusted values itself."
            )
        says_npc = "npc" in map(fold, self.block.tags)
        if reasons and not says_npc:
            self.remarks.append(f"comes in as an NPC, not being a legal point-buy character: {'; '.join(reasons)}")
        return draft.having(npc=says_npc or bool(reasons))

    def _race(self) -> Race:
        races, tags = self.book.races, self.block.tags
        race = next(filter(None, (races.find(word) for tag in tags for word in (tag, *tag.split()))), None)
        if others := [tag for tag in tags if not races.find(tag) and fold(tag) != "npc"]:
            self.comments.insert(0, ", ".join(others))
            if not race:
                self.remarks.append(
                    f"is taken to be {DEFAULT_RACE}, since {quoted(', '.join(others))} names no known race"
                )
        return race or races.find(DEFAULT_RACE) or next(iter(races), Race(DEFAULT_RACE))

    def _listed(self, section: str) -> list[Value]:
        return list(self._parts(section))

    def _parts(self, section: str) -> Iterator[str]:
        """The items of a list, which may end in "and"."""
        text = self.block.sections.get(section, "")
        for start, stop in comma_spans(text):
            part = re.sub(r"^(and|&) ", "", text[start:stop])
            whole = any(catalog.find(part) for catalog in self.book.catalogs().values()) or len(part) > 500
            for each in [part] if whole else re.split(r" (?:and|&|plus) (?![^()]*\))", part):
                if each.strip() and fold(each) not in _NOTHING:
                    yield each.strip()

    def _skills(self, section: str, noun: str) -> list[Value]:
        lookup, skills = Lookup(self.book, Problems()), dict[str, Value]()
        for part in self._parts(section):
            priced = re.sub(r"\s*\(\s*[0-9½./]+\s*\)$", "", part) or part
            known = lookup.skills_called(priced, noun) or lookup.skills_called(priced, "")
            for skill in known:
                sort = skill.listing.noun
                skills.setdefault(fold(skill.name), skill.name if sort == noun else f"{sort}:{skill.name}")
            if not known and noun == "spell":
                skills.setdefault(fold(priced), {"name": priced, "min_iq": 0})
            elif not known:
                costs = [skill_cost(talent, self.book.house_rules) for talent in self.book.talents]
                skills.setdefault(fold(priced), {"name": priced, "cost": mode(costs) if costs else 0})
            if not known:
                self.remarks.append(f"keeps the unknown {noun} {quoted(priced)}: check its figures")
        return list(skills.values())

    def _extras(self) -> Iterator[tuple[str, Value]]:
        """What `show` adds to the usual stat block."""
        sections = self.block.sections
        for key in ("ep", "wounds", "points_bought"):
            if key in sections:
                with suppress(Misread):
                    yield key, scalars.whole(sections[key])
                    continue
                self.comments.append(f"{key}: {sections[key]}")
        yield from ((key, self._listed(key)) for key in ("studying", "waive") if key in sections)
        if "house_rules" in sections:
            rules: dict[str, Value] = {}
            for part in self._parts("house_rules"):
                path, _, value = map(str.strip, part.partition("="))
                *outer, last = path.split(".")[:3]
                inner = rules
                for key in outer:
                    found = inner.get(key)
                    inner[key] = inner = found if isinstance(found, dict) else {}
                inner[last] = value
            yield "house_rules", rules


def _unburdened_ma(figure: Figure, rules: HouseRules) -> int:
    return adjust(replace(figure, holdings=()), 0, rules).ma.total


def _possible_mas(figure: Figure, rules: HouseRules) -> set[int]:
    """A stat block may give MA before or after talents, armor or load."""
    burdened = (adjust(figure, 0, replace(rules, penalties=each)).ma.total for each in ("load", "armor"))
    return {figure.ma, _unburdened_ma(figure, rules), *burdened}
