"""A character file: how someone entered the campaign."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from generator.rules.names import fold
from generator.source import limits, scalars
from generator.source.fields import (
    Many,
    Markdown,
    Money,
    Name,
    Positive,
    Price,
    Switch,
    Text,
    Typed,
    Waivers,
    Weight,
    Whole,
    Words,
    name_from,
    parsed,
    within,
)
from generator.source.house import HouseRulesKeys
from generator.source.listings import OwnItem, OwnRace, OwnSpell, OwnTalent
from generator.source.model import Model
from generator.source.problems import Misread, Problems

_STASH_KEYS = (
    "name",
    "stash",
    "money",
    "equipment",
    "capacity",
    "background",
    "portrait",
    "secret",
    "gm_only",
    "waive",
)


def _points_bought(text: str) -> int | Literal["auto"]:
    if fold(text) == "auto":
        return "auto"
    count = within(scalars.whole, 0)(text)
    if count > limits.POINTS_BOUGHT:
        raise Misread("limit", f"{count:,} is past the limit of {limits.POINTS_BOUGHT} for points_bought")
    return count


PointsBought = Annotated[
    int | Literal["auto"],
    parsed(_points_bought, "a number or auto", {"anyOf": [{"const": "auto"}, {"type": ["integer", "string"]}]}),
]


class CharacterKeys(Model):
    """A character, an NPC or a stash, as they entered the campaign."""

    required = ("name",)
    name: Text = Field("", description="What they are called.")
    player: Text = Field("", description="Who plays them.")
    race: OwnRace | None = Field(None, description="Human, if left out.")
    portrait: Typed | None = Field(None, description="An image's path, from this file's folder.")
    background: Markdown = Field(None, description="Who they are, in Markdown.")
    st: Positive = Field(0, description="Strength: the score, not the points spent.")
    dx: Positive = Field(0, description="Dexterity: the score, not the points spent.")
    iq: Positive = Field(0, description="Intelligence: the score, not the points spent.")
    talents: Many[OwnTalent] = Field((), description="Such as Sword, or Quickdraw (Sword).")
    spells: Many[OwnSpell] = Field((), description="The spells known.")
    languages: Words[Typed] = Field((), description="The first is the mother tongue.")
    studying: Many[Annotated[Name, name_from("talents", "spells")]] = Field((), description="The study list.")
    advantage: Text = Field("", description="Free text. It needs a disadvantage.")
    disadvantage: Text = Field("", description="Free text.")
    equipment: Many[OwnItem] = Field((), description="Such as Cutlass, 2 daggers, or {name: Lantern, weight: 2}.")
    starting_money: Price | None = Field(None, description="The purse that the equipment is paid from.")
    money: Money = Field(Fraction(), description="Cash in hand, with the equipment already owned.")
    points_bought: PointsBought = Field(0, description="Points bought with EP so far. auto: as many as needed.")
    ep: Whole = Field(0, description="Unspent experience points.")
    wounds: Whole = Field(0, description="Hits taken and not yet healed.")
    joins_after: Typed | None = Field(None, description="An entry's file name. They are inactive until it has ended.")
    npc: Switch = Field(False, description="Not in the party, and not held to point-buy.")
    ma: Whole | None = Field(None, description="An NPC's movement allowance.")
    abilities: Words[Text] = Field((), description="An NPC's spell-like abilities.")
    stash: Switch = Field(False, description="A party purse, a mule or a strongbox.")
    capacity: Weight | None = Field(None, description="What a stash can hold, in lb.")
    waive: Waivers = Field((), description="Codes of the checks that the GM lifts for this character.")
    house_rules: HouseRulesKeys | None = Field(None, description="House rules for this character alone.")
    secret: Markdown = Field(None, description="Markdown for the GM alone.")
    gm_only: Switch = Field(False, description="Keep them out of the players' pages.")

    def check(self, problems: Problems) -> None:
        faulty = self.origin.faulty
        if self.stash:
            for key in self.origin.values:
                if key not in _STASH_KEYS and getattr(self, key) is not False:
                    self.refuse(problems, key, "doesn't apply to a stash", "Remove it, or remove stash: true.")
        elif "stash" not in faulty:
            self.require(problems, ("st", "dx", "iq"))
            self.refuse(problems, "capacity", "applies only to a stash", "Remove it, or add stash: true.")
            if not self.npc and "npc" not in faulty:
                self.refuse(problems, "ma", "can't be bought: it comes from the race", "Remove it, or add npc: true.")
                self.refuse(problems, "abilities", "applies only to an NPC", "Remove it, or add npc: true.")
            if self.starting_money is not None:
                hint = "Keep starting_money: to pay for the equipment from it, or money: for cash in hand."
                self.refuse(problems, "money", "can't stand beside starting_money:", hint)
