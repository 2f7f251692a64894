"""Measure each of the speed targets, and print a Markdown table. Run it with `make bench`."""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import median

from bench import campaigns
from bench.campaigns import clear, write_campaign
from bench.timing import Runner, by_turns, ratio
from generator.folder.bundled import bundled

OURS = Path(sys.executable).parent
PEERS = Path(".venv-bench/bin").resolve()
# Writes the very HTML, stylesheet and fonts that Tripsheet lays out, for WeasyPrint to have the same work.
EXPORT_SHEETS = """
from pathlib import Path
from generator.publish.cache import Cache
from generator.publish.making import Making
from generator.publish.options import Options
from generator.folder.walking import read_files
root = Path.cwd()
site = Making(read_files(root), Cache(root)).site(Options())
files = {**site.press.static, "assets/print.css": site.press.stylesheet.encode()}
link = '<link rel="stylesheet" href="assets/print.css"><style>'
for path, each in site.prints.items():
    if path.startswith("characters/"):
        files[Path(path).stem + ".html"] = each.parts[0].markup.replace("<style>", link, 1).encode()
for name, data in files.items():
    (root / "sheets" / name).parent.mkdir(parents=True, exist_ok=True)
    (root / "sheets" / name).write_bytes(data)
"""
PLAIN_LOOP = """
import glob, weasyprint
for name in glob.glob("*.html"):
    weasyprint.HTML(name).write_pdf(name[:-5] + ".pdf", pdf_tags=True)
"""


@dataclass(frozen=True)
class Result:
    """A `target` is the least that the peer's time over ours may be."""

    work: str
    beside: str
    ours: Runner
    peer: Runner
    target: float

    def __str__(self) -> str:
        found = ratio(self.peer, self.ours)
        words = (f"{n:.2f}× faster" if n >= 1 else f"{1 / n:.2f}× the time" for n in (found, self.target))
        sides = (f"{median(side.seconds):.2f} s, {side.peak:.0f} MB" for side in (self.ours, self.peer))
        return f"| {' | '.join([self.work, self.beside, *sides, *words, 'yes' if found >= self.target else 'no'])} |"


def tripsheet(root: Path, *arguments: str, prepare: Callable[[], object] = lambda: None) -> Runner:
    return Runner([[OURS / "tripsheet", *arguments]], root, prepare)


def cold(root: Path, *flags: str) -> Runner:
    return tripsheet(root, "build", "--jobs", "2", *flags, prepare=lambda: clear(root, "site", ".tripsheet"))


def editor(path: Path, line: str) -> Callable[[], object]:
    """Each call makes an edit that no build has seen."""
    original, numbers = path.read_text(encoding="utf-8"), count(1)
    return lambda: path.write_text(original + line.format(next(numbers)), encoding="utf-8")


def sheets(scratch: Path, rounds: int) -> Iterator[Result]:
    root = write_campaign(scratch / "sheets", characters=40)
    Runner([[sys.executable, "-c", EXPORT_SHEETS]], root).turn()
    folder = root / "sheets"
    each: list[list[str | Path]] = [
        [OURS / "weasyprint", "--pdf-tags", page, page.with_suffix(".pdf")] for page in folder.glob("*.html")
    ]
    ours, command, loop = cold(root), Runner(each, folder), Runner([[sys.executable, "-c", PLAIN_LOOP]], folder)
    edited = tripsheet(root, "build", "--jobs", "2", prepare=editor(root / "characters/c7.yaml", "ep: {}\n"))
    by_turns(rounds, ours, edited, command, loop)
    yield Result("40 PDF sheets and all else, cold", "the `weasyprint` command on each sheet", ours, command, 6)
    yield Result("the same", "a loop over `write_pdf()`", ours, loop, 2)
    yield Result("one character edited among 40, with PDFs", "our own cold build", edited, ours, 5)


def pages(scratch: Path, rounds: int) -> Iterator[Result]:
    root = write_campaign(scratch / "pages", pages=1000)
    at_pelican = campaigns.write_pelican(scratch / "pelican", 1000)
    at_mkdocs = campaigns.write_mkdocs(scratch / "mkdocs", 1000)
    pelican = Runner([[PEERS / "pelican", "-q"]], at_pelican, lambda: clear(at_pelican, "output"))
    mkdocs = Runner([[PEERS / "mkdocs", "build", "-q"]], at_mkdocs, lambda: clear(at_mkdocs, "site"))
    ours = cold(root, "--no-pdf")
    by_turns(rounds, ours, pelican, mkdocs)
    yield Result("1,000 pages, cold, `--no-pdf`", "Pelican, page menu off", ours, pelican, 1.3)
    yield Result("the same", "MkDocs, default theme", ours, mkdocs, 5)


def rebuilds(scratch: Path, rounds: int) -> Iterator[Result]:
    root = write_campaign(scratch / "rebuilds", pages=1000)
    at_hugo = campaigns.write_hugo(scratch / "hugo", 1000)
    hugo = Runner([["hugo", "--quiet"]], at_hugo, editor(at_hugo / "content/page-7.md", "\nEdit {}.\n"))
    by_turns(1, cold(root, "--no-pdf"), Runner(hugo.commands, at_hugo))
    unchanged = tripsheet(root, "build", "--no-pdf")
    edited = tripsheet(root, "build", "--no-pdf", prepare=editor(root / "content/lore/page-7.md", "\nEdit {}.\n"))
    by_turns(rounds * 3, unchanged, edited, hugo)
    yield Result("1,000 pages, nothing changed", "Hugo's rebuild, minimal theme", unchanged, hugo, 2)
    yield Result("1,000 pages, one edited", "the same", edited, hugo, 1)


def check(scratch: Path, rounds: int) -> Iterator[Result]:
    root = scratch / "sample"
    for name in ("characters", "content"):
        shutil.copytree(bundled(name), root / name)
    ours, peer = tripsheet(root, "check"), Runner([[sys.executable, "-c", "import weasyprint"]], root)
    by_turns(rounds * 3, ours, peer)
    yield Result("`check` on the sample, no cache", "Python importing WeasyPrint", ours, peer, 1)


def scale(scratch: Path, rounds: int) -> Iterator[Result]:
    small = write_campaign(scratch / "small", characters=40, entries=50, weeks=520, pages=1000)
    large = write_campaign(scratch / "large", characters=400, entries=500, weeks=5200, pages=10000)
    for label, flags, turns in (("`--no-pdf`", ["--no-pdf"], rounds), ("with PDFs", [], 1)):
        tenth, whole = cold(small, *flags), cold(large, *flags)
        by_turns(turns, tenth, whole)
        yield Result(f"ten times the size, cold, {label}", "the tenth of it", whole, tenth, 1 / 11)


def main() -> None:
    suites = {suite.__name__: suite for suite in (sheets, pages, rebuilds, check, scale)}
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(suites)} (default: all)")
    parser.add_argument("--rounds", type=int, default=3)
    call = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print("| Work | Beside | Tripsheet | The other | Ratio | Target | Met |\n" + "| --- " * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in call.suites or suites:
            for result in suites[name](Path(scratch), call.rounds):
                print(result, flush=True)


if __name__ == "__main__":
    main()
