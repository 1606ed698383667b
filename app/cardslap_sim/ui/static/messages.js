// Refusals and warnings. Each stands beside the control that led to it, until it is dealt with.

import { h } from "./dom.js";
import { page } from "./state.js";

export const notice = (text) => h("p.notice", {}, text);

function dismiss(id) {
  page.refusals.delete(id);
  page.render();
}

/**
 * @param {string} id
 * @param {import("./state.js").Refusal} refusal
 */
function refusalBox(id, { reasons, offer }) {
  const accept = () => {
    dismiss(id);
    offer.accept();
  };
  const lines = reasons.map((reason) => h("p", {}, reason));
  return h(
    "div.refusal",
    { role: "alert" },
    h("div.error", { id: `${id}-reasons` }, lines),
    offer && h("button.go", { onclick: accept }, offer.label),
    h("button", { onclick: () => dismiss(id) }, offer ? "Not now" : "OK"),
  );
}

/** Those that the last change brought, if it was made with this control. The answer lists all of them. */
function newWarnings(id) {
  if (page.lastTouched?.id !== id) return [];
  return page.state.answer.warnings.filter((warning) => !page.lastTouched.warningsBefore.includes(warning));
}

export function messagesOf(id) {
  const refusal = page.refusals.get(id);
  if (refusal) refusal.wasShown = true;
  return h("div.messages", { id: `${id}-messages` }, refusal && refusalBox(id, refusal), newWarnings(id).map(notice));
}

/** Refusals that came when their control had left the screen. Call it after the screen has been built. */
export function strayRefusals() {
  return [...page.refusals].filter(([, refusal]) => !refusal.wasShown).map(([id, refusal]) => refusalBox(id, refusal));
}

/** @param {import("./state.js").Job | undefined} job */
export function failureOf(job) {
  return job?.isCurrent && job.errors.map((error) => h("p.error", { role: "alert" }, error));
}
