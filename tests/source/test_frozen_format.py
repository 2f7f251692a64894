"""A campaign that `format: 1` accepted must open in every later release. Never edit the fixture to make this pass."""

import json
import re

from generator import load_campaign
from generator.source import campaign, events, house, listings, rolls
from generator.source.model import Model
from tests.folders import FIXTURES, copy_fixture, tree

FROZEN = FIXTURES / "format-1"


def has_all_of(found, expected):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        return all(key in found and has_all_of(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(has_all_of, found, expected))
    return found == expected


def test_the_frozen_campaign_gives_its_frozen_json():
    loaded, expected = load_campaign(FROZEN), json.loads((FROZEN / "expected.json").read_text(encoding="utf-8"))
    assert loaded.warnings == ()
    for name, character in expected.items():
        assert has_all_of(loaded.characters[name], character), name


def test_the_frozen_campaign_builds_for_both_audiences(tmp_path):
    folder = copy_fixture("format-1", tmp_path).build("--strict").build("--strict", "--gm", pdf=True)
    assert (folder.site / "feed.xml").exists()


def test_the_frozen_campaign_uses_every_key_and_verb():
    text = b"".join(data for name, data in tree(FROZEN).items() if name.endswith((".yaml", ".md"))).decode()
    modules = (campaign, events, house, listings, rolls)
    models = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Model)
    ]
    keys = {key.rstrip("_") for model in models for key in model.model_fields} - {"origin"}
    assert keys - set(re.findall(r"(\w+):", text)) == set()
