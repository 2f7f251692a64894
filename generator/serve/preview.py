"""A campaign's site, kept in memory and made again whenever its files change."""

import threading
from dataclasses import dataclass
from pathlib import Path

from generator.folder.walking import read_files
from generator.language.public_text import public_line
from generator.problems import CampaignError, Problem
from generator.publish.cache import Cache
from generator.publish.making import Making
from generator.publish.options import Options
from generator.publish.pdf_queue import print_all
from generator.publish.workers import Workers
from generator.render.pdf.parts import Site
from generator.serve.discretion import for_players
from generator.view.totals import Totals, moved, totals_of

# The library that lays out PDFs is not made for two threads.
PRINTING = threading.Lock()


@dataclass(frozen=True)
class State:
    """While the campaign has errors, `site` is the last good one, if there was any.

    `problems` and `moved` are for the pages, and so for the audience. The GM's terminal gets them whole.
    """

    version: int = 0
    site: Site | None = None
    problems: tuple[Problem, ...] = ()
    moved: tuple[str, ...] = ()
    all_problems: tuple[Problem, ...] = ()
    all_moved: tuple[str, ...] = ()

    @property
    def broken(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)


class Preview:
    """All the making of a preview's pages and PDFs. The server knows only this class and its `State`."""

    def __init__(self, root: Path, gm: bool) -> None:
        self.root, self.options = root, Options(gm=gm)
        self.state = State()
        self._cache = Cache(root)
        self._totals: dict[str, Totals] = {}
        self._working = threading.Lock()

    def refresh(self) -> State:
        with self._working:
            site, files, totals, hidden = self.state.site, read_files(self.root), self._totals, set[str]()
            try:
                loaded = Making(files, self._cache)
                site, problems = loaded.site(self.options), loaded.problems.in_order()
                totals = totals_of(loaded.chronicle)
                hidden = {character.home.address for character in loaded.chronicle.characters if character.gm_only}
            except CampaignError as error:
                problems = error.problems
            if (site, problems, totals) != (self.state.site, self.state.all_problems, self._totals):
                shown = lines = moved(self._totals, totals)
                if not self.options.gm:
                    public = moved(self._totals, {key: each for key, each in totals.items() if key not in hidden})
                    shown = tuple(map(public_line, public))
                told = problems if self.options.gm else for_players(problems, files)
                self.state, self._totals = State(self.state.version + 1, site, told, shown, problems, lines), totals
            if not self.state.broken:
                self._cache.save()
            return self.state

    def pdf(self, site: Site, path: str) -> bytes:
        with PRINTING, self._working:
            printed = print_all(site, [path], self._cache, Workers())
            self._cache.save()
            return printed.files[path]
