// The games that were noted, beside what the model expects of them.

import { h, named, seatColour } from "./dom.js";
import { inPercent } from "./jobs.js";
import { seatOf } from "./state.js";

/** @typedef {import("./state.js").Check} Check */

const HEADINGS = {
  wins: "Games won",
  slaps: "Share of the slaps",
  scores: "Average score",
  slaps_per_game: "Slaps",
  minutes: "Minutes",
};

/** @param {Check} check */
const topicOf = (check) => check.what.split(".")[0];

/** @param {import("./state.js").Answer} answer */
export const doAllFit = (answer) => answer.checks.every((check) => check.fits);

function inFigures(topic, number) {
  if (topic === "slaps") return `${Math.round(100 * number)}%`;
  const hasTenths = ["minutes", "slaps_per_game"].includes(topic) && number < 10;
  return number.toLocaleString("en", { maximumFractionDigits: hasTenths ? 1 : 0 });
}

/**
 * @param {Check} check
 * @param {Check[]} onOneScale
 */
function checkBar(check, onOneScale) {
  const topic = topicOf(check);
  const name = check.what.slice(topic.length + 1);
  const numbers = onOneScale.flatMap(({ noted, low, high }) => [0, noted, low, high]);
  const start = Math.min(...numbers);
  const place = (number) => inPercent((number - start) / (Math.max(...numbers) - start || 1));
  const places = { "--value": place(check.noted), "--low": place(check.low), "--high": place(check.high) };
  const range = [...new Set([check.low, check.high].map((number) => inFigures(topic, number)))].join(" to ");
  return h(
    "div.bar",
    { style: { ...seatColour(seatOf(name)), ...places }, class: !check.fits && "misfit" },
    named(name || "A game"),
    h("small", {}, `${check.fits ? "It" : "No fit: it"} expects ${range}.`),
    h("b", {}, inFigures(topic, check.noted)),
    h("span.track", { "aria-hidden": "true" }),
  );
}

/** @param {import("./state.js").Answer} answer */
export function checks(answer) {
  if (!answer.checks.length) return null;
  const group = (topic) => {
    const own = answer.checks.filter((check) => topicOf(check) === topic);
    return [h("h4", {}, HEADINGS[topic] ?? topic), own.map((check) => checkBar(check, own))];
  };
  return h(
    "div.tile",
    { id: "checks" },
    h("h3", {}, "Does it fit your games?"),
    h("p.figure", { class: !doAllFit(answer) && "error" }, doAllFit(answer) ? "Yes" : "No"),
    [...new Set(answer.checks.map(topicOf))].map(group),
    h("p", {}, "A dot is what you noted. Its band is what the model would expect of the same games."),
  );
}
