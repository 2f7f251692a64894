"""Load a campaign from its files."""

from collections.abc import Mapping
from pathlib import Path

from generator.campaign import Loaded, load
from generator.folder.decoding import decode
from generator.folder.spreadsheets import content_of, pass_over
from generator.folder.walking import Files, read_files
from generator.problems import Misread, Problems
from generator.replay.roller import Roller
from generator.source.layout import is_sheet, kind_of
from generator.source.sheets.grid import Workbook


def open_campaign(root: Path) -> Loaded:
    return load_files(read_files(root))


def load_files(files: Files, changed: Mapping[str, bytes] | None = None, roller: Roller | None = None) -> Loaded:
    """As the campaign would be with the `changed` files. Its problems take in those of the folder."""
    problems = Problems(files.problems.in_order())
    sources = {path: data for path, data in {**files.data, **(changed or {})}.items() if kind_of(path) != "template"}
    texts = {path: _content(path, data, problems) for path, data in sources.items()}
    loaded = load(texts | dict.fromkeys(files.skipped), roller)
    loaded.problems.take(problems.in_order())
    return loaded


def _content(path: str, data: bytes, problems: Problems) -> str | Workbook | None:
    if not is_sheet(path):
        return decoded.text if (decoded := decode(path, data, problems)) else None
    try:
        return content_of(path, data, problems)
    except Misread as fault:
        pass_over(path, fault, problems)
        return None
