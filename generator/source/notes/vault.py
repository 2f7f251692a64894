"""What can be settled only among all the notes: which are published, and at which addresses."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from hashlib import sha256
from itertools import chain, compress
from typing import TYPE_CHECKING, Any, NamedTuple

from generator.language.letters import tidy
from generator.language.names import fold
from generator.memory import FORGETFUL, Memory
from generator.problems import Position, Problem, Problems
from generator.source.layout import MARKDOWN, in_folders
from generator.source.notes.hiding import speaks_of_hiding
from generator.source.notes.properties import PLACEHOLDER
from generator.source.schema.documents import EntryKeys, SettingsKeys

if TYPE_CHECKING:
    from generator.source.reading import Document

Documents = tuple["Document[Any]", ...]
_CHAPTERS = (
    "index creation races talents spells equipment load success-rolls experience risk-rolls monsters house-rules"
)
# The addresses of Tripsheet's own pages.
OWN_PAGES = frozenset(
    [
        *("downtime", "jobs"),
        *(f"lists/{name}" for name in ("party", "characters", "journal", "pages", "print")),
        *(f"rules/{name}" for name in _CHAPTERS.split()),
    ]
)
_LISTS = re.compile(r"lists/(tags|folders)(/|$)")
_TEMPLATES = re.compile(r"[0-9z]*templat(es?|er)")
# Quartz leaves out the first of these, and Jekyll the second.
UNPUBLISHED = re.compile(r"content/(private|(?:.*/)?_drafts)/", re.IGNORECASE)


def settle(
    settings: SettingsKeys,
    groups: tuple[Documents, ...],
    texts: Mapping[str, str | None],
    problems: Problems,
    memory: Memory = FORGETFUL,
) -> tuple[Documents, ...]:
    """The same groups of documents, without drawings, each document hidden if it should be and at its own address."""

    def is_template(document: Document[Any]) -> bool:
        return _is_template(document, texts[document.path] or "")

    def standing(each: Document[Any]) -> tuple[Document[Any] | None, tuple[Problem, ...]]:
        found = Problems()
        if is_template(each) and any(problem.severity == "error" for problem in each.problems):
            return None, ()
        if (
            each.note.hidden
            or is_template(each)
            or (settings.gm_folders and in_folders(each.path, settings.gm_folders))
            or (only_marked and _is_note(each) and not each.note.marked)
            or _in_unpublished_folder(each, found)
        ):
            each = replace(each, keys=each.keys.model_copy(update={"gm_only": True}))
        return None if each.note.drawing else each, found.in_order()

    everything = list(chain(*groups))
    marks = compress(
        everything, memory.each("marked", lambda each: each.note.marked and not is_template(each), everything)
    )
    only_marked, kept = _only_marked(settings, next(marks, None), problems), []
    for number, group in enumerate(groups):
        standings = memory.each(f"standing {number}", standing, group, settings, only_marked)
        problems.take(problem for _, found in standings for problem in found)
        kept.append([each for each, _ in standings if each])
    claims = memory.each("claim", _claim, chain(*kept))
    moved = memory.last("moved", lambda: _moved(claims), claims)
    giving_way = [each for each in chain(*kept) if each.path in moved] if moved else []
    placed = {each.path: each for each in memory.each("moving", _aside, giving_way)}
    return tuple(tuple([placed.get(each.path, each) for each in group] if placed else group) for group in kept)


def may_hide(path: str, text: str) -> bool:
    """Whether a file may be hidden in another tool's way, by its bare text. It errs towards yes."""
    folders = map(fold, path.split("/")[1:-1])
    return bool(UNPUBLISHED.match(f"{path}/")) or any(map(_TEMPLATES.fullmatch, folders)) or speaks_of_hiding(text)


def _is_note(document: Document[Any]) -> bool:
    return document.path.lower().endswith(MARKDOWN)


def _is_template(document: Document[Any], text: str) -> bool:
    """A plain page in a folder of that name may be about spell templates."""
    if "templat" not in document.path.lower() or not _is_note(document):
        return False
    folders = map(fold, document.path.split("/")[1:-1])
    return any(map(_TEMPLATES.fullmatch, folders)) and bool(document.note.foreign or PLACEHOLDER.search(text))


def _only_marked(settings: SettingsKeys, first: Document[Any] | None, problems: Problems) -> bool:
    if settings.publish or not first:
        return settings.publish == "marked"
    message = "some notes are marked to be published, as this one is, so the players see no note that isn't"
    hint = (
        "To keep it so, write publish: marked in content/campaign.yaml. To publish the others too, write publish: all."
    )
    problems.add("marked-pages", Position(first.path), message, hint)
    return True


def _in_unpublished_folder(document: Document[Any], problems: Problems) -> bool:
    found, keys = UNPUBLISHED.match(document.path), document.keys
    if not found or not _is_note(document) or keys.gm_only or document.note.marked or "gm_only" in keys.origin.values:
        return False
    message = "other tools don't publish a folder of this name, so the players don't see its notes"
    hint = f"Write gm_folders: [{found[1]}] in content/campaign.yaml, or rename the folder to publish it."
    problems.add("maybe-secret", Position(found[0].rstrip("/")), message, hint)
    return True


class _Claim(NamedTuple):
    """To an address. The public ones choose first, so that nothing hidden moves one of them."""

    hidden: bool
    mere_note: bool
    inexact: bool
    path: str
    address: str


def _claim(each: Document[Any]) -> _Claim:
    exact = posixpath.splitext(each.path)[0].partition("/")[2] == each.address
    mere_note = _is_note(each) and not (isinstance(each.keys, EntryKeys) and each.keys.events)
    return _Claim(each.keys.gm_only, mere_note, not exact, each.path, each.address)


def _moved(claims: Iterable[_Claim]) -> set[str]:
    """The paths of those that must give way.

    Two files that hold characters or events stay where they are: one may be a copy, and the clash is reported.
    """
    taken, counting, moved = set(OWN_PAGES), set[str](), set[str]()
    for each in sorted(claims):
        clashes = not each.mere_note and each.address in counting
        if not each.mere_note:
            counting.add(each.address)
        if not clashes and (each.address in taken or (each.hidden and _LISTS.match(each.address))):
            moved.add(each.path)
        taken.add(each.address)
    return moved


def _aside(each: Document[Any]) -> Document[Any]:
    digest = sha256(tidy(each.path).encode(errors="replace")).hexdigest()[:8]
    return replace(each, address=f"{each.address}-{digest}")
