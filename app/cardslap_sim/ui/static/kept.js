// What the browser keeps of work that is not yet saved. A phone may reload the page, or close it, without asking.

import { page } from "./state.js";

/** @typedef {"sessionStorage" | "localStorage"} Place For this tab, or until it is taken out. */

// Another day, the same address may serve another family's file.
const keyFor = (what) => `${what} of ${page.state.file}`;

/**
 * Null if nothing was kept.
 * @param {Place} place
 */
export function kept(place, what) {
  try {
    return JSON.parse(window[place].getItem(keyFor(what)));
  } catch {
    return null;
  }
}

/** @param {Place} place */
export function keep(place, what, value) {
  try {
    if (value === null) window[place].removeItem(keyFor(what));
    else window[place].setItem(keyFor(what), JSON.stringify(value));
  } catch {
    // The browser allows no storage, and the page works without.
  }
}
