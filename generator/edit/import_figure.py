"""Turn one stat block into a draft. What can't be placed is kept as a comment."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from statistics import mode

from generator.edit.drafts import Draft, Workshop
from generator.edit.import_facts import Keys, equation, figure, nested
from generator.edit.import_report import Report
from generator.edit.import_things import Belongings
from generator.edit.phrases import cut, items, unquoted, with_facts
from generator.edit.statblocks import Block
from generator.edit.yaml_text import Value
from generator.rules.adjusted import adjust
from generator.rules.catalog import ATTRIBUTES, Race
from generator.rules.creation import skill_cost
from generator.rules.figure import Figure
from generator.rules.house import HouseRules
from generator.rules.names import fold
from generator.rules.weapons import attacks
from generator.source import scalars
from generator.source.codes import WAIVABLE
from generator.source.fields import within
from generator.source.lookup import Lookup
from generator.source.problems import Misread, Problem, Problems, quoted
from generator.source.rulebook import DEFAULT_RACE

_BELONGINGS = ("weapons", "armor", "equipment", "stowed", "money")
_STATUSES = {"dead": "die", "retired": "retire"}
_WHOLE = within(scalars.whole, 0)


class Importer:
    """`errors` are what would be wrong with `draft` even in an NPC."""

    def __init__(self, workshop: Workshop, block: Block) -> None:
        self.block, self.book, self.report = block, workshop.book, Report(workshop)
        self.lookup = Lookup(self.book, Problems())
        self.sections = dict(block.sections)
        self.tags = {fold(tag) for tag in block.tags}
        keys: dict[str, Value | None] = {"name": block.name, "npc": None, "stash": not block.scores}
        keys |= self._person() if block.scores else {"capacity": self._value("capacity", _weight)}
        belongings = Belongings(self.book, self.report)
        for section in _BELONGINGS:
            belongings.read(section, self._items(section))
        keys |= {"money": belongings.money, "equipment": [thing.entry() for thing in belongings.things]}
        waived = self._waivers()
        keys |= {"waive": waived, "gm_only": self._value("gm_only", scalars.switch)}
        abilities = self._texts("abilities") if block.scores else []

        appraisal = workshop.appraise(Draft(keys))
        breaches = [error for error in appraisal.errors if error.code in WAIVABLE and block.scores]
        self.errors = [error for error in appraisal.errors if error not in breaches]
        if block.scores and not self.errors:
            made, rules = appraisal.life.figure, appraisal.life.rules
            belongings.settle_damage(attacks(made, adjust(made, 0, rules), rules), self._effects())
            keys["equipment"] = [thing.entry() for thing in belongings.things]
            keys |= self._role(breaches, waived, self._own_ma(made, rules), abilities)
        for text in (*(f"{label}: {text}" for label, text in self.sections.items() if text), *block.stray):
            self.report.set_aside(text)
        self.draft = Draft(keys, tuple(self.report.comments))

    def _person(self) -> dict[str, Value | None]:
        scores = self.block.scores
        rules: Keys = {}
        for part in cut(self.sections.pop("house_rules", "")):
            rules |= equation(part)
            if not equation(part):
                self.report.set_aside(f"house rules: {part}")
        return {
            "player": self._value("player", unquoted),
            "race": self._race(),
            **{each: scores[each][0] for each in ATTRIBUTES},
            "ma": None,
            "talents": self._skills("talent"),
            "spells": self._skills("spell"),
            "languages": self._texts("languages"),
            "studying": self._studies(),
            **{key: self._value(key, unquoted) for key in ("advantage", "disadvantage")},
            **{key: self._value(key, _WHOLE) for key in ("points_bought", "ep", "wounds")},
            "house_rules": nested(self.report.sound("house_rules", "", rules)),
        }

    def _items(self, section: str) -> list[str]:
        catalogs = self.book.catalogs().values()
        return list(items(self.sections.pop(section, ""), lambda name: any(each.find(name) for each in catalogs)))

    def _texts(self, section: str) -> list[Value]:
        return list({fold(text): text for text in map(unquoted, self._items(section))}.values())

    def _value(self, section: str, read: Callable[[str], Value]) -> Value | None:
        """A section that can't be read stays behind, to be kept as a comment."""
        with suppress(Misread, KeyError):
            value = read(self.sections[section])
            del self.sections[section]
            return value
        return None

    def _waivers(self) -> list[Value]:
        codes = self._texts("waive")
        self.sections["waive"] = ", ".join(str(code) for code in codes if code not in WAIVABLE)
        return [code for code in codes if code in WAIVABLE]

    def _race(self) -> Value:
        races, tags = self.book.races, [unquoted(tag) for tag in self.block.tags]
        name, own = self._own("race", self.sections.pop("race", ""))
        if own:
            return {"name": name, **nested(own)}
        tags += [name] * bool(name)
        race = next(filter(None, (races.find(word) for tag in tags for word in (tag, *tag.split()))), None)
        if others := [tag for tag in tags if not races.find(tag) and fold(tag) not in ("npc", "waiting", *_STATUSES)]:
            self.report.comments.append(", ".join(others))
            if not race:
                self.report.remark(
                    f"is taken to be {DEFAULT_RACE}, since {quoted(', '.join(others))} names no known race"
                )
        return (race or races.find(DEFAULT_RACE) or next(iter(races), Race(DEFAULT_RACE))).name

    def _own(self, key: str, text: str) -> tuple[str, Keys]:
        """A name, and the figures of its own that `show` puts after it."""
        name, facts = with_facts(text)
        if not facts or not all(map(equation, facts)):
            return unquoted(text), {}
        own = {each: value for fact in facts for each, value in equation(fact).items()}
        return unquoted(name), self.report.sound(key, unquoted(name), own)

    def _skills(self, noun: str) -> list[Value]:
        skills: dict[str, Value] = {}
        for part in self._items(f"{noun}s"):
            name, own = self._own(f"{noun}s", re.sub(r"(?<=\S) ?\( ?[0-9½./]+ ?\)$", "", part))
            known = self.lookup.skills_called(name, noun) or ([] if own else self.lookup.skills_called(name, ""))
            for skill in known:
                listed = skill.name if skill.listing.noun == noun else f"{skill.listing.noun}:{skill.name}"
                skills.setdefault(fold(skill.name), {"name": listed, **nested(own)} if own else listed)
            if not known:
                costs = [skill_cost(talent, self.book.house_rules) for talent in self.book.talents]
                usual: Keys = {"min_iq": 0} if noun == "spell" else {"cost": mode(costs) if costs else 0}
                skills.setdefault(fold(name), {"name": name, **usual, **nested(own)})
                self.report.unknown(noun, name, self.book.catalogs()[f"{noun}s"].names())
        return list(skills.values())

    def _studies(self) -> list[Value]:
        names = self._texts("studying")
        known = [name for name in names if self.lookup.skills_called(str(name), "")]
        self.sections["studying"] = ", ".join(str(name) for name in names if name not in known)
        return known

    def _effects(self) -> int:
        """Only the journal can hold effects, a death or a retirement. Gives what the effects add to damage."""
        for status in self.tags & _STATUSES.keys():
            self.report.set_aside(status, f": add a {_STATUSES[status]}: event to the journal")
        bonus = 0
        for effect in self._items("effects"):
            self.report.set_aside(f"Effect: {effect}", ": add an effect: event to the journal")
            bonus += sum(int(str(figure(fact).get("modifiers.damage", 0))) for fact in with_facts(effect)[1])
        return bonus

    def _own_ma(self, made: Figure, rules: HouseRules) -> int | None:
        """A stat block may give MA before or after talents, armor or load. None if the race's explains it."""
        if isinstance(base := self._value("ma", _WHOLE), int):
            return base
        stated = self.block.scores.get("ma", (made.ma, None))[0]
        unburdened = adjust(replace(made, holdings=()), 0, rules).ma.total
        burdened = (adjust(made, 0, replace(rules, penalties=each)).ma.total for each in ("load", "armor"))
        return None if stated in (made.ma, unburdened, *burdened) else max(0, stated - unburdened + made.ma)

    def _role(
        self, breaches: list[Problem], waived: list[Value], ma: int | None, abilities: list[Value]
    ) -> dict[str, Value | None]:
        """What they say that they are, or else a player if they are a legal one."""
        reasons = [each.message for each in breaches]
        if self._value("role", lambda text: scalars.choice(text, ("player",))) and ma is None and not abilities:
            for each in breaches:
                self.report.remark(f"has {each.code} waived: {each.message}")
            return {"waive": [*waived, *dict.fromkeys(each.code for each in breaches)]}
        reasons += ["their MA is not what their race and talents give"] * (ma is not None)
        reasons += ["only an NPC has abilities"] * bool(abilities)
        if stated := [
            f"{key.upper()} {own} ({now})" for key, (own, now) in self.block.scores.items() if now is not None
        ]:
            self.report.comments.append(
                f"The stat block gave {', '.join(stated)}. Tripsheet works out adjusted values itself."
            )
        if reasons and "npc" not in self.tags:
            self.report.remark(f"comes in as an NPC, not being a legal point-buy character: {'; '.join(reasons)}")
        return {"npc": "npc" in self.tags or bool(reasons), "ma": ma, "abilities": abilities}


def _weight(text: str) -> Value:
    within(scalars.weight, 0)(text)
    return text
