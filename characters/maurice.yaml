name: Maurice
race: Human
st: 10
dx: 11
iq: 10
talents:
  - Sword
  - Shield
  - Quickdraw (Sword)
  - Thief
  - Value Recognition
  - Climbing
  - Detect/Remove Traps
starting_money: 320
equipment:
  - 2 daggers
  - Cutlass
  - Leather Armor
  - Small Shield
  - Fine Clothes
  - Thieves' Tools
house_rules:
  upkeep: 0
portrait: portraits/maurice.png
background: |
  Maurice opens things: doors, strongboxes, negotiations. He sleeps rent-free in the loft of
  [[The Drowned Bell]], because [[Mother Quill]] would rather know where he is.
