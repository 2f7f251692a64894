"""What each file of a campaign is, by its path from the campaign's folder."""

import posixpath
from typing import Literal

YAML = (".yaml", ".yml")
MARKDOWN = (".md", ".markdown")
Kind = Literal["settings", "character", "entry", "page", "template", ""]


def kind_of(path: str) -> Kind:
    top, _, inner = path.lower().partition("/")
    if not inner.endswith(YAML + MARKDOWN):
        return "template" if top == "templates" else ""
    if top != "content":
        return "character" if top == "characters" and inner.endswith(YAML) else ""
    if inner.startswith("journal/"):
        return "entry"
    return "page" if inner.endswith(MARKDOWN) else "settings" if posixpath.splitext(inner)[0] == "campaign" else ""


def stem_of(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]
