"""Converted Markdown, whose links and images are still to be filled in."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape, unescape
from typing import NamedTuple

from generator.language.secret_passages import UNSEEN
from generator.render.addresses import link

_REFERENCE = re.compile(r'<a data-ref="([0-9]+)">(.*?)</a>', re.DOTALL)
_IMAGE = re.compile(r'<img(?=[^>]*? data-ref="([0-9]+)")(?=[^>]*? alt="([^"]*)")(?:[^>"]|"[^"]*")*>')
_SPAN = re.compile(r'<span(?: class="([^"]*)")?[^>]*>|</span>')


class Reference(NamedTuple):
    """`kind` is wiki, embed, link, image or tag. A wiki link or an embed is `labelled` if it has a bar.

    `width` is the one asked for an image, in pixels.
    """

    kind: str
    target: str
    labelled: bool = False
    width: int = 0


@dataclass(frozen=True)
class Destination:
    """Where a reference leads: from the site's root, or out of the site. `title` replaces a link's text."""

    href: str
    title: str = ""
    external: bool = False
    size: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Converted:
    """`headings` has the level, anchor and text of each. Neither it nor `plain` holds a spoiler.

    `left_out` names the plug-in of each block that was left out.
    """

    markup: str
    references: tuple[Reference, ...]
    headings: tuple[tuple[int, str, str], ...]
    plain: str
    left_out: tuple[str, ...] = ()

    def to_bytes(self) -> bytes:
        return json.dumps(list(vars(self).values()), ensure_ascii=False).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Converted":
        markup, found, headings, plain, left_out = json.loads(data)
        return cls(markup, tuple(Reference(*each) for each in found), tuple(map(tuple, headings)), plain, (*left_out,))

    def filled(self, resolve: Callable[[Reference], Destination | None], anchors: bool, spoilers: bool = True) -> str:
        """The HTML. A reference that leads nowhere is left as its text. Without our CSS, leave `spoilers` out."""

        def href(to: Destination) -> str:
            return escape(to.href if to.external else link(to.href))

        def image(found: re.Match[str]) -> str:
            to = resolve(self.references[int(found[1])])
            alt = escape(unescape(found[2]))
            if not to:
                return alt
            return f'<img src="{href(to)}" alt="{alt}" width="{to.size[0]}" height="{to.size[1]}" loading="lazy">'

        def anchor(found: re.Match[str]) -> str:
            to = resolve(self.references[int(found[1])])
            if not to or (to.href.startswith("#") and not anchors):
                return found[2]
            return f'<a href="{href(to)}">{escape(to.title) or found[2]}</a>'

        markup = self.markup if spoilers else without_spoilers(self.markup)
        markup = _REFERENCE.sub(anchor, markup) if self.references else markup
        if "<img" in markup:
            markup = _IMAGE.sub(image, markup)
        if "<table>" in markup or "<pre>" in markup:
            markup = markup.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace(
                "</table>", "</table></div>"
            )
            markup = markup.replace("<pre>", '<pre tabindex="0">')
        return markup if anchors else re.sub(r'(<h[2-6]) id="[^"]*"', r"\1", markup)


def without_spoilers(markup: str) -> str:
    return without_spans(markup, "spoiler", UNSEEN)


def without_spans(markup: str, kind: str, instead: str = "") -> str:
    """The HTML without the spans whose class starts with `kind`, and without what they hold."""
    parts, done, depth = [], 0, 0
    for tag in _SPAN.finditer(markup) if f'<span class="{kind}' in markup else ():
        if depth:
            depth, done = depth + (-1 if tag[0] == "</span>" else 1), tag.end()
        elif (tag[1] or "").startswith(kind):
            parts += [markup[done : tag.start()], instead]
            depth = 1
    return "".join([*parts, markup[done:]])


def words_of(markup: str) -> str:
    return " ".join(unescape(re.sub(r"<[^>]*>", "", markup.replace("</t", " </t"))).split())


def anchor_of(heading: str) -> str:
    return re.sub(r"\W+", "-", re.sub("['\u2019]", "", heading.lower())).strip("-") or "section"
