// The form for a game's details. It follows a game when tokens move, and edits any game of the list.

import { asNumber, formBox } from "./boxes.js";
import { choices } from "./controls.js";
import { capital, dateInWords, h, lengthInWords, listed, named, seatColour } from "./dom.js";
import { keep, kept } from "./kept.js";
import { messagesOf } from "./messages.js";
import { act } from "./server.js";
import { isSure } from "./slips.js";
import { chosenGame, page, seatOf, settings } from "./state.js";

/** @typedef {import("./state.js").Game} Game */
/** @typedef {import("./state.js").Mending} Mending */

const A_DRAW = -1; // in place of a winner's seat

/** @param {Game} game */
export function resultOf({ games, players, wins }) {
  if (!wins) return games === 1 ? "No winner noted" : `${games} games, with no winners noted`;
  const winners = players.filter((_, seat) => wins[seat] > 0);
  if (games === 1) return winners.length ? `${winners[0]} won` : "A draw";
  const counts = winners.map((name) => `${name} won ${wins[players.indexOf(name)]}`);
  return `${games} games: ${listed(counts) || "all drawn"}`;
}

/**
 * @param {Game} game
 * @param {"after" | "list"} place
 * @param {Partial<Mending>} offered What the form starts with, in place of the game's own.
 */
export function startMending(game, place, offered = {}) {
  const asTexts = (amounts) => game.players.map((_, seat) => String(amounts?.[seat] ?? ""));
  page.mending = {
    game,
    place,
    wins: asTexts(game.wins),
    minutes: String(game.minutes ?? ""),
    totals: asTexts(game.totals),
    tokens: game.tokens && [...game.tokens],
    areTokensGiven: game.hasTokensNoted || place === "after",
    isChanged: false,
    ...offered,
  };
  page.refusals.delete("mend");
  page.render();
}

let hasLookedForAForm = false;

/** A form that is open outlasts a reload, with all that is in it. Call this before each drawing. */
export function keepOpenForm() {
  if (!hasLookedForAForm) {
    const left = kept("sessionStorage", "form");
    if (left?.game === chosenGame()) page.mending = left.form;
    hasLookedForAForm = true;
  }
  keep("sessionStorage", "form", page.mending && { game: chosenGame(), form: page.mending });
}

function close() {
  page.mending = null;
  page.refusals.delete("mend");
  page.render();
}

/** @param {Partial<Mending>} fields */
function change(fields) {
  Object.assign(page.mending, fields, { isChanged: true });
  page.render();
}

function save() {
  const { game, wins, minutes, totals, tokens, areTokensGiven } = page.mending;
  const details = {
    key: game.key,
    wins: wins.map(asNumber),
    minutes: asNumber(minutes),
    totals: totals.map(asNumber),
    tokens: areTokensGiven ? tokens : null,
  };
  act("mend", "mend_game", () => details, close);
}

/** @param {Game} game */
async function remove(game) {
  const when = game.day ? `on ${dateInWords(game.day)}` : "on an earlier night";
  const question = game.isTonight ? "Remove one of tonight's games?" : "Remove a game from an earlier night?";
  const detail = `${resultOf(game)} ${game.isTonight ? `at ${game.time}` : when}. It will no longer count.`;
  if (await isSure({ question, detail, yes: "Remove the game" })) {
    act("mend", "remove_game", () => ({ key: game.key }), close);
  }
}

const withAt = (values, seat, value) => values.map((old, place) => (place === seat ? value : old));
const rowFor = (name, control) => h("div.row", { style: seatColour(seatOf(name)) }, named(name), control);

/** @param {Mending} form */
function tokenSteppers({ game, tokens }) {
  const most = settings().rules.max_tokens;
  const stepper = (name, seat) => {
    const button = (sign, label, count) => {
      const isPossible = count >= 0 && (count < tokens[seat] || count <= most);
      const onclick = () => {
        if (isPossible) change({ tokens: withAt(tokens, seat, count), areTokensGiven: true });
      };
      return h("button", { "aria-label": label, "aria-disabled": String(!isPossible), onclick }, sign);
    };
    return h(
      "span.stepper",
      {},
      button("−", `One token fewer for ${name}`, tokens[seat] - 1),
      h("output", { "aria-label": `${name}'s tokens` }, tokens[seat]),
      button("+", `One token more for ${name}`, tokens[seat] + 1),
    );
  };
  return [
    h("h3", {}, "Tokens when it ended"),
    game.setsNextTokens && h("p.small", {}, "Everyone starts the next game with these."),
    game.players.map((name, seat) => rowFor(name, stepper(name, seat))),
  ];
}

/**
 * A box for each player.
 * @param {"wins" | "totals"} field
 */
function boxesByName(field, what) {
  const form = page.mending;
  // A score can be below 0, and a phone's pad of digits has no minus.
  const inputmode = what === "scores" ? "text" : "numeric";
  const box = (name, seat) => {
    const take = (text) => change({ [field]: withAt(form[field], seat, text) });
    return formBox("input.number", form[field][seat], take, save, { inputmode, "aria-label": `${name}'s ${what}` });
  };
  return [h("h3", {}, capital(what)), form.game.players.map((name, seat) => rowFor(name, box(name, seat)))];
}

/** @param {Mending} form */
function whoWon({ game, wins }) {
  if (game.games > 1) return boxesByName("wins", "wins");
  const seats = [...game.players.keys()];
  const chosen = wins.includes("") ? null : wins.indexOf("1");
  const choose = (winner) => change({ wins: seats.map((seat) => (seat === winner ? "1" : "0")) });
  const label = (seat) => (seat === A_DRAW ? "A draw" : named(game.players[seat]));
  return [h("h3", { id: "winner-title" }, "Who won"), choices("winner", [...seats, A_DRAW], chosen, choose, { label })];
}

/** @param {Mending} form */
function minutesAndTotals({ game, minutes }) {
  const title = game.games > 1 ? "Minutes for an average game" : "Minutes";
  const box = formBox("input.number", minutes, (text) => change({ minutes: text }), save, { inputmode: "decimal" });
  return [h("label.row", {}, h("b", {}, title), box), boxesByName("totals", page.state.score.totalsAre)];
}

/**
 * So that a clock which was left on, or stopped too soon, is seen at once.
 * @param {Game} game
 */
export function timeNoted({ minutes }, ...more) {
  return (
    minutes && h("p", { id: "time-noted", role: "status" }, "Time noted: ", h("b", {}, lengthInWords(minutes)), more)
  );
}

/** For the game that has just been noted. It is saved already, so all of this may be skipped. */
export function afterGameForm() {
  const form = page.mending;
  const summary = h("summary", {}, `Minutes and ${page.state.score.totalsAre}`);
  return h(
    "div.mending",
    { id: "mending" },
    timeNoted(form.game),
    tokenSteppers(form),
    h("details", { id: "more-details" }, summary, minutesAndTotals(form)),
    messagesOf("mend"),
    h(
      "p.buttons",
      {},
      h("button", { class: form.isChanged && "go", onclick: save }, "Save"),
      h("button", { class: !form.isChanged && "go", onclick: close }, "Skip"),
    ),
  );
}

export function mendingForm() {
  const form = page.mending;
  const isLadder = settings().series?.step > 0;
  return h(
    "div.mending",
    { id: "mending" },
    whoWon(form),
    isLadder && h("p.small", {}, "A new winner here does not move the ladder."),
    form.tokens && tokenSteppers(form),
    minutesAndTotals(form),
    messagesOf("mend"),
    h(
      "p.buttons",
      {},
      h("button.go", { onclick: save }, "Save"),
      h("button", { onclick: close }, "Cancel"),
      h("button.quiet", { onclick: () => remove(form.game) }, "Remove"),
    ),
  );
}
