"""Turn stat blocks into character files. What can't be placed is kept as a comment."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from statistics import mode

from generator.edit.drafts import Draft, Workshop
from generator.edit.statblocks import Block, blocks
from generator.edit.yaml_text import Value
from generator.rules import notation
from generator.rules.adjusted import adjust
from generator.rules.catalog import Item, Race, Rulebook
from generator.rules.creation import skill_cost
from generator.rules.dice import Dice
from generator.rules.figure import Figure
from generator.rules.house import HouseRules
from generator.rules.names import fold
from generator.source import scalars
from generator.source.decoding import decode, tidy
from generator.source.fields import Name, comma_spans
from generator.source.files import File
from generator.source.lookup import Lookup, find_counted
from generator.source.problems import Misread, Position, Problems, quoted
from generator.source.rulebook import DEFAULT_RACE

_EXAMPLE = "A stat block has a name, and then scores such as ST 11, DX 12, IQ 9."
_STOPS = re.compile(
    r"\b(?:which |together )?stop(?:s|ping)? ([0-9]{1,9})(?: hits?)?(?:(?: per |/)attack)?", re.IGNORECASE
)
_COIN = re.compile(r"(?:in )?(?:coins?|cash)$|(?<=\d) ?in silver$|(?<=\d) ?dollars$", re.IGNORECASE)
_MODIFIER = re.compile(r"([-+][0-9]{1,9}) (st|dx|iq|ma|armor|damage|to hit)", re.IGNORECASE)
_NOTHING = ("none", "no", "noarmor", "nothing", "na")
_NOWHERE = Position("")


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
    money: Fraction = Fraction()

    @property
    def book(self) -> Rulebook:
        return self.workshop.book

    def draft(self) -> tuple[Draft, list[str]]:
        """The character, and what the GM should know about how they came in."""
        block = self.block
        self.comments += block.stray
        race = self._race()
        things = [
            thing
            for section in ("weapons", "armor", "equipment", "stowed", "money")
            for thing in self._things(section, race)
        ]
        keys: dict[str, Value | None] = {"name": block.name, "npc": None, "stash": not block.scores}
        if block.scores:
            keys |= {"race": race.name, **{each: block.scores[each][0] for each in ("st", "dx", "iq")}, "ma": None}
            keys |= {"talents": self._skills("talents", "talent"), "spells": self._skills("spells", "spell")}
            keys |= {key: list(dict.fromkeys(self._listed(key))) for key in ("languages", "abilities")}
        draft = Draft(keys | {"money": self.money, "equipment": things})
        for key, value in self._extras():
            trial = draft.having(**{key: value})
            if set(self._faults(trial.having(npc=bool(block.scores)))) - set(
                self._faults(draft.having(npc=bool(block.scores)))
            ):
                self.comments.append(f"{key}: {block.sections[key]}")
            else:
                draft = trial
        draft = self._judged(draft) if block.scores else draft
        return replace(draft, comments=tuple(self.comments)), self.remarks

    def _faults(self, draft: Draft) -> list[str]:
        return [error.message for error in self.workshop.appraise(draft).errors]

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

    def _things(self, section: str, race: Race) -> list[Value]:
        things: list[tuple[Item | None, dict[str, Value]]] = []
        total = None
        for part in self._parts(section):
            if stops := _STOPS.search(re.sub(r"\([^()]*\)", lambda facts: " " * len(facts[0]), part)):
                total, part = int(stops[1]), (part[: stops.start()] + part[stops.end() :]).strip(" ,:-")
            if not part or self._is_money(part, section):
                continue
            if section == "money" or not re.search(r"[^\W\d_]", part):
                self.comments.append(f"{section}: {part}")
                continue
            things.append(self._thing(part, section, race))
        unknown = [keys for item, keys in things if not item]
        if section == "armor" and unknown:
            if total is not None and not any("stops" in keys for keys in unknown):
                unknown[0]["stops"] = max(0, total - sum(item.stops for item, _ in things if item))
            for keys in unknown:
                keys["kind"] = "shield" if "shield" in fold(str(keys["name"])) else "armor"
        elif total is not None:
            self.comments.append(f"The stat block's armor stops {notation.counted(total, 'hit')}.")
        return [keys if len(keys) > 1 else keys["name"] for _, keys in things]

    def _is_money(self, part: str, section: str) -> bool:
        if (
            section == "money"
            or "$" in part
            or re.search(r"[0-9] ?(sp|silver|dollars|in |coins?)", part, re.IGNORECASE)
        ):
            with suppress(Misread):
                self.money += scalars.money(_COIN.sub("", part).strip())
                return True
        return False

    def _thing(self, part: str, section: str, race: Race) -> tuple[Item | None, dict[str, Value]]:
        item, count, name = self._find(part)
        facts: list[str] = []
        bracket = re.search(r"\(([^()]*)\)$", part)
        # In the old notation "broadsword (2)" gives the damage, not the number.
        old_damage = item and bracket and item.damage == Dice(count or 0) and self.book.equipment.called(name)
        if bracket and bracket.start() and (old_damage or not (item or bracket[1].isdigit())):
            facts = [each.strip() for each in bracket[1].split(",")]
            item, count, name = self._find(part[: bracket.start()].strip())
        keys: dict[str, Value] = {"name": item.name if item else notation.upper_first(name)}
        if count and count > 1:
            keys["count"] = count
        if section == "stowed":
            keys["carried"] = False
        keys |= _figures(facts, item, race)
        if not item:
            keys.setdefault("weight", 0)
            self.remarks.append(f"keeps the unknown item {quoted(name)}: check its figures")
        return item, keys

    def _find(self, text: str) -> tuple[Item | None, int | None, str]:
        try:
            return find_counted(self.book.equipment, Name(text, _NOWHERE))
        except Misread:
            return None, None, text


def _figures(facts: list[str], item: Item | None, race: Race) -> dict[str, Value]:
    """The fields that the facts in a thing's brackets give it, where they differ from the catalog's."""
    keys: dict[str, Value] = {}
    modifiers: dict[str, Value] = {}
    notes = []
    for fact in filter(None, facts):
        try:
            if modifier := _MODIFIER.fullmatch(fact):
                modifiers[modifier[2].lower().replace("armor", "stops").replace(" ", "_")] = int(modifier[1])
            elif stops := _STOPS.fullmatch(fact):
                keys |= {} if item and item.stops == int(stops[1]) else {"stops": int(stops[1])}
            elif re.search(r"[0-9] ?(lbs?|kg)\.?$", fact):
                keys["weight"] = abs(scalars.weight(fact))
            elif (dice := scalars.dice(fact.removesuffix(" damage"))) not in _possible_damage(item, race):
                keys["damage"] = str(dice)
        except Misread:
            notes.append(fact)
    return keys | ({"modifiers": modifiers} if modifiers else {}) | ({"note": ", ".join(notes)} if notes else {})


def _possible_damage(item: Item | None, race: Race) -> list[Dice]:
    """A stat block may give a weapon's damage with the racial bonus or without."""
    if not item or not item.damage:
        return []
    return [
        item.damage,
        *(item.damage.plus(b.damage) for b in race.weapon_modifiers if set(b.traits) & set(item.traits)),
    ]


def _unburdened_ma(figure: Figure, rules: HouseRules) -> int:
    return adjust(replace(figure, holdings=()), 0, rules).ma.total


def _possible_mas(figure: Figure, rules: HouseRules) -> set[int]:
    """A stat block may give MA before or after talents, armor or load."""
    burdened = (adjust(figure, 0, replace(rules, penalties=each)).ma.total for each in ("load", "armor"))
    return {figure.ma, _unburdened_ma(figure, rules), *burdened}
