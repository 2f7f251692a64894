"""Catalog entries as a file gives them: a new entry, or the fields to change in a known one."""

from fractions import Fraction
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from generator.rules.catalog import WeaponModifier
from generator.rules.names import fold
from generator.source import scalars
from generator.source.fields import (
    Damage,
    Many,
    Markdown,
    Name,
    Named,
    Pay,
    Points,
    Positive,
    Price,
    RiskNumbers,
    Signed,
    Switch,
    Text,
    Weight,
    Whole,
    Words,
    name_from,
    one_of,
    parsed,
    within,
)
from generator.source.house import HouseRulesKeys
from generator.source.model import Model, key_of
from generator.source.nodes import Mapping, Node, Scalar, keyed
from generator.source.problems import Position

Trait = Annotated[Text, AfterValidator(str.lower)]
TalentName = Annotated[Name, name_from("talents")]
NO_NAME = Name("", Position(""))


class ModifiersKeys(Model):
    st: Signed = Field(0, description="Added to AdjST.")
    dx: Signed = Field(0, description="Added to AdjDX.")
    iq: Signed = Field(0, description="Added to adjusted IQ.")
    ma: Signed = Field(0, description="Added to adjusted MA.")
    stops: Signed = Field(0, description="Added to the hits that armor stops.")
    damage: Signed = Field(0, description="Added to damage. On a weapon, to its own alone.")
    to_hit: Signed = Field(0, description="Added to the roll to hit. On a weapon, to its own alone.")


class WeaponModifierKeys(Model):
    required = ("traits",)
    traits: Words[Trait] = Field((), description="It holds for weapons with any of these traits.")
    damage: Signed = Field(0, description="Added to damage.")
    to_hit: Signed = Field(0, description="Added to the roll to hit.")


class ListingKeys(Model):
    also_called: Words[Text] = Field((), description="Other names that files may use.")
    description: Markdown = Field(None, description="Markdown, for the rules reference.")
    secret: Markdown = Field(None, description="Markdown for the GM alone.")
    gm_only: Switch = Field(False, description="Keep it out of the players' pages.")
    basis: Annotated[str, one_of("rules", "published", "default", "campaign")] = Field(
        "", description="Where the figures come from."
    )

    @classmethod
    def expand(cls, node: Node) -> Node:
        return Mapping(node.at) if _says_no(node) else node

    @property
    def removes(self) -> bool:
        return _says_no(self.origin.node)


def _says_no(node: Node) -> bool:
    return isinstance(node, Scalar) and fold(node.text) in ("false", "no", "off")


class RaceKeys(ListingKeys):
    st: Whole = Field(0, description="Starting ST.")
    dx: Whole = Field(0, description="Starting DX.")
    iq: Whole = Field(0, description="Starting IQ.")
    ma: Whole = Field(0, description="Movement allowance.")
    points: Points = Field(Fraction(), description="The first pool of points.")
    modifiers: ModifiersKeys | None = Field(None, description="Changes to adjusted values.")
    weapon_modifiers: Many[
        Annotated[
            WeaponModifierKeys, AfterValidator(lambda keys: WeaponModifier(keys.traits, keys.damage, keys.to_hit))
        ]
    ] = Field((), description="Bonuses with some kinds of weapon.")
    traits: Many[Text] = Field((), description="Lines of text for the sheet.")


class LearnableKeys(ListingKeys):
    cost: Points | None = Field(None, description="Points, in halves.")
    min_st: Whole = Field(0, description="The ST that it needs.")
    min_dx: Whole = Field(0, description="The DX that it needs.")
    min_iq: Whole = Field(0, description="The IQ that it needs.")
    requires: Many[TalentName] = Field((), description="Talents that must be known first.")


class TalentKeys(LearnableKeys):
    includes: Many[TalentName] = Field((), description="Talents that come with it.")
    once_for_each: Text = Field("", description="What it is bought once for, such as weapon.")
    spells_without_study: Switch = Field(False, description="Whether it frees spells from the study list.")
    modifiers: ModifiersKeys | None = Field(None, description="Changes to adjusted values.")


class SpellKeys(LearnableKeys):
    kind: Text = Field("", description="Thrown, missile, creation or special.")
    st_to_cast: Text = Field("", description="ST to cast it, such as 2 or 1-3.")
    st_per_turn: Text = Field("", description="ST for each turn that it is kept up.")


class ItemKeys(ListingKeys):
    base: Annotated[Name, name_from("equipment")] | None = Field(None, description="The item that it starts from.")
    kind: Annotated[str, one_of("weapon", "armor", "shield", "gear")] = Field(
        "", description="Of body armor and of shields, only the best one counts."
    )
    cost: Price = Field(Fraction(), description="The price of one.")
    weight: Weight = Field(Fraction(), description="The weight of one, in lb or kg.")
    damage: Damage | None = Field(None, description="A weapon's dice, such as 2d-1.")
    min_st: Whole = Field(0, description="The ST that a weapon needs.")
    hands: Annotated[int, parsed(within(scalars.whole, 0, 2), "1 or 2")] = Field(1, description="Hands to use it.")
    talent: TalentName | None = Field(None, description="The talent that a weapon needs.")
    traits: Words[Trait] = Field((), description="Such as hafted, thrown or missile.")
    stops: Signed = Field(0, description="Hits stopped.")
    dx: Signed = Field(0, description="Armor's change to DX, under penalties: armor or both.")
    ma: Signed = Field(0, description="Armor's change to MA, under penalties: armor or both.")
    modifiers: ModifiersKeys | None = Field(None, description="Changes to adjusted values, while it is carried.")


class JobKeys(ListingKeys):
    pay: Pay = Field(Fraction(), description="Weekly pay.")
    risk: RiskNumbers | None = Field(None, description="Such as 4/16, or -/18.")


class MonsterKeys(ListingKeys):
    plural: Text = Field("", description="What several are called.")
    st: Whole = Field(0, description="Strength.")
    dx: Whole = Field(0, description="Dexterity.")
    iq: Whole = Field(0, description="Intelligence.")
    ma: Whole = Field(0, description="Movement allowance.")
    stops: Whole = Field(0, description="Hits that its hide stops.")
    damage: Words[Damage] = Field((), description="The dice of each attack.")
    abilities: Words[Text] = Field((), description="Spell-like abilities.")


class RulesKeys(Model):
    """House rules and catalog entries: what `campaign.yaml` and a `set` event share."""

    house_rules: HouseRulesKeys | None = Field(None, description="Any number or switch of the rules.")
    races: Named[RaceKeys] = Field((), description="Races to add or change. false removes one.")
    talents: Named[TalentKeys] = Field((), description="Talents to add or change. false removes one.")
    spells: Named[SpellKeys] = Field((), description="Spells to add or change. false removes one.")
    equipment: Named[ItemKeys] = Field((), description="Items to add or change. false removes one.")
    jobs: Named[JobKeys] = Field((), description="Jobs to add or change. false removes one.")
    monsters: Named[MonsterKeys] = Field((), description="Monsters to add or change. false removes one.")


class OneOff(Model):
    """A name, or a mapping that defines or alters that one thing for its owner."""

    required = ("name",)

    @classmethod
    def expand(cls, node: Node) -> Node:
        if isinstance(node, Scalar):
            return keyed(node, name=node)
        if isinstance(node, Mapping) and len(node.pairs) == 1 and not key_of(cls, node.pairs[0][0]):
            # "Dagger: 2", and "Tidebiter: {base: Broadsword}" as the catalog would have it.
            name, value = node.pairs[0]
            if isinstance(value, Mapping):
                return Mapping(node.at, pairs=keyed(name, name=name).pairs + value.pairs, flow=value.flow)
            if "count" in cls.model_fields and isinstance(value, Scalar) and value.text.isdigit():
                return keyed(node, name=name, count=value)
        return node

    @property
    def bare(self) -> bool:
        return isinstance(self.origin.node, Scalar)

    def own_fields(self, keys: type[ListingKeys]) -> dict[str, Any]:
        return {key: value for key, value in self.given().items() if key in keys.model_fields}


class OwnRace(OneOff, RaceKeys):
    name: Annotated[Name, name_from("races")] = Field(NO_NAME, description="The race.")


class OwnTalent(OneOff, TalentKeys):
    name: TalentName = Field(NO_NAME, description="The talent, with any subject in brackets.")


class OwnSpell(OneOff, SpellKeys):
    name: Annotated[Name, name_from("spells")] = Field(NO_NAME, description="The spell.")


class OwnItem(OneOff, ItemKeys):
    name: Annotated[Name, name_from("equipment")] = Field(NO_NAME, description="The item, with or without a count.")
    count: Positive | None = Field(None, description="How many.")
    carried: Switch = Field(True, description="false keeps it out of load and armor.")
    note: Text = Field("", description="A line for the sheet.")
