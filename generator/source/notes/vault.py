"""What can be settled only among all the notes: which are published, and at which addresses."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from generator.language.letters import tidy
from generator.language.names import fold
from generator.problems import Position, Problems
from generator.source.layout import MARKDOWN, in_folders
from generator.source.notes.hiding import speaks_of_hiding
from generator.source.notes.properties import PLACEHOLDER
from generator.source.schema.documents import SettingsKeys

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
    settings: SettingsKeys, groups: tuple[Documents, ...], texts: Mapping[str, str | None], problems: Problems
) -> tuple[Documents, ...]:
    """The same groups of documents, without drawings, each document hidden if it should be and at its own address."""
    everything = [each for group in groups for each in group]
    templates = {each.path for each in everything if _is_template(each, texts[each.path] or "")}
    marks = (each for each in everything if each.note.marked and each.path not in templates)
    only_marked = _only_marked(settings, next(marks, None), problems)
    settled = {}
    for each in everything:
        if each.path in templates and any(problem.severity == "error" for problem in each.problems):
            continue
        hidden = (
            each.note.hidden
            or each.path in templates
            or (settings.gm_folders and in_folders(each.path, settings.gm_folders))
            or (only_marked and _is_note(each) and not each.note.marked)
            or _in_unpublished_folder(each, problems)
        )
        if not each.note.drawing:
            settled[each.path] = replace(each, keys=each.keys.model_copy(update={"gm_only": True})) if hidden else each
    settled |= {each.path: each for each in _moved(settled.values())}
    return tuple(tuple(settled[each.path] for each in group if each.path in settled) for group in groups)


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


def _moved(documents: Iterable[Document[Any]]) -> Iterable[Document[Any]]:
    """Those that must give way. The public ones choose first, so that nothing hidden moves one of them.

    Two files that hold characters or events stay where they are: one may be a copy, and the clash is reported.
    """

    def counts(each: Document[Any]) -> bool:
        return not _is_note(each) or bool(getattr(each.keys, "events", ()))

    def claim(each: Document[Any]) -> tuple[bool, bool, bool, str]:
        exact = posixpath.splitext(each.path)[0].partition("/")[2] == each.address
        return each.keys.gm_only, not counts(each), not exact, each.path

    taken: set[str] = set(OWN_PAGES)
    counting: set[str] = set()
    for each in sorted(documents, key=claim):
        clashes = counts(each) and each.address in counting
        counting |= {each.address} if counts(each) else set()
        if not clashes and (each.address in taken or (each.keys.gm_only and _LISTS.match(each.address))):
            digest = sha256(tidy(each.path).encode(errors="replace")).hexdigest()[:8]
            yield replace(each, address=f"{each.address}-{digest}")
        taken.add(each.address)
