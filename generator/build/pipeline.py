"""A build, from the files to the output folder."""

from contextlib import closing
from pathlib import Path

from generator.build.bundled import theme_files
from generator.build.cache import Cache
from generator.build.options import BuildReport, Options, Progress, no_progress
from generator.build.output import choose_folder, write_site
from generator.build.stamp import Stamp
from generator.source.files import read_files
from generator.source.problems import CampaignError, Position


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

        from generator.build.loading import load, make_site
        from generator.build.printing import print_all

        loaded = load(files, theme, cache, options.jobs, progress)
        site = make_site(loaded, options)
        loaded.problems.verdict(options.strict)
        printed = print_all(site.prints, site.press, cache, options.jobs, progress)
        for path, complaints in printed.complaints.items():
            for complaint in complaints:
                loaded.problems.add("print", Position(f"{output.name}/{path}"), complaint)
        warnings = loaded.problems.verdict(options.strict)

        everything = site.files | printed.files
        cache.save(prune=True)
        with cache.alone():
            choose_folder(root, options.output, options.gm)
            written = write_site(output, everything, options.gm, cache.folder if cache.on_disk else None)
            report = BuildReport(
                output=output,
                warnings=warnings,
                pages=sum(path.endswith(".html") for path in everything),
                pdfs=len(printed.files),
                pdfs_made=printed.made,
                written=written.changed,
                unchanged=len(everything) - written.changed,
                removed=written.removed,
            )
            stamp.record(report, loaded.shelf.referred, list(everything))
        cache.save()
        return report
