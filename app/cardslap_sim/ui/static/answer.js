// The figures and findings, which are the server's. An answer that is out of date is greyed and says so.

import { bullets, h, named, seatColour } from "./dom.js";
import { act, isCurrent, page } from "./server.js";

function progress(job) {
  return h(
    "div.progress",
    { role: "status" },
    h("progress", { max: 1, value: job.share || null, "aria-label": "Progress" }),
    h("small", {}, job.label),
  );
}

export const ask = (question) => act(question, "ask", () => ({ question }));

export function working(question, job) {
  const stop = () => act(question, "stop", () => ({ question }));
  return h("div.working", {}, progress(job), h("button", { onclick: stop }, "Stop"));
}

export const failure = (job) => job?.error && h("p.error", { role: "alert" }, job.error);

function status() {
  const job = page.state.answer;
  if (job.error) return failure(job);
  if (!isCurrent(job)) return progress(job.busy ? job : { label: "Working it out" });
  const games = `From ${job.result.games.toLocaleString("en")} simulated games`;
  return h("div.progress", {}, h("small", {}, job.busy ? `${games}, and playing more` : games));
}

/** Whatever shows an answer goes in here. */
export function answered(show) {
  const isFresh = isCurrent(page.state.answer);
  const body = page.lastAnswer ? show(page.lastAnswer) : h("p.shuffling", {}, "Shuffling the cards…");
  return h("div.answer", { "aria-busy": String(!isFresh) }, status(), h("div.figures", {}, body));
}

function winBars(highlights, wins) {
  const percent = (share) => `${100 * share}%`;
  return h(
    "div.bars",
    {},
    wins.map((row, seat) => {
      const { heading, figure, sentence } = highlights[row.metric];
      const [low, high] = [row.plausible_low ?? row.low ?? row.value, row.plausible_high ?? row.high ?? row.value];
      const style = {
        ...seatColour(seat),
        "--value": percent(row.value),
        "--low": percent(low),
        "--high": percent(high),
      };
      return h(
        "div.bar",
        { style },
        named(heading),
        h("small", {}, sentence),
        h("b", {}, figure),
        h("span.track", { "aria-hidden": "true" }),
      );
    }),
  );
}

export function tiles(answer, scenario, only = (_key) => true) {
  const highlights = answer.highlights[scenario];
  const shown = Object.keys(highlights).filter((key) => !key.startsWith("win_rate.") && key !== "change" && only(key));
  return shown.map((key) => {
    const { heading, figure, sentence } = highlights[key];
    const body = key === "unfairness" ? winBars(highlights, answer.wins[scenario]) : h("p.figure", {}, figure);
    return h("div.tile", {}, h("h3", {}, heading), body, h("p", {}, sentence));
  });
}

/** For a phone, on which the whole answer is out of sight while the rules are changed. */
export function strip(scenario = 0) {
  const highlights = page.lastAnswer?.highlights[scenario];
  const best =
    highlights && page.lastAnswer.wins[scenario].reduce((one, other) => (other.value > one.value ? other : one));
  const { heading, figure } = highlights?.[best.metric] ?? {};
  const busy = String(!isCurrent(page.state.answer));
  return h(
    "button.strip",
    { "aria-busy": busy, onclick: () => document.querySelector(".answer").scrollIntoView() },
    highlights
      ? [
          h("b", {}, highlights["minutes.median"].figure),
          named(heading),
          h("span", {}, "plausible_low" in best ? `wins perhaps ${figure}` : `wins ${figure}`),
        ]
      : page.state.answer.label,
    h("u", {}, "More"),
  );
}

export function details(answer) {
  return [
    page.state.answer.warnings.map((warning) => h("p.notice", {}, warning)),
    h(
      "details",
      { id: "findings" },
      h("summary", {}, "Everything that we found"),
      bullets(answer.findings.slice(0, -1)),
    ),
    h("p.small", {}, answer.findings.at(-1)),
  ];
}
