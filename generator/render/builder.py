"""The data behind the character builder, as a script, since a page on disk can't fetch."""

import json
from collections.abc import Callable

from generator.view.campaign import CampaignView


def builder_script(view: CampaignView, remember: Callable[[str, Callable[[], bytes]], bytes]) -> bytes:
    return remember(view.title, lambda: b"window.tripsheetBuilder=%b;\n" % json.dumps({"title": view.title}).encode())
