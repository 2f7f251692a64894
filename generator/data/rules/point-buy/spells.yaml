# basis says where a row's figures come from: "rules" (the two rule sets state the cost), "published"
# (the published game, as Henry J. Cobb's free TFT calculator lists it) or "default" (Tripsheet's own).
spells:
  Blur: {min_iq: 8, kind: thrown, st_to_cast: 1, st_per_turn: 1, basis: published}
  Detect Magic: {min_iq: 8, kind: thrown, st_to_cast: 1, basis: published}
  Drop Weapon: {min_iq: 8, kind: thrown, st_to_cast: 1-2, basis: published}
  Image: {min_iq: 8, kind: creation, st_to_cast: 1, basis: published}
  Light: {min_iq: 8, kind: thrown, st_to_cast: 1, basis: published}
  Magic Fist: {min_iq: 8, kind: missile, st_to_cast: 1-3, damage_per_st: 1d-2, basis: published}
  Slow Movement: {min_iq: 8, kind: thrown, st_to_cast: 2, basis: published}
  Staff: {min_iq: 8, kind: special, st_to_cast: 5, basis: published}
  Aid: {min_iq: 9, kind: thrown, st_to_cast: 1+, basis: published}
  Avert: {min_iq: 9, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: published}
  Clumsiness: {min_iq: 9, kind: thrown, st_to_cast: 1+, basis: published}
  Confusion: {min_iq: 9, kind: thrown, st_to_cast: 1+, basis: published}
  Darkness: {min_iq: 9, kind: special, st_to_cast: 1+, st_per_turn: 1, basis: published}
  Detect Life: {min_iq: 9, kind: special, st_to_cast: 2+, basis: published}
  Fire: {min_iq: 9, kind: creation, st_to_cast: 1, basis: published}
  Reveal Magic: {min_iq: 9, kind: special, st_to_cast: 1, st_per_turn: 1, basis: published}
  Summon Wolf: {min_iq: 9, kind: creation, st_to_cast: 2, st_per_turn: 1, basis: published}
  Dazzle: {min_iq: 10, kind: special, st_to_cast: 3, basis: published}
  Dispel Missiles: {min_iq: 10, kind: thrown, st_to_cast: 1, st_per_turn: 1, basis: published}
  Lock/Knock: {min_iq: 10, kind: thrown, st_to_cast: 2, basis: published}
  Shadow: {min_iq: 10, kind: creation, st_to_cast: 1, basis: published}
  Shock Shield: {min_iq: 10, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: published}
  Speed Movement: {min_iq: 10, kind: thrown, st_to_cast: 2, basis: published}
  Summon Myrmidon: {min_iq: 10, kind: creation, st_to_cast: 2, st_per_turn: 1, basis: published}
  Trip: {min_iq: 10, kind: thrown, st_to_cast: 2+, basis: published}
  Control Animal: {min_iq: 11, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: published}
  Create Wall: {min_iq: 11, kind: creation, st_to_cast: 2, basis: published}
  Destroy Creation: {min_iq: 11, kind: thrown, st_to_cast: 1, basis: published}
  Illusion: {min_iq: 11, kind: creation, st_to_cast: 2, basis: published}
  Reverse Missiles: {min_iq: 11, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: published}
  Rope: {min_iq: 11, kind: creation, st_to_cast: 2, basis: published}
  Sleep: {min_iq: 11, kind: thrown, st_to_cast: 3, basis: published}
  Summon Bear: {min_iq: 11, kind: creation, st_to_cast: 4, st_per_turn: 1, basis: published}
  Analyze Magic: {min_iq: 12, kind: thrown, st_to_cast: 4, basis: published}
  Blast: {min_iq: 12, kind: special, st_to_cast: 2, basis: published}
  Break Weapon: {min_iq: 12, kind: thrown, st_to_cast: 3, basis: published}
  Fireball: {min_iq: 12, kind: missile, st_to_cast: 1-3, damage_per_st: 1d-1, basis: published}
  Freeze: {min_iq: 12, kind: thrown, st_to_cast: 4, basis: published}
  Invisibility: {min_iq: 12, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: published}
  Repair: {min_iq: 12, kind: thrown, st_to_cast: 6, basis: published}
  Control Person: {min_iq: 13, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: published}
  Flight: {min_iq: 13, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: published}
  Stone Flesh: {min_iq: 13, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: published}
  Stop: {min_iq: 13, kind: thrown, st_to_cast: 3, basis: published}
  Summon Gargoyle: {min_iq: 13, kind: creation, st_to_cast: 4, st_per_turn: 1, basis: published}
  Telekinesis: {min_iq: 13, kind: thrown, st_to_cast: 2, st_per_turn: 2, basis: published}
  Dispel Illusions: {min_iq: 14, kind: special, st_to_cast: 5, basis: published}
  Glamor: {min_iq: 14, kind: thrown, st_to_cast: 10, basis: published}
  Lightning: {min_iq: 14, kind: missile, st_to_cast: 1-3, damage_per_st: 1d, basis: published}
  Spell Shield: {min_iq: 14, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: published}
  Summon Giant: {min_iq: 14, kind: creation, st_to_cast: 4, st_per_turn: 1, basis: published}
  Telepathy: {min_iq: 14, kind: thrown, st_to_cast: 4, st_per_turn: 1, basis: published}
  Iron Flesh: {min_iq: 15, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: published}
  Teleport: {min_iq: 15, kind: special, st_to_cast: 1+, basis: published}
  Summon Dragon: {min_iq: 16, kind: creation, st_to_cast: 5, st_per_turn: 2, basis: published}
