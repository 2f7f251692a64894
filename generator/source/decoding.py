"""Bytes into text, however the editor saved them, and back again unchanged."""

import codecs
import re
import unicodedata
from dataclasses import dataclass

from generator.source.files import File
from generator.source.problems import Misread, Position, Problems

LINE_END = re.compile(r"\r\n|\r|\n")
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BINARY = re.compile("[\x00-\x06]")
_ODD_SPACE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufffe\uffff]"
)
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    mark: bytes = b""

    def lines(self) -> list[str]:
        """Without line ends, and with every odd space a plain one, so that columns stay as they are."""
        text = _ODD_SPACE.sub(" ", self.text)
        return LINE_END.split(text) if "\r" in text else text.split("\n")

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def decode(file: File, problems: Problems) -> Decoded:
    """Raises `Misread` if the file isn't text."""
    mark, encoding = next((each for each in _MARKS if file.data.startswith(each[0])), (b"", "utf-8"))
    body = file.data[len(mark) :]
    try:
        decoded = Decoded(body.decode(encoding), encoding, mark)
        line = 0
    except UnicodeDecodeError as error:
        line = len(LINE_END.findall(body[: error.start].decode(encoding))) + 1
        try:
            decoded = Decoded(body.decode("cp1252"), "cp1252")
        except UnicodeDecodeError:
            raise _not_text(Position(file.path, line)) from None
        if mark:
            raise _not_text(Position(file.path, line)) from None
    if _BINARY.search(decoded.text) or decoded.text.startswith("{\\rtf"):
        raise _not_text(Position(file.path))
    if line:
        at = Position(file.path, line, source=decoded.lines()[line - 1])
        problems.add("encoding", at, "the file is not UTF-8, so it was read as Windows-1252")
    return decoded


def _not_text(at: Position) -> Misread:
    return Misread("unreadable-file", "this is not a plain text file", "Save it as plain text, in UTF-8.", at)


def tidy(text: str) -> str:
    """Text with composed accents, and without control codes or invisible marks."""
    if text.isascii():
        return text if text.isprintable() else _ODD_SPACE.sub(" ", text).replace("\r", "")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text).replace("\r", "")))
