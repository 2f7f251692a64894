"""A campaign's site, kept in memory and made again whenever its files change."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from watchfiles import watch

from generator.build.bundled import theme_files
from generator.build.cache import Cache
from generator.build.loading import load, make_site
from generator.build.options import Options
from generator.build.output import PRIVATE, PUBLIC
from generator.build.printing import print_all
from generator.build.workers import Workers
from generator.render.prints import Site
from generator.source.files import read_files
from generator.source.problems import CampaignError, Problem


@dataclass(frozen=True)
class State:
    """While the campaign has errors, `site` is the last good one, if there was any."""

    version: int = 0
    site: Site | None = None
    problems: tuple[Problem, ...] = ()

    @property
    def broken(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)


class Preview:
    def __init__(self, root: Path, gm: bool) -> None:
        self.root, self.options = root, Options(gm=gm)
        self.state = State()
        self._cache = Cache(root)
        self._working = threading.Lock()

    def refresh(self) -> State:
        with self._working:
            site = self.state.site
            try:
                loaded = load(read_files(self.root), theme_files(), self._cache)
                site, problems = make_site(loaded, self.options), loaded.problems.in_order()
            except CampaignError as error:
                problems = error.problems
            if (site, problems) != (self.state.site, self.state.problems):
                self.state = State(self.state.version + 1, site, problems)
            if not self.state.broken:
                self._cache.save()
            return self.state

    def pdf(self, site: Site, path: str) -> bytes:
        with self._working:
            printed = print_all(site, [path], self._cache, Workers())
            self._cache.save()
            return printed.files[path]

    def follow(self, stop: threading.Event, changed: Callable[[State], None]) -> None:
        """Refresh on each save, until `stop` is set."""

        def matters(_: object, path: str) -> bool:
            parts = Path(path).relative_to(self.root).parts if Path(path).is_relative_to(self.root) else ()
            return bool(parts) and parts[0] not in (PUBLIC, PRIVATE) and not any(part.startswith(".") for part in parts)

        # The first turn comes at once, and catches a save made before the watching began.
        turns = watch(
            self.root,
            watch_filter=matters,
            stop_event=stop,
            step=30,
            rust_timeout=300,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        for turn, changes in enumerate(turns):
            before = self.state
            if (changes or turn == 0) and self.refresh() is not before:
                changed(self.state)
