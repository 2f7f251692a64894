// Preact and the site's kit, for modules.
/* global preact, preactHooks, Kit */
export const { html, Copy, storage } = Kit;
export const { createContext, render } = preact;
export const { useContext, useEffect, useErrorBoundary, useId, useLayoutEffect, useMemo, useRef, useState } = preactHooks;

/**
 * A value that any part of the page can set, and that components follow with `use`.
 * @template T
 * @param {T} value
 */
export function shared(value) {
  /** @type {Set<(turn: object) => void>} */
  const followers = new Set();
  return {
    get: () => value,
    /** @param {T} next */
    set(next) {
      value = next;
      for (const wake of followers) wake({});
    },
    use() {
      const [, wake] = useState({});
      useLayoutEffect(() => {
        followers.add(wake);
        return () => void followers.delete(wake);
      }, []);
      return value;
    },
  };
}

/** Without case, accents, spaces or punctuation. @param {string} text */
export const fold = (text) => text.normalize("NFD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** An event handler that hands on what was typed. @param {(text: string) => void} take */
export const typed = (take) => (/** @type {Event} */ event) => take(/** @type {HTMLInputElement} */ (event.target).value);

/** Move the focus once the page has been drawn. @param {() => Element | null | undefined} find */
export function focusSoon(find) {
  setTimeout(() => /** @type {HTMLElement | null | undefined} */ (find())?.focus());
}
