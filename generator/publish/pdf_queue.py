"""Make the PDFs that the cache doesn't have."""

import atexit
import gc
import json
import re
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from generator.folder.bundled import theme_files
from generator.problems import Position, Problems
from generator.publish.cache import Cache, digest, digest_of
from generator.publish.options import Progress, no_progress
from generator.publish.printers import NoPango, load_printer, stand_in
from generator.publish.workers import Workers
from generator.render.pdf.browsers import Browser, chosen_browser
from generator.render.pdf.parts import Part, Press, Print, Site
from generator.render.theme import Theme

if TYPE_CHECKING:
    from generator.render.pdf.layout import Printer

_IMAGE = re.compile(r"media/[\w.-]+")
# Finished work is saved this often, so that an interrupted build needn't start over.
_SAVE_EVERY = 10
_LARGE = 30_000
# Each order's index and result, as it is finished.
_Layouts = Generator[tuple[int, bytes], None, None]


@dataclass(frozen=True)
class Printed:
    """`made` counts the PDFs that weren't in the cache. `complaints` are the layout's, by PDF."""

    files: dict[str, bytes]
    made: int
    complaints: dict[str, list[str]]
    browser: Browser | None = None

    @property
    def browser_name(self) -> str:
        return self.browser.name if self.browser else ""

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
    return _packed(pdf, complaints)


def get_ready() -> None:
    """Have this process lay out a line in the built-in theme, which loads all that its first real part will need."""
    press = Press.of(Theme(theme_files(), {}))
    _lay_out(_Order(_digest_of_press(press, None), press, Part("<h1>A</h1><p>A <b>line</b>"), {}))


def _digest_of_press(press: Press, browser: Browser | None) -> str:
    return digest(press.stylesheet, digest_of(press.static), browser.edition if browser else "")


def _in_browser(browser: Browser, orders: Sequence[_Order]) -> _Layouts:
    if orders:
        from generator.render.pdf.browser_layout import BrowserPrinter

        with closing(BrowserPrinter(browser, orders[0].press)) as printer:
            for i, order in enumerate(orders):
                yield i, _packed(*printer.lay_out(order.part, order.images))


def _in_weasyprint(workers: Workers, orders: Sequence[_Order]) -> _Layouts:
    yield from workers.share(_lay_out, orders)


def _packed(pdf: bytes, complaints: list[str]) -> bytes:
    return json.dumps(complaints).encode() + b"\n" + pdf


def print_all(
    site: Site, paths: Iterable[str], cache: Cache, workers: Workers, progress: Progress = no_progress
) -> Printed:
    """All of them come from one printer: the browser that the user has set, else WeasyPrint, else any browser."""
    prints = {path: site.prints[path] for path in paths}
    if not prints:
        return Printed({}, 0, {})
    if not (browser := chosen_browser()):
        with suppress(NoPango):
            return _print_with(None, site, prints, cache, workers, progress)
    return _print_with(browser or stand_in(), site, prints, cache, workers, progress)


def _print_with(
    browser: Browser | None, site: Site, prints: dict[str, Print], cache: Cache, workers: Workers, progress: Progress
) -> Printed:
    # An image's name holds a digest of its content, so the markup stands for the images too.
    shared = _digest_of_press(site.press, browser)
    keys = {part: cache.key("pdf", shared, repr(part)) for each in prints.values() for part in each.parts}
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
    with closing(_in_browser(browser, orders) if browser else _in_weasyprint(workers, orders)) as layouts:
        for done, (i, saved) in enumerate(layouts, 1):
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
    return Printed(_bound(prints, pdfs, cache, workers), made, complaints, browser)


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
