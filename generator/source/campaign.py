"""Read all of a campaign's files."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from generator.rules.catalog import Prose, Rulebook
from generator.rules.names import fold
from generator.rules.notation import upper_first
from generator.source import limits, scalars
from generator.source.character import CharacterKeys
from generator.source.decoding import decode, tidy
from generator.source.documents import EntryKeys, PageKeys, SettingsKeys
from generator.source.files import File, Files
from generator.source.model import Model, Passage, Reading
from generator.source.nodes import Mapping, Node, Scalar
from generator.source.parsing import parse
from generator.source.problems import CampaignError, Misread, Position, Problems, quoted
from generator.source.rulebook import amend
from generator.source.slugs import slug

M = TypeVar("M", bound=Model, covariant=True)
DATA = Path(__file__).parent.parent / "data"
_HEADING = re.compile(r"# +(\S.*)")
_NAME_LINE = re.compile(r"(?:name|title): *(.+)", re.IGNORECASE)
_LOOSE_KEY = re.compile(r"\s*gm[ _-]?only\s*:", re.IGNORECASE)


@dataclass(frozen=True)
class Document(Generic[M]):
    """One source file. `address` is its page's path in the site, without the ending.

    `heading` is the name that the file gives itself outside its keys, or in keys that couldn't be read.
    """

    path: str
    stem: str
    address: str
    keys: M
    readable: bool
    body: Prose | None
    heading: str
    passages: tuple[Passage, ...]
    letters: tuple[tuple[str, Position], ...]

    @property
    def title(self) -> str:
        words = re.sub(r"[-_\s]+", " ", re.sub(r"^[0-9]+[-_. ]+(?=\D)", "", self.stem)).strip() or self.stem
        return getattr(self.keys, "title", "") or self.heading or upper_first(words)


@dataclass(frozen=True)
class Sources:
    """`book` is the rulebook at the start. `skipped` has the paths that couldn't be opened."""

    root: Path
    settings: Document[SettingsKeys]
    built_in: Rulebook
    book: Rulebook
    characters: tuple[Document[CharacterKeys], ...]
    entries: tuple[Document[EntryKeys], ...]
    pages: tuple[Document[PageKeys], ...]
    skipped: tuple[str, ...]


@cache
def built_in_rules() -> Rulebook:
    book, problems = Rulebook(), Problems()
    for name in ("house_rules", "races", "talents", "spells", "equipment", "jobs"):
        file = File(f"{name}.yaml", (DATA / f"{name}.yaml").read_bytes())
        book = amend(book, read_document(file, SettingsKeys, problems).keys, problems)
    problems.verdict(strict=True)
    return book


def read_sources(files: Files) -> Sources:
    """Problems join those in `files.problems`. Raises `CampaignError` only for a format newer than ours."""
    problems = files.problems
    settings = read_document(files.settings or File("content/campaign.yaml", b""), SettingsKeys, problems)
    if any(posixpath.splitext(path.lower())[0] in ("content", "content/campaign") for path in files.skipped):
        settings = replace(settings, readable=False)
        settings.keys.origin.faulty.update(SettingsKeys.model_fields)
    sources = Sources(
        root=files.root,
        settings=settings,
        built_in=built_in_rules(),
        book=amend(built_in_rules(), settings.keys, problems),
        characters=tuple(read_document(file, CharacterKeys, problems, "characters") for file in files.characters),
        entries=tuple(read_document(file, EntryKeys, problems, "journal") for file in files.journal),
        pages=tuple(read_document(file, PageKeys, problems) for file in files.pages),
        skipped=tuple(files.skipped),
    )
    _check_distinct(sources, problems)
    return sources


def read_document(file: File, model: type[M], problems: Problems, folder: str = "") -> Document[M]:
    reading, start = Reading(problems), Position(file.path)
    body, heading, readable = None, "", True
    try:
        reading.lines = decode(file, problems).lines()
        if file.is_markdown:
            node, first = _front_matter(file.path, reading.lines)
        else:
            node, first = parse(file.path, reading.lines), len(reading.lines)
    except Misread as fault:
        problems.misread(fault, start)
        node, first, readable = None, len(reading.lines), False
    if model is SettingsKeys and isinstance(node, Mapping):
        _check_format(node)
    blank = node is None and not any(line.strip() for line in reading.lines[first:])
    if blank and readable and model is CharacterKeys:
        problems.add("missing-key", start, "the file is empty", "A character needs name:, st:, dx: and iq:.")
        readable = False
    elif blank and readable and model is not SettingsKeys:
        problems.add("empty-file", start, "the file is empty")
    # What is wrong with a file that couldn't be read has been said, so its stand-in is read in silence.
    keys = model.read(node or Mapping(start), reading) if readable else model.read(Scalar(start), Reading(Problems()))
    if file.is_markdown and readable:
        body, heading = _body(file.path, reading, first, getattr(keys, "title", ""))
    elif not readable:
        heading = next((found[1] for line in reading.lines if (found := _NAME_LINE.match(line))), "")
    parts = [folder] if folder else [slug(part) for part in file.path.split("/")[1:-1]]
    return Document(
        path=file.path,
        stem=tidy(file.stem),
        address="/".join([*parts, slug(file.stem)]),
        keys=keys,
        readable=readable and (node is None or isinstance(node, Mapping)),
        body=body,
        heading=heading,
        passages=tuple(reading.passages),
        letters=tuple(reading.letters),
    )


def _check_format(node: Mapping) -> None:
    """A newer file may mean anything, so this is the only thing said about it."""
    for key, value in node.pairs:
        if fold(key.text) == "format" and isinstance(value, Scalar):
            try:
                newer = scalars.number(value.text) > limits.FORMAT
            except Misread:
                return
            if newer:
                problems = Problems()
                message = f"this campaign is in format {value.text}, and this Tripsheet reads up to {limits.FORMAT}"
                problems.add("newer-format", value.at, message, "To open it, upgrade Tripsheet.")
                raise CampaignError(problems.in_order())


def _front_matter(path: str, lines: list[str]) -> tuple[Node | None, int]:
    """The keys between the two lines of hyphens, and the index of the first line of the body."""
    start = next((i for i, line in enumerate(lines) if line.strip()), 0)
    if re.fullmatch(r"\s*(-{3,}|\u2014-*)\s*", lines[start]):
        end = next(
            (i for i in range(start + 1, len(lines)) if re.fullmatch(r"(-{3,}|\u2014-*|\.\.\.)\s*", lines[i])), None
        )
        inner = [line for line in lines[start + 1 : end] if line.strip() and not line.startswith("#")]
        if end is not None and not inner:
            return None, end + 1
        if inner and re.match(r"\s*[\w -]{1,40}:|\s*[{\"']", inner[0]):
            if end is None:
                at = Position(path, start + 1, 1, 3, lines[start])
                raise Misread("front-matter", "the front matter is never closed", "End it with a line of ---.", at)
            return parse(path, lines[start + 1 : end], start + 2), end + 1
    for i, line in enumerate(lines[start : start + 12], start):
        if line.lstrip().startswith(("```", "~~~")):
            break
        if _LOOSE_KEY.match(line):
            message = "this key is outside any front matter, so the page would be public"
            raise Misread("front-matter", message, at=Position(path, i + 1, 1, len(line), line))
    return None, 0


def _next_filled(lines: list[str], start: int) -> int:
    return next((i for i in range(start, len(lines)) if lines[i].strip()), len(lines))


def _body(path: str, reading: Reading, first: int, title: str) -> tuple[Prose | None, str]:
    """The text of a Markdown file. A heading at its top serves as the title, and isn't repeated."""
    lines = reading.lines
    first = _next_filled(lines, first)
    top = _HEADING.fullmatch(lines[first]) if first < len(lines) else None
    heading = " ".join(tidy(top[1]).rstrip("# ").split()) if top else ""
    if re.search(r"[*`]|\[.*\]", heading[:200]):
        heading = "" if "[" in heading else re.sub(r"[*`]", "", heading)
    if heading and (not title or fold(title) == fold(heading)):
        first = _next_filled(lines, first + 1)
    if not (text := tidy("\n".join(lines[first:])).rstrip()):
        return None, heading
    prose, at = Prose(text, posixpath.dirname(path)), Position(path, first + 1, source=lines[first])
    reading.passages.append(Passage(prose, at, text))
    if not text.isascii():
        reading.letters += [(line, Position(path, i, source=line)) for i, line in enumerate(lines[first:], first + 1)]
    return prose, heading


def _check_distinct(sources: Sources, problems: Problems) -> None:
    documents: Iterable[Document[Model]] = (*sources.characters, *sources.entries, *sources.pages)
    addresses: dict[str, str] = {}
    for document in documents:
        if (other := addresses.setdefault(document.address, document.path)) != document.path:
            message = f"{document.path} and {other} would both be written to {document.address}.html"
            problems.add("path-clash", Position(document.path), message)
    names: dict[str, Position] = {}
    for character in sources.characters:
        name, at = character.keys.name, character.keys.origin.at("name")
        if name and (first := names.setdefault(fold(name), at)) != at:
            problems.add("duplicate-name", at, f"{quoted(name)} is the name in both {at} and {first}")
