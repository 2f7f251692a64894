"""Warn of a name in `gm_folders` that is no folder: one that has since been renamed would be published."""

from collections.abc import Callable, Collection, Iterable

from generator.problems import Problem, Problems, quoted
from generator.source.layout import folder_meant, in_folders
from generator.source.schema.documents import SettingsKeys


def check_gm_folders(
    settings: SettingsKeys, paths: Collection[str], attachments: Callable[[], Iterable[str]]
) -> tuple[Problem, ...]:
    problems = Problems()
    for folder in settings.gm_folders:
        meant = folder_meant(folder, paths)
        if meant or not any(in_folders(each, [folder]) for some in (lambda: paths, attachments) for each in some()):
            message = f"no note is in a folder {quoted(folder)} of content/"
            guess = f"did you mean {quoted(meant)}? The players don't see it. " * bool(meant)
            hint = f"{guess}Write its path from content/, as in Places/Dungeons."
            problems.add("doubtful-value", settings.origin.at("gm_folders"), message, hint)
    return problems.in_order()
