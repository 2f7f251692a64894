// A figure's load, adjusted values and attacks, added up from the rules' tables.
/* global Figuring */
/* exported Adjusting */
const Adjusting = (() => {
  const { entry, sum } = Figuring;
  const BARE_HANDS = "";
  /** @typedef {{label: string, gives?: Building.Gives, favours?: Building.Favours, times: number}} Cause */

  /** @param {Building.Term[]} terms @returns {Building.Sum} */
  const summed = (terms) => ({ terms: terms.filter((each) => each.amount || !each.label), total: sum(terms.map((each) => each.amount)) });
  /** @param {Building.Sum} value @param {string} label @param {number} amount */
  const plus = (value, label, amount) => summed([...value.terms, { label, amount }]);
  /** The first of the highest. @template T @param {T[]} things @param {(each: T) => number} rank */
  const best = (things, rank) => things.filter((each) => things.every((other) => rank(other) <= rank(each))).slice(0, 1);
  /** @param {Cause[]} causes @param {Building.Value} value */
  const termsOf = (causes, value) => causes.map(({ label, gives, times }) => ({ label, amount: (gives?.[value] ?? 0) * times }));

  /** @param {Building.Figure} figure @param {Building.Held[]} carried @param {Building.Held[]} worn @returns {Cause[]} */
  function causesOf({ race, skills }, carried, worn) {
    /** @param {string[] | undefined} names */
    const wearing = (names) => worn.some(({ name }) => names?.includes(name));
    const holding = skills.filter(({ row }) => !wearing(row.lapsesIn) && (!row.picky || wearing(row.holdsIn)));
    return [
      { ...race, label: race.name, times: 1 },
      ...holding.map(({ title, row, its }) => ({ label: title, gives: row.gives, favours: its.favours, times: 1 })),
      ...worn.map(({ row }) => ({ ...row, label: row.name, times: 1 })),
      ...carried.filter(({ row }) => !row.worn).map(({ row, count }) => ({ ...row, label: row.name, times: count })),
    ];
  }

  /** @param {Building.Tables} tables @param {Building.Figure} figure @param {Building.Held[]} carried @param {Cause[]} causes @param {number} adjDx */
  function attacks(tables, figure, carried, causes, adjDx) {
    /** @param {string} name @param {Building.Weapon} weapon @param {Building.Dice | string} dice @returns {Building.Blow} */
    function blow(name, weapon, dice, hands = 0, how = "") {
      /** @param {Building.Value} value @param {number} column */
      const terms = (value, column) => [
        { label: name || "own", amount: weapon.own?.[value] ?? 0 },
        ...causes.map(({ label, favours, times }) => ({ label, amount: (entry(favours, name)?.[column + (how === "thrown" ? 2 : 0)] ?? 0) * times })),
        ...termsOf(causes, value),
      ];
      const heavy = { label: "too heavy", amount: Math.max(0, (weapon.st ?? 0) - figure.st) * tables.tooHeavy };
      const toHit = summed([{ label: "", amount: adjDx }, heavy, ...terms("to_hit", 0)]);
      const bonus = summed(typeof dice === "string" ? [] : terms("damage", 1));
      const chance = tables.chances[Math.max(0, Math.min(toHit.total, tables.chances.length - 1))];
      return { how, hands, toHit, chance, bonus, damage: typeof dice === "string" ? dice : [dice[0], dice[1] + bonus.total] };
    }

    const armed = carried.flatMap(({ name, row: { weapon, about = "" } }) => {
      if (!weapon) return [];
      const hands = weapon.oneHanded && figure.st >= weapon.oneHanded.st ? 1 : weapon.hands;
      const blows = [blow(name, weapon, weapon.damage, hands)];
      const thrown = blow(name, weapon, weapon.damage, hands, "thrown");
      if (weapon.otherGrip) blows.push(weapon.hands === 2 ? blow(name, weapon, weapon.otherGrip, 1, "one hand") : blow(name, weapon, weapon.otherGrip, 2, "two hands"));
      if (weapon.thrown && (thrown.toHit.total !== blows[0].toHit.total || thrown.bonus.total !== blows[0].bonus.total)) blows.push(thrown);
      const lacks = weapon.talent && !figure.trained.has(weapon.talent.token) ? weapon.talent.name : "";
      return [{ name, blows, about, lacks, needsSt: figure.st < (weapon.st ?? 0) ? (weapon.st ?? 0) : 0 }];
    });
    const { damage } = tables.bareHands.find(({ upTo }) => figure.st <= upTo) ?? tables.bareHands[tables.bareHands.length - 1];
    const [[count, bonus] = [0, 0]] = best(figure.skills.flatMap(({ row }) => row.punch ?? []), ({ rank }) => rank).map(({ adds }) => adds);
    const punch = blow(BARE_HANDS, { damage, hands: 0 }, [damage[0] + count, damage[1] + bonus]);
    return [...armed, { name: "Bare hands", blows: [punch], about: "", lacks: "", needsSt: 0 }];
  }

  /** @param {Building.Tables} tables @param {Building.Figure} figure @returns {Building.Adjusted} */
  function adjust(tables, figure) {
    const carried = figure.things.filter((each) => each.carried);
    const worn = ["armor", "shield"].flatMap((kind) => best(carried.filter(({ row }) => row.kind === kind), ({ row }) => row.worn?.rank ?? 0));
    const causes = causesOf(figure, carried, worn);
    const load = sum(carried.map(({ row, count }) => row.weight * count));
    const [band] = figure.race.bands.filter(({ upTo }) => upTo === null || load <= upTo * figure.st);
    /** @param {Building.Value} value @param {number} score */
    const modified = (value, score) => summed([{ label: "", amount: score }, ...termsOf(causes, value)]);
    const dx = plus(modified("dx", figure.dx), "load", band.dx);
    let ma = modified("ma", figure.race.ma);
    ma = band.ma === null ? plus(ma, "overloaded", -ma.total) : plus(ma, "load", band.ma);
    const limits = [...worn.map(({ name, row }) => ({ label: name, limit: row.worn?.limit })), { label: "load", limit: band.limit }];
    for (const { label, limit } of best(limits, (each) => -(each.limit ?? Infinity))) ma = plus(ma, label, Math.min(0, (limit ?? Infinity) - ma.total));
    const stops = summed(termsOf(causes, "stops"));
    return {
      st: modified("st", figure.st),
      dx,
      iq: modified("iq", figure.iq),
      ma: plus(ma, "never below 0", Math.max(0, -ma.total)),
      stops: plus(stops, "never below 0", Math.max(0, -stops.total)),
      load,
      band,
      worn,
      attacks: attacks(tables, figure, carried, causes, dx.total),
    };
  }

  return { adjust };
})();
