"""Read the weapons, armor, equipment and money of a stat block."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from generator.edit.import_facts import STOPS, Keys, equation, figure, nested
from generator.edit.import_report import Report
from generator.edit.phrases import QUOTE, masked, unquoted, with_facts
from generator.edit.yaml_text import Value
from generator.rules import notation
from generator.rules.catalog import Item, Rulebook
from generator.rules.dice import Dice
from generator.rules.weapons import Attack
from generator.source import scalars
from generator.source.problems import Misread
from generator.view.facts import figures

_COIN = re.compile(r"(?:in )?(?:coins?|cash)$|(?<=\d) ?in silver$|(?<=\d) ?dollars$", re.IGNORECASE)
_MEASURE = re.compile(
    r"(ft|foot|feet|yards?|yds?|m|meters?|days?|weeks?|lbs?|pounds?|league|hex|handed)\b", re.IGNORECASE
)
_WORN = ("armor", "shield")


@dataclass
class Thing:
    """`item` is the catalog's, `keys` are its own figures, and `dice` is the damage as the stat block has it."""

    name: str
    item: Item | None
    count: int = 1
    keys: Keys = field(default_factory=dict)
    dice: Dice | None = None

    def entry(self) -> Value:
        keys = {"name": self.name, **({"count": self.count} if self.count > 1 else {}), **nested(self.keys)}
        return keys if len(keys) > 1 else self.name


@dataclass
class Belongings:
    book: Rulebook
    report: Report
    things: list[Thing] = field(default_factory=list)
    money: Fraction = Fraction()

    def read(self, section: str, parts: Iterable[str]) -> None:
        first, total = len(self.things), None
        for part in parts:
            if stops := STOPS.search(masked(part)):
                total, part = int(stops[1] or stops[2]), (part[: stops.start()] + part[stops.end() :]).strip(" ,:-")
            if not part or self._take_money(part, section):
                continue
            if section == "money" or not (QUOTE.match(part) or re.search(r"[^\W\d_]", part)):
                self.report.set_aside(f"{section}: {part}")
            else:
                self.things.append(self._thing(part, section))
        unknown = [thing for thing in self.things[first:] if not thing.item]
        if total is not None and section == "armor" and unknown:
            if not any("stops" in thing.keys for thing in unknown):
                unknown[0].keys["stops"] = max(0, total - sum(t.item.stops for t in self.things[first:] if t.item))
        elif total is not None:
            self.report.comments.append(f"The stat block's armor stops {notation.counted(total, 'hit')}.")

    def settle_damage(self, attacks: Iterable[Attack], passing: int) -> None:
        """Dice may be given with the owner's bonuses or without. `passing` is the bonus from effects."""
        bonuses = {
            each.holding.item.name: each.blow.damage_bonus.total - each.holding.item.modifiers.damage
            for each in attacks
        }
        for thing in self.things:
            if not (thing.dice and thing.item and thing.item.damage) or "damage" in thing.keys:
                continue
            own = thing.keys.get("modifiers.damage", thing.item.modifiers.damage)
            bonus = 0 if "carried" in thing.keys else bonuses.get(thing.name, 0) + passing + int(str(own))
            if thing.item.damage not in (thing.dice, thing.dice.plus(-bonus)):
                thing.keys["damage"] = str(thing.dice.plus(-bonus))
                usual = thing.item.damage.plus(bonus)
                self.report.remark(f"keeps {thing.dice} for {thing.name}, where the catalog would give {usual}")

    def _take_money(self, part: str, section: str) -> bool:
        if section == "money" or "$" in part or re.search(r"(?i)[0-9] ?(sp|silver|dollars|in |coins?)", part):
            with suppress(Misread):
                self.money += scalars.money(_COIN.sub("", part).strip())
                return True
        return False

    def _thing(self, part: str, section: str) -> Thing:
        name, facts = with_facts(part)
        if (whole := self._named(part).item) and "(" in whole.name and not self._named(name).item:
            name, facts = part, []
        thing = self._named(name)
        worn = thing.item.kind in _WORN if thing.item else section == "armor"
        exact: Keys = {}
        notes = []
        for fact in facts:
            if number := re.fullmatch(r"([x\u00d7] ?)?([1-9][0-9]{0,8})", fact):
                self._number(thing, name, int(number[2]), bool(number[1]), worn)
            elif keys := equation(fact):
                exact |= keys
            elif keys := figure(fact, worn):
                thing.keys |= keys
            else:
                notes.append(fact)
        if dice := thing.keys.pop("dice", None):
            thing.dice = scalars.dice(str(dice))
        thing.keys |= self.report.sound("equipment", thing.name, exact)
        owned: Keys = {key: thing.keys.pop(key) for key in ("note", "gm_only") if key in thing.keys}
        self._against_catalog(thing, section)
        thing.keys |= {"note": ", ".join(notes), **owned} if notes else owned
        thing.keys |= {"carried": False} if section == "stowed" else {}
        return thing

    def _named(self, text: str) -> Thing:
        """A name, and any count that goes with it."""
        catalog, count, bare = self.book.equipment, 1, text
        with suppress(Misread):
            if not catalog.find(unquoted(text)) and not QUOTE.fullmatch(text):
                count, bare = scalars.counted(text) or (1, text)
        item = catalog.find(unquoted(bare))
        if not count or not bare or (not item and not text.startswith(bare) and _MEASURE.match(bare)):
            item, count, bare = None, 1, text
        return Thing(item.name if item else unquoted(notation.upper_first(bare)), item, count)

    def _number(self, thing: Thing, typed: str, number: int, times: bool, worn: bool) -> None:
        """A bare number in brackets is a count, the hits that armor stops, or dice in the old notation."""
        item = thing.item
        plural = not self.book.equipment.called(typed) if item else typed.endswith("s")
        if times or (plural and item and thing.count == 1):
            thing.count = number
        elif worn:
            thing.keys["stops"] = number
            self.report.remark(f'has "{typed} ({number})" read as the hits that it stops, and not as a count')
        elif thing.count > 1 or (item and item.damage == Dice(number)):
            thing.dice = Dice(number)
            self.report.remark(f'has "{typed} ({number})" read as {thing.dice} of damage, and not as a count')
        else:
            thing.count = number
            self.report.remark(f'has "{typed} ({number})" read as a count of {number}')

    def _against_catalog(self, thing: Thing, section: str) -> None:
        """Keep a thing's own figures only if they say something that the catalog doesn't."""
        if thing.item:
            listed = figures(thing.item)
            if all(_same(listed.get(key, ""), key, value) for key, value in thing.keys.items()):
                thing.keys.clear()
        if "base" in thing.keys:
            thing.item = self.book.equipment.find(str(thing.keys["base"]))
        if thing.dice and not (thing.item and thing.item.damage):
            thing.keys.setdefault("damage", str(thing.dice))
        if not thing.item:
            if section == "armor":
                thing.keys.setdefault("kind", "shield" if "shield" in thing.name.lower() else "armor")
            thing.keys.setdefault("weight", 0)
            several = f", {thing.count} of them" * (thing.count > 1)
            self.report.unknown("item", thing.name, self.book.equipment.names(), several)


def _same(listed: str, key: str, value: Value) -> bool:
    with suppress(Misread):
        if key == "weight":
            return scalars.weight(str(value)) == Fraction(listed)
    return equation(f"{key} = {listed}") == {key: value}
