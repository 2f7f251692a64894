"""Notice when a campaign's files are saved."""

import threading
from collections.abc import Iterator
from pathlib import Path

from watchfiles import watch

from generator.publish.output import PRIVATE, PUBLIC


def saves(root: Path, stop: threading.Event | None = None) -> Iterator[None]:
    """Yield after each save, and once at the start, for any that came before the watching began."""

    def matters(_: object, path: str) -> bool:
        parts = Path(path).relative_to(root).parts if Path(path).is_relative_to(root) else ()
        return bool(parts) and parts[0] not in (PUBLIC, PRIVATE) and not any(part.startswith(".") for part in parts)

    turns = watch(
        root,
        watch_filter=matters,
        stop_event=stop,
        step=30,
        rust_timeout=300,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for turn, changes in enumerate(turns):
        if changes or turn == 0:
            yield
