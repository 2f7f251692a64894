// Answer a test's questions with the sheet's own scripts. Each is a function's name and its arguments.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");

const sources = ["tables", "events", "marks"].map((name) => readFileSync(join(__dirname, `../../templates/js/play/${name}.js`)));
const { Tables, Marks, JournalEvents } = new Function(`${sources.join("\n")}; return { Tables, Marks, JournalEvents };`)();
const { sheets, questions } = JSON.parse(readFileSync(0, "utf8"));

const ANSWERS = {
  standing: Tables.standing,
  roll(sheet, place, against, faces) {
    const { result, critical } = Tables.judge(sheet.rolls[place], against, faces);
    return [result, critical?.says ?? null, Tables.chance(sheet.rolls[place], against)];
  },
  strike(sheet, place, faces) {
    const { toHit } = Marks.now(sheet, Marks.NONE);
    const outcome = Tables.strike(sheet.rolls[sheet.toHit], toHit[place], sheet.attacks[place].damage, (n) => faces.splice(0, n));
    return outcome.damage?.hits ?? null;
  },
  cast(sheet, place, st, faces) {
    const cost = sheet.spells[place].costs.find((each) => each.st === st);
    const { dx } = Marks.now(sheet, Marks.NONE);
    const outcome = Tables.strike(sheet.rolls[sheet.toHit], dx, cost.damage, (n) => faces.splice(0, n));
    const { mana, fatigue } = Marks.pay(sheet, Marks.NONE, Marks.price(cost, outcome.result), true);
    return [mana, fatigue, outcome.damage?.hits ?? null];
  },
  play(sheet, taps) {
    const marks = taps.reduce((before, [tap, ...rest]) => Marks[tap](sheet, before, ...rest), Marks.NONE);
    return { ...Marks.now(sheet, marks), events: Marks.events(sheet, marks) };
  },
  restore: Marks.restore,
  text: (_, events) => JournalEvents.text(events),
};
console.log(JSON.stringify(questions.map(([name, sheet, ...rest]) => ANSWERS[name](sheets[sheet], ...rest))));
