"""Check what the rules can't: links, images, letters, output paths, and hidden names in public text."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

from generator.build.glyphs import unprintable
from generator.build.links import Links
from generator.build.shelf import PORTRAIT_PIXELS
from generator.render.converted import Reference, words_of
from generator.render.paths import RESERVED
from generator.rules.notation import listed
from generator.secret_passages import scan
from generator.source.asides import public_line, public_markdown
from generator.source.campaign import Document, Sources
from generator.source.decoding import tidy
from generator.source.model import Model, Passage
from generator.source.problems import Misread, Position, Problems, quoted

_CODE = re.compile(r"^ *```[^`]*+```|`[^`\n]++`", re.MULTILINE)
# Past this many in one text, more warnings would tell the reader nothing.
_MOST_WARNINGS = 200


def documents(sources: Sources) -> tuple[Document[Model], ...]:
    return (sources.settings, *sources.characters, *sources.entries, *sources.pages)


def proofread(sources: Sources, links: Links, fonts: Iterable[bytes], problems: Problems) -> None:
    """`links` are the GM's, so that a build for either audience reports the same."""
    for page in sources.pages:
        if page.address in RESERVED:
            message = f"{page.path} would be written to {page.address}.html, which is one of Tripsheet's own pages"
            problems.add("path-clash", Position(page.path), message, "Rename the file.")
    for document in documents(sources):
        for passage in document.passages:
            _check_references(passage, links, problems)
    for character in sources.characters:
        if portrait := character.keys.portrait:
            try:
                links.shelf.asset(character.path.rpartition("/")[0], portrait.text, PORTRAIT_PIXELS)
            except Misread as fault:
                _report_image(portrait.text, fault, portrait.at, problems)
    # Plain pages are never printed, and a browser finds fonts of its own.
    _check_letters((sources.settings, *sources.characters, *sources.entries), fonts, problems)
    _check_hidden_names(sources, links, problems)


class _Finder:
    """Finds things in a passage's source lines, in the order in which they come, passing over code."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.cursor = 0

    @cached_property
    def lines(self) -> list[str]:
        return tidy(self.passage.source).split("\n")

    @cached_property
    def text(self) -> str:
        return _CODE.sub(lambda code: re.sub(r"[^\n]", " ", code[0]), "\n".join(self.lines))

    @cached_property
    def starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def find(self, *needles: str) -> Position:
        for needle in needles:
            for start in (self.cursor, 0):
                if needle and (offset := self.text.find(needle, start)) >= 0:
                    self.cursor = offset + 1
                    index, at = bisect_right(self.starts, offset) - 1, self.passage.at
                    return Position(
                        at.file,
                        at.line + index,
                        offset - self.starts[index] + 1,
                        len(needle),
                        self.lines[index],
                    )
        return self.passage.at

    def reference(self, reference: Reference) -> Position:
        target = reference.target
        if reference.kind == "wiki":
            return self.find(f"[[{target}]]", f"[[{target}", target.partition(" ")[0])
        return self.find(f"({target}", target)


class _PublicFinder(_Finder):
    """Passes over secrets too."""

    @cached_property
    def text(self) -> str:
        letters = list(super().text)
        for secret in scan("\n".join(self.lines)).secrets:
            letters[secret.start : secret.stop] = re.sub(r"[^\n]", " ", "".join(letters[secret.start : secret.stop]))
        return "".join(letters)


def _check_references(passage: Passage, links: Links, problems: Problems) -> None:
    finder, warnings = _Finder(passage), 0
    for reference in links.converted(passage.prose).references:
        if warnings > _MOST_WARNINGS:
            return
        typed = reference.target
        try:
            links.follow(reference, passage.prose)
        except Misread as fault:
            warnings += 1
            at = finder.reference(reference)
            if reference.kind == "image" or fault.code == "limit":
                _report_image(typed, fault, at, problems)
            else:
                hint = problems.suggest(typed, links.targets.titles).strip() if reference.kind == "wiki" else ""
                problems.add("broken-link", at, f"the link to {quoted(typed)} leads nowhere: {fault.message}", hint)
        if reference.kind == "wiki" and (found := links.matches(typed)[0])[1:]:
            warnings += 1
            choices = [
                f"[[{each.noun}:{each.source.partition('/')[2].rpartition('.')[0] or each.title}]]"
                for each in found[:4]
            ]
            message = f"{quoted(typed)} names {len(found)} things, and the link leads to the first"
            problems.add("ambiguous-link", finder.reference(reference), message, f"Write {listed(choices, 'or')}")


def _report_image(typed: str, fault: Misread, at: Position, problems: Problems) -> None:
    code = "limit" if fault.code == "limit" else "bad-image"
    hint = "Check the name. The path starts from this file's folder." if fault.code == "missing" else ""
    problems.add(code, at, f"the image {quoted(typed)} can't be used: {fault.message}", hint)


def _check_letters(all_documents: Iterable[Document[Model]], fonts: Iterable[bytes], problems: Problems) -> None:
    uses = [use for document in all_documents for use in document.letters]
    missing = unprintable({letter for text, _ in uses for letter in text}, fonts)
    for text, at in uses if missing else ():
        if letter := next((each for each in text if each in missing), None):
            column = at.source.find(letter)
            name = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()
            place = at._replace(column=column + 1, length=1) if column >= 0 else at
            problems.add("missing-glyph", place, f"no font here has {quoted(letter)} ({name}), so it prints as a box")


def _check_hidden_names(sources: Sources, links: Links, problems: Problems) -> None:
    hidden = {
        each.keys.name: f"{each.address}.html"
        for each in sources.characters
        if each.keys.name and each.keys.gm_only and "names-hidden" not in each.keys.waive
    }
    if not hidden:
        return
    names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(hidden, key=len, reverse=True)))})(?!\w)")
    by_href = {href: name for name, href in hidden.items()}

    def warn(name: str, at: Position) -> None:
        hint = f"Move it into secret:, or let it stand with waive: names-hidden in {name}'s file."
        problems.add("names-hidden", at, f"this public text names {name}, who is gm_only", hint)

    for entry in sources.entries:
        if entry.keys.gm_only:
            continue
        events = [event for event in entry.keys.events if not event.gm_only and "names-hidden" not in event.waive]
        lines = [
            (entry.title, entry.keys.origin.at("title")),
            *((event.note, event.origin.at("note")) for event in events),
        ]
        for text, at in lines:
            for name in names.findall(public_line(text)):
                warn(name, at)
        for passage in entry.passages:
            if passage.prose not in (entry.keys.text, entry.body):
                continue
            prose = replace(passage.prose, text=public_markdown(passage.prose.text))
            finder, converted = _PublicFinder(passage), links.converted(prose)
            named = {name: finder.find(name) for name in dict.fromkeys(names.findall(words_of(converted.markup)))}
            for reference in converted.references:
                to = links.resolve(reference, prose)
                if to and to.href in by_href and by_href[to.href] not in named:
                    named[by_href[to.href]] = finder.reference(reference)
            for name, at in named.items():
                warn(name, at)
