"""Match names as people type them, whatever their case, spacing, hyphens or number."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

_PLURALS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("ves", "ff"),
    ("men", "man"),
)
_LONGEST_NAME = 200


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    lower = unicodedata.normalize("NFKC", name).casefold().replace("\u02bc", "")
    if lower.isascii():
        kept = re.sub("[^a-z0-9+]", "", lower)
    else:
        kept = "".join(c for c in lower if c == "+" or unicodedata.category(c)[0] in "LMN")
    return kept.replace("armour", "armor") or lower.strip()


def singulars(name: str) -> Iterator[str]:
    """The folded names of which `name` may be the plural: "Potions of Speed" too."""
    if len(name) > _LONGEST_NAME:
        return
    for word in reversed(list(re.finditer(r"\w+", name))):
        for plural, singular in _PLURALS:
            if word[0].lower().endswith(plural):
                yield fold(name[: word.end() - len(plural)] + singular + name[word.end() :])


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name most like a mistyped one, if any is close."""
    from difflib import get_close_matches

    by_fold = {fold(each)[:_LONGEST_NAME]: each for each in known}
    typed = fold(name[:_LONGEST_NAME])
    swapped = (typed[:i] + typed[i + 1] + typed[i] + typed[i + 2 :] for i in range(len(typed) - 1))
    close = [each for each in swapped if each in by_fold] or get_close_matches(typed, by_fold, 1, cutoff)
    return by_fold[close[0]] if close else None


def natural_order(name: str) -> tuple[tuple[str | int, ...], str]:
    """A sort key that puts 2 before 10."""
    parts = re.split(r"([0-9]{1,100})", unicodedata.normalize("NFC", name).casefold())
    return tuple(int(part) if i % 2 else part for i, part in enumerate(parts)), name
