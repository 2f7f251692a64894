name: Dorrin
race: Dwarf
st: 11
dx: 12
iq: 11
points_bought: 2
talents: [Axe/Mace, Shield, Crossbow, Alertness, Armorer, Miner]
money: 0
equipment:
  - Small Axe
  - Leather Armor
  - Small Shield
  - {name: Warding charm, stops: 1}
house_rules:
  penalties: armor
  upkeep: 0
portrait: portraits/dorrin.png
background: |
  A miner's son who found that he liked the sky. He has ridden the whole [[Entempect Road|road]] once, part of it
  lying down, and the caravan master still boards him for nothing.
