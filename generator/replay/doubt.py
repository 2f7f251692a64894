"""What an error has left uncertain. A check that rests on something in doubt stays silent, so that
one mistake gives one problem, while a mistake in anything else is still reported."""

from enum import Flag, auto

from generator.source.house import HouseRulesKeys
from generator.source.listings import RulesKeys
from generator.source.rulebook import CATALOG_NOUNS


class Doubt(Flag):
    NONE = 0
    SCORES = auto()
    POINTS = auto()
    SKILLS = auto()
    STUDY = auto()
    THINGS = auto()
    MONEY = auto()
    EP = auto()
    HEALTH = auto()
    EFFECTS = auto()
    TIME = auto()
    STATUS = auto()
    RISK = auto()

    BODY = SCORES | SKILLS | THINGS | HEALTH | EFFECTS | RISK
    WEEKS = MONEY | EP | HEALTH
    ALL = BODY | POINTS | STUDY | WEEKS | TIME | STATUS


_OF_CATALOG = {
    "races": Doubt.SCORES | Doubt.POINTS,
    "talents": Doubt.POINTS | Doubt.HEALTH,
    "spells": Doubt.POINTS,
    "equipment": Doubt.MONEY | Doubt.HEALTH,
    "jobs": Doubt.WEEKS | Doubt.RISK,
    "monsters": Doubt.EP,
}
_OF_HOUSE_RULE = {
    **dict.fromkeys(
        ("attribute_cost", "min_talent_points", "language_cost", "free_languages", "spell_cost"), Doubt.POINTS
    ),
    **dict.fromkeys(("risk_dice", "risk_levels", "save_roll", "damage_dice"), Doubt.WEEKS | Doubt.RISK),
    **dict.fromkeys(("pay_on_mishap", "upkeep", "sell_share"), Doubt.MONEY),
    "study": Doubt.STUDY,
}


def doubt_of_house(keys: HouseRulesKeys | None) -> Doubt:
    doubt = Doubt.NONE
    for key in keys.origin.faulty if keys else ():
        doubt |= _OF_HOUSE_RULE.get(key, Doubt.WEEKS)
    return doubt


def doubt_of_rules(keys: RulesKeys, faulty_nouns: set[str]) -> Doubt:
    faulty = keys.origin.faulty
    doubt = Doubt.ALL if "house_rules" in faulty and not keys.house_rules else doubt_of_house(keys.house_rules)
    for catalog, affected in _OF_CATALOG.items():
        unsound = any(not entry.origin.sound for _, entry in getattr(keys, catalog))
        if unsound or catalog in faulty or CATALOG_NOUNS[catalog] in faulty_nouns:
            doubt |= affected
    return doubt
