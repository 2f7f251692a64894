"""A character as plain data, and as the stat block that TFT players exchange."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from generator.rules import notation
from generator.rules.catalog import Item, Rulebook
from generator.rules.figure import Holding
from generator.view.characters import CharacterView


def as_data(character: CharacterView) -> dict[str, Any]:
    """What `show --json` prints."""
    figure, adjusted = character.figure, character.adjusted
    data: dict[str, Any] = {
        "name": character.name,
        "role": character.role,
        "money": _number(character.money),
        "load": _number(character.load),
        "equipment": [
            {"name": held.item.name, "count": held.count, "carried": held.carried, "weight": _number(held.weight)}
            for held in figure.holdings
        ],
        "ledgers": {
            account: [{"week": line.week, "amount": _number(line.amount), "why": str(line.why)} for line in lines]
            for account, lines in character.ledgers.items()
        },
    }
    if character.role == "stash":
        return data | {"capacity": None if character.capacity is None else _number(character.capacity)}
    return {
        "name": character.name,
        "race": figure.race.name,
        "alive": character.status != "dead",
        "status": character.status,
        "week": character.week,
        "st": figure.st,
        "dx": figure.dx,
        "iq": figure.iq,
        "ma": figure.ma,
        "adj_st": adjusted.st.total,
        "adj_dx": adjusted.dx.total,
        "adj_iq": adjusted.iq.total,
        "adj_ma": adjusted.ma.total,
        "armor": adjusted.armor.total,
        "wounds": character.wounds.hits,
        "ep": character.ep,
        "points_bought": figure.points_bought,
        "points_unspent": _number(character.points),
        "next_point_cost": character.next_point_cost,
        "talents": [skill.name for skill in figure.talents],
        "spells": [skill.name for skill in figure.spells],
        "languages": [skill.name for skill in figure.languages],
        "studying": [skill.name for skill in character.studying],
        "effects": [
            {"name": e.name, "modifiers": e.modifiers.given(), "gone_in_week": e.until} for e in figure.effects
        ],
        "weapons": [
            {
                "name": attack.holding.item.name,
                "to_hit": attack.blow.to_hit.total,
                "damage": str(attack.blow.damage),
                "hands": attack.hands,
                "too_heavy": attack.too_heavy,
                "untrained": attack.untrained,
            }
            for attack in character.attacks
        ],
        "weeks": [
            {
                "week": logged.number,
                "roll": logged.week.dice.roll if logged.week.task.risk else None,
                "outcome": logged.week.outcome,
                "pay": _number(logged.week.pay),
                "bonus": _number(logged.bonus),
                "ep": logged.week.ep,
                "hits": logged.week.hits,
                "healed": logged.week.healed,
                "adj_st": logged.adj_st,
            }
            for logged in character.weeks
        ],
    } | data


def _number(value: Fraction | int) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def stat_block(character: CharacterView, book: Rulebook) -> str:
    """What `show` prints, and `import` reads back. A thing that `book` doesn't have carries its own figures."""
    figure, adjusted = character.figure, character.adjusted

    def things(holdings: Iterable[Holding]) -> list[str]:
        return [_thing(held, book.equipment.named(held.item.name)) for held in holdings]

    def score(label: str, own: int, now: int) -> str:
        return f"{label} {own}" + (f" ({now})" if now != own else "")

    cash = notation.money(character.money).replace(notation.MINUS, "-")
    if character.role == "stash":
        return _lines([f"{character.name}, stash"], Equipment=things(figure.holdings), Money=[cash])
    carried = figure.carried
    tags = ["NPC"] * (character.role == "npc") + [character.status] * (character.status != "active")
    name = f'"{character.name}"' if any(sign in character.name for sign in ",/:") else character.name
    scores = (
        score("ST", figure.st, adjusted.st.total),
        score("DX", figure.dx, adjusted.dx.total),
        score("IQ", figure.iq, adjusted.iq.total),
        score("MA", figure.ma, adjusted.ma.total),
    )
    armor = things(held for held in carried if held.item.kind in ("armor", "shield"))
    return _lines(
        [", ".join([name, figure.race.name, *tags]), ", ".join(scores)],
        Talents=[skill.name for skill in figure.talents],
        Spells=[skill.name for skill in figure.spells],
        Languages=[skill.name for skill in figure.languages],
        Studying=[skill.name for skill in character.studying],
        Abilities=list(figure.abilities),
        Weapons=things(held for held in carried if held.item.kind == "weapon"),
        Armor=armor + [f"stops {notation.counted(adjusted.armor.total, 'hit')}"] * bool(adjusted.armor.total),
        Equipment=things(held for held in carried if held.item.kind == "gear"),
        Stowed=things(held for held in figure.holdings if not held.carried),
        Effects=[effect.name + f" ({effect.modifiers})" * bool(effect.modifiers.given()) for effect in figure.effects],
        Money=[cash],
        EP=[str(character.ep)] * bool(character.ep),
        Wounds=[str(character.wounds.hits)] * bool(character.wounds.hits),
        Points_bought=[str(figure.points_bought)] * bool(figure.points_bought),
        House_rules=[f"{each.key} = {each.new}" for each in character.own_rules if ", " not in each.new],
        Waived=list(character.waived),
    )


def _lines(head: list[str], **sections: list[str]) -> str:
    return "\n".join(
        [*head, *(f"{label.replace('_', ' ')}: {', '.join(items)}" for label, items in sections.items() if items)]
    )


def _thing(held: Holding, listed: Item | None) -> str:
    item = held.item
    facts = [str(item.damage)] if item.damage else []
    if held.own or not listed or listed.basis == "campaign":
        facts += [f"stops {item.stops}"] * bool(item.stops)
        facts += [f"{notation.number(item.weight).replace(',', '')} lb"] * bool(item.weight)
        facts += [str(item.modifiers).replace(notation.MINUS, "-")] * bool(item.modifiers.given())
    return item.name + f" x{held.count}" * (held.count > 1) + f" ({', '.join(facts)})" * bool(facts)
