name: Nix Tallow
race: Goblin
st: 8
dx: 11
iq: 12
portrait: portraits/nix.png
talents: [Physicker, Chemist, Naturalist, Knife, Literacy]
languages: [Goblin, Common]
# Chemist needs IQ 13. Nix was raised in a dye works, and the GM allows it.
waive: minimum
starting_money: 300
equipment:
  - Dagger
  - Physicker's Kit
  - 2 molotails
  - Small Backpack
  - Plain Clothes
background: A dyer's apprentice, blue to the elbows, who learned medicine by finding out what not to drink.
