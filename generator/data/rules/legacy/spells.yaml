spells:
  Blur: {min_iq: 8, kind: thrown, st_to_cast: 1, st_per_turn: 1, basis: two sources}
  Detect Magic: {min_iq: 8, kind: thrown, st_to_cast: 1, basis: one source}
  Drop Weapon: {min_iq: 8, kind: thrown, st_to_cast: 1-2, basis: two sources}
  Image: {min_iq: 8, kind: creation, st_to_cast: 1, basis: two sources}
  Light: {min_iq: 8, kind: thrown, st_to_cast: 1, basis: one source}
  Magic Fist: {min_iq: 8, kind: missile, st_to_cast: 1-3, damage_per_st: 1d-2, basis: two sources}
  Slow Movement: {min_iq: 8, kind: thrown, st_to_cast: 2, basis: two sources}
  Staff: {min_iq: 8, kind: special, st_to_cast: 5, wizards_only: true, also_called: [Staff I, Staff 1], basis: two sources}
  Aid: {min_iq: 9, kind: thrown, st_to_cast: 1+, basis: two sources}
  Avert: {min_iq: 9, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: two sources}
  Clumsiness: {min_iq: 9, kind: thrown, st_to_cast: 1+, basis: two sources}
  Confusion: {min_iq: 9, kind: thrown, st_to_cast: 1+, basis: two sources}
  Dark Vision: {min_iq: 9, kind: thrown, st_to_cast: 3/hour, basis: one source}
  Darkness: {min_iq: 9, kind: special, st_to_cast: 1+, st_per_turn: 1, basis: one source}
  Detect Life: {min_iq: 9, kind: special, st_to_cast: 2+, basis: one source}
  Fire: {min_iq: 9, kind: creation, st_to_cast: 1, basis: two sources}
  Look Your Best: {min_iq: 9, kind: thrown, st_to_cast: 1, basis: one source}
  Reveal Magic: {min_iq: 9, kind: special, st_to_cast: 1, st_per_turn: 1, basis: sources differ}
  Summon Scout: {min_iq: 9, kind: creation, st_to_cast: 1, st_per_turn: 1/minute, basis: one source}
  Summon Wolf: {min_iq: 9, kind: creation, st_to_cast: 2, st_per_turn: 1, basis: two sources}
  Turn Missiles: {min_iq: 9, kind: thrown, st_to_cast: 1, st_per_turn: 1, basis: one source}
  Adhesion: {min_iq: 10, kind: special, st_to_cast: 1, basis: one source}
  Clearheadedness: {min_iq: 10, kind: thrown, st_to_cast: 1, basis: one source}
  Close Vision: {min_iq: 10, kind: thrown, st_to_cast: 1/30 minutes, basis: one source}
  Dazzle: {min_iq: 10, kind: special, st_to_cast: 3, basis: two sources}
  Detect Enemies: {min_iq: 10, kind: special, st_to_cast: 3+, basis: one source}
  Dispel Missiles: {min_iq: 10, kind: thrown, st_to_cast: 1, st_per_turn: 1, basis: one source}
  Far Vision: {min_iq: 10, kind: thrown, st_to_cast: 1/5 minutes, basis: one source}
  Lock/Knock: {min_iq: 10, kind: thrown, st_to_cast: 2, basis: one source}
  Meal: {min_iq: 10, kind: creation, st_to_cast: 2+, basis: one source}
  Minor Medicament: {min_iq: 10, kind: thrown, st_to_cast: 2, basis: one source}
  Shadow: {min_iq: 10, kind: creation, st_to_cast: 1, basis: two sources}
  Shock Shield: {min_iq: 10, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: two sources}
  Speed Movement: {min_iq: 10, kind: thrown, st_to_cast: 2, basis: two sources}
  Staff to Snake: {min_iq: 10, kind: thrown, st_to_cast: 1, requires: Staff, basis: one source}
  Stalwart: {min_iq: 10, kind: thrown, st_to_cast: 3/day, basis: one source}
  Summon Myrmidon: {min_iq: 10, kind: creation, st_to_cast: 2, st_per_turn: 1, basis: two sources}
  Trailtwister: {min_iq: 10, kind: special, st_to_cast: 4, basis: one source}
  Trip: {min_iq: 10, kind: thrown, st_to_cast: 2-4, basis: two sources}
  Ward: {min_iq: 10, kind: special, st_to_cast: 2/day, basis: one source}
  Whisper: {min_iq: 10, kind: thrown, st_to_cast: 2/minute, basis: one source}
  Acid Touch: {min_iq: 11, kind: thrown, st_to_cast: 1, st_per_turn: 1, basis: one source}
  Control Animal: {min_iq: 11, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: two sources}
  Create Wall: {min_iq: 11, kind: creation, st_to_cast: 2, also_called: Wall, basis: two sources}
  Delete Writing: {min_iq: 11, kind: thrown, st_to_cast: 1+, basis: one source}
  Destroy Creation: {min_iq: 11, kind: thrown, st_to_cast: 1, basis: two sources}
  Ferment: {min_iq: 11, kind: thrown, st_to_cast: 2+, basis: one source}
  Great Voice: {min_iq: 11, kind: thrown, st_to_cast: 1/minute, basis: one source}
  Illusion: {min_iq: 11, kind: creation, st_to_cast: 2, basis: two sources}
  Persuasiveness: {min_iq: 11, kind: thrown, st_to_cast: 2/minute, basis: one source}
  Reveal/Conceal: {min_iq: 11, kind: thrown, st_to_cast: 2+, basis: one source}
  Reverse Missiles: {min_iq: 11, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: two sources}
  Rope: {min_iq: 11, kind: creation, st_to_cast: 2, basis: two sources}
  Scour: {min_iq: 11, kind: thrown, st_to_cast: 1, basis: one source}
  Silent Movement: {min_iq: 11, kind: thrown, st_to_cast: 1, st_per_turn: 1, basis: one source}
  Sleep: {min_iq: 11, kind: thrown, st_to_cast: 3, basis: two sources}
  Staff II: {min_iq: 11, kind: special, st_to_cast: 5, requires: Staff, wizards_only: true, mana_per_iq: 1, also_called: [Staff 2, Manastaff], basis: one source}
  Summon Bear: {min_iq: 11, kind: creation, st_to_cast: 4, st_per_turn: 1, basis: two sources}
  3-Hex Fire: {min_iq: 12, kind: creation, st_to_cast: 2, includes: Fire, basis: two sources}
  3-Hex Shadow: {min_iq: 12, kind: creation, st_to_cast: 2, includes: Shadow, basis: two sources}
  Analyze Magic: {min_iq: 12, kind: thrown, st_to_cast: 4, basis: one source}
  Blast: {min_iq: 12, kind: special, st_to_cast: 2, basis: two sources}
  Break Weapon: {min_iq: 12, kind: thrown, st_to_cast: 3, basis: two sources}
  Breathe Fire: {min_iq: 12, kind: thrown, st_to_cast: 1+, basis: one source}
  Cleanse Poison: {min_iq: 12, kind: thrown, st_to_cast: 4, basis: one source}
  Drain Strength: {min_iq: 12, kind: special, st_to_cast: special, basis: one source}
  Eyes-Behind: {min_iq: 12, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: one source}
  Fireball: {min_iq: 12, kind: missile, st_to_cast: 1-3, damage_per_st: 1d-1, basis: two sources}
  Freeze: {min_iq: 12, kind: thrown, st_to_cast: 4, basis: two sources}
  Friendship: {min_iq: 12, kind: special, st_to_cast: 2-4, basis: one source}
  Invisibility: {min_iq: 12, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: two sources}
  Mage Sight: {min_iq: 12, kind: thrown, st_to_cast: 2, st_per_turn: 1/minute, basis: sources differ}
  Magic Rainstorm: {min_iq: 12, kind: creation, st_to_cast: 4, basis: one source}
  Pathfinder: {min_iq: 12, kind: special, st_to_cast: 3, basis: one source}
  Repair: {min_iq: 12, kind: thrown, st_to_cast: 6, basis: one source}
  Soothe: {min_iq: 12, kind: thrown, st_to_cast: 1, basis: one source}
  3-Hex Wall: {min_iq: 13, kind: creation, st_to_cast: 4, includes: Create Wall, basis: two sources}
  4-Hex Image: {min_iq: 13, kind: creation, st_to_cast: 2, includes: Image, basis: two sources}
  Control Elemental: {min_iq: 13, kind: thrown, st_to_cast: 3, st_per_turn: 1/minute, basis: one source}
  Control Person: {min_iq: 13, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: two sources}
  Curse: {min_iq: 13, kind: thrown, st_to_cast: 2+, basis: one source}
  Fireproofing: {min_iq: 13, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: one source}
  Flight: {min_iq: 13, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: two sources}
  Open Tunnel: {min_iq: 13, kind: thrown, st_to_cast: 10, basis: one source}
  Scrying: {min_iq: 13, kind: special, st_to_cast: 1+, basis: one source}
  Slippery Floor: {min_iq: 13, kind: thrown, st_to_cast: 3, basis: two sources}
  Staff III: {min_iq: 13, kind: special, st_to_cast: 5, requires: Staff II, wizards_only: true, also_called: Staff 3, basis: one source}
  Sticky Floor: {min_iq: 13, kind: thrown, st_to_cast: 3, basis: one source}
  Stone Flesh: {min_iq: 13, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: two sources}
  Stop: {min_iq: 13, kind: thrown, st_to_cast: 3, basis: two sources}
  Summon Gargoyle: {min_iq: 13, kind: creation, st_to_cast: 4, st_per_turn: 1, basis: two sources}
  Telekinesis: {min_iq: 13, kind: thrown, st_to_cast: 2, st_per_turn: 2, basis: one source}
  4-Hex Illusion: {min_iq: 14, kind: creation, st_to_cast: 3, includes: Illusion, basis: two sources}
  Dispel Illusions: {min_iq: 14, kind: special, st_to_cast: 5, basis: two sources}
  Duplicate Writing: {min_iq: 14, kind: thrown, st_to_cast: 2, basis: one source}
  Explosive Gem: {min_iq: 14, kind: special, st_to_cast: 5+, basis: one source}
  Fresh Air: {min_iq: 14, kind: special, st_to_cast: 2, st_per_turn: 1/minute, basis: one source}
  Glamor: {min_iq: 14, kind: thrown, st_to_cast: 10, also_called: Glamour, basis: one source}
  Lightning: {min_iq: 14, kind: missile, st_to_cast: 1-3, damage_per_st: 1d, basis: two sources}
  Remove Thrown Spell: {min_iq: 14, kind: thrown, st_to_cast: 2, basis: two sources}
  Restore Device: {min_iq: 14, kind: thrown, st_to_cast: 12+, basis: one source}
  Spell Shield: {min_iq: 14, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: two sources}
  Summon Giant: {min_iq: 14, kind: creation, st_to_cast: 4, st_per_turn: 1, basis: two sources}
  Summon Lesser Demon: {min_iq: 14, kind: creation, st_to_cast: 20, basis: one source}
  Telepathy: {min_iq: 14, kind: thrown, st_to_cast: 4, st_per_turn: 1, basis: one source}
  Weapon/Armor Enchantment: {min_iq: 14, kind: thrown, st_to_cast: special, basis: one source}
  7-Hex Image: {min_iq: 15, kind: creation, st_to_cast: 4, includes: [4-Hex Image, Image], basis: two sources}
  7-Hex Shadow: {min_iq: 15, kind: creation, st_to_cast: 3, includes: [3-Hex Shadow, Shadow], basis: two sources}
  Astral Projection: {min_iq: 15, kind: special, st_to_cast: 10, basis: one source}
  Calling: {min_iq: 15, kind: special, st_to_cast: 5, basis: one source}
  Create Gate: {min_iq: 15, kind: creation, st_to_cast: 50, basis: one source}
  Giant Rope: {min_iq: 15, kind: creation, st_to_cast: 5, includes: Rope, basis: sources differ}
  Hammertouch: {min_iq: 15, kind: thrown, st_to_cast: 1+, basis: one source}
  Iron Flesh: {min_iq: 15, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: two sources}
  Megahex Avert: {min_iq: 15, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: two sources}
  Pentagram: {min_iq: 15, kind: creation, st_to_cast: 5, st_per_turn: 1, basis: one source}
  Regeneration: {min_iq: 15, kind: thrown, st_to_cast: 30, basis: one source}
  Staff IV: {min_iq: 15, kind: special, st_to_cast: 5, requires: Staff III, wizards_only: true, also_called: Staff 4, basis: one source}
  Summon Small Dragon: {min_iq: 15, kind: creation, st_to_cast: 5, st_per_turn: 1, basis: two sources}
  Teleport: {min_iq: 15, kind: special, st_to_cast: 1+, basis: two sources}
  Unnoticeability: {min_iq: 15, kind: thrown, st_to_cast: 3, st_per_turn: 1, basis: one source}
  7-Hex Fire: {min_iq: 16, kind: creation, st_to_cast: 4, includes: [3-Hex Fire, Fire], basis: two sources}
  7-Hex Illusion: {min_iq: 16, kind: creation, st_to_cast: 5, includes: [4-Hex Illusion, Illusion], basis: two sources}
  7-Hex Wall: {min_iq: 16, kind: creation, st_to_cast: 6, includes: [3-Hex Wall, Create Wall], basis: two sources}
  Create/Destroy Elemental: {min_iq: 16, kind: special, st_to_cast: 5+, basis: one source}
  Death Spell: {min_iq: 16, kind: thrown, st_to_cast: 1+, basis: two sources}
  Long-Distance Telepathy: {min_iq: 16, kind: special, st_to_cast: 12, basis: one source}
  Megahex Sleep: {min_iq: 16, kind: thrown, st_to_cast: 8, basis: two sources}
  Summon Dragon: {min_iq: 16, kind: creation, st_to_cast: 5, st_per_turn: 2, basis: two sources}
  Trance: {min_iq: 16, kind: special, st_to_cast: 10, basis: one source}
  Write Scroll: {min_iq: 16, kind: special, st_to_cast: special, basis: one source}
  Blast Trap: {min_iq: 17, kind: special, st_to_cast: 6+, basis: one source}
  Cleansing: {min_iq: 17, kind: thrown, st_to_cast: 20/hex, basis: one source}
  Diamond Flesh: {min_iq: 17, kind: thrown, st_to_cast: 4, st_per_turn: 1, basis: one source}
  Dissolve Enchantment: {min_iq: 17, kind: thrown, st_to_cast: 50, basis: one source}
  Expunge: {min_iq: 17, kind: special, st_to_cast: 125/day, basis: one source}
  Geas: {min_iq: 17, kind: special, st_to_cast: 10, basis: one source}
  Insubstantiality: {min_iq: 17, kind: thrown, st_to_cast: 4, st_per_turn: 2, basis: one source}
  Remove Cursed Object: {min_iq: 17, kind: thrown, st_to_cast: 20, basis: one source}
  Spellsniffer: {min_iq: 17, kind: thrown, st_to_cast: 2, st_per_turn: 1, basis: one source}
  Staff V: {min_iq: 17, kind: special, st_to_cast: 5, requires: Staff IV, wizards_only: true, mana_per_iq: 2, also_called: Staff 5, basis: one source}
  Summon Demon: {min_iq: 17, kind: creation, st_to_cast: 30, basis: one source}
  The Little Death: {min_iq: 17, kind: thrown, st_to_cast: 1+, basis: one source}
  Control Gate: {min_iq: 18, kind: creation, st_to_cast: 10 or 50, basis: one source}
  Lesser Magic Item Creation: {min_iq: 18, kind: special, st_to_cast: special, basis: one source}
  Megahex Freeze: {min_iq: 18, kind: thrown, st_to_cast: 12, basis: one source}
  Shapeshifting: {min_iq: 18, kind: thrown, st_to_cast: 10 or 20, basis: one source}
  Wizard's Wrath: {min_iq: 18, kind: missile, st_to_cast: 1-3, basis: one source}
  Long-Distance Teleport: {min_iq: 19, kind: special, st_to_cast: 20, basis: one source}
  Revival: {min_iq: 19, kind: thrown, st_to_cast: 50, basis: one source}
  Zombie: {min_iq: 19, kind: thrown, st_to_cast: 7+, basis: one source}
  Greater Magic Item Creation: {min_iq: 20, kind: special, st_to_cast: special, basis: one source}
  Possession: {min_iq: 20, kind: special, st_to_cast: 20, basis: one source}
  Word of Command: {min_iq: 20, kind: special, st_to_cast: 3, basis: one source}
