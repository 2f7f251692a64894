"""Make the PDFs that the cache doesn't have."""

import io
import json
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass

from generator.build.cache import Cache, digest, digest_of
from generator.build.options import Progress, no_progress
from generator.render.prints import Part, Press, Print
from generator.source.problems import TripsheetError

_PANGO = {
    "linux": "Debian or Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0\n"
    "  Fedora: sudo dnf install pango",
    "darwin": "macOS: brew install pango",
    "win32": "Windows: install MSYS2, then in its UCRT64 shell: pacman -S mingw-w64-ucrt-x86_64-pango",
}
# Finished work is saved this often, so that an interrupted build needn't start over.
_SAVE_EVERY = 10


@dataclass(frozen=True)
class Printed:
    """`made` counts the PDFs that weren't in the cache. `complaints` are the layout's, by PDF."""

    files: dict[str, bytes]
    made: int
    complaints: dict[str, list[str]]


def _printer(press: Press) -> Callable[[Part], tuple[bytes, list[str]]]:
    _need_pango()
    from generator.render.pdf import Printer

    return Printer(press).lay_out


def _need_pango() -> None:
    try:
        with redirect_stdout(io.StringIO()):
            import generator.render.pdf  # noqa: F401
    except (OSError, ImportError):
        systems = sorted(_PANGO, key=sys.platform.__ne__)
        cures = "".join(f"\n  {_PANGO[system]}" for system in systems)
        raise TripsheetError(
            f"PDFs need the Pango library, which is missing. Install it, or build with --no-pdf.{cures}"
        ) from None


def print_all(
    prints: Mapping[str, Print], press: Press, cache: Cache, jobs: int = 1, progress: Progress = no_progress
) -> Printed:
    # An image's name holds a digest of its content, so the markup stands for the images too.
    shared = digest(press.stylesheet, digest_of(press.static))
    keys = {
        part: cache.key("pdf", shared, part.markup, str(part.forms)) for each in prints.values() for part in each.parts
    }
    laid_out = {part: saved for part, key in keys.items() if (saved := cache.get(key))}
    # The longest go first, so that no worker is left with one at the end.
    missing = sorted((part for part in keys if part not in laid_out), key=lambda part: -len(part.markup))
    if missing:
        from generator.build import workers

        _need_pango()
        progress("Making PDFs", 0, len(missing))
        for done, (i, (pdf, complaints)) in enumerate(workers.share(_printer, (press,), missing, jobs), 1):
            laid_out[missing[i]] = json.dumps(complaints).encode() + b"\n" + pdf
            cache.put(keys[missing[i]], laid_out[missing[i]])
            if done % _SAVE_EVERY == 0:
                cache.save()
            progress("Making PDFs", done, len(missing))

    files, faults, made, new = {}, {}, 0, set(missing)
    for path, each in prints.items():
        heads, _, pdfs = zip(*(laid_out[part].partition(b"\n") for part in each.parts), strict=True)
        faults[path] = [complaint for head in heads for complaint in json.loads(head)]
        made += not new.isdisjoint(each.parts)
        files[path] = _bound(each, list(pdfs), cache) if each.bound else pdfs[0]
    return Printed(files, made, faults)


def _bound(each: Print, pdfs: list[bytes], cache: Cache) -> bytes:
    key = cache.key("bound", each.title, *pdfs)
    if not (pdf := cache.get(key)):
        from generator.render.binding import bind

        pdf = bind(each.title, pdfs)
        cache.put(key, pdf)
    return pdf
