name: Tobin Reeve
st: 11
dx: 13
iq: 8
talents: [Pole Weapons, Running, Brawling, Boating, Farmer, Swimming]
starting_money: 180
equipment: [Spear, Cloth Armor, Waterskin]
background: A ferryman's youngest, in a hurry to be rich.
