"""Know that nothing has changed since the last build, without loading the libraries that a build needs."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from pathlib import Path

from generator.build.cache import Cache, digest, digest_of
from generator.build.options import BuildReport, Options
from generator.source import limits
from generator.source.files import MANIFEST, Files, locate, read_bytes
from generator.source.problems import Misread, Position, Problem


def referred_to(root: Path, home: str, target: str) -> tuple[str, bytes | Misread | None]:
    """A file that a text refers to: a digest that changes whenever the outcome may, and the outcome."""
    try:
        path = locate(root, home, target)
        data = read_bytes(f"{root}/{path}", limits.ATTACHMENT_BYTES) if path else None
    except Misread as fault:
        return fault.message, fault
    return digest(path or "", data or b""), data


class Stamp:
    """The content of every input, and the state of every output. Inputs' sizes and times are never trusted."""

    def __init__(self, files: Files, theme: Mapping[str, bytes], options: Options, output: Path, cache: Cache) -> None:
        self.root, self.output, self.cache = files.root, output, cache
        self.key = cache.key("stamp", str(output))
        self.inputs = digest(
            digest_of({file.path: file.data for file in files}),
            digest_of(theme),
            repr((options.pdf, options.gm, options.paper, files.problems.in_order())),
        )

    def unchanged(self) -> BuildReport | None:
        saved = self.cache.get(self.key)
        if not saved:
            return None
        inputs, referred, paths, outputs, warnings, pages, pdfs, size = json.loads(saved)
        if inputs != self.inputs or outputs != self._state_of(paths):
            return None
        if any(referred_to(self.root, home, target)[0] != was for home, target, was in referred):
            return None
        problems = tuple(Problem(code, message, Position(*at), hint) for code, message, at, hint in warnings)
        return BuildReport(self.output, problems, pages, pdfs, unchanged=size)

    def record(self, report: BuildReport, referred: Mapping[tuple[str, str], str], paths: list[str]) -> None:
        """`paths` are the site's files and any stale ones, whose warnings must end when they go."""
        size = report.written + report.unchanged
        files = [(*place, state) for place, state in referred.items()]
        warnings = [astuple(problem) for problem in report.warnings]
        saved = [self.inputs, files, paths, self._state_of(paths), warnings, report.pages, report.pdfs, size]
        self.cache.put(self.key, json.dumps(saved).encode())

    def _state_of(self, paths: Iterable[str]) -> str:
        try:
            states = [os.lstat(f"{self.output}/{path}") for path in (MANIFEST, *paths)]
        except OSError:
            return "missing"
        return digest(repr([(each.st_size, each.st_mtime_ns, each.st_ctime_ns, each.st_ino) for each in states]))
