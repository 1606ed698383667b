// Boxes that are saved as they are typed in. What is being typed is never replaced by what the file says.

import { h } from "./dom.js";
import { page } from "./state.js";

const PAUSE_MS = 450;
const DECIMAL_COMMA = /^(-?\d*),(\d{1,2})$/; // 7,5 but not 1,000

const newSession = () => String(Math.random());
const isSettled = (draft) => !draft.isChanged && draft.saving === 0;

/** Once the user has left a box, it shows the file's value again, even if theirs was refused. */
function dropDraftIfDone(id) {
  const draft = page.drafts.get(id);
  if (draft && isSettled(draft) && document.activeElement?.id !== id) page.drafts.delete(id);
  page.render();
}

async function saveDraft(id, save) {
  const draft = page.drafts.get(id);
  if (draft?.isChanged) {
    clearTimeout(draft.timer);
    draft.isChanged = false;
    draft.savedAs = undefined;
    draft.saving++;
    await save(draft.text.replaceAll("\n", " ").trim());
    draft.saving--;
  }
  dropDraftIfDone(id);
}

function textToShow(id, inFile) {
  const draft = page.drafts.get(id);
  if (!draft) return inFile;
  if (!isSettled(draft)) return draft.text;
  draft.savedAs ??= inFile;
  if (draft.savedAs === inFile) return draft.text;
  page.drafts.delete(id); // this very value was changed elsewhere
  return inFile;
}

/** @type {(text: string) => boolean} */
const anyText = () => true;

/**
 * The attributes and handlers of a box. It is saved when the user leaves it or presses Enter, and at each pause in
 * the typing at which `isSafe` accepts the text.
 */
export function typedInto(id, value, save, { isSafe = anyText, suitsAnyGame = false } = {}) {
  const saveNow = () => saveDraft(id, save);
  const oninput = ({ target }) => {
    const draft = page.drafts.get(id) ?? { saving: 0, session: newSession(), suitsAnyGame, timer: 0 };
    page.drafts.set(id, Object.assign(draft, { text: target.value, isChanged: true, saveNow }));
    clearTimeout(draft.timer);
    if (isSafe(target.value.trim())) draft.timer = setTimeout(saveNow, PAUSE_MS);
    page.render();
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    saveNow();
    const draft = page.drafts.get(id);
    if (draft) draft.session = newSession(); // what was entered stays, whatever is typed next
  };
  const text = textToShow(id, String(value ?? ""));
  return {
    id,
    value: text,
    autocomplete: "off",
    dir: "auto",
    "aria-invalid": String(page.refusals.has(id) && page.drafts.has(id)),
    "aria-describedby": `${id}-reasons`,
    oninput,
    onkeydown,
    onblur: saveNow,
  };
}

/** Null for an empty box. What is not a plain number stays text, for the server to read or refuse. */
export function asNumber(typed) {
  const text = typed.trim();
  if (text === "") return null;
  const number = text.replace("−", "-").replace(DECIMAL_COMMA, "$1.$2");
  // 1.000 may mean a thousand, which the server asks about.
  return /^-?(\d{1,15}|\d{0,15}\.\d{1,2})$/.test(number) ? Number(number) : number;
}

/** An empty box may be on the way to another number, so it is saved only when the user leaves it. */
export function numberBox(id, value, save, attributes, { suitsAnyGame = false } = {}) {
  const saveNumber = (text) => save(asNumber(text));
  const isSafe = (text) => /\d$/.test(text);
  const typing = typedInto(id, value, saveNumber, { isSafe, suitsAnyGame });
  return h("input.number", { ...typing, inputmode: "decimal", ...attributes });
}

/** A box that is saved with the rest of its form, by a button or by Enter. `keep` is given each new text. */
export function formBox(selector, text, keep, submit, attributes) {
  const oninput = ({ target }) => keep(target.value);
  const onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing && !event.repeat) submit();
  };
  return h(selector, { value: text, autocomplete: "off", dir: "auto", oninput, onkeydown, ...attributes });
}

addEventListener("pagehide", () => {
  for (const draft of page.drafts.values()) draft.saveNow();
});
