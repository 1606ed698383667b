// Sittings on their way to the file. The browser keeps each from the moment that it ends until it is saved.

import { dateInWords, h, named } from "./dom.js";
import { keep, kept } from "./kept.js";
import { messagesOf } from "./messages.js";
import { act } from "./server.js";
import { isSure } from "./slips.js";
import { page } from "./state.js";

/** @typedef {{name: string, trials: string[], date: string}} Unsaved */

const MOST_BYTES = 85_000; // with its quotes and line ends spelt out, a file must fit in a request

/** @returns {Unsaved[]} */
const unsaved = () => kept("localStorage", "sittings") ?? [];

/** @param {Unsaved} sitting */
export function forget(sitting) {
  const others = unsaved().filter((other) => String(other.trials) !== String(sitting.trials));
  keep("localStorage", "sittings", others.length ? others : null);
  page.render();
}

/**
 * Resolves to whether it was saved. A sitting suits any version of the files, and counts once however often it is sent.
 * @param {Unsaved} sitting
 */
export function store(id, sitting) {
  forget(sitting);
  keep("localStorage", "sittings", [...unsaved(), sitting]);
  return act(
    id,
    "add_sitting",
    () => ({ version: null, ...sitting }),
    () => forget(sitting),
  );
}

/** @param {Unsaved} sitting */
function unsavedRow(sitting) {
  const discard = async () => {
    const detail = "It is not saved anywhere else.";
    if (await isSure({ question: `Discard ${sitting.name}'s sitting?`, detail, yes: "Discard" })) forget(sitting);
  };
  return h(
    "div.refusal",
    {},
    h("p.error", {}, named(sitting.name), `'s sitting of ${dateInWords(sitting.date)} is not saved yet.`),
    h("button.go", { onclick: () => store("unsaved", sitting) }, "Save it"),
    h("button", { onclick: discard }, "Discard it"),
  );
}

export const unsavedSittings = () => h("div", { id: "unsaved" }, unsaved().map(unsavedRow), messagesOf("unsaved"));

/** For sittings that were downloaded from the test, here or on another device. */
export function fileChooser() {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    const text = file?.size <= MOST_BYTES ? await file.text() : null;
    target.value = ""; // so that the same file can be chosen again
    if (text !== null) return act("take-in", "take_in_sittings", () => ({ version: null, text }));
    if (file) page.refusals.set("take-in", { reasons: ["That file is too big. It can hold a dozen sittings or so."] });
    page.render();
  };
  const input = h("input", { type: "file", accept: ".csv,text/csv", onchange });
  const label = h("label", {}, input, h("span.button", {}, "Add sittings from a file"));
  return [h("p.buttons", { id: "take-in" }, label), messagesOf("take-in")];
}
