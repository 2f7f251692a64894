"""Hold one character to the rules: report a breach, unless it is in doubt or the GM has waived it."""

from dataclasses import dataclass, field

from generator.replay.actor import Actor
from generator.replay.doubt import Doubt
from generator.replay.records import Cause, Mention, Note, Phrase
from generator.rules import notation
from generator.rules.adjusted import weight_of
from generator.rules.catalog import Rulebook
from generator.rules.creation import unmet_minimums, unmet_requirements
from generator.rules.figure import Skill
from generator.source.codes import CODES
from generator.source.problems import Position, Problems


@dataclass
class Referee:
    """`waived` are the event's codes; a character's own count as well."""

    problems: Problems
    cause: Cause = field(default_factory=Cause)
    waived: tuple[str, ...] = ()
    rulings: list[Phrase] = field(default_factory=list)

    def breach(
        self,
        actor: Actor,
        code: str,
        at: Position,
        message: str,
        rests_on: Doubt = Doubt.NONE,
        hint: str = "",
        gm_only: bool = False,
    ) -> None:
        if code in self.waived or code in actor.keys.waive:
            self.ruling(actor, f"The GM waives {code}: {message}.", gm_only)
        elif not actor.doubt & rests_on and "waive" not in actor.keys.origin.faulty:
            cure = hint or CODES[code].cure
            self.problems.add(code, at, message, f"{cure} To allow it: waive: {code}" if CODES[code].waivable else cure)

    def ruling(self, actor: Actor, text: str, gm_only: bool = False) -> None:
        hidden = gm_only or actor.who.gm_only
        said: Phrase = ("The GM makes a ruling: ", Mention(text, gm_only=True)) if hidden else (text,)
        self.rulings.append(said)
        actor.notes.append(Note("ruling", said, self.cause))

    def check_minimums(self, actor: Actor, skill: Skill, trained: frozenset[str], at: Position, book: Rulebook) -> None:
        # What a hidden `set` has changed is as secret as what is hidden outright.
        secret = skill.gm_only or skill.listing.told is not None
        for attribute, minimum in unmet_minimums(actor.figure, skill.listing):
            name = attribute.upper()
            message = (
                f"{skill.name} needs {name} {minimum}, and {actor.name} has {name} {actor.figure.score(attribute)}"
            )
            self.breach(actor, "minimum", at, message, Doubt.SCORES, gm_only=secret)
        if missing := unmet_requirements(trained, skill.listing):
            message = f"{skill.name} needs {notation.listed(missing)}, which {actor.name} doesn't have"
            needed = (book.talents.named(name) or book.spells.named(name) for name in missing)
            secret |= any(not each or each.hidden for each in needed)
            self.breach(actor, "requirement", at, message, Doubt.SKILLS, gm_only=secret)

    def check_capacity(self, actor: Actor, at: Position) -> None:
        capacity = actor.keys.capacity
        if capacity is not None and (load := weight_of(actor.figure.holdings)) > capacity:
            message = (
                f"{actor.name} holds {notation.number(load)} lb, over a capacity of {notation.number(capacity)} lb"
            )
            self.breach(actor, "over-capacity", at, message, Doubt.THINGS)

    def check_debt(self, actor: Actor, at: Position, how: str = "this") -> None:
        if actor.money < 0 and not actor.keys.npc:
            self.breach(
                actor, "debt", at, f"{how} leaves {actor.name} {notation.money(-actor.money)} in debt", Doubt.MONEY
            )
