name: Grishna
npc: true
race: Orc
st: 13
dx: 12
iq: 10
talents: [Axe/Mace, Shield, Tactics, Animal Handler]
equipment: [Morningstar, Leather Armor, Large Shield]
background: A bandit who keeps wolves because they don't ask for shares. Beaten at the ford, and still at large.
