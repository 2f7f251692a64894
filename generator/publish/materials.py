"""Converted Markdown, scaled images and attached files, made once and cached. It serves any audience."""

import json
import posixpath
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from generator.language.slugs import slug
from generator.problems import Misread, limits
from generator.publish.cache import Cache, digest
from generator.publish.options import Progress
from generator.publish.up_to_date import referred_to
from generator.publish.workers import Workers
from generator.render.links import Asset
from generator.render.markdown.converted import Converted

ATTACHMENTS = (".pdf", ".txt", ".csv", ".mp3", ".ogg", ".wav", ".m4a", ".mp4", ".webm")
# Letters of Markdown for one worker's task.
_BATCH = 60_000


def _convert_batch(texts: list[str]) -> list[bytes]:
    from generator.render.markdown.converting import convert

    return [convert(text).to_bytes() for text in texts]


class Materials:
    """`referred` has the state of each file that a text refers to, by its folder and its path as typed.

    Until `decode_images` is called, a new image is judged by its header, and its asset has no data.
    """

    def __init__(self, root: Path, cache: Cache) -> None:
        self.root, self.cache = root, cache
        self.texts: dict[str, Converted] = {}
        self.referred: dict[tuple[str, str], str] = {}
        self._assets: dict[tuple[str, str, int], Asset | Misread] = {}
        self._decoding = False

    def convert(self, texts: Iterable[str], workers: Workers, progress: Progress) -> None:
        batches: list[list[str]] = []
        size = _BATCH
        for text in dict.fromkeys(texts):
            if data := self.cache.get(self.cache.key("markdown", text)):
                self.texts[text] = Converted.from_bytes(data)
                continue
            if size >= _BATCH:
                batches.append([])
                size = 0
            batches[-1].append(text)
            size += len(text)
        for done, (i, converted) in enumerate(workers.share(_convert_batch, batches), 1):
            for text, data in zip(batches[i], converted, strict=True):
                self.cache.put(self.cache.key("markdown", text), data)
                self.texts[text] = Converted.from_bytes(data)
            progress("Reading pages", done, len(batches))

    def asset(self, home: str, target: str, pixels: int = 0) -> Asset:
        """An image scaled to `pixels`, or without them an attachment. Raises `Misread`."""
        key = home, target, pixels
        if key not in self._assets:
            try:
                self._assets[key] = self._make(home, target, pixels)
            except Misread as fault:
                self._assets[key] = fault
        found = self._assets[key]
        if isinstance(found, Misread):
            raise found.with_traceback(None)
        return found

    def remember(self, inputs: str, work: Callable[[], bytes]) -> bytes:
        return self.cache.remember(work, "render", inputs)

    def decode_images(self) -> bool:
        """Scale the images that were only measured, and tell whether all proved sound."""
        self._decoding = True
        measured = [key for key, found in self._assets.items() if isinstance(found, Asset) and not found.data]
        for key in measured:
            del self._assets[key]
            with suppress(Misread):
                self.asset(*key)
        return all(isinstance(self._assets[key], Asset) for key in measured)

    def _make(self, home: str, target: str, pixels: int) -> Asset:
        stem, ending = posixpath.splitext(posixpath.basename(target.replace("\\", "/")).lower())
        self.referred[home, target], data = referred_to(self.root, home, target)
        if isinstance(data, Misread):
            raise data
        if data is None:
            raise Misread("missing", "there is no such file")
        size = (0, 0)
        if pixels:
            data, ending, size = self._scaled(data, pixels)
        elif ending not in ATTACHMENTS or stem.endswith((".yaml", ".yml", ".md")):
            raise Misread("kind", f"only images and {', '.join(ATTACHMENTS)} files are published")
        return Asset(f"media/{slug(stem)}-{digest(data)[:10]}{ending}", data, size)

    def _scaled(self, data: bytes, pixels: int) -> tuple[bytes, str, tuple[int, int]]:
        key = self.cache.key("image", data, str(pixels))
        if not (saved := self.cache.get(key)):
            saved = _scale(data, pixels, self._decoding)
            if self._decoding:
                self.cache.put(key, saved)
        head, _, scaled = saved.partition(b"\n")
        ending, width, height = json.loads(head)
        return scaled, f".{ending}", (width, height)


def _scale(data: bytes, pixels: int, decode: bool) -> bytes:
    from generator.render.images import BadImage, ImageTooLarge, scale

    try:
        scaled, ending, size = scale(data, pixels, limits.IMAGE_PIXELS, decode)
    except BadImage as fault:
        raise Misread("kind", str(fault)) from None
    except ImageTooLarge:
        raise Misread("limit", f"it is larger than the limit of {limits.IMAGE_PIXELS // 10**6} megapixels") from None
    return json.dumps([ending, *size]).encode() + b"\n" + scaled
