"""Warn of a name in `gm_folders` that is no folder: a slip, or a folder since renamed, would be published."""

import posixpath
from collections.abc import Callable, Iterable

from generator.language.names import fold
from generator.problems import Problems, did_you_mean, quoted
from generator.source.layout import in_folders
from generator.source.schema.documents import SettingsKeys


def check_gm_folders(
    settings: SettingsKeys, paths: Iterable[str], attachments: Callable[[], Iterable[str]], problems: Problems
) -> None:
    inside = {posixpath.dirname(path) + "/" for path in paths if path.lower().startswith("content/")}
    for folder in settings.gm_folders:
        if not any(in_folders(each, [folder]) for some in (inside.copy, attachments) for each in some()):
            parts = [each.split("/")[1:-1] for each in sorted(inside)]
            known = {"/".join(each[:depth]): each[depth - 1] for each in parts for depth in range(1, len(each) + 1)}
            deeper = [path for path, name in known.items() if fold(name) == fold(folder)]
            guess = f"did you mean {quoted(deeper[0])}? " if deeper else did_you_mean(folder, known)
            message = f"there is nothing in a folder {quoted(folder)} of content/"
            hint = f"{guess}Write its path from content/, as in Places/Dungeons."
            problems.add("doubtful-value", settings.origin.at("gm_folders"), message, hint)
