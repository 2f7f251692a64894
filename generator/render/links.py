"""Work out where each link and image leads, for one audience."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import unquote

from generator.language.names import fold
from generator.problems import Misread
from generator.render.markdown.converted import Converted, Destination, Reference, anchor_of
from generator.render.routes import PDFS, RESERVED
from generator.rules.catalog import Prose
from generator.source.layout import MARKDOWN, YAML
from generator.view.characters import Picture
from generator.view.targets import Target, Targets

PORTRAIT_PIXELS, FIGURE_PIXELS = 480, 1600
IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
_OUTWARD = re.compile(r"(https?://|mailto:)\S", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


@dataclass(frozen=True)
class Asset:
    path: str
    data: bytes
    size: tuple[int, int] = (0, 0)


class Supply(Protocol):
    """Converted texts, the campaign's files, and a memory for slow work."""

    texts: dict[str, Converted]

    def asset(self, home: str, target: str, pixels: int = 0) -> Asset: ...

    def remember(self, inputs: str, work: Callable[[], bytes]) -> bytes: ...


class Links:
    """`media` collects the files that were asked for, which are the only ones to be published."""

    def __init__(self, materials: Supply, targets: Targets, pdfs: bool = True) -> None:
        self.materials, self.targets, self.pdfs = materials, targets, pdfs
        self.media: dict[str, bytes] = {}
        self._wiki: dict[Reference, Destination] = {}

    def converted(self, prose: Prose) -> Converted:
        return self.materials.texts[prose.text]

    def resolve(self, reference: Reference, prose: Prose) -> Destination | None:
        try:
            return self.follow(reference, prose)
        except Misread:
            return None

    def portrait(self, picture: Picture) -> Destination | None:
        try:
            return self._published(self.materials.asset(picture.home, picture.path, PORTRAIT_PIXELS))
        except Misread:
            return None

    def follow(self, reference: Reference, prose: Prose) -> Destination | None:
        """Raises `Misread`, with the reason, for a reference that leads nowhere."""
        if reference.kind == "wiki":
            if reference not in self._wiki:
                self._wiki[reference] = self._follow_wiki(reference)
            return self._wiki[reference]
        target = reference.target.strip()
        if reference.kind == "link" and _OUTWARD.match(target):
            return Destination(target, external=True)
        if _SCHEME.match(target):
            raise Misread("outside-campaign", "it lies outside the campaign's folder")
        if reference.kind == "image":
            return self._published(self.materials.asset(prose.home, unquote(target), FIGURE_PIXELS))
        path, _, anchor = map(unquote, target.partition("#"))
        if path:
            return self._follow_path(prose.home, path.replace("\\", "/"), anchor)
        return Destination(f"#{self._heading(prose, anchor)}", external=True)

    def matches(self, text: str) -> tuple[list[Target], str]:
        """What a wiki link names, and the heading that it asks for."""
        name, _, heading = text.partition("#")
        found = self.targets.find(text) if "#" in text else []
        return (found, "") if found else (self.targets.find(name), heading)

    def _follow_wiki(self, reference: Reference) -> Destination:
        found, heading = self.matches(reference.target)
        if not found:
            raise Misread("missing", "nothing has that name")
        target, typed = found[0], reference.target
        # A page is called by its title, unless the writer's own words fit the sentence better.
        titled = target.source and (fold(typed) == fold(target.title) or re.search(r"[-_/]|^[0-9]", typed))
        return Destination(self._href(target, heading), target.title if titled and not reference.labelled else "")

    def _follow_path(self, home: str, path: str, anchor: str) -> Destination | None:
        whole = posixpath.normpath(f"content{path}" if path.startswith("/") else posixpath.join(home, path))
        stem, ending = posixpath.splitext(whole.lower())
        address = stem.removeprefix("content/")
        if ending in (*MARKDOWN, *YAML, ""):
            if not (target := self.targets.made_from(whole if ending else f"{whole}.md")):
                raise Misread("missing", "there is no such page")
            return Destination(self._href(target, anchor))
        address = address.removeprefix("../")
        target = self.targets.at(f"{address}.html")
        if ending == ".html" and target:
            return Destination(self._href(target, anchor))
        if ending == ".html" and address in ("index", *RESERVED):
            place = f"{address}.html#{anchor}"
            return Destination(place if self.targets.at(place) else f"{address}.html")
        try:
            return self._published(self.materials.asset(home, path, FIGURE_PIXELS if ending in IMAGES else 0))
        except Misread:
            if ending != ".pdf" or not (address in PDFS or (target and target.noun in ("character", "entry"))):
                raise
        return Destination(f"{address}.pdf") if self.pdfs else None

    def _href(self, target: Target, heading: str) -> str:
        if not heading or "#" in target.href:
            return target.href
        return f"{target.href}#{self._heading(target.text, heading)}"

    def _heading(self, prose: Prose | None, typed: str) -> str:
        anchors = [anchor for _, anchor, _ in self.converted(prose).headings] if prose else []
        if (anchor := typed if typed in anchors else anchor_of(typed)) not in anchors:
            raise Misread("missing", "the page has no such heading")
        return anchor

    def _published(self, asset: Asset) -> Destination:
        self.media[asset.path] = asset.data
        return Destination(asset.path, size=asset.size)
