races:
  Human: {st: 8, dx: 8, iq: 8, ma: 10, points: 8, basis: two sources}
  Orc: {st: 8, dx: 8, iq: 8, ma: 10, points: 8, basis: two sources}
  Elf: {st: 6, dx: 10, iq: 8, ma: 12, points: 8, basis: two sources}
  Dwarf: {st: 10, dx: 6, iq: 8, ma: 10, points: 8, load_times: 2, basis: two sources}
  Halfling: {st: 4, dx: 12, iq: 8, ma: 10, points: 6, talents: Thrown Weapons, also_called: Hobbit, basis: two sources}
  Goblin: {st: 6, dx: 8, iq: 10, ma: 10, points: 8, basis: two sources}
  Hobgoblin: {st: 7, dx: 6, iq: 7, ma: 10, points: 8, basis: two sources}
