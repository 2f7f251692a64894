name: Pim Tussock
race: Hobbit
st: 8
dx: 13
iq: 9
portrait: portraits/pim.png
talents: [Bow, Knife, Thrown Weapons, Silent Movement, Pickpocket]
languages: [Common]
studying: [Running, Climbing]
starting_money: 260
equipment:
  - Sling
  - 3 daggers
  - Cloth Armor
  - Belt Pouch
  - Rope (10 yards)
  - 2 rations
background: Pim knows every dry path through the [[Sallow Fen]], having been chased down most of them.
