"""What differs between two rulebooks, in the sentences that the rules' declarations give."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from generator.language import notation
from generator.rules.catalog import Rulebook, WeaponModifier
from generator.rules.declaring import Declared, declarations
from generator.rules.house import EpCap, HouseRules, LoadStep


@dataclass(frozen=True)
class Change:
    """`section` is house_rules or a catalog, and `subject` the dotted key or the entry's name."""

    section: str
    subject: str
    sentence: str
    gm_only: bool = False

    def __str__(self) -> str:
        return self.sentence


def house_changes(old: HouseRules, new: HouseRules) -> Iterator[Change]:
    return (Change("house_rules", key, sentence) for key, sentence in _differences(old, new, ""))


def changes(old: Rulebook, new: Rulebook) -> Iterator[Change]:
    yield from house_changes(old.house_rules, new.house_rules)
    for section, catalog in new.catalogs().items():
        if (earlier := old.catalogs()[section]) is catalog:
            continue
        for each in catalog:
            before, added = earlier.named(each.name), [("", f"{each.name} is added to the {section}")]
            for _, sentence in _differences(before, each, each.name) if before else added:
                yield Change(section, each.name, sentence, each.gm_only)
        for each in earlier:
            if not catalog.named(each.name):
                yield Change(section, each.name, f"{each.name} is removed from the {section}", each.gm_only)


def _differences(old: object, new: object, of: str) -> Iterator[tuple[str, str]]:
    for key, declared in declarations(type(new)).items() if old is not new else ():
        before, after = getattr(old, key), getattr(new, key)
        if declared.unit == "group":
            yield from ((f"{key}.{part}", said) for part, said in _differences(before, after, declared.says or of))
        elif declared.says and before != after:
            yield key, _sentence(declared, of, before, after)


def _sentence(declared: Declared, of: str, before: Any, after: Any) -> str:
    if declared.unit == "switch":
        return declared.says.split("|")[bool(after)].format(of=of)
    if declared.says.endswith(": {}"):
        return declared.says.format("; ".join(map(_row, after)) or "none", of=of)
    form = notation.signed if "{:+}" in declared.says else _FORMS.get(declared.unit, _plainly)
    sentence = declared.says.replace("{:+}", "{}").format(form(after), of=of)
    return sentence if before in ("", (), None) else f"{sentence} instead of {form(before)}"


def _plainly(value: Any) -> str:
    if hasattr(value, "denominator"):
        return notation.number(value)
    return (notation.listed(value) if isinstance(value, tuple) else str(value or "")) or "nothing"


def _row(row: object) -> str:
    if isinstance(row, LoadStep):
        penalties = notation.modifiers({"dx": row.dx, "ma": row.ma}) or "no penalty"
        return f"up to {notation.number(row.up_to)} \u00d7 ST, {penalties}"
    if isinstance(row, EpCap):
        return f"{row.ep:,} EP " + ("for the rest" if row.up_to is None else f"up to {row.up_to}")
    if isinstance(row, WeaponModifier):
        bonus = notation.modifiers({"damage": row.damage, "to_hit": row.to_hit})
        return f"{bonus} with {notation.listed(row.traits)} weapons"
    return str(row)


_FORMS: dict[str, Callable[[Any], str]] = {
    "price": notation.money,
    "pay": notation.money,
    "share": notation.percent,
    "points": lambda n: f"{notation.points(n)} point{'s' * (not 0 < n <= 1)}",
    "dice": lambda n: notation.counted(n, "die", "dice"),
    "weeks": lambda n: notation.counted(n, "week"),
    "hits": lambda n: notation.counted(n, "hit"),
    "hands": lambda n: notation.counted(n, "hand"),
    "roll": lambda name: name.replace("_", " "),
    "choice": lambda name: name.replace("both", "both load and armor"),
}
