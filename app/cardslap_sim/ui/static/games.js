// The list of noted games, the newest first. It is fetched a page at a time, and only when it may have changed.

import { dateInWords, h, named, panel } from "./dom.js";
import { mendingForm, resultOf, startMending } from "./mending.js";
import { request } from "./server.js";
import { page } from "./state.js";

/** @typedef {import("./state.js").Game} Game */

/** @type {{page: number, pages: number, games: Game[]}} */
let list = { page: 0, pages: 1, games: [] };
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

/** @param {Game} game */
function headingFor(game) {
  if (game.isTonight) return "Tonight";
  return game.day ? dateInWords(game.day) : "Date not noted";
}

/** @param {Game} game */
function detailsOf({ time, minutes, players, totals, tokens, hasTokensNoted }) {
  const byName = (amounts) => players.map((name, seat) => `${name} ${amounts[seat]}`).join(", ");
  const details = [
    time,
    minutes && `${Number(minutes.toFixed(1))} min`,
    totals && `${page.state.score.totalsAre}: ${byName(totals)}`,
    hasTokensNoted && `tokens: ${byName(tokens)}`,
  ];
  return details.filter(Boolean).join(" · ");
}

/** @param {Game} game */
function gameRow(game) {
  const isOpen = page.mending?.place === "list" && page.mending.game.key === game.key;
  const label = `Mend: ${[resultOf(game), headingFor(game), game.time].filter(Boolean).join(", ")}`;
  const mend = () => {
    if (lastAnswered === lastAsked) startMending(game, "list");
  };
  return h(
    "div.game",
    { id: `game-${game.key}` },
    h("div.about", {}, h("b", {}, named(resultOf(game))), h("small", {}, detailsOf(game))),
    isOpen ? mendingForm() : h("button.quiet", { "aria-label": label, onclick: mend }, "Mend"),
  );
}

function pageButtons() {
  const turnTo = (number, label) => {
    const isPossible = number >= 0 && number < list.pages;
    const onclick = () => {
      if (isPossible) wantedPage = number;
      page.render();
    };
    return h("button", { "aria-disabled": String(!isPossible), onclick }, label);
  };
  const place = h("small", {}, `${list.page + 1} of ${list.pages}`);
  return h("p.pages", { id: "pages" }, turnTo(list.page - 1, "Newer"), place, turnTo(list.page + 1, "Older"));
}

/** A form must not stay open out of sight, as when another phone has removed its game. */
function closeFormIfItsGameHasGone() {
  if (page.mending?.place !== "list") return;
  if (list.games.some((game) => game.key === page.mending.game.key)) return;
  page.mending = null;
  const refusal = page.refusals.get("mend");
  if (refusal) refusal.wasShown = false; // so that it moves to the top of the page
}

export function yourGames() {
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
    list.pages > 1 && pageButtons(),
    h("div", { id: "games", "aria-busy": String(lastAnswered !== lastAsked) }, rows),
  );
}
