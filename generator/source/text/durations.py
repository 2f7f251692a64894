"""Lengths of time in words, as in "3 weeks at the inn"."""

import re
from dataclasses import dataclass
from fractions import Fraction

from generator.problems import Misread
from generator.source.text import scalars

_UNIT = "|".join(scalars.WEEKS_IN)
_COUNT = r"[0-9][0-9.,/]{0,12}(?: ?[½¼¾]| [0-9]/[0-9])?|[½¼¾]|(?:half )?an?(?: few| couple(?: of)?)?|several|some|"
_ONE = rf"({_COUNT}{'|'.join(scalars.COUNTS)})(?: more| full| whole)?[ -]?({_UNIT})s?\b(?:['\u2019]s?)?"
_LENGTH = re.compile(rf"(?<![\w.,/]){_ONE}(?:,? (?:and )?{_ONE})?(?: and a half)?", re.IGNORECASE)
# A length says how long only where it opens the text, or follows "for" or a break in it.
_LEADS_IN = re.compile(r"(?:^|\bfor |[,;:(] ?| [-\u2013\u2014] )$", re.IGNORECASE)
_NOT_HOW_LONG = re.compile(r" ?(?:ago|late|later|early|earlier|after|before|from|away|or)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Duration:
    """`weeks` is None unless the words plainly give a whole number of them. `rest` is what else the text says."""

    words: str
    weeks: int | None
    rest: str


def duration_in(text: str) -> Duration | None:
    if not (found := _LENGTH.search(text)):
        return None
    before, after = text[: found.start()], text[found.end() :]
    plain = _LEADS_IN.search(before) and not _NOT_HOW_LONG.match(after) and not _LENGTH.search(after)
    try:
        weeks = sum((_weeks(*found.group(n, n + 1)) for n in (1, 3) if found[n]), Fraction())
    except Misread:
        weeks = Fraction()
    whole = plain and weeks > 0 and weeks.denominator == 1 and not found[0].lower().endswith("half")
    rest = _LEADS_IN.sub("", before).strip() + " " + re.sub(r"^(?:[ ,;:)\u2013\u2014-]|of )+", "", after)
    return Duration(found[0], int(weeks) if whole else None, rest.strip(" ."))


def _weeks(count: str, unit: str) -> Fraction:
    number = scalars.COUNTS.get(count.lower()) or scalars.number(count)
    return number * Fraction(scalars.WEEKS_IN[unit.lower()])
