# basis says where a row's figures come from: "rules" (the two rule sets state the cost), "published"
# (the published game, as Henry J. Cobb's free TFT calculator lists it) or "default" (Tripsheet's own).
talents:
  Sword: {cost: 1, min_iq: 7, includes: Knife, basis: rules}
  Shield: {cost: 0.5, min_iq: 7, basis: rules}
  Quickdraw: {cost: 0.5, min_iq: 8, once_for_each: weapon, also_called: Quick-Draw, basis: rules}
  Thief: {cost: 1, min_iq: 10, basis: rules}
  Value Recognition: {cost: 0.5, min_iq: 9, also_called: Recognize Value, basis: rules}
  Climbing: {cost: 0.5, min_iq: 9, basis: rules}
  Detect/Remove Traps: {cost: 1, min_iq: 10, also_called: [Detect Traps, Remove Traps], basis: rules}
  Magic: {cost: 2, min_iq: 8, spells_without_study: true, basis: default}
  Warrior: {cost: 1, min_iq: 9, min_st: 14, modifiers: {stops: +1}, basis: default}
  Veteran: {cost: 1.5, min_iq: 9, min_st: 16, requires: Warrior, modifiers: {stops: +1}, basis: default}
  Campaigner: {cost: 1.5, min_iq: 9, min_st: 20, min_dx: 14, requires: Veteran, modifiers: {stops: +1}, basis: default}
  Running: {cost: 1, min_iq: 8, modifiers: {ma: +2}, basis: published}
  Knife: {cost: 0.5, min_iq: 7, also_called: Dagger, basis: published}
  Axe/Mace: {cost: 1, min_iq: 7, also_called: Ax/Mace, basis: published}
  Pole Weapons: {cost: 1, min_iq: 7, basis: published}
  Bow: {cost: 1, min_iq: 7, basis: published}
  Crossbow: {cost: 0.5, min_iq: 7, basis: published}
  Brawling: {cost: 0.5, min_iq: 7, bare_hands: +1, basis: published}
  Carousing: {cost: 0.5, min_iq: 7, basis: published}
  Quarterstaff: {cost: 0.5, min_iq: 8, basis: published}
  Whip: {cost: 0.5, min_iq: 8, basis: published}
  Thrown Weapons: {cost: 1, min_iq: 8, basis: published}
  Area Knowledge: {cost: 0.5, min_iq: 8, once_for_each: area, basis: published}
  Boating: {cost: 0.5, min_iq: 8, basis: published}
  Carpenter: {cost: 0.5, min_iq: 8, basis: published}
  Cook: {cost: 1, min_iq: 8, basis: published}
  Farmer: {cost: 0.5, min_iq: 8, basis: published}
  Fisherman: {cost: 0.5, min_iq: 8, basis: published}
  Horsemanship: {cost: 0.5, min_iq: 8, also_called: Riding, basis: published}
  Literacy: {cost: 0.5, min_iq: 8, basis: published}
  Miner: {cost: 0.5, min_iq: 8, basis: published}
  Seamanship: {cost: 0.5, min_iq: 8, basis: published}
  Sex Appeal: {cost: 0.5, min_iq: 8, basis: published}
  Swimming: {cost: 0.5, min_iq: 8, basis: published}
  Acute Hearing: {cost: 1, min_iq: 9, basis: published}
  Alertness: {cost: 1, min_iq: 9, basis: published}
  Animal Handler: {cost: 1, min_iq: 9, basis: published}
  Bard: {cost: 1, min_iq: 9, basis: published}
  Charisma: {cost: 1, min_iq: 9, basis: published}
  Diving: {cost: 0.5, min_iq: 9, requires: Swimming, basis: published}
  Driver: {cost: 0.5, min_iq: 9, basis: published}
  Missile Weapons: {cost: 0.5, min_iq: 9, basis: published}
  Pickpocket: {cost: 0.5, min_iq: 9, basis: published}
  Priest: {cost: 0.5, min_iq: 9, basis: published}
  Silent Movement: {cost: 1, min_iq: 9, basis: published}
  Streetwise: {cost: 0.5, min_iq: 9, basis: published}
  Vet: {cost: 1, min_iq: 9, requires: Animal Handler, basis: published}
  Acrobatics: {cost: 1, min_iq: 10, min_dx: 12, basis: published}
  Armorer: {cost: 0.5, min_iq: 10, also_called: Armourer, basis: published}
  Business Sense: {cost: 1, min_iq: 10, basis: published}
  Diplomacy: {cost: 0.5, min_iq: 10, basis: published}
  Engineer: {cost: 1, min_iq: 10, basis: published}
  Mimic: {cost: 0.5, min_iq: 10, basis: published}
  Naturalist: {cost: 1, min_iq: 10, basis: published}
  Tracking: {cost: 0.5, min_iq: 10, basis: published}
  Unarmed Combat I: {cost: 0.5, min_iq: 10, bare_hands: +1, basis: published}
  Unarmed Combat II: {cost: 0.5, min_iq: 11, min_dx: 11, requires: Unarmed Combat I, bare_hands: +2, basis: published}
  Architect/Builder: {cost: 0.5, min_iq: 11, basis: published}
  Courtly Graces: {cost: 0.5, min_iq: 11, basis: published}
  Detect Lies: {cost: 1, min_iq: 11, basis: published}
  Expert Horsemanship: {cost: 1, min_iq: 11, requires: Horsemanship, basis: published}
  Fencer: {cost: 1.5, min_iq: 11, min_dx: 12, requires: Sword, also_called: Fencing, basis: published}
  Goldsmith: {cost: 1, min_iq: 11, requires: Value Recognition, basis: published}
  Locksmith: {cost: 0.5, min_iq: 11, basis: published}
  Mechanician: {cost: 1, min_iq: 11, basis: published}
  Physicker: {cost: 1, min_iq: 11, basis: published}
  Tactics: {cost: 0.5, min_iq: 11, basis: published}
  Two Weapons: {cost: 1, min_iq: 11, min_dx: 11, basis: published}
  Woodsman: {cost: 0.5, min_iq: 11, requires: Naturalist, basis: published}
  Assess Value: {cost: 0.5, min_iq: 12, requires: Value Recognition, basis: published}
  Captain: {cost: 1, min_iq: 12, requires: Seamanship, basis: published}
  Master Armorer: {cost: 1, min_iq: 12, requires: Armorer, also_called: Master Armourer, basis: published}
  Stealth: {cost: 1, min_iq: 12, requires: Silent Movement, basis: published}
  Ventriloquist: {cost: 0.5, min_iq: 12, basis: published}
  Chemist: {cost: 1.5, min_iq: 13, basis: published}
  Mathematician: {cost: 1, min_iq: 13, requires: Literacy, basis: published}
  Scholar: {cost: 1.5, min_iq: 13, requires: Literacy, basis: published}
  Strategist: {cost: 1, min_iq: 13, requires: Tactics, basis: published}
  Alchemy: {cost: 1.5, min_iq: 14, also_called: Alchemist, basis: published}
  Disguise: {cost: 1, min_iq: 14, basis: published}
  Master Physicker: {cost: 1, min_iq: 14, requires: Physicker, basis: published}
  Theologian: {cost: 1, min_iq: 14, requires: Priest, basis: published}
