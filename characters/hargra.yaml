name: Hargra
race: Orc
st: 14
dx: 9
iq: 9
portrait: portraits/hargra.png
talents: [Sword, Shield, Warrior, Brawling, Swimming, Carousing]
languages: [Common]
starting_money: 400
equipment:
  - Shortsword
  - Chainmail
  - Small Shield
  - Wineskin
  - 3 torches
background: Hargra was a toll collector until she met someone who couldn't pay, and found that she agreed with them.
secret: She still has her key to the toll house, and hasn't told the others.
