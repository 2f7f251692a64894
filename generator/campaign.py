"""The one way in: a campaign's texts, read and replayed."""

from collections.abc import Mapping
from dataclasses import dataclass

from generator.problems import Problems
from generator.replay.journal import replay
from generator.replay.records import Chronicle
from generator.replay.roller import Roller
from generator.source.reading import Sources, read_sources


@dataclass(frozen=True)
class Loaded:
    """There is a chronicle even if there are errors, so that later checks can run. It is then not to be published."""

    sources: Sources
    chronicle: Chronicle
    problems: Problems


def load(texts: Mapping[str, str | None], roller: Roller | None = None) -> Loaded:
    """`texts` are by their paths in the campaign, with None for a file or a folder that couldn't be read.

    It touches none of the campaign's files. It raises `CampaignError` only for a format that is newer than ours.
    """
    problems = Problems()
    sources = read_sources(texts, problems)
    return Loaded(sources, replay(sources, problems, roller), problems)
