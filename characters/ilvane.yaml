name: Ilvane
race: Elf
st: 7
dx: 11
iq: 12
portrait: portraits/ilvane.png
talents: [Magic, Literacy]
spells: [Light, Blur, Detect Magic, Fire, Sleep, Fireball]
languages: [Elvish, Common]
studying: [Naturalist]
advantage: Never forgets a page she has read
disadvantage: Cannot pass a closed book
starting_money: 280
equipment:
  - Dagger
  - Plain Clothes
  - Small Backpack
  - 2 books
  - Waterskin
  - Healing Potion
background: |
  Ilvane came down the road to return a borrowed book, sixty years late. The library is now under the
  [[Sallow Fen]]. She considers this no excuse.
