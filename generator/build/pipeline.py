"""A build, from the files to the output folder."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from generator.build.bundled import theme_files
from generator.build.cache import Cache
from generator.build.options import BuildReport, Options, Progress, no_progress
from generator.build.output import choose_folder, report_kept, write_site
from generator.build.stamp import Stamp
from generator.source.files import Files, read_files
from generator.source.problems import CampaignError, Position

if TYPE_CHECKING:
    from generator.view.totals import Totals


@dataclass(frozen=True)
class _Made:
    files: dict[str, bytes]
    pdfs: int
    pdfs_made: int
    referred: Mapping[tuple[str, str], str]
    totals: Mapping[str, "Totals"]


def build(root: Path, options: Options, progress: Progress = no_progress) -> BuildReport:
    """Raises `CampaignError` or `TripsheetError`. A campaign with an error leaves the output as it was."""
    output = choose_folder(root, options.output, options.gm)
    files, theme = read_files(root), theme_files()
    with closing(Cache(root, fresh=options.force)) as cache:
        stamp = Stamp(files, theme, options, output, cache)
        if report := stamp.unchanged():
            if options.strict and report.warnings:
                raise CampaignError(report.warnings)
            return report
        from generator.build.last_totals import moved_since

        made = _make(files, theme, options, cache, progress)
        cache.save(prune=True)
        with cache.alone():
            # The folder may have changed hands while the site was being made.
            choose_folder(root, options.output, options.gm)
            kept = report_kept(root, output, made.files, files.problems)
            warnings = files.problems.verdict(options.strict)
            written = write_site(output, made.files, options.gm, cache.folder if cache.on_disk else None)
            report = BuildReport(
                output=output,
                warnings=warnings,
                pages=sum(path.endswith(".html") for path in made.files),
                pdfs=made.pdfs,
                pdfs_made=made.pdfs_made,
                written=written.changed,
                unchanged=len(made.files) - written.changed,
                removed=written.removed,
                moved=moved_since(cache.folder, output, made.totals) if cache.on_disk else (),
            )
            stamp.record(report, made.referred, [*made.files, *kept])
        cache.save()
        return report


def _compile_templates(root: Path) -> dict[str, bytes]:
    from generator.build.compiled import compile_for_screen

    return compile_for_screen(root)


def _make(files: Files, theme: Mapping[str, bytes], options: Options, cache: Cache, progress: Progress) -> _Made:
    """Every file of the site. The imports are here so that a build with nothing to do never pays for them."""
    from generator.build.printing import load_printer, print_all
    from generator.build.workers import Workers
    from generator.view.totals import totals_of

    with closing(Workers(options.jobs)) as workers:
        if options.pdf:
            workers.warm_up(load_printer)
        # In a first build without PDFs, a worker would otherwise be idle while the sources are read.
        compiled = None if options.pdf or cache.on_disk else workers.meanwhile(partial(_compile_templates, files.root))
        from generator.build.loading import load, make_site

        loaded = load(files, theme, cache, workers, progress)
        for key, code in ((compiled and compiled()) or {}).items():
            cache.put(key, code)
        # A campaign's own template may still fail, and a failed build leaves nothing on disk.
        if not loaded.own_theme:
            loaded.problems.verdict(options.strict)
            cache.save()
        site = make_site(loaded, options)
        loaded.problems.verdict(options.strict)
        printed = print_all(site, site.prints, cache, workers, progress)
    for path, complaints in printed.complaints.items():
        for complaint in complaints:
            loaded.problems.add("print", Position(path), complaint)
    loaded.problems.verdict(options.strict)
    totals = totals_of(loaded.chronicle)
    return _Made(site.files | printed.files, len(printed.files), printed.made, loaded.shelf.referred, totals)
