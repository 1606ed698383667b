// Work that the server does in the background: the answer, a search for fair rules, and the report.

import { h } from "./dom.js";
import { act } from "./server.js";

export const inPercent = (share) => `${100 * share}%`;

/** With no share done, the bar only shows that something is going on. */
export function progress(label, share = 0) {
  const bar = h("progress", { max: 1, value: share || null, "aria-label": "Progress" });
  return h("div.progress", { role: "status" }, bar, h("small", {}, label));
}

export const start = (question) => act(question, "ask", () => ({ question }));

/** @param {import("./state.js").Job} job */
export function working(question, job) {
  const stop = () => act(question, "stop", () => ({ question }));
  const label = `${Math.floor(100 * job.share)}% done. ${job.label}`;
  return h("div.working", {}, progress(label, job.share), h("button", { onclick: stop }, "Stop"));
}
