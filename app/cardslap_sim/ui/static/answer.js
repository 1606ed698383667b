// The figures and findings, which are the server's. An answer that is out of date is grey, and a rough one says so.

import { bullets, h, named, seatColour } from "./dom.js";
import { inPercent, progress } from "./jobs.js";
import { failureOf, notice } from "./messages.js";
import { hasCurrentResult, page, seatOf } from "./state.js";

/** @typedef {import("./state.js").Headline} Headline */
/** @typedef {import("./state.js").Answer} Answer */

export const WHO_WINS = "unfairness";
const HOW_LONG = "minutes.median";

/** @param {Headline} headline */
export const isWinRate = (headline) => headline.metric.startsWith("win_rate.");

/** @param {Answer} answer */
function hasTooFewGames({ scenarios: [ours] }) {
  const hasNoFairness = ours.some((headline) => headline.metric === WHO_WINS && headline.value === null);
  return hasNoFairness || ours.some((headline) => isWinRate(headline) && headline.low === null);
}

/** @param {Answer | null} answer */
function status(answer) {
  const job = page.state.answer;
  if (job.errors.length) return failureOf(job);
  if (!hasCurrentResult(job)) return job.busy ? progress(job.label, job.share) : progress("Working it out");
  const games = `${answer.games.toLocaleString("en")} simulated games`;
  if (!answer.isFinal) return h("div.progress.rough", {}, `A rough first answer, from ${games}. It will sharpen.`);
  if (hasTooFewGames(answer)) return h("div.progress.rough", {}, `Only a rough answer, from ${games}`);
  return h("div.progress", {}, h("small", {}, `From ${games}`));
}

/**
 * Whatever shows an answer goes in here.
 * @param {(answer: Answer) => any} show
 * @param {(answer: Answer) => Answer} [choose] Gives the part of the answer that is shown.
 */
export function answered(show, choose = (whole) => whole) {
  const answer = page.lastAnswer && choose(page.lastAnswer);
  const isOutOfDate = !hasCurrentResult(page.state.answer);
  const body = answer ? show(answer) : h("p.shuffling", {}, "Shuffling the cards…");
  return h(
    "div.answer",
    { "aria-busy": String(isOutOfDate) },
    status(answer),
    h("div.figures", { id: "figures" }, body),
  );
}

/**
 * Players who are interchangeable have the same words, and so get the same bar.
 * @param {Headline} win
 * @param {Headline[]} everyones
 */
function winBar(win, everyones) {
  const alike = everyones.filter((other) => other.figure === win.figure && other.sentence === win.sentence);
  const place = (read) => inPercent(alike.reduce((sum, one) => sum + read(one), 0) / alike.length);
  const style = {
    ...seatColour(seatOf(win.metric.slice("win_rate.".length))),
    "--value": place((one) => one.value),
    "--low": place((one) => Math.min(one.value, one.plausible_low ?? one.low ?? one.value)),
    "--high": place((one) => Math.max(one.value, one.plausible_high ?? one.high ?? one.value)),
  };
  const track = h("span.track", { "aria-hidden": "true" });
  return h("div.bar", { style }, named(win.heading), h("small", {}, win.sentence), h("b", {}, win.figure), track);
}

/**
 * @param {Headline[]} scenario
 * @param {string} metric
 */
export function tile(scenario, metric) {
  const headline = scenario.find((one) => one.metric === metric);
  if (!headline) return h("div.tile", {}, h("p", {}, "This does not apply under these rules."));
  const wins = scenario.filter(isWinRate);
  const bars = wins.map((win) => winBar(win, wins));
  const body = metric === WHO_WINS ? h("div", {}, bars) : h("p.figure", {}, headline.figure);
  return h("div.tile", {}, h("h3", {}, headline.heading), body, h("p", {}, headline.sentence));
}

/**
 * The win rates have no tiles of their own, but share one.
 * @param {Headline[]} headlines
 */
export function metricsWithTiles(headlines) {
  return [...new Set(headlines.filter((headline) => !isWinRate(headline)).map((headline) => headline.metric))];
}

/** @param {Headline[]} scenario */
function inBrief(scenario) {
  const length = scenario.find((headline) => headline.metric === HOW_LONG);
  const [best, ...others] = scenario.filter(isWinRate).sort((one, other) => other.value - one.value);
  const isRough = !page.lastAnswer.isFinal || hasTooFewGames(page.lastAnswer);
  const wins = isRough || best.plausible_low != null ? "wins perhaps" : "wins";
  const minutes = h("b", {}, isRough && "Roughly ", length.figure);
  const who = others.every((other) => other.figure === best.figure) ? "Each" : named(best.heading);
  return h("span", {}, minutes, " ", who, ` ${wins} ${best.figure}`);
}

/** For a phone, on which the whole answer is out of sight while the rules are changed. */
export function strip(scenarioNumber) {
  const scenario = page.lastAnswer?.scenarios[scenarioNumber];
  const showAnswer = () => document.querySelector(".answer").scrollIntoView();
  return h(
    "button.strip",
    { "aria-busy": String(!hasCurrentResult(page.state.answer)), onclick: showAnswer },
    scenario ? inBrief(scenario) : h("span", {}, page.state.answer.label),
    h("u", {}, "More"),
  );
}

export const warnings = () => page.state.answer.warnings.map(notice);

/** The last finding is the caveat. */
export function findings(answer) {
  const summary = h("summary", {}, "Everything that we found");
  return [
    h("details", { id: "findings" }, summary, bullets(answer.findings.slice(0, -1))),
    h("p.small", {}, answer.findings.at(-1)),
  ];
}
