"""Sentences as a page shows them."""

from dataclasses import dataclass

from generator.replay.records import SOMEONE, Aside, Cause, Mention, Phrase


@dataclass(frozen=True)
class Word:
    """A run of text. With an `address` it is a link, and `secret` marks what the players don't see."""

    text: str
    address: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Sentence:
    words: tuple[Word, ...]

    def __str__(self) -> str:
        return "".join(word.text for word in self.words)


def word(part: str | Mention, secret: bool = False) -> Word:
    return Word(part, secret=secret) if isinstance(part, str) else Word(part.name, part.address, secret or part.gm_only)


def say(phrase: Phrase | Aside, cause: Cause | None = None) -> Sentence:
    if isinstance(phrase, Aside):
        return Sentence((Word(phrase.text, secret=True),))
    words = [word(part, bool(cause and cause.gm_only)) for part in phrase]
    if words[:1] == [Word(SOMEONE)]:
        words[0] = Word(SOMEONE.title())
    return Sentence(tuple(words))
