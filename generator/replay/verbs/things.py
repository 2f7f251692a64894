"""`buy`, `sell`, `gain`, `lose`, `give`, `stow` and `carry`."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from generator.replay.actor import Actor
from generator.replay.doubt import Doubt
from generator.replay.records import Mention, Note, Phrase, Status, joined
from generator.replay.scene import Scene, verb
from generator.rules import notation, trade
from generator.rules.catalog import Catalog, Item
from generator.rules.figure import Holding
from generator.source import scalars
from generator.source.events import Buy, Carry, Gain, Give, Lose, Sell, Stow
from generator.source.fields import Name
from generator.source.listings import OwnItem
from generator.source.lookup import find_counted, item_names
from generator.source.problems import Misread, quoted

# What the fallen and the retired leave behind can still change hands.
_EVEN_THE_GONE: tuple[Status, ...] = ("active", "retired", "dead")
# A decimal comma, as in 12,50, doesn't make a list.
_ONE_SUM = re.compile(r"\$? ?[0-9][0-9. ]*,[0-9]+ ?(\$|sp)?")
_TRADE = Doubt.THINGS | Doubt.MONEY


@verb(Buy, touches=_TRADE, stashes=True)
def buy(scene: Scene, event: Buy) -> None:
    things = _new(scene, event.buy)
    price = trade.cost_of(things) if event.price is None else event.price
    for actor in scene.who:
        _receive(scene, actor, things)
        scene.enter(actor, "money", -price, "trade", "Bought ", *_named(things))
        if price:
            scene.referee.check_debt(actor, event.at)
    scene.tell(scene.who, "buys ", "each buy ", *_named(things), f" for {notation.money(price)}")


@verb(Gain, touches=Doubt.THINGS, stashes=True)
def gain(scene: Scene, event: Gain) -> None:
    things = _new(scene, event.gain)
    for actor in scene.who:
        _receive(scene, actor, things)
        actor.notes += [Note("gain", (_mention(held),), scene.cause) for held in things]
    scene.tell(scene.who, "gains ", "each gain ", *_named(things))


@verb(Sell, touches=_TRADE, stashes=True)
def sell(scene: Scene, event: Sell) -> None:
    for actor in scene.who:
        things = _take(scene, actor, _wanted(actor, event.sell))
        price = trade.sale_price(things, scene.rules(actor)) if event.price is None else event.price
        scene.enter(actor, "money", price, "trade", "Sold ", *_named(things))
        scene.tell([actor], "sells ", "", *_named(things), f" for {notation.money(price)}")


@verb(Lose, touches=Doubt.THINGS, takes=_EVEN_THE_GONE, stashes=True)
def lose(scene: Scene, event: Lose) -> None:
    for actor in scene.who:
        scene.tell([actor], "loses ", "", *_named(_take(scene, actor, _wanted(actor, event.lose))))


@verb(Stow, touches=Doubt.THINGS)
def stow(scene: Scene, event: Stow) -> None:
    for actor in scene.who:
        things = _take(scene, actor, _wanted(actor, event.stow), carried=True)
        _receive(scene, actor, [replace(held, carried=False) for held in things])
        scene.tell([actor], "stows ", "", *_named(things))


@verb(Carry, touches=Doubt.THINGS)
def carry(scene: Scene, event: Carry) -> None:
    for actor in scene.who:
        things = _take(scene, actor, _wanted(actor, event.carry), carried=False)
        _receive(scene, actor, [replace(held, carried=True) for held in things])
        scene.tell([actor], "takes up ", "", *_named(things))


@verb(Give, touches=_TRADE, takes=_EVEN_THE_GONE, stashes=True)
def give(scene: Scene, event: Give) -> None:
    receiver = scene.named(event.to)
    if not receiver or not scene.admits(receiver, event.to.at, ("active", "retired")):
        scene.table.cast_doubt(_TRADE, scene.who)
        return
    givers = [actor for actor in scene.who if actor is not receiver]
    if not givers:
        scene.problems.add(
            "wrong-who", event.to.at, f"{receiver.name} would be giving to {receiver.name}", "Name the giver in who:"
        )
        scene.table.cast_doubt(_TRADE)
    scene.gather([*givers, receiver])
    for giver in givers:
        errors = scene.problems.errors_reported
        wanted = _wanted(giver, event.give)
        sums = {name: amount for name, _ in wanted if (amount := _as_money(scene, giver, name)) is not None}
        things = _take(scene, giver, [each for each in wanted if each[0] not in sums])
        _receive(
            scene, receiver, [replace(held, carried=True, in_secret=held.in_secret or scene.gm_only) for held in things]
        )
        for name, amount in sums.items():
            _hand_over(scene, giver, receiver, amount, name)
        given = [*map(_mention, things), *(Mention(notation.money(amount)) for amount in sums.values())]
        scene.tell([giver], "gives " if giver.status != "dead" else "leaves ", "", *joined(given), " to ", receiver.who)
        receiver.doubt |= _TRADE if scene.problems.errors_reported > errors else giver.doubt & Doubt.THINGS


def _as_money(scene: Scene, giver: Actor, name: Name) -> Fraction | None:
    if _owned(giver).find(name.text):
        return None
    try:
        amount = scalars.money(name.text)
        if doubt := scalars.doubt_about_money(name.text):
            scene.problems.add("doubtful-value", name.at, doubt, "Write one sum, such as $75 or $12.50.")
        return amount
    except Misread as fault:
        if fault.code == "bad-value" and "$" not in name.text:
            return None
        scene.problems.misread(fault, name.at)
        return Fraction()


def _hand_over(scene: Scene, giver: Actor, receiver: Actor, amount: Fraction, name: Name) -> None:
    if amount < 0:
        scene.problems.add("out-of-range", name.at, "a gift can't be negative", "Swap who: and to:")
    elif amount > max(giver.money, Fraction()) and not giver.keys.npc:
        message = f"{giver.name} has {notation.money(giver.money)}, and can't give {notation.money(amount)}"
        scene.referee.breach(giver, "not-owned", name.at, message, Doubt.MONEY)
        giver.doubt |= Doubt.MONEY
    scene.enter(giver, "money", -amount, "gift", "Given to ", receiver.who)
    scene.enter(receiver, "money", amount, "gift", "From ", giver.who)


def _mention(held: Holding) -> Mention:
    return Mention(held.label, gm_only=held.gm_only)


def _named(things: Iterable[Holding]) -> Phrase:
    return joined(map(_mention, things))


def _new(scene: Scene, specs: Iterable[OwnItem]) -> list[Holding]:
    errors = scene.problems.errors_reported
    things = [replace(held, in_secret=held.in_secret or scene.gm_only) for held in scene.lookup.holdings(specs)]
    for held in things:
        if not held.in_secret:
            scene.mention(held.item, held.label, scene.event.at)
    if scene.problems.errors_reported > errors:
        scene.table.cast_doubt(scene.touches, scene.who)
    return things


def _receive(scene: Scene, actor: Actor, things: Iterable[Holding]) -> None:
    actor.change(holdings=trade.stacked(things, onto=actor.figure.holdings))
    scene.referee.check_capacity(actor, scene.event.at)


def _owned(actor: Actor) -> Catalog[Item]:
    return Catalog(held.item for held in actor.figure.holdings)


def _wanted(actor: Actor, specs: Iterable[OwnItem]) -> list[tuple[Name, int | None]]:
    owned = _owned(actor)
    return [
        (name, spec.count)
        for spec in specs
        for name in ([spec.name] if _ONE_SUM.fullmatch(spec.name.text) else item_names(spec, owned))
    ]


def _take(
    scene: Scene, actor: Actor, wanted: list[tuple[Name, int | None]], carried: bool | None = None
) -> list[Holding]:
    """Remove things from their owner. A plural without a count means all of them."""
    things: list[Holding] = []
    for name, count in wanted:
        owned = _owned(actor)
        try:
            item, typed, bare = find_counted(owned, name)
        except Misread as fault:
            scene.problems.misread(fault, name.at)
            continue
        stacks = [
            held
            for held in actor.figure.holdings
            if item and held.item.name == item.name and carried in (None, held.carried)
        ]
        has = sum(held.count for held in stacks)
        count = count or typed or (1 if owned.called(bare) else has) or 1
        if has < count:
            state = {None: "", True: " carried", False: " stowed"}[carried]
            message = (
                f"{actor.name} has {f'only {has:,} of' if has else 'no'} {quoted(item.name if item else bare)}{state}"
            )
            hint = "" if item else scene.problems.suggest(bare, owned.names).strip()
            scene.fail(actor, "not-owned", name.at, message, Doubt.THINGS, hint)
            continue
        # What players know of goes first, and a spare before the one in use.
        stacks.sort(key=lambda held: (held.gm_only != scene.gm_only, held.carried))
        taken, left = trade.take(actor.figure.holdings, stacks, count)
        actor.change(holdings=left)
        scene.mention(taken[0].item, bare, name.at)
        things += taken if scene.gm_only else [_disclosed(held, bare, actor) for held in taken]
    return things


def _disclosed(held: Holding, typed: str, owner: Actor) -> Holding:
    """A public event that calls a hidden thing by its name has told the players that name, and nothing more."""
    if not (held.in_secret or owner.who.gm_only):
        return held
    if held.own and not Catalog([Item(held.item.name)]).find(typed):
        return replace(held, in_secret=True)
    return replace(held, in_secret=False, by_name_only=bool(held.note or held.own))
