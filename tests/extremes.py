"""A campaign of long names and large sums, which tries every page and PDF at its widest."""

from tests.folders import ANA, Folder

NAME = "Wolfeschlegelsteinhausenbergerdorff the Younger of Nether Fen"
WORD = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogochau"
JOB = "Assistant under-secretary to the keeper of the royal peacocks"
SETTINGS = f"""
title: The long and winding chronicle of {WORD}
house_rules: {{upkeep: 1250.50, damage_dice: 5}}
jobs:
  {JOB}: {{pay: 1250.50, risk: 4/16, description: Feeds the birds at dawn and counts them again at dusk.}}
  {WORD}: {{pay: 125000, risk: 6/13}}
talents:
  {WORD}: {{cost: 1, min_iq: 8}}
equipment:
  {WORD}: {{base: Broadsword, cost: 1250000.50, weight: 12.25, secret: It hums.}}
monsters:
  {WORD}: {{st: 120, dx: 12, damage: 4d+2}}
"""
ENTRY = f"""
title: {NAME} goes to {WORD}
events:
  - {{work: {JOB}, who: ana, rolls: [9, 4, {{roll: 16, save: 9}}, 10, 11, 12, 9, 9]}}
  - {{work: Scribe, who: bo, rolls: [9, 10, 3]}}
  - {{ep: 1250000, who: ana, note: {WORD}}}
  - {{effect: {WORD}, who: ana, modifiers: {{dx: -1}}}}
  - {{money: 1000000.25, who: ana}}
  - {{wound: 30, who: ana}}
  - {{revive: By the bell, who: ana}}
  - {{rest: 2, who: ana}}
  - {{set: {{house_rules: {{healing: {{rest: 3}}}}}}, gm_only: true}}
"""
PAGE = f"""# {WORD}

| Inn | Bed | Meal | Stable | Bath | A week | To buy | What the guests say |
| --- | --: | --: | --: | --: | --: | --: | --- |
| The Drowned Bell | $150 | $12.50 | $25 | $10 | $1,250.50 | $2,500,000 | Damp, but the eels please [[ana]]. |
| {WORD} | $1,150 | $120 | $250 | $100 | $8,050 | $12,000,000 | Hard to ask the way to. |
"""


def extreme_campaign(root):
    folder = Folder(root).write(
        {"content/campaign.yaml": SETTINGS, "content/journal/1.yaml": ENTRY, f"content/{WORD}/inns.md": PAGE}
    )
    folder.character("ana", ANA, f"name: {NAME}\nplayer: {WORD}\nmoney: 12345678.50\nequipment: [{WORD}, Longbow]")
    folder.character("bo", ANA, f"name: {WORD} II\nmoney: 2500000")
    return folder
