"""The keys of `campaign.yaml`, of a journal entry and of a page."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from generator.source import scalars
from generator.source.events import Events, Who
from generator.source.fields import Day, Markdown, Positive, Switch, Text, Weeks, one_of, parsed
from generator.source.listings import RulesKeys
from generator.source.model import Model
from generator.source.problems import Misread, quoted

PAPERS = ("letter", "a4")


def _site_url(text: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[^\s?#<>\"]*)?", text, re.IGNORECASE):
        raise Misread("bad-value", f"{quoted(text)} is not a site's address", "Write it like https://example.org/road/")
    return text.removesuffix("index.html").rstrip("/") + "/"


class SettingsKeys(RulesKeys):
    """What holds from the start of the campaign."""

    format: Positive = Field(1, description="The version of the file format.")
    title: Text = Field("", description="The campaign's name.")
    description: Markdown = Field(None, description="Markdown for the home page.")
    url: Annotated[str, parsed(_site_url, "an address", {"type": "string"})] = Field(
        "", description="Where the site is published: for the feed, link previews and links in PDFs."
    )
    paper: Annotated[str, one_of(*PAPERS)] = Field(PAPERS[0], description="The size of the PDFs.")


class PageKeys(Model):
    """The front matter of a page."""

    title: Text = Field("", description="By default the first heading, or else the file's name.")
    order: Annotated[Fraction, parsed(scalars.number, "a number")] | None = Field(
        None, description="Its place among the pages, lowest first."
    )
    secret: Markdown = Field(None, description="Markdown for the GM alone.")
    gm_only: Switch = Field(False, description="Keep it out of the players' pages.")


class EntryKeys(Model):
    """One entry of the journal."""

    title: Text = Field("", description="By default the file's name.")
    text: Markdown = Field(None, description="The story, in Markdown.")
    date: Day | None = Field(None, description="The real date, such as 2026-01-05.")
    week: Weeks | None = Field(None, description="The week it starts in. By default, the first that no one has spent.")
    who: Who = Field((), description="A character, a list, or party, which is the default.")
    events: Events = Field((), description="What happened, in order. Each event has one verb.")
    secret: Markdown = Field(None, description="Markdown for the GM alone.")
    gm_only: Switch = Field(False, description="Keep it out of the players' pages.")
