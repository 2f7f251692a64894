"""Read all of a campaign's files."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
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
from generator.source.front_matter import read_body, read_front_matter
from generator.source.model import Model, Passage, Reading
from generator.source.nodes import Mapping, Scalar
from generator.source.parsing import parse
from generator.source.problems import CampaignError, Misread, Position, Problems, quoted
from generator.source.rulebook import amend
from generator.source.slugs import slug
from generator.source.strays import report_doubts, says_gm_only

M = TypeVar("M", bound=Model, covariant=True)
DATA = Path(__file__).parent.parent / "data"
_NAME_LINE = re.compile(r"(?:name|title): *(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Document(Generic[M]):
    """One source file. `address` is its page's path in the site, without the ending.

    `heading` is the name that the file gives itself outside its keys, or in keys that couldn't be read.
    """

    path: str
    stem: str
    address: str
    keys: M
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
            node, first = read_front_matter(file.path, reading.lines)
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
        body, heading = read_body(file.path, reading, first, getattr(keys, "title", ""))
        text, at = tidy("\n".join(reading.lines[first:])), Position(file.path, first + 1)
        report_doubts(text, at, reading.lines, problems)
        if "gm_only" in model.model_fields and says_gm_only(text, at, reading.lines, problems):
            keys = keys.model_copy(update={"gm_only": True})
    elif not readable:
        heading = next((found[1] for line in reading.lines if (found := _NAME_LINE.match(line))), "")
    parts = [folder] if folder else [slug(part) for part in file.path.split("/")[1:-1]]
    return Document(
        path=file.path,
        stem=tidy(file.stem),
        address="/".join([*parts, slug(file.stem)]),
        keys=keys,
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
