name: Sable Orrin
npc: true
gm_only: true
st: 10
dx: 13
iq: 15
talents: [Magic, Disguise, Diplomacy]
spells: [Glamor, Control Person, Sleep, Summon Wolf]
money: 900
equipment: [Rapier, Fine Clothes]
background: The toll keeper's silent partner. She pays Grishna, and wants what lies in the drowned library.
