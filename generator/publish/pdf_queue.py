"""Make the PDFs that the cache doesn't have."""

import atexit
import gc
import io
import json
import re
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import TYPE_CHECKING

from generator.problems import Position, Problems, TripsheetError
from generator.publish.cache import Cache, digest, digest_of
from generator.publish.options import Progress, no_progress
from generator.publish.workers import Workers
from generator.render.pdf.parts import Part, Press, Print, Site

if TYPE_CHECKING:
    from generator.render.pdf.layout import Printer

_IMAGE = re.compile(r"media/[\w.-]+")
_PANGO = {
    "linux": "Debian or Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0\n"
    "  Fedora: sudo dnf install pango",
    "darwin": "macOS: brew install pango",
    "win32": "Windows: install MSYS2, then in its UCRT64 shell: pacman -S mingw-w64-ucrt-x86_64-pango",
}
# Finished work is saved this often, so that an interrupted build needn't start over.
_SAVE_EVERY = 10
_LARGE = 30_000


@dataclass(frozen=True)
class Printed:
    """`made` counts the PDFs that weren't in the cache. `complaints` are the layout's, by PDF."""

    files: dict[str, bytes]
    made: int
    complaints: dict[str, list[str]]
    browser: str = ""

    def report(self, problems: Problems) -> None:
        for path, complaints in self.complaints.items():
            for complaint in complaints:
                problems.add("print", Position(path), complaint)


@dataclass(frozen=True)
class _Order:
    """All that a worker needs to lay out one part. `shared` is a digest of the press."""

    shared: str
    press: Press
    part: Part
    images: dict[str, bytes]


# Each process keeps its last printer, since loading the fonts costs as much as a page does.
_printers: dict[str, "Printer"] = {}
atexit.register(_printers.clear)


def _lay_out(order: _Order) -> bytes:
    if order.shared not in _printers:
        load_printer()
        from generator.render.pdf.layout import Printer

        _printers.clear()
        _printers[order.shared] = Printer(order.press)
    pdf, complaints = _printers[order.shared].lay_out(order.part, order.images)
    # A laid-out document is full of cycles, and would otherwise linger while the next one is made.
    if len(order.part.markup) > _LARGE:
        gc.collect()
    return json.dumps(complaints).encode() + b"\n" + pdf


def load_printer() -> None:
    """Import WeasyPrint. Raises `TripsheetError`, with the cure, if that fails."""
    try:
        with redirect_stdout(io.StringIO()):
            import generator.render.pdf.layout  # noqa: F401
    except (OSError, ImportError) as error:
        if not isinstance(error, OSError) or "cannot load library" not in str(error):
            raise TripsheetError(
                f"PDFs need WeasyPrint, which can't be loaded: {error}\n"
                "Install Tripsheet again, or build with --no-pdf."
            ) from None
        systems = sorted(_PANGO, key=sys.platform.__ne__)
        cures = "".join(f"\n  {_PANGO[system]}" for system in systems)
        raise TripsheetError(
            f"PDFs need the Pango library, which is missing. Install it, or build with --no-pdf.{cures}"
        ) from None


def print_all(
    site: Site, paths: Iterable[str], cache: Cache, workers: Workers, progress: Progress = no_progress
) -> Printed:
    prints = {path: site.prints[path] for path in paths}
    # An image's name holds a digest of its content, so the markup stands for the images too.
    shared = digest(site.press.stylesheet, digest_of(site.press.static))
    keys = {
        part: cache.key("pdf", shared, part.markup, str(part.forms)) for each in prints.values() for part in each.parts
    }
    laid_out = {part: saved for part, key in keys.items() if (saved := cache.get(key))}
    # The longest go first, so that no worker is left with one at the end.
    missing = sorted((part for part in keys if part not in laid_out), key=lambda part: -len(part.markup))
    orders = [
        _Order(
            shared,
            site.press,
            part,
            {path: site.media[path] for path in _IMAGE.findall(part.markup) if path in site.media},
        )
        for part in missing
    ]
    progress("Making PDFs", 0, len(missing))
    for done, (i, saved) in enumerate(workers.share(_lay_out, orders), 1):
        laid_out[missing[i]] = saved
        cache.put(keys[missing[i]], saved)
        if done % _SAVE_EVERY == 0:
            cache.save()
        progress("Making PDFs", done, len(missing))

    pdfs: dict[str, list[bytes]] = {}
    complaints: dict[str, list[str]] = {}
    for path, each in prints.items():
        saved_parts = [laid_out[part].partition(b"\n") for part in each.parts]
        complaints[path] = [complaint for head, _, _ in saved_parts for complaint in json.loads(head)]
        pdfs[path] = [pdf for _, _, pdf in saved_parts]
    new = set(missing)
    made = sum(not new.isdisjoint(each.parts) for each in prints.values())
    return Printed(_bound(prints, pdfs, cache, workers), made, complaints)


def _bound(prints: dict[str, Print], pdfs: dict[str, list[bytes]], cache: Cache, workers: Workers) -> dict[str, bytes]:
    """Each PDF in one piece."""
    keys = {path: cache.key("bound", prints[path].title, *parts) for path, parts in pdfs.items() if parts[1:]}
    bound = {path: pdf for path, key in keys.items() if (pdf := cache.get(key))}
    missing = sorted(keys.keys() - bound.keys(), key=lambda path: -len(pdfs[path]))
    for i, pdf in workers.share(_bind, [(prints[path].title, pdfs[path]) for path in missing]):
        bound[missing[i]] = pdf
        cache.put(keys[missing[i]], pdf)
    return {path: bound.get(path, parts[0]) for path, parts in pdfs.items()}


def _bind(order: tuple[str, list[bytes]]) -> bytes:
    from generator.render.pdf.binding import bind

    return bind(*order)
