"""`defeated`, `ep` and `money`: what the GM hands out."""

from dataclasses import replace
from fractions import Fraction

from generator.language import notation
from generator.language.names import singulars
from generator.problems import Misread
from generator.replay.character_state import CharacterState
from generator.replay.event_state import EntryState, EventState, verb
from generator.replay.records import Mention, joined
from generator.rules import experience, legality, trade
from generator.rules.declaring import Doubt
from generator.source.lookup import find_counted
from generator.source.schema.events import Defeated, Ep, MoneyEvent
from generator.source.schema.fields import Name, split_names


@verb(Defeated, touches=Doubt.EP, skips_dead=True)
def defeated(state: EventState, event: Defeated) -> None:
    campaign = state.campaign
    foes = [
        _foe(state, name)
        for name in split_names(event.defeated, lambda text: campaign.find(text) or campaign.book.monsters.find(text))
    ]
    if not all(foes):
        campaign.cast_doubt(Doubt.EP, state.who)
    state.doubt_shares()
    state.entry.fight = state if campaign.book.house_rules.monster_ep.counts else None
    names = joined(foe[0] for foe in foes if foe)
    total = sum(foe[1] for foe in foes if foe)
    share = experience.ep_share(total, len(state.who))
    # Where the rules give nothing for a fight, there is no sum to tell.
    earns = total or campaign.book.house_rules.monster_ep.counts
    worth = f", for {total:,} {state.unit}" + f": {share:,} each" * (len(state.who) > 1)
    state.tell(state.who, "defeats ", "defeat ", *names, worth * bool(earns), openly=True)
    for character in state.who if earns else ():
        state.enter(character, "ep", share, "fight", "Defeated ", *names)
    for name, part in event.bonus:
        for character in _favored(state, name):
            _award_bonus(state, character, share, part, name)


def warn_of_dead_sharers(entry: EntryState) -> None:
    """Survivors share the EP, so a death just after the entry's last fight is most likely written out of order."""
    if not (fight := entry.fight) or "dead-sharer" in fight.event.waive:
        return
    for character in fight.who:
        death = character.death if "dead-sharer" not in character.keys.waive else None
        if death and death.cause.week == fight.week and not death.cause.during:
            message = f"{character.name} shares this {fight.unit}, but dies further down, at {death.at}"
            hint = "Only survivors share: put the fatal event before this one. If they died later, waive: dead-sharer"
            fight.problems.add("dead-sharer", fight.event.at, message, hint)


def _foe(state: EventState, name: Name) -> tuple[Mention, int] | None:
    """What to call the foes, and what they are worth together."""
    campaign, rules = state.campaign, state.campaign.book.house_rules
    count = None
    try:
        monster = None
        if not (character := campaign.find(name.text)):
            monster, count, bare = find_counted(campaign.book.monsters, name)
            character = next(filter(None, map(campaign.find, [bare, *singulars(bare)])), None)
    except Misread as fault:
        state.problems.misread(fault, name.at)
        return None
    count = count or 1
    if monster and not (monster.stock and character):
        plural = monster.as_told.plural
        called = f"{count:,} {plural}" if plural and count > 1 else notation.several(monster.name, count)
        label = state.mention(monster, called, name.at)
        return label, count * experience.monster_ep(monster, rules)
    if character and not character.keys.stash:
        state.warn_if_hidden(character, name.at)
        called = notation.several(character.name, count)
        if character.doubt & Doubt.BODY:
            campaign.cast_doubt(Doubt.EP, state.who)
        return replace(character.who, name=called), count * experience.npc_ep(character.figure, state.rules(character))
    bare = find_counted(campaign.book.monsters, name)[2]
    state.problems.unknown("monster", bare, name.at, lambda: campaign.book.monsters.names() + campaign.names())
    return None


def _favored(state: EventState, name: Name | None) -> list[CharacterState]:
    if name is None:
        return state.who
    character = state.named(name)
    if (
        character
        and character not in state.who
        and state.admits(character, name.at)
        and not character.doubt & Doubt.STATUS
    ):
        state.problems.add("wrong-who", name.at, f"{character.name} has a bonus, but no share", "Add them to who:")
        character.doubt |= Doubt.EP
    return [character] if character and character in state.who else []


def _award_bonus(state: EventState, character: CharacterState, share: int, part: Fraction, name: Name | None) -> None:
    bonus, at = experience.ep_bonus(share, part), name.at if name else state.event.origin.at("bonus")
    state.referee.judge(character, legality.of_bonus(part, state.rules(character)), at)
    state.enter(character, "ep", bonus, "fight", f"Bonus of {notation.percent(part)} on {share:,} {state.unit}")
    state.tell([character], "earns", "", f" a bonus of {notation.percent(part)}: {bonus:,} {state.unit}")


@verb(Ep, touches=Doubt.EP)
def ep(state: EventState, event: Ep) -> None:
    if event.split:
        state.doubt_shares()
    each = experience.ep_share(event.ep, len(state.who)) if event.split else event.ep
    for character in state.who:
        state.enter(character, "ep", each, "award", event.note or "From the GM")
        if each < 0:
            state.referee.judge(character, legality.of_balance(character.ep, Doubt.EP), event.at, "this")
    one, many = ("earns", "earn") if each >= 0 else ("loses", "lose")
    for some in _told_apart(state):
        state.tell(some, one, many, f" {abs(each):,} {state.unit}{' each' * (len(some) > 1)}")


def _told_apart(state: EventState) -> list[list[CharacterState]]:
    """With secret stats among them, each has a sentence of their own, which must be true without the others."""
    return [[each] for each in state.who] if any(each.who.secret_stats for each in state.who) else [state.who]


@verb(MoneyEvent, touches=Doubt.MONEY, stashes=True)
def money(state: EventState, event: MoneyEvent) -> None:
    if event.split:
        state.doubt_shares()
    sharers = len(state.who)
    shares = trade.money_shares(event.money, sharers) if event.split else [event.money] * sharers
    for character, share in zip(state.who, shares, strict=True):
        state.enter(character, "money", share, "award", event.note or ("Received" if share >= 0 else "Paid"))
        if share < 0:
            state.referee.check_debt(character, event.at)
    one, many = ("receives", "receive") if event.money >= 0 else ("pays", "pay")
    for some in _told_apart(state):
        how = "" if len(some) == 1 else " between them" if event.split else " each"
        amount = shares[state.who.index(some[0])] if len(some) == 1 else event.money
        state.tell(some, one, many, f" {notation.money(abs(amount))}{how}")
