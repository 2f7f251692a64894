name: Old Bram
st: 12
dx: 12
iq: 11
talents: [Sword, Crossbow, Tactics, Horsemanship, Alertness, Cook]
# A character with a past: Tripsheet works out how many points he must have bought.
points_bought: auto
ep: 60
money: 85
equipment: [Broadsword, Light Crossbow, 12 quarrels, Leather Armor]
background: Bram has been on his last job for eleven years.
