"""What differs between two rulebooks, in the keys that a campaign file uses."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction

from generator.rules import notation
from generator.rules.catalog import Listing, Rulebook
from generator.rules.dice import Dice, Risk
from generator.rules.house import HouseRules

_MONEY = ("upkeep", "times", "pay")
_SHARES = ("sell_share", "max_bonus")
_NOT_RULES = ("secret", "description", "gm_only", "basis", "also_called")


@dataclass(frozen=True)
class Change:
    """`section` is house_rules or a catalog. A listing added or removed has no `key`, and no `old` or no `new`."""

    section: str
    listing: str
    key: str
    old: str
    new: str
    gm_only: bool = False

    def __str__(self) -> str:
        if not self.key:
            return f"{self.listing} is {'added to' if self.new else 'removed from'} the {self.section}"
        what = self.key.replace("_", " ").replace(".", ": ")
        return f"{self.listing}{', ' * bool(self.listing)}{what} changes from {self.old} to {self.new}"


def house_changes(old: HouseRules, new: HouseRules) -> Iterator[Change]:
    for key, before, after in _differences(old, new):
        yield Change("house_rules", "", key, shown(key, before), shown(key, after))


def changes(old: Rulebook, new: Rulebook) -> Iterator[Change]:
    yield from house_changes(old.house_rules, new.house_rules)
    for section, catalog in new.catalogs().items():
        earlier = old.catalogs()[section]
        if earlier is catalog:
            continue
        for listing in catalog:
            yield from _listing_changes(section, earlier.named(listing.name), listing)
        for listing in earlier:
            if not catalog.named(listing.name):
                yield Change(section, listing.name, "", listing.name, "", listing.gm_only)


def _listing_changes(section: str, old: Listing | None, new: Listing) -> Iterator[Change]:
    if old is None:
        yield Change(section, new.name, "", "", new.name, new.gm_only)
    elif old is not new:
        for key, before, after in _differences(old, new):
            if key.partition(".")[0] not in _NOT_RULES:
                form = "pay" if (section, key) == ("equipment", "cost") else key
                yield Change(section, new.name, key, shown(form, before), shown(form, after), new.gm_only)


def _differences(old: object, new: object, path: str = "") -> Iterator[tuple[str, object, object]]:
    if is_dataclass(old) and is_dataclass(new) and not isinstance(new, Dice | Risk):
        for field in fields(new):
            yield from _differences(
                getattr(old, field.name), getattr(new, field.name), f"{path}.{field.name}".lstrip(".")
            )
    elif old != new:
        yield path, old, new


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
