"""Sentences as a page shows them."""

from dataclasses import dataclass, replace

from generator.replay.records import SOMEONE, Aside, Cause, Mention, Phrase


@dataclass(frozen=True)
class Sentence:
    words: tuple[Mention, ...]

    def __str__(self) -> str:
        return "".join(word.name for word in self.words)


def say(phrase: Phrase | Aside, cause: Cause | None = None) -> Sentence:
    if isinstance(phrase, Aside):
        return Sentence((Mention(phrase.text, gm_only=True),))
    words = [Mention(part) if isinstance(part, str) else part for part in phrase]
    if words[:1] == [Mention(SOMEONE)]:
        words[0] = Mention(SOMEONE.title())
    return Sentence(tuple(replace(word, gm_only=True) for word in words) if cause and cause.gm_only else tuple(words))
