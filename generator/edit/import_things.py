"""Read the weapons, armor, equipment and money of a stat block."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from generator.edit.yaml_text import Value
from generator.rules import notation
from generator.rules.catalog import Item, Race, Rulebook
from generator.rules.dice import Dice
from generator.rules.names import fold
from generator.source import scalars
from generator.source.fields import Name
from generator.source.lookup import find_counted
from generator.source.problems import Misread, Position, quoted

_STOPS = re.compile(
    r"\b(?:which |together )?stop(?:s|ping)? ([0-9]{1,9})(?: hits?)?(?:(?: per |/)attack)?", re.IGNORECASE
)
_COIN = re.compile(r"(?:in )?(?:coins?|cash)$|(?<=\d) ?in silver$|(?<=\d) ?dollars$", re.IGNORECASE)
_MODIFIER = re.compile(r"([-+][0-9]{1,9}) (st|dx|iq|ma|armor|damage|to hit)", re.IGNORECASE)


@dataclass
class Belongings:
    """`money` sums the coin met on the way. `comments` and `remarks` are the importer's own lists."""

    book: Rulebook
    race: Race
    comments: list[str]
    remarks: list[str]
    money: Fraction = Fraction()

    def read(self, section: str, parts: Iterable[str]) -> list[Value]:
        things: list[tuple[Item | None, dict[str, Value]]] = []
        total = None
        for part in parts:
            if stops := _STOPS.search(re.sub(r"\([^()]*\)", lambda facts: " " * len(facts[0]), part)):
                total, part = int(stops[1]), (part[: stops.start()] + part[stops.end() :]).strip(" ,:-")
            if not part or self._is_money(part, section):
                continue
            if section == "money" or not re.search(r"[^\W\d_]", part):
                self.comments.append(f"{section}: {part}")
                continue
            things.append(self._thing(part, section))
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

    def _thing(self, part: str, section: str) -> tuple[Item | None, dict[str, Value]]:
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
        keys |= _figures(facts, item, self.race)
        if not item:
            keys.setdefault("weight", 0)
            self.remarks.append(f"keeps the unknown item {quoted(name)}: check its figures")
        return item, keys

    def _find(self, text: str) -> tuple[Item | None, int | None, str]:
        try:
            return find_counted(self.book.equipment, Name(text, Position("")))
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
