races:
  Human: {st: 8, dx: 8, iq: 8, ma: 10, points: 12, basis: rules}
  Elf:
    {st: 6, dx: 10, iq: 8, ma: 12, points: 12, basis: rules,
     traits: [−3 DX in a fight against bugs and their like]}
  Dwarf:
    {st: 10, dx: 6, iq: 8, ma: 10, points: 12, basis: rules,
     weapon_modifiers: [{traits: hafted, damage: +1}],
     traits: [Greedy, Hates orcs and goblins]}
  Hobbit:
    {st: 4, dx: 12, iq: 8, ma: 10, points: 10, basis: rules, also_called: Halfling,
     weapon_modifiers: [{traits: [thrown, missile], to_hit: +2}],
     traits: [+1 on reaction rolls]}
  Orc: {st: 8, dx: 8, iq: 8, ma: 10, points: 12, basis: rules}
  Goblin: {st: 6, dx: 10, iq: 10, ma: 10, points: 10, basis: rules}
