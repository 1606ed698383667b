// The list of noted games, the newest first. It is fetched a page at a time, and only when it may have changed.

import { dateInWords, h, lengthInWords, named, panel } from "./dom.js";
import { mendingForm, resultOf, startMending } from "./mending.js";
import { request } from "./server.js";
import { page } from "./state.js";

/** @typedef {import("./state.js").Game} Game */

/** @type {{page: number, firstDays: string[], games: Game[]}} */
let list = { page: 0, firstDays: [], games: [] };
let wantedPage = 0;
let lastAsked = "";
let lastAnswered = "";

async function fetchIfOutOfDate() {
  // A night can end with no change to the files.
  const asked = [page.state.version, page.state.score.gamesTonight, wantedPage].join();
  if (asked === lastAsked) return;
  lastAsked = asked;
  const reply = await request(`/games/${wantedPage}`);
  if (asked !== lastAsked) return;
  if (reply.errors) {
    lastAsked = ""; // the next drawing asks again
    return;
  }
  list = reply;
  lastAnswered = asked;
  page.render();
}

const dayInWords = (day) => (day ? dateInWords(day) : "Date not noted");

/** @param {Game} game */
const headingFor = (game) => (game.isTonight ? "Tonight" : dayInWords(game.day));

/** @param {Game} game */
function detailsOf({ number, time, minutes, players, totals, tokens, hasTokensNoted }) {
  const byName = (amounts) => players.map((name, seat) => `${name} ${amounts[seat]}`).join(", ");
  const details = [
    `Entry ${number}`,
    time,
    minutes && lengthInWords(minutes),
    totals && `${page.state.score.totalsAre}: ${byName(totals)}`,
    hasTokensNoted && `tokens: ${byName(tokens)}`,
  ];
  return details.filter(Boolean).join(" · ");
}

/** @param {Game} game */
function gameRow(game) {
  const isOpen = page.mending?.place === "list" && page.mending.game.key === game.key;
  const label = `Edit: ${[resultOf(game), headingFor(game), game.time].filter(Boolean).join(", ")}`;
  const mend = () => {
    if (lastAnswered === lastAsked) startMending(game, "list", { listPage: list.page });
  };
  return h(
    "div.game",
    { id: `game-${game.key}` },
    h("div.about", { tabindex: -1 }, h("b", {}, named(resultOf(game))), h("small", {}, detailsOf(game))),
    isOpen ? mendingForm() : h("button.quiet", { "aria-label": label, onclick: mend }, "Edit"),
  );
}

/** Each page goes by the day of its newest game. */
function pagePicker() {
  const onchange = ({ target }) => {
    wantedPage = Number(target.value);
    if (page.mending?.place === "list") page.mending = null;
    page.render();
  };
  const option = (day, number) => h("option", { value: String(number) }, `${number + 1}: ${dayInWords(day)}`);
  const picker = h(
    "select",
    { value: String(Math.min(wantedPage, list.firstDays.length - 1)), onchange },
    list.firstDays.map(option),
  );
  return h("label.pages", { id: "pages" }, h("b", {}, "Page"), picker);
}

/** A form must not stay open out of sight, as when another phone has removed its game. */
function closeFormIfItsGameHasGone() {
  if (page.mending?.place !== "list" || lastAnswered !== lastAsked) return;
  if (list.games.some((game) => game.key === page.mending.game.key)) return;
  page.mending = null;
  const refusal = page.refusals.get("mend");
  if (refusal) refusal.wasShown = false; // so that it moves to the top of the page
}

export function yourGames() {
  wantedPage = page.mending?.listPage ?? wantedPage;
  fetchIfOutOfDate();
  closeFormIfItsGameHasGone();
  if (!list.games.length) return null;
  const rows = list.games.map((game, place) => {
    const isAnotherDay = place === 0 || headingFor(game) !== headingFor(list.games[place - 1]);
    return [isAnotherDay && h("h3", {}, headingFor(game)), gameRow(game)];
  });
  return panel(
    "Your games",
    h("p.small", {}, `Minutes and ${page.state.score.totalsAre} teach us far more than the winner alone.`),
    list.firstDays.length > 1 && pagePicker(),
    h("div", { id: "games", "aria-busy": String(lastAnswered !== lastAsked) }, rows),
  );
}
