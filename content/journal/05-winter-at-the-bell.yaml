title: Winter at the Bell
date: 2026-02-20
week: 9
who: [Ilvane, Pim, Hargra, Nix]
text: |
  Snow closes the road, and [[Mother Quill]] starts to charge for the beds. The company mends, earns what it can, and
  watches for [[Dorrin]].
events:
  - set:
      house_rules: {upkeep: 5}
      equipment: {Ration: {cost: 8}}
    note: Winter prices.
  - rest: By the fire
    weeks: 2
  - end: Fen fever
    who: Nix
  - work: Mercenary
    who: Hargra
    rolls: [10, 12, {roll: 15, attribute: 1, save: 9}, 8, 5, 11, 13]
  - work: Artisan
    who: Nix
    rolls: [11, 9, 14, 7, 12, 10, 13]
  - work: Tutor to the miller's twins
    who: Ilvane
    pay: 30
    risk: 3/18
    rolls: [8, 12, 11, 15, 9, 10, 6]
  - work: Burglar
    who: Pim
    rolls: [9, {roll: 14, attribute: DX, save: 17, damage: 8, healed: 4, note: He hides the wound from Nix.}, rest, 11, 5]
  - learn: Fen Lore
    who: Nix
    free: true
  - drop: Climbing
    who: Pim
  - sell: Shortsword
    who: Turnip
  - buy: 4 rations
    who: Turnip
    price: 30
  - buy: [2 daggers, Torch]
    who: Pim
  - effect: Toast of the Bell
    who: Hargra
    modifiers: {to_hit: +1}
    weeks: 4
