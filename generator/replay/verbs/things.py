"""`buy`, `sell`, `gain`, `lose`, `give`, `stow` and `carry`."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from generator.language import notation
from generator.language.names import fold
from generator.problems import Misread, quoted
from generator.replay.belongings import Owned
from generator.replay.character_state import CharacterState
from generator.replay.event_state import EventState, verb
from generator.replay.records import Mention, Note, Phrase, Status, joined
from generator.rules import legality, trade
from generator.rules.catalog import Catalog, Item
from generator.rules.declaring import Doubt
from generator.rules.figure import Holding
from generator.source.lookup import find_counted, item_names
from generator.source.schema.events import Buy, Carry, Gain, Give, Lose, Sell, Stow
from generator.source.schema.fields import Name
from generator.source.schema.listings import OwnItem
from generator.source.text import scalars

# What the fallen and the retired leave behind can still change hands.
_EVEN_THE_GONE: tuple[Status, ...] = ("active", "retired", "dead")
# A decimal comma, as in 12,50, doesn't make a list.
_ONE_SUM = re.compile(r"\$? ?[0-9][0-9. ]*,[0-9]+ ?(\$|sp)?")
_TRADE = Doubt.THINGS | Doubt.MONEY


@verb(Buy, touches=_TRADE, stashes=True)
def buy(state: EventState, event: Buy) -> None:
    things = _new(state, event.buy)
    price = trade.cost_of(things) if event.price is None else event.price
    for character in state.who:
        _receive(state, character, things)
        state.enter(character, "money", -price, "trade", "Bought ", *_named(things))
        if price:
            state.referee.check_debt(character, event.at)
    state.tell(state.who, "buys ", "each buy ", *_named(things), f" for {notation.money(price)}")


@verb(Gain, touches=Doubt.THINGS, stashes=True)
def gain(state: EventState, event: Gain) -> None:
    things = _new(state, event.gain)
    for character in state.who:
        _receive(state, character, things)
        character.notes += [Note("gain", (_mention(held),), state.cause) for held in things]
    state.tell(state.who, "gains ", "each gain ", *_named(things))


@verb(Sell, touches=_TRADE, stashes=True)
def sell(state: EventState, event: Sell) -> None:
    for character in state.who:
        things = _take(state, character, _wanted(character, event.sell))
        price = trade.sale_price(things, state.rules(character)) if event.price is None else event.price
        state.enter(character, "money", price, "trade", "Sold ", *_named(things))
        state.tell([character], "sells ", "", *_named(things), f" for {notation.money(price)}")


@verb(Lose, touches=Doubt.THINGS, takes=_EVEN_THE_GONE, stashes=True)
def lose(state: EventState, event: Lose) -> None:
    for character in state.who:
        state.tell([character], "loses ", "", *_named(_take(state, character, _wanted(character, event.lose))))


@verb(Stow, touches=Doubt.THINGS)
def stow(state: EventState, event: Stow) -> None:
    for character in state.who:
        things = _take(state, character, _wanted(character, event.stow), carried=True)
        _receive(state, character, [replace(held, carried=False) for held in things])
        state.tell([character], "stows ", "", *_named(things))


@verb(Carry, touches=Doubt.THINGS)
def carry(state: EventState, event: Carry) -> None:
    for character in state.who:
        things = _take(state, character, _wanted(character, event.carry), carried=False)
        _receive(state, character, [replace(held, carried=True) for held in things])
        state.tell([character], "takes up ", "", *_named(things))


@verb(Give, touches=_TRADE, takes=_EVEN_THE_GONE, stashes=True)
def give(state: EventState, event: Give) -> None:
    receiver = state.named(event.to)
    if not receiver or not state.admits(receiver, event.to.at, ("active", "retired")):
        state.campaign.cast_doubt(_TRADE, state.who)
        return
    givers = [character for character in state.who if character is not receiver]
    if not givers:
        state.problems.add(
            "wrong-who", event.to.at, f"{receiver.name} would be giving to {receiver.name}", "Name the giver in who:"
        )
        state.campaign.cast_doubt(_TRADE)
    state.gather([*givers, receiver])
    for giver in givers:
        errors = state.problems.errors_reported
        wanted = _wanted(giver, event.give)
        sums = {name: amount for name, _ in wanted if (amount := _as_money(state, giver, name)) is not None}
        things = _take(state, giver, [each for each in wanted if each[0] not in sums])
        if (whole := next((name for name, _ in wanted if _is_everything(name, giver)), None)) and giver.money > 0:
            sums = {whole: giver.money}
        _receive(
            state, receiver, [replace(held, carried=True, in_secret=held.in_secret or state.gm_only) for held in things]
        )
        for name, amount in sums.items():
            _hand_over(state, giver, receiver, amount, name)
        given = [*map(_mention, things), *(Mention(notation.money(amount)) for amount in sums.values())]
        told = "gives " if giver.status != "dead" else "leaves "
        seen = not (giver.who.secret_stats and receiver.who.secret_stats)
        state.tell([giver], told, "", *joined(given) or ("nothing",), " to ", receiver.who, openly=seen)
        passed = giver.doubt & (_TRADE if whole else Doubt.THINGS)
        receiver.doubt |= _TRADE if state.problems.errors_reported > errors else passed


def _is_everything(name: Name, owner: CharacterState) -> bool:
    return fold(name.text) in ("everything", "all") and not _owned(owner).find(name.text)


def _as_money(state: EventState, giver: CharacterState, name: Name) -> Fraction | None:
    if _owned(giver).find(name.text):
        return None
    try:
        amount = scalars.money(name.text)
        if doubt := scalars.doubt_about_money(name.text):
            state.problems.add("doubtful-value", name.at, doubt, "Write one sum, such as $75 or $12.50.")
        return amount
    except Misread as fault:
        if fault.code == "bad-value" and "$" not in name.text:
            return None
        state.problems.misread(fault, name.at)
        return Fraction()


def _hand_over(
    state: EventState, giver: CharacterState, receiver: CharacterState, amount: Fraction, name: Name
) -> None:
    if amount < 0:
        state.problems.add("out-of-range", name.at, "a gift can't be negative", "Swap who: and to:")
    elif amount > max(giver.money, Fraction()) and not giver.keys.npc:
        message = f"{giver.name} has {notation.money(giver.money)}, and can't give {notation.money(amount)}"
        state.referee.report(giver, "not-owned", name.at, message, Doubt.MONEY)
        giver.doubt |= Doubt.MONEY
    state.enter(giver, "money", -amount, "gift", "Given to ", receiver.who)
    state.enter(receiver, "money", amount, "gift", "From ", giver.who)


def _mention(held: Holding) -> Mention:
    return Mention(notation.several(held.item.name, held.count), gm_only=held.gm_only)


def _named(things: Iterable[Holding]) -> Phrase:
    return joined(map(_mention, things)) or ("nothing",)


def _new(state: EventState, specs: Iterable[OwnItem]) -> list[Holding]:
    errors = state.problems.errors_reported
    things = [replace(held, in_secret=held.in_secret or state.gm_only) for held in state.lookup.holdings(specs)]
    for held in things:
        if not held.in_secret:
            state.mention(held.item, notation.several(held.item.name, held.count), state.event.at)
    if state.problems.errors_reported > errors:
        state.campaign.cast_doubt(state.touches, state.who)
    return things


def _receive(state: EventState, character: CharacterState, things: Iterable[Holding]) -> None:
    for thing in things:
        character.belongings.receive(thing)
    weight = character.belongings.gist.weight
    state.referee.judge(character, legality.of_stash(weight, character.keys.capacity), state.event.at)


def _owned(character: CharacterState) -> Owned:
    return Owned(character.belongings)


def _wanted(character: CharacterState, specs: Iterable[OwnItem]) -> list[tuple[Name, int | None]]:
    owned = _owned(character)
    return [
        (name, spec.count)
        for spec in specs
        for name in ([spec.name] if _ONE_SUM.fullmatch(spec.name.text) else item_names(spec, owned))
    ]


def _take(
    state: EventState, character: CharacterState, wanted: list[tuple[Name, int | None]], carried: bool | None = None
) -> list[Holding]:
    """Remove things from their owner. A plural without a count means all of them."""
    things: list[Holding] = []
    for name, count in wanted:
        if _is_everything(name, character):
            things += _take_all(state, character, carried)
            continue
        owned = _owned(character)
        try:
            item, typed, bare = find_counted(owned, name)
        except Misread as fault:
            state.problems.misread(fault, name.at)
            continue
        named = character.belongings.named(item.name) if item else {}
        stacks = [(number, held) for number, held in named.items() if carried in (None, held.carried)]
        has = sum(held.count for _, held in stacks)
        count = count or typed or (1 if owned.called(bare) else has) or 1
        if has < count:
            how = {None: "", True: " carried", False: " stowed"}[carried]
            what = quoted(item.name if item else bare)
            message = f"{character.name} has {f'only {has:,} of' if has else 'no'} {what}{how}"
            hint = "" if item else state.problems.suggest(bare, owned.names).strip()
            state.fail(character, "not-owned", name.at, message, Doubt.THINGS, hint)
            continue
        # What players know of goes first, and a spare before the one in use.
        stacks.sort(key=lambda stack: (stack[1].gm_only != state.gm_only, stack[1].carried))
        taken = list(trade.take((held for _, held in stacks), count))
        for (number, _), held in zip(stacks, taken, strict=False):
            character.belongings.remove(number, held.count)
        state.mention(taken[0].item, bare, name.at)
        things += taken if state.gm_only else [_disclosed(held, bare, character) for held in taken]
    return things


def _take_all(state: EventState, character: CharacterState, carried: bool | None) -> list[Holding]:
    """It names nothing, so it discloses nothing: of a hidden owner's things, only those of the catalog are seen."""
    holdings, book = character.figure.holdings, state.campaign.book
    character.change(holdings=tuple(held for held in holdings if carried not in (None, held.carried)))
    taken = [held for held in holdings if carried in (None, held.carried)]
    if not character.who.gm_only or state.gm_only:
        return taken
    return [
        replace(held, by_name_only=bool(held.note or held.own))
        if book.equipment.named(held.item.name) and "base" not in held.own
        else replace(held, in_secret=True)
        for held in taken
    ]


def _disclosed(held: Holding, typed: str, owner: CharacterState) -> Holding:
    """A public event that calls a hidden thing by its name has told the players that name, and nothing more."""
    if not (held.in_secret or owner.who.gm_only):
        return held
    if held.own and not Catalog([Item(held.item.name)]).find(typed):
        return replace(held, in_secret=True)
    return replace(held, in_secret=False, by_name_only=bool(held.note or held.own))
