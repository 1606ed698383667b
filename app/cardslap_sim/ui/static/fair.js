// The screen "Make it fair".

import { numberBox } from "./boxes.js";
import { card } from "./card.js";
import { settingRow, tick } from "./controls.js";
import { bullets, counted, h, panel } from "./dom.js";
import { start, working } from "./jobs.js";
import { failureOf, messagesOf, notice } from "./messages.js";
import { gameSchema, helpFor, playerSchemas } from "./schema.js";
import { act, edit, set } from "./server.js";
import { hasCurrentResult, page, settings } from "./state.js";

const NOT_MET =
  "These come nearest, but do not meet every goal. It may help to welcome more handicaps, or to allow more time.";

function howLong() {
  const save = (minutes) => set("minutes", "set_minutes", () => ({ minutes }));
  const attributes = { placeholder: "any", "aria-labelledby": "minutes-title" };
  const box = numberBox("minutes", settings().balance.minutes, save, attributes);
  const help = settings().balance.minutes
    ? "In minutes. We choose games that are all over by then, nine nights in ten"
    : "In minutes. With no limit, the card is fair only over a long run of games";
  return settingRow("minutes", "How long do you have?", help, box);
}

/** The page does not set this goal, but a file may have it. */
function limitOnOneGame() {
  const goal = settings().balance.goals["minutes.p90"];
  if (!goal) return null;
  const remove = () => act("one-game", "edit", () => ({ changes: { "balance.goals.minutes.p90": null } }));
  const help = goal.max ? `Nine games in ten are to end within ${counted(goal.max, "minute")}` : "As your file has it";
  return settingRow("one-game", "A limit on each game", help, h("button", { onclick: remove }, "Remove the limit"));
}

function welcomeTick(key, title, help) {
  const toggle = (isWelcome) =>
    edit("welcome", () => {
      const unwelcome = settings().balance.without.filter((other) => other !== key);
      if (!isWelcome) unwelcome.push(key);
      return { "balance.without": unwelcome.length ? unwelcome : null };
    });
  return tick({ checked: !settings().balance.without.includes(key), toggle }, h("b", {}, title), h("small", {}, help));
}

function wishes() {
  const handicapTick = (key) => welcomeTick(key, playerSchemas()[key].title, helpFor(playerSchemas()[key]));
  const onOffer = gameSchema()["x-handicaps"].filter((key) => key !== "holds"); // no search hands out sure cards
  return [
    howLong(),
    limitOnOneGame(),
    h("h3", {}, "Which handicaps are welcome?"),
    h(
      "div.patterns.wide",
      {},
      onOffer.map(handicapTick),
      welcomeTick("rules", "Other house rules", "Changes for everyone, such as a shorter game"),
    ),
    messagesOf("welcome"),
    settings().balance.options.length > 0 && h("p.small", {}, "Your file has its own list of what may change."),
  ];
}

/** @param {import("./state.js").Job | undefined} job */
function search(job) {
  if (job?.busy) return working("fair", job);
  const button = h(
    "button",
    { class: !hasCurrentResult(job) && "go", onclick: () => start("fair") },
    "Find fair rules",
  );
  const isOutOfDate = job && !job.isCurrent;
  const since = job?.wasStopped
    ? "The table or your wishes have changed, and the search has stopped."
    : "The table or your wishes have changed since the last search.";
  return [h("p.buttons", {}, button), isOutOfDate && h("p.small", {}, since), failureOf(job)];
}

/** @param {import("./state.js").Job} job */
function found({ result: { met, findings }, warnings }) {
  const goToTonight = () => location.assign("#tonight");
  const adopt = () => act("adopt", "adopt", undefined, goToTonight);
  const summary = h("summary", {}, met ? "Before and after" : "What falls short");
  return panel(
    met ? "Here is your card" : "The nearest that we found",
    met ? h("p.verdict", {}, findings[0]) : notice(NOT_MET),
    warnings.map(notice),
    h("p.buttons", { id: "adopt" }, h("button.go", { onclick: adopt }, "Play by this card")),
    page.state.score.gamesTonight > 0 && h("p.small", {}, "That starts a new night. The games so far are kept."),
    messagesOf("adopt"),
    card("fair"),
    h("details", { id: "fair-findings" }, summary, bullets(findings)),
  );
}

export function makeItFair() {
  const job = page.state.fair;
  // The card stays while a request waits, so that the page does not jump under a finger.
  const isFound = job?.result && job.isCurrent;
  return h(
    "div.narrow",
    {},
    panel("Give everyone a real chance", wishes(), h("div", { id: "search" }, search(job)), messagesOf("fair")),
    isFound && found(job),
  );
}
