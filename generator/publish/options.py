"""What a build is asked for, and what it reports."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from generator.problems import Problem

# Called with what is being done, how much is finished, and how much there is.
Progress = Callable[[str, int, int], None]


def no_progress(label: str, done: int, total: int) -> None:
    """For work that nobody is watching."""


@dataclass(frozen=True)
class Options:
    output: Path | None = None
    pdf: bool = True
    gm: bool = False
    paper: str = ""
    strict: bool = False
    force: bool = False
    jobs: int = 1
    after: str | None = None
    archive: Path | None = None


@dataclass(frozen=True)
class BuildReport:
    """How many pages and PDFs the site has, how many PDFs had to be made, and how many files changed.

    `moved` has a line for each character whose money, EP, wounds or status differ from the build before.
    `browser` is the one that printed the PDFs, if WeasyPrint didn't.
    """

    output: Path
    warnings: tuple[Problem, ...]
    pages: int
    pdfs: int
    pdfs_made: int = 0
    written: int = 0
    unchanged: int = 0
    removed: int = 0
    moved: tuple[str, ...] = ()
    browser: str = ""
