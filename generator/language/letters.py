"""Text without the odd spaces and invisible marks that come with pasting."""

import re
import unicodedata

LINE_END = re.compile(r"\r\n|\r|\n")
_ODD_SPACE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufffe\uffff]"
)
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def lines_of(text: str) -> list[str]:
    """Without line ends, and with every odd space a plain one, so that columns stay as they are."""
    text = _ODD_SPACE.sub(" ", text)
    return LINE_END.split(text) if "\r" in text else text.split("\n")


def tidy(text: str) -> str:
    """Text with composed accents, and without control codes or invisible marks."""
    if text.isascii():
        return text if text.isprintable() else _ODD_SPACE.sub(" ", text).replace("\r", "")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text).replace("\r", "")))
