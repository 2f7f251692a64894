title: A season of honest work
date: 2026-01-23
week: 1
who: [Ilvane, Pim, Hargra, Bram]
text: |
  Nobody will go into the [[Sallow Fen]] before the water drops, so the company looks for wages. [[Tobin Reeve]] looks
  for better ones.
events:
  - work: Town guard
    who: [Hargra, Bram]
    rolls:
      Hargra: [9, 12, 4, 11, 14, 10, {roll: 17, save: 18, damage: 13, note: A wedding gets out of hand.}, rest]
      Bram: [11, 8, 13, 10, 15, 7, {roll: 17, save: 11}, 12]
  - work: Scribe
    who: Ilvane
    rolls: [10, 13, 8, {roll: 3, money: 25, note: She finds a mistake in the town charter.}, 11, 9, 14, 12]
  - work: Eel catcher
    who: Pim
    rolls: [12, 7, {roll: 18, hits: 2, note: The eel catches Pim.}, 10, 3, 9, 13, 8]
  - work: Pit fighter
    who: Tobin
    rolls: [9, 11, {roll: 15, save: 16, damage: 17, note: The crowd had been promised a bear.}]
  - give: $300
    who: Tobin
    to: Party purse
    note: His winnings, as he wished.
  - learn: Running
    who: Pim
  - raise: DX
    who: Hargra
  - learn: Naturalist
    who: Ilvane
  - retire: He buys a share in the Bell's kitchen
    who: Bram
