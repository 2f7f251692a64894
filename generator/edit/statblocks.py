"""Find TFT stat blocks in text, however it is wrapped, and cut each into its parts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from generator.edit.phrases import QUOTE, masked, unquoted, unspoken
from generator.rules.catalog import Rulebook
from generator.source.fields import Name
from generator.source.lookup import find_counted
from generator.source.problems import Misread, Position

_SCORE = (
    r"(ST|DX|IQ|MA)\s*+[:=]?\s*+([0-9]{1,12})(?:\s*+\(\s*+(?:adj\w*\s*+)?([-\u2212]?[0-9]{1,12})\s*+\)|/([0-9]{1,3}))?"
)
_SCORES = re.compile(
    rf"(?<![^\W_])(?:{_SCORE}[\s,;/|.]*+){{3,4}}|,\s*+stash(?=\s++(?:Equipment|Money|Stowed):)", re.IGNORECASE
)
_SECTIONS = {
    "talents": "talents?|skills",
    "spells": "spells?",
    "languages": "languages?",
    "studying": "studying",
    "abilities": r"(?:special\s+)?abilities",
    "weapons": "weapons?",
    "armor": "armou?r",
    "equipment": r"equipment|gear|possessions|(?:magic\s+)?items",
    "stowed": "stowed",
    "money": "money|cash",
    "ep": "[ex]p",
    "wounds": "wounds",
    "points_bought": r"points\s+bought",
    "house_rules": r"house\s+rules",
    "waive": "waived",
    "advantage": "advantages?",
    "disadvantage": "disadvantages?",
    "effects": "effects",
    "race": "race",
    "ma": r"base\s+ma",
    "player": "player",
    "role": "role",
    "capacity": "capacity",
    "gm_only": r"gm\s+only",
}
_KNOWN_LABEL = "|".join(f"(?P<{name}>{spellings})" for name, spellings in _SECTIONS.items())
_LABEL = re.compile(
    rf"(?<!\w)(?:(?i:(?:{_KNOWN_LABEL})(?:\s+(?:includes?\s*:?|known\s*:)|\s*:))"
    r"|(?P<other>[A-Z][a-z]{1,20}(?: [a-z]{1,20})?:(?=\s)))"
)
_NAME_WORD = re.compile(r"[^\W\d_][\w'\u2019-]*")
_PARAGRAPH = re.compile(r"\n[^\S\n]*+\n")
_HEAD_LABELS = ("Name:", "Race:", "Age:")
_PARTICLES = ("of", "the", "de", "van", "von", "al", "ap")
# A heading is short, so only this much of the text before the scores is searched for it.
_LONGEST_HEAD = 300


@dataclass(frozen=True)
class Block:
    """`tags` follow the name in the heading. `stray` is text that belongs to no section."""

    line: int
    name: str
    tags: tuple[str, ...]
    scores: dict[str, tuple[int, int | None]]
    sections: dict[str, str]
    stray: tuple[str, ...]


def blocks(text: str, book: Rulebook) -> Iterator[Block]:
    bare = re.sub(r"(?m)^Race: .* = .*\)$", lambda line: masked(line[0]), unspoken(text))
    runs = [
        run for run in _SCORES.finditer(bare) if not _scores(run[0]) or {"st", "dx", "iq"} <= _scores(run[0]).keys()
    ]
    heads = []
    for before, run in zip([None, *runs], runs, strict=False):
        start = max(before.end() if before else 0, run.start() - _LONGEST_HEAD)
        heads.append(start + _head_start(bare[start : run.start()].rstrip(), before is not None, book))
    line, counted = 1, 0
    for i, run in enumerate(runs):
        line, counted = line + text.count("\n", counted, heads[i]), heads[i]
        name, tags = _heading(text[heads[i] : run.start()])
        sections, stray = _sections(text[run.end() : heads[i + 1] if i + 1 < len(runs) else len(text)])
        preamble = text[: heads[0]].split("\n") if i == 0 else []
        yield Block(line, name, tags, _scores(run[0]), sections, tuple(filter(str.strip, [*preamble, *stray])))


def _scores(run: str) -> dict[str, tuple[int, int | None]]:
    found = re.findall(_SCORE, run, re.IGNORECASE)
    return {
        name.lower(): (int(own), int((a or b).replace("\u2212", "-")) if a or b else None) for name, own, a, b in found
    }


def _head_start(text: str, follows_block: bool, book: Rulebook) -> int:
    """Where the next figure's name starts, in the text that leads up to their scores."""
    floor = max((gap.end() for gap in _PARAGRAPH.finditer(text)), default=0)
    # Only a list that runs on from the figure before can hide the start of a name.
    runs_on = follows_block and floor == 0
    labels = [
        label
        for label in _LABEL.finditer(text, floor)
        if label[0] not in _HEAD_LABELS and (runs_on or not label["other"])
    ]
    in_list = bool(labels) or (runs_on and len(text) >= _LONGEST_HEAD - 20)
    floor = labels[-1].end() if labels else floor
    races = [
        mark.start()
        for mark in re.finditer(r"[,/(]\s*(?=(\w+))", text)
        if mark.start() > floor and book.races.called(mark[1])
    ]
    last_line = text.rfind("\n") + 1
    if not races and last_line >= floor and (last_line or not in_list):
        return max(floor, last_line if in_list else _without_preamble(text, floor, len(text)))
    name_end = races[0 if not in_list else -1] if races else len(text)
    if not in_list:
        return _without_preamble(text, floor, name_end)
    if quote := re.search(r'"[^"]*"\s*$', text[floor:name_end]):
        return floor + quote.start()
    cut = max([floor, *(mark.end() for mark in re.finditer(r"[,;]|[.)](?=\s)", text[:name_end]))])
    return cut if text[cut - 1] in ".)" else cut + _end_of_item(text[cut:name_end], book)


def _without_preamble(text: str, floor: int, name_end: int) -> int:
    """A name may be wrapped, so lines above its last belong to it while they read as part of a name."""
    start = max(floor, text.rfind("\n", floor, len(text[:name_end].rstrip())) + 1)
    while start > floor:
        above = max(floor, text.rfind("\n", floor, start - 1) + 1)
        words = text[above:name_end].split()
        wrapped = all(word in _PARTICLES or (_NAME_WORD.fullmatch(word) and not word.islower()) for word in words)
        if len(words) > 4 or not wrapped or text[above:start].isupper():
            break
        start = above
    return start


def _end_of_item(text: str, book: Rulebook) -> int:
    """In "Staff Harl Tamsin", where the last thing of one figure's list ends and the next figure's name starts."""
    words = list(re.finditer(r"\S+", text))
    starts = [word.start() for word in words[1:] if not word[0][0].islower()]
    known = [start for start in starts if _is_listed(" ".join(text[:start].split()), book)]
    on_new_line = [word.start() for word in words[1:] if text[: word.start()].rstrip(" ").endswith("\n")]
    both = [start for start in known if start in on_new_line]
    return next(
        iter(both[-1:] or known[-1:] or [s for s in on_new_line if s in starts][-1:] or starts[:1] or on_new_line[-1:]),
        0,
    )


def _is_listed(text: str, book: Rulebook) -> bool:
    try:
        return any(
            find_counted(catalog, Name(text, Position("")))[0]
            for catalog in (book.equipment, book.talents, book.spells)
        )
    except Misread:
        return False


def _heading(text: str) -> tuple[str, tuple[str, ...]]:
    text = re.sub(
        r"(?i)^name\s*:|\brace\s*:", lambda label: "," * bool(label.start()), " ".join(text.split()).strip("#*_ ")
    )
    if quote := QUOTE.match(text := text.strip()):
        return unquoted(quote[0]), _heading("-" + text[quote.end() :])[1]
    name, text = re.split(r"\s*(?:[,/(;|]| [-\u2013\u2014] |$)", text, maxsplit=1)
    tags = (tag.strip(" .:*_") for tag in re.split(r"[,/();|]| [-\u2013\u2014] ", text))
    return name.strip(" .:*_"), tuple(filter(None, tags))


def _sections(body: str) -> tuple[dict[str, str], list[str]]:
    labels = list(_LABEL.finditer(masked(body)))
    sections: dict[str, str] = {}
    stray = [body[: labels[0].start()] if labels else body]
    for label, after in zip(labels, [*labels[1:], None], strict=False):
        text = body[label.end() : after.start() if after else len(body)]
        if label["other"]:
            stray.append(label[0] + text)
            continue
        # A list ends at an empty line, unless a comma says that it goes on.
        gap = next(
            (
                gap
                for gap in _PARAGRAPH.finditer(text)
                if text[max(0, gap.start() - 9) : gap.start()].strip()[-1:] not in ("", ",")
            ),
            None,
        )
        name = next(name for name in _SECTIONS if label[name])
        own = " ".join(re.sub(r"(?<=\w[-/])\n", "", text[: gap.start() if gap else None]).split()).rstrip(".;, ")
        sections[name] = f"{sections[name]}, {own}" if name in sections else own
        stray += [text[gap.end() :]] if gap else []
    return sections, stray
