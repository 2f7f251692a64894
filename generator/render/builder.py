"""The data behind the character builder, as a script, since a page on disk can't fetch."""

import hashlib
import json

from generator.view.builder import builder_tables
from generator.view.campaign import CampaignView


def builder_data(view: CampaignView) -> str:
    """As JSON. A draft keeps the `edition`, and so can tell that the rules have changed under it."""
    tables = builder_tables(view.rules)
    edition = hashlib.sha256(json.dumps(tables).encode()).hexdigest()[:12]
    return json.dumps({"campaign": view.title, "edition": edition, **tables}, separators=(",", ":"))


def builder_script(view: CampaignView) -> bytes:
    return f"window.tripsheetBuilder={builder_data(view)};\n".encode()
