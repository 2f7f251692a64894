name: Osric
race: Human
# A wizard pays 1 point for a spell, and double for most talents.
class: wizard

st: 9
dx: 11
iq: 12
talents: [Literacy, Scribe]
spells: [Staff, Staff II, Aid, Blur, Fire, Fireball, Illusion, Light, Sleep, Summon Wolf]
# The first language is free.
languages: [Common, Sorcerer's Tongue]

starting_money: 1000
equipment:
  - Wizard's Staff
  - Robe
  - Book
  - Belt Pouch
  - Healing Potion

background: He copied one book too carefully, and it answered.
