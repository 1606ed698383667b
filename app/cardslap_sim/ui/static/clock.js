// The clock that times a game. The server keeps it, so a reload or a second phone shows the same time.

import { h } from "./dom.js";
import { messagesOf } from "./messages.js";
import { act } from "./server.js";
import { page, settings } from "./state.js";

const SECOND_MS = 1000;
const SECONDS_IN_A_MINUTE = 60;

let nextTick;

function secondsNow() {
  const { seconds, limit, isRunning } = page.state.clock;
  const sinceAsked = isRunning ? (Date.now() - page.stateCameAt) / SECOND_MS : 0;
  return Math.min(seconds + sinceAsked, limit ?? Infinity);
}

/** Such as 6:05. */
function asTime(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / SECONDS_IN_A_MINUTE)}:${String(whole % SECONDS_IN_A_MINUTE).padStart(2, "0")}`;
}

export function clock() {
  const { limit, isRunning } = page.state.clock;
  const seconds = secondsNow();
  const isUp = seconds === limit;
  const hasStarted = isRunning || seconds > 0;
  clearTimeout(nextTick);
  if (isRunning && !isUp) nextTick = setTimeout(page.render, SECOND_MS * (1 - (seconds % 1)));

  const hasRounds = "rounds" in settings().rules && settings().rules.rounds !== 1;
  const startOrPause = () => act("clock", "set_clock", () => ({ is_running: !isRunning }));
  const startLabel = hasStarted ? "Go on" : "Start the clock";
  return h(
    "div.clock",
    { id: "clock", class: isUp && "up" },
    h("span", { role: "timer" }, h("b", {}, asTime(seconds)), limit && h("small", {}, ` of ${asTime(limit)}`)),
    isUp && h("b", { role: "alert" }, "Time is up"),
    hasStarted && h("button.quiet", { id: "reset", onclick: () => act("clock", "reset_clock") }, "Reset"),
    !isUp && h("button", { id: "start", onclick: startOrPause }, isRunning ? "Pause" : startLabel),
    hasRounds && h("small.hint", {}, "Leave it running between rounds."),
    messagesOf("clock"),
  );
}
