"""Tidy Markdown's lines before conversion, so that lists mean what they look like, and cut long texts into pieces.

Python-Markdown wants a blank line before a list and four spaces for each level, and its time grows with the
square of a text's length. Pieces of bounded size keep the whole in step with the input.
"""

import re
from collections.abc import Iterator

# Stand-ins, from Unicode's noncharacters, for signs that must not be read as Markdown.
STAND_INS = {sign: chr(0xFDD0 + i) for i, sign in enumerate("|[]()*_`\\<!")}
RESTORE = str.maketrans({stand_in: sign for sign, stand_in in STAND_INS.items()})
_PIECE, _LONGEST_PIECE = 12_000, 24_000
_DEEPEST = 8
_FENCE = re.compile(r"(`{3,}|~{3,})[^`]*")
_ITEM = re.compile(r"( *)(?:[-*+\u2022]|([0-9]{1,9})[.)]) +(?=\S)")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,}+ *")
_TOO_DEEP = re.compile(rf"(?: *+(?:>|[-*+] |[0-9]{{1,9}}\. )){{{_DEEPEST + 1}}}")
_HEADING = re.compile(r"#{1,6} ")
_SPLITS_BLOCK = re.compile(r"[ >]*+(?:#|\[[^\]]*+\]:|[-=*_ ]++$)")
TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[ |:-]++")
_WIKI_BAR = re.compile(r"(\[\[[^\[\]|\n]{1,200}?)\\?\|(?=[^\[\]\n]{0,500}\]\])")
_MOST_SPLITS = 20
_MOST_COLUMNS = 60


def pieces(text: str) -> Iterator[str]:
    piece: list[str] = []
    size = 0
    fence = ""
    table_head: list[str] = []
    for line, open_fence in _tidied(text):
        at_break = size > _PIECE and not piece[-1] and line[:1].strip() and not _ITEM.match(line) and not fence
        if at_break or size > _LONGEST_PIECE:
            yield "\n".join([*piece, fence])
            piece, size = [fence] if fence else list(table_head), 0
        if not line or open_fence:
            table_head = []
        elif piece and not table_head and len(line) < 2000 and TABLE_RULE.fullmatch(line):
            table_head = [piece[-1][:2000], line]
        piece.append(line)
        size += len(line) + 1
        fence = open_fence
    yield "\n".join([*piece, fence])


def _tidied(text: str) -> Iterator[tuple[str, str]]:
    """Each line, with the fence that is open after it."""
    fence, previous, splits = "", "", 0
    # For each open list: the column of its markers as typed, and whether it is numbered.
    lists: list[tuple[int, bool]] = []
    for line in _short_lines(text.expandtabs(4)):
        if fence:
            closes = line.rstrip().startswith(fence) and not line.rstrip().strip(fence[0])
            yield (fence, "") if closes else (line, fence)
            fence, previous = "" if closes else fence, ""
            continue
        if opened := _FENCE.fullmatch(line):
            fence, lists = opened[1][:10], []
            yield fence, fence
            continue
        line = _defused(line) if line.strip() else ""
        indent = len(line) - len(line.lstrip())
        item = None if _RULE.fullmatch(line) else _ITEM.match(line)
        if item and (lists or (indent < 4 and (not previous or item[2] in (None, "1"))) or (previous and not item[2])):
            starts = not lists
            while lists[1:] and indent < lists[-1][0] - 1:
                lists.pop()
            if not lists or (indent > lists[-1][0] + 1 and len(lists) < _DEEPEST):
                lists.append((indent, bool(item[2])))
            if previous and (starts or (len(lists) == 1 and lists[0][1] != bool(item[2]))):
                yield "", ""
            lists[-1] = lists[-1][0], bool(item[2])
            line = "    " * (len(lists) - 1) + (f"{item[2]}. " if item[2] else "- ") + line[item.end() :]
        elif lists and line and not previous:
            lists = [each for each in lists if each[0] < indent]
            line = "    " * len(lists) + line.lstrip()
        elif _HEADING.match(line):
            lists = []
        splits = 0 if not line else splits + bool(_SPLITS_BLOCK.match(line))
        yield line, ""
        previous = line
        if splits > _MOST_SPLITS:
            yield "", ""
            previous, splits = "", 0


def _short_lines(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        start = 0
        while len(line) - start > _PIECE:
            cut = max(line.rfind(" ", start + _PIECE // 2, start + _PIECE), -1) + 1 or start + _PIECE
            yield line[start:cut]
            start = cut
        yield line[start:]


def _defused(line: str) -> str:
    if "[[" in line:
        # The bar in a wiki link would otherwise end a table's cell.
        line = _WIKI_BAR.sub(lambda found: found[1] + STAND_INS["|"], line)
    if line.count("|") > _MOST_COLUMNS:
        line = line.replace("|", STAND_INS["|"])
    if "    " * _DEEPEST in line:
        line = re.sub(f" {{{4 * _DEEPEST},}}", "    " * _DEEPEST, line)
    # A word joiner at the front makes a line with absurdly deep nesting plain text.
    return "\u2060" + line.lstrip() if _TOO_DEEP.match(line) and not _RULE.fullmatch(line) else line
