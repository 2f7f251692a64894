// Combine two people's changes to the same plain value, where they don't touch the same thing.

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isMapping = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether two plain values are equal, in whatever order their keys stand. @returns {boolean} */
export function same(/** @type {any} */ a, /** @type {any} */ b) {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, i) => same(each, b[i]));
  if (isMapping(a) && isMapping(b)) return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
  return a === b;
}

/** The one stretch in which a list differs from its base. @param {any[]} base @param {any[]} list */
function stretch(base, list) {
  let [start, tail] = [0, 0];
  const most = Math.min(base.length, list.length);
  while (start < most && same(base[start], list[start])) start += 1;
  while (tail < most - start && same(base[base.length - 1 - tail], list[list.length - 1 - tail])) tail += 1;
  return { start, end: base.length - tail, items: list.slice(start, list.length - tail) };
}

/** Null if the changes overlap. Of two additions at one place, theirs comes first. */
function spliced(/** @type {any[]} */ base, /** @type {any[]} */ mine, /** @type {any[]} */ theirs) {
  const [first, second] = [stretch(base, theirs), stretch(base, mine)].sort((a, b) => a.start - b.start || a.end - b.end);
  if (first.end > second.start) return null;
  return [...base.slice(0, first.start), ...first.items, ...base.slice(first.end, second.start), ...second.items, ...base.slice(second.end)];
}

/**
 * Where both changed the same thing, `mine` stands, and `clashes` gets the place and what they had there.
 * @param {any} base @param {any} mine @param {any} theirs
 * @param {{keys: string[], theirs: any}[]} clashes @param {string[]} keys
 * @returns {any}
 */
export function merged(base, mine, theirs, clashes, keys = []) {
  if (same(mine, theirs) || same(base, theirs)) return mine;
  if (same(base, mine)) return theirs;
  if (isMapping(mine) && isMapping(theirs)) {
    const pairs = Object.keys({ ...theirs, ...mine }).map((key) => [key, merged(base?.[key], mine[key], theirs[key], clashes, [...keys, key])]);
    return Object.fromEntries(pairs.filter(([, each]) => each !== undefined));
  }
  const three = [base ?? [], mine, theirs];
  const whole = three.every(Array.isArray) ? spliced(three[0], mine, theirs)
    : three.every((each) => typeof each === "string") && spliced(base.split("\n"), mine.split("\n"), theirs.split("\n"))?.join("\n");
  if (whole) return whole;
  clashes.push({ keys, theirs });
  return mine;
}
