"""What differs between two rulebooks, in the keys that a campaign file uses and in words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from typing import Any

from generator.rules import notation
from generator.rules.catalog import Listing, Modifiers, Rulebook, WeaponModifier
from generator.rules.dice import Dice, Risk
from generator.rules.house import EpCap, HouseRules, LoadStep

_MONEY = ("upkeep", "times", "pay")
_SHARES = ("sell_share", "max_bonus")
_NOT_RULES = ("secret", "description", "gm_only", "basis", "also_called", "told", "veiled")
# By key, or by a class's name and a key: the unit, and the sentence. {of} is the entry or the roll that it is part of.
_SAYS = {
    "attribute_cost": ("points", "a step of ST, DX or IQ costs {}"),
    "min_talent_points": ("points", "a new character's talents must take {}"),
    "language_cost": ("points", "a language costs {}"),
    "free_languages": ("whole", "the number of free languages is {}"),
    "spell_cost": ("points", "a spell costs {}"),
    "StartingMoney.dice": ("dice", "starting money is rolled on {}"),
    "times": ("price", "starting money is the roll times {}"),
    "one_hand_st": ("whole", "the extra ST to use a two-handed weapon in one hand is {}"),
    "penalties": ("penalties", "penalties to DX and MA come from {}"),
    "load_steps": ("table", "the load table reads: {}"),
    "overloaded_dx": ("signed", "a load too heavy to move gives {} DX"),
    "easy": ("", "an easy roll"),
    "average": ("", "an average roll"),
    "hard": ("", "a hard roll"),
    "very_hard": ("", "a very hard roll"),
    "formidable": ("", "a formidable roll"),
    "impossible": ("", "an impossible roll"),
    "dice": ("dice", "{of} takes {}"),
    "great": ("whole", "{of} is a great success up to {}"),
    "success": ("whole", "{of} always succeeds up to {}"),
    "failure": ("whole", "{of} always fails from {}"),
    "bad": ("whole", "{of} is a bad failure from {}"),
    "to_hit_roll": ("roll", "the roll to hit is {}"),
    "MonsterEp.st": ("whole", "each point of a monster's ST is worth {} EP"),
    "MonsterEp.dx": ("whole", "each point of a monster's DX is worth {} EP"),
    "damage_die": ("whole", "each of a monster's damage dice is worth {} EP"),
    "ability": ("whole", "each of a monster's abilities is worth {} EP"),
    "max_bonus": ("share", "the usual roleplaying bonus is at most {}"),
    "first": ("whole", "the first character point costs {} EP"),
    "doubles_every": ("whole", "the price of a point doubles after every {} bought"),
    "places": ("whole", "the study list has room for {}"),
    "wait_weeks": ("weeks", "a freed place on the study list opens after {}"),
    "risk_dice": ("dice", "a risk roll takes {}"),
    "ep_caps": ("table", "the most that a success earns, by AdjST + armor, is: {}"),
    "ordinary": ("whole", "a job is ordinary from a second number of {}"),
    "high": ("whole", "a job is high risk from a second number of {}"),
    "AttributeDie.st": ("whole", "the die of a high-risk save picks ST up to {}"),
    "AttributeDie.dx": ("whole", "the die of a high-risk save picks DX up to {}"),
    "save_roll": ("roll", "the save after a mishap is {}"),
    "damage_dice": ("dice", "a failed save does damage of {}"),
    "risk_roll": ("whole", "a risk roll kills at AdjST {}"),
    "in_play": ("whole", "a wound in play kills at AdjST {}"),
    "new_wound": ("hits", "a week with a new wound heals {}"),
    "rest": ("hits", "a week of rest heals {}"),
    "work": ("hits", "a week of work heals {}"),
    "ep_per_hit_healed": ("whole", "a healed hit earns {} EP"),
    "pay_on_mishap": ("switch", "a week with a mishap is unpaid|a week with a mishap is paid"),
    "upkeep": ("price", "upkeep is {} a week"),
    "sell_share": ("share", "a thing sells for {} of its cost"),
    "Modifiers.st": ("signed", "{of} gives {} ST"),
    "Modifiers.dx": ("signed", "{of} gives {} DX"),
    "Modifiers.iq": ("signed", "{of} gives {} IQ"),
    "Modifiers.ma": ("signed", "{of} gives {} MA"),
    "Modifiers.stops": ("signed", "{of} gives {} armor"),
    "Modifiers.damage": ("signed", "{of} gives {} damage"),
    "to_hit": ("signed", "{of} gives {} to hit"),
    "Race.st": ("whole", "{of} starts with ST {}"),
    "Race.dx": ("whole", "{of} starts with DX {}"),
    "Race.iq": ("whole", "{of} starts with IQ {}"),
    "points": ("points", "{of} starts with {}"),
    "weapon_modifiers": ("table", "{of} has these bonuses with weapons: {}"),
    "Race.traits": ("table", "{of} has these traits: {}"),
    "cost": ("points", "{of} costs {}"),
    "min_st": ("whole", "{of} needs ST {}"),
    "min_dx": ("whole", "{of} needs DX {}"),
    "min_iq": ("whole", "{of} needs IQ {}"),
    "requires": ("words", "{of} needs {}"),
    "includes": ("words", "{of} includes {}"),
    "once_for_each": ("words", "{of} is bought once for each {}"),
    "spells_without_study": ("switch", "{of} doesn't free spells from study|{of} frees spells from study"),
    "kind": ("words", "{of} counts as {}"),
    "st_to_cast": ("words", "the ST to cast {of} is {}"),
    "st_per_turn": ("words", "the ST for each turn of {of} is {}"),
    "base": ("words", "{of} is based on {}"),
    "Item.cost": ("price", "{of} costs {}"),
    "weight": ("whole", "{of} weighs {} lb"),
    "damage": ("words", "{of} does damage of {}"),
    "hands": ("hands", "{of} takes {}"),
    "talent": ("words", "the talent for {of} is {}"),
    "traits": ("words", "{of} counts as {}"),
    "stops": ("hits", "{of} stops {}"),
    "Item.dx": ("signed", "{of} changes DX by {}"),
    "Item.ma": ("signed", "{of} changes MA by {}"),
    "pay": ("price", "{of} pays {} a week"),
    "risk": ("words", "{of} has a risk of {}"),
    "plural": ("words", "the plural of {of} is {}"),
    "st": ("whole", "{of} has ST {}"),
    "dx": ("whole", "{of} has DX {}"),
    "iq": ("whole", "{of} has IQ {}"),
    "ma": ("whole", "{of} has MA {}"),
    "abilities": ("table", "{of} has these abilities: {}"),
}


def _row(row: object) -> str:
    if isinstance(row, LoadStep):
        penalties = str(Modifiers(dx=row.dx, ma=row.ma)) or "no penalty"
        return f"up to {notation.number(row.up_to)} \u00d7 ST, {penalties}"
    if isinstance(row, EpCap):
        return f"{row.ep:,} EP " + ("for the rest" if row.up_to is None else f"up to {row.up_to}")
    if isinstance(row, WeaponModifier):
        return f"{Modifiers(damage=row.damage, to_hit=row.to_hit)} with {notation.listed(row.traits)} weapons"
    return str(row)


_UNITS: dict[str, Callable[[Any], str]] = {
    "whole": notation.number,
    "signed": notation.signed,
    "price": notation.money,
    "share": notation.percent,
    "points": lambda n: "the usual price" if n is None else f"{notation.points(n)} point{'s' * (not 0 < n <= 1)}",
    "dice": lambda n: notation.counted(n, "die", "dice"),
    "weeks": lambda n: notation.counted(n, "week"),
    "hits": lambda n: notation.counted(n, "hit"),
    "hands": lambda n: notation.counted(n, "hand"),
    "roll": lambda name: name.replace("_", " "),
    "penalties": lambda name: name.replace("both", "both load and armor"),
    "words": lambda words: (notation.listed(words) if isinstance(words, tuple) else str(words or "")) or "nothing",
    "table": lambda rows: "; ".join(map(_row, rows)) or "none",
}


@dataclass(frozen=True)
class Change:
    """`section` is house_rules or a catalog. A listing added or removed has no `key`, and no `old` or no `new`."""

    section: str
    listing: str
    key: str
    old: str
    new: str
    sentence: str
    gm_only: bool = False

    def __str__(self) -> str:
        return self.sentence


def house_changes(old: HouseRules, new: HouseRules) -> Iterator[Change]:
    for key, before, after, sentence in _differences(old, new, ""):
        yield Change("house_rules", "", key, shown(key, before), shown(key, after), sentence)


def changes(old: Rulebook, new: Rulebook) -> Iterator[Change]:
    yield from house_changes(old.house_rules, new.house_rules)
    for section, catalog in new.catalogs().items():
        earlier = old.catalogs()[section]
        if earlier is catalog:
            continue
        for listing in catalog:
            yield from _listing_changes(section, earlier.named(listing.name), listing)
        for gone in earlier:
            if not catalog.named(gone.name):
                sentence = f"{gone.name} is removed from the {section}"
                yield Change(section, gone.name, "", gone.name, "", sentence, gone.gm_only)


def _listing_changes(section: str, old: Listing | None, new: Listing) -> Iterator[Change]:
    if old is None:
        yield Change(section, new.name, "", "", new.name, f"{new.name} is added to the {section}", new.gm_only)
    elif old is not new:
        for key, before, after, sentence in _differences(old, new, new.name):
            yield Change(section, new.name, key, shown(key, before), shown(key, after), sentence, new.gm_only)


def _differences(old: Any, new: Any, of: str, path: str = "") -> Iterator[tuple[str, object, object, str]]:
    for field in fields(new):
        before, after = getattr(old, field.name), getattr(new, field.name)
        if field.name in _NOT_RULES or field.name == "name" or before == after:
            continue
        unit, says = _SAYS.get(f"{type(new).__name__}.{field.name}") or _SAYS.get(field.name, ("", ""))
        if not unit:
            yield from _differences(before, after, says or of, f"{path}{field.name}.")
        else:
            yield path + field.name, before, after, _sentence(unit, says, of, before, after)


def _sentence(unit: str, says: str, of: str, before: Any, after: Any) -> str:
    if unit == "switch":
        return says.split("|")[bool(after)].format(of=of)
    sentence = says.format(_UNITS[unit](after), of=of)
    return sentence if unit == "table" or before in ("", (), None) else f"{sentence} instead of {_UNITS[unit](before)}"


def shown(key: str, value: object) -> str:
    name = key.rpartition(".")[2]
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction | int):
        return (
            notation.money(value)
            if name in _MONEY
            else notation.percent(value)
            if name in _SHARES
            else notation.number(value)
        )
    if isinstance(value, tuple):
        return "; ".join(shown(key, each) for each in value) or "none"
    if is_dataclass(value) and not isinstance(value, Dice | Risk):
        return ", ".join(f"{k.replace('_', ' ')} {shown(k, v)}" for k, v in vars(value).items() if v is not None)
    return str(value or "none")
