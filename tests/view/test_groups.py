import pytest

from generator.view.addresses import folder_address, tag_address


@pytest.mark.parametrize(
    ("name", "address"), [("npc", "npc"), ("#NPC", "npc"), ("NPC/Old Foe/", "npc/old-foe"), ("Café", "cafe")]
)
def test_a_tag_has_one_address_however_it_is_typed(name, address):
    assert tag_address(name) == f"lists/tags/{address}"


@pytest.mark.parametrize(
    ("path", "address"),
    [("content", "pages"), ("content/Journal", "journal"), ("content/People/Old Foes/", "folders/people/old-foes")],
)
def test_a_folder_leads_to_its_list(path, address):
    assert folder_address(path) == f"lists/{address}"
