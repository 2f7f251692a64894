"""Markdown into safe HTML. Links and images are left as numbered references, to be resolved for each audience."""

import html
import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element

import nh3
from markdown import Markdown
from markdown.blockprocessors import HashHeaderProcessor, ReferenceProcessor
from markdown.extensions.fenced_code import FencedCodeExtension
from markdown.extensions.sane_lists import SaneListExtension
from markdown.extensions.tables import TableExtension
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from generator.language.secret_passages import scan
from generator.language.tags import TAG
from generator.render.markdown.converted import (
    Converted,
    anchor_of,
    without_spans,
    without_spoilers,
    words_of,
)
from generator.render.markdown.outline import RESTORE, STAND_INS, pieces
from generator.render.markdown.references import WIKI_LINK, Numbered, Tag, WikiLink
from generator.render.markdown.secret_marks import fill_slots, with_slots
from generator.render.markdown.spoilers import cover_spoilers, shield_bars

_RESTORE_HTML = RESTORE | {ord(STAND_INS["<"]): "&lt;"}
_ANY_STAND_IN = re.compile("[\ufdd0-\ufdef]")
_SIGNS = re.compile(r"[\[\]()*_`\\<&#]")
_FEW_SIGNS, _MOST_SIGNS = 60, 240
_DEEPEST_BRACKET = 4
# Each inline pattern is tried on each paragraph, so those that can't match in a text are left out for it.
_TRIGGERS = {
    "`": ("backtick",),
    "]:": ("reference", "image_reference", "short_reference", "short_image_ref"),
    "![": ("image_link",),
    "<": ("autolink", "automail"),
    "&": ("entity",),
    "#": ("tag",),
}
_TAGS = "p br hr h1 h2 h3 h4 h5 h6 em strong code pre blockquote ul ol li a img div span table thead tbody tr th td"
_CLEANER = nh3.Cleaner(
    tags=set(_TAGS.split()),
    attributes={"a": {"data-ref"}, "img": {"data-ref", "alt"}, "ol": {"start"}, "th": {"class"}, "td": {"class"}},
    allowed_classes={"div": {"secret"}, "p": {"secret-head"}, "span": {"secret-text", "secret-mark", "spoiler"}},
    tag_attribute_values={"span": {"tabindex": {"0"}}},
    link_rel=None,
)


class _SpacedHeading(HashHeaderProcessor):
    """ "#3 was empty" is no heading."""

    RE = re.compile(r"(?:^|\n)(?P<level>#{1,6}) (?P<header>[^\n]*)(?:\n|$)")


class _Bounded(Treeprocessor):
    """Inline parsing slows with the square of a paragraph's signs, so one with many is parsed in parts.

    One with none is not parsed at all.
    """

    def run(self, root: Element) -> None:
        for element in list(root.iter()):
            text = element.text
            if element.tag in ("h1", "h2", "h3", "h4", "h5", "h6") and text:
                bare = text.rstrip("#")
                element.text = text = bare.rstrip() if bare.endswith(" ") else text
            if not text or isinstance(text, AtomicString):
                continue
            signs = len(_SIGNS.findall(text))
            if not signs and "  \n" not in text:
                element.text = AtomicString(text)
            elif signs > _FEW_SIGNS:
                element.text = None
                for i, part in enumerate(_parts(_without_strays(text))):
                    span = Element("span")
                    span.text = part
                    element.insert(i, span)


def _without_strays(text: str) -> str:
    """Make plain text of long runs of a sign, and of brackets that never close or nest too deep."""
    signs = list(re.sub(r"([*_`\\<])\1{3,}", lambda run: STAND_INS[run[1]] * len(run[0]), text))
    for opener, closer in ("[]", "()"):
        unclosed: list[int] = []
        for found in re.finditer(f"[\\{opener}\\{closer}]", text):
            if found[0] == opener:
                unclosed.append(found.start())
            elif unclosed and (start := unclosed.pop()) >= 0 and len(unclosed) >= _DEEPEST_BRACKET:
                signs[start], signs[found.start()] = STAND_INS[opener], STAND_INS[closer]
        for start in unclosed:
            signs[start] = STAND_INS[opener]
    return "".join(signs)


def _parts(text: str) -> Iterator[str]:
    """Cut at a space where no emphasis or bracket is open. A stretch with no such place stays plain text."""
    start = count = depth = 0
    toggles: set[str] = set()
    for found in re.finditer(r"[*`]+|\b_+|_+\b|[\[\]()\\<&\s]", text):
        sign = found[0]
        if sign.isspace():
            if count > _FEW_SIGNS // 2 and ((depth <= 0 and not toggles) or count > _MOST_SIGNS // 2):
                yield text[start : found.end()] if count <= _MOST_SIGNS else AtomicString(text[start : found.end()])
                start, count, depth, toggles = found.end(), 0, 0, set()
            continue
        count += 1
        depth += (sign in "[(") - (sign in "])")
        toggles ^= {sign} if sign[0] in "*_`" else set()
    yield text[start:] if count <= _MOST_SIGNS else AtomicString(text[start:])


@cache
def _converter(absent: tuple[str, ...]) -> tuple[Markdown, Numbered]:
    """One for texts that have none of the `absent` triggers."""
    extensions = [TableExtension(use_align_attribute=True), FencedCodeExtension(), SaneListExtension()]
    converter = Markdown(extensions=extensions, output_format="html")
    converter.preprocessors.deregister("html_block")
    converter.inlinePatterns.deregister("html")
    converter.inlinePatterns.register(WikiLink(WIKI_LINK, converter), "wiki", 175)
    converter.inlinePatterns.register(Tag(TAG, converter), "tag", 75)
    converter.parser.blockprocessors.register(_SpacedHeading(converter.parser), "hashheader", 70)
    converter.treeprocessors.register(_Bounded(converter), "bounded", 25)
    for name in (name for trigger in absent for name in _TRIGGERS[trigger]):
        converter.inlinePatterns.deregister(name, strict=False)
    numbered = Numbered(converter)
    converter.treeprocessors.register(numbered, "numbered", -5)
    return converter, numbered


def convert(text: str, line_breaks: bool = False) -> Converted:
    """Secrets in the text are shown, and marked. The players' pages are made from a text that has none."""
    converter, numbered = _converter(tuple(trigger for trigger in _TRIGGERS if trigger not in text))
    converter.reset()
    numbered.references = []
    text = _ANY_STAND_IN.sub("\ufffd", text)
    secrets = scan(text).secrets
    markup = _markup(converter, with_slots(text, secrets) if secrets else text)
    if secrets:
        markup = fill_slots(markup, secrets, [_markup(converter, secret.markdown) for secret in secrets])
    markup = _CLEANER.clean(markup)
    markup, headings = _outlined(re.sub(r"<p>\s*</p>", "", markup).strip() if secrets else markup)
    return Converted(markup, tuple(numbered.references), headings, words_of(without_spoilers(markup)))


def _markup(converter: Markdown, text: str) -> str:
    parts = list(pieces(shield_bars(text) if "|" in text else text))
    if parts[1:]:
        # A link may be defined in a later piece than the one that uses it.
        for line in text.split("\n"):
            if "]:" in line and len(line) < 2000 and ReferenceProcessor.RE.match(line):
                converter.parser.parseChunk(Element("div"), line)
    markup = "\n".join(_convert_piece(converter, part) for part in parts)
    # The only spans so far are the parts of a long paragraph, which a spoiler may cross.
    markup = markup.replace("<span>", "").replace("</span>", "")
    return cover_spoilers(markup.translate(_RESTORE_HTML) if _ANY_STAND_IN.search(markup) else markup)


def _convert_piece(converter: Markdown, piece: str) -> str:
    converter.htmlStash.reset()
    try:
        return converter.convert(piece)
    except RecursionError:
        converter.parser.state.clear()
        return f"<pre>{html.escape(piece)}</pre>"


def _outlined(markup: str) -> tuple[str, tuple[tuple[int, str, str], ...]]:
    """Give each heading an anchor, and make the largest of them second to the page's title."""
    levels = sorted(set(re.findall(r"<h([1-6])>", markup)))
    headings: list[tuple[int, str, str]] = []
    taken: set[str] = set()

    def heading(found: re.Match[str]) -> str:
        level = min(6, levels.index(found[1]) + 2)
        # Without its secrets a heading has the same anchor for the GM as for the players.
        title = words_of(without_spoilers(without_spans(found[2], "secret")))
        anchor = anchor_of(title)
        anchor += f"--{len(headings)}" * (anchor in taken)
        taken.add(anchor)
        headings.append((level, anchor, title))
        return f'<h{level} id="{anchor}">{found[2]}</h{level}>'

    return re.sub(r"<h([1-6])>(.*?)</h\1>", heading, markup, flags=re.DOTALL), tuple(headings)
