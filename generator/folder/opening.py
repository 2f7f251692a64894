"""Load a campaign from its files."""

from collections.abc import Mapping
from pathlib import Path

from generator.campaign import Loaded, load
from generator.folder.decoding import decode
from generator.folder.walking import Files, read_files
from generator.problems import Problems
from generator.replay.roller import Roller
from generator.source.layout import kind_of


def open_campaign(root: Path) -> Loaded:
    return load_files(read_files(root))


def load_files(files: Files, changed: Mapping[str, bytes] | None = None, roller: Roller | None = None) -> Loaded:
    """As the campaign would be with the `changed` files. Its problems take in those of the folder."""
    problems = Problems(files.problems.in_order())
    sources = {path: data for path, data in {**files.data, **(changed or {})}.items() if kind_of(path) != "template"}
    decoded = {path: decode(path, data, problems) for path, data in sources.items()}
    loaded = load(
        {path: each.text if each else None for path, each in decoded.items()} | dict.fromkeys(files.skipped), roller
    )
    loaded.problems.take(problems.in_order())
    return loaded
