name: Mother Quill
npc: true
st: 9
dx: 10
iq: 14
talents: [Priest, Master Physicker, Detect Lies, Business Sense]
spells: [Aid]
equipment: [Club]
background: She keeps [[The Drowned Bell]], and the chapel behind it, and a slate for each.
secret: She raised Hargra with the last of a relic that she had sworn to guard. Someone will come asking.
