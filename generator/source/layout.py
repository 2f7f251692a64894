"""What each file of a campaign is, by its path from the campaign's folder."""

import posixpath
import re
from collections.abc import Iterable
from typing import Literal

from generator.language.names import fold, nearest

YAML = (".yaml", ".yml")
MARKDOWN = (".md", ".markdown")
WORKBOOKS = (".xlsx", ".ods")
SHEETS = (".csv", ".tsv", *WORKBOOKS)
Kind = Literal["settings", "character", "entry", "page", "template", "roster", "catalog", ""]


def kind_of(path: str) -> Kind:
    top, _, inner = path.lower().partition("/")
    if inner.endswith(SHEETS) and top in ("characters", "content"):
        return "roster" if top == "characters" else "catalog" if inner.startswith("catalog/") else ""
    if not inner.endswith(YAML + MARKDOWN):
        return "template" if top == "templates" else ""
    if top != "content":
        return "character" if top == "characters" and inner.endswith(YAML) else ""
    if inner.startswith("journal/"):
        return "entry"
    return "page" if inner.endswith(MARKDOWN) else "settings" if posixpath.splitext(inner)[0] == "campaign" else ""


def is_sheet(path: str) -> bool:
    return path.lower().endswith(SHEETS) and kind_of(path) in ("roster", "catalog")


def stem_of(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def in_folders(path: str, folders: Iterable[str]) -> bool:
    """Whether a file lies in one of these folders of content/, however their names are typed."""
    parts = [fold(part) for part in path.split("/")[1:-1]] if path.lower().startswith("content/") else []
    typed = ([fold(part) for part in re.split(r"[/\\]", folder) if part.strip(". ")] for folder in folders)
    return any(each and each in (parts[: len(each)], ["content", *parts][: len(each)]) for each in typed)


def folder_meant(folder: str, paths: Iterable[str]) -> str:
    """For a name that is no folder of these files: one that is deeper down or spelled nearly so, if there is one."""
    inside = sorted({posixpath.dirname(path) + "/" for path in paths if path.lower().startswith("content/")})
    if any(in_folders(each, [folder]) for each in inside):
        return ""
    parts = [each.split("/")[1:-1] for each in inside]
    known = {"/".join(each[:depth]): each[depth - 1] for each in parts for depth in range(1, len(each) + 1)}
    return next((path for path, name in known.items() if fold(name) == fold(folder)), nearest(folder, known) or "")
