// The screen "Tonight".

import { answered, tile, WHO_WINS, warnings } from "./answer.js";
import { card } from "./card.js";
import { doAllFit } from "./checks.js";
import { clock } from "./clock.js";
import { counted, h, listed, named, panel, seatColour } from "./dom.js";
import { yourGames } from "./games.js";
import { comingAndGoing } from "./guests.js";
import { afterGameForm, resultOf, startMending, timeNoted } from "./mending.js";
import { messagesOf, notice } from "./messages.js";
import { gameSchema, helpFor, playerSchemas } from "./schema.js";
import { act } from "./server.js";
import { hasCurrentResult, page, settings } from "./state.js";

const hasLadder = () => settings().series?.step > 0;
const seated = () => settings().players.filter((player) => !player.away);
const hasTokens = () => settings().rules.catch_up || seated().some((player) => player.tokens > 0);

/** The game that was just taken back. The right winner may be tapped next, and the tokens are then as it had them. */
let takenBack = null;

function noteGame(action, details = {}) {
  const askForTokens = () => {
    const { last } = page.state.score;
    const isNotedAgain = takenBack?.hasTokensNoted && String(takenBack.players) === String(last?.players);
    const offered = isNotedAgain ? { tokens: takenBack.tokens, isChanged: true } : {};
    takenBack = null;
    if (!last?.setsNextTokens) return;
    startMending(last, "after", offered);
    scrollTo({ top: 0, behavior: "instant" });
  };
  act("won", action, () => details, askForTokens);
}

function handicapsOf(player) {
  const shown = (count, noun) => h("span.handicap", {}, h("b", {}, count), ` ${noun}`);
  const ofTheLadder = gameSchema()["x-ladder"];
  return [
    hasTokens() && shown(player.tokens, player.tokens === 1 ? "token" : "tokens"),
    (hasLadder() || player[ofTheLadder] > 0) && shown(player[ofTheLadder], ofTheLadder),
  ];
}

function seatButton(player, seat) {
  if (player.away) return null;
  const { wins, gamesInAll, gamesTonight } = page.state.score;
  const standing = h(
    "span.standing",
    { id: `seat-${seat}` },
    handicapsOf(player),
    h("small", {}, `${wins[seat].tonight} won tonight`),
    gamesInAll > gamesTonight && h("small", {}, `${wins[seat].inAll} in all`),
  );
  const onclick = () => noteGame("won", { name: player.name });
  const labels = { "aria-label": `${player.name} won`, "aria-describedby": `seat-${seat}` };
  return h("button.seat", { style: seatColour(seat), onclick, ...labels }, named(player.name), standing);
}

function handicapsNote() {
  if (hasLadder()) {
    const handicap = gameSchema()["x-ladder"];
    return `Each ${handicap} is for the next game. ${helpFor(playerSchemas()[handicap])}.`;
  }
  if (hasTokens()) return "Everyone starts the next game with the tokens under their name.";
  return ["To give everyone a real chance, ", h("a", { href: "#fair" }, "make it fair"), "."];
}

function takeBackButton() {
  const { version, score } = page.state;
  if (score.last?.games !== 1) return null;
  const remember = () => {
    takenBack = score.last;
  };
  // With the version, it takes back that game, and none that was noted since.
  const onclick = () => act("won", "take_back", () => ({ version }), remember);
  return h("button.take-back", { id: "take-back", onclick }, "Take back: ", named(resultOf(score.last)));
}

function lastGamesTime() {
  const { last } = page.state.score;
  if (last?.games !== 1) return null;
  const edit = () => {
    startMending(last, "list", { listPage: 0 });
    document.getElementById("games")?.scrollIntoView();
  };
  return timeNoted(last, " ", h("button.quiet", { "aria-label": "Edit the time", onclick: edit }, "Edit"));
}

/** Such as "Game 2 of 4". A game beyond those that were planned has only its number. */
function gameTitle(number) {
  const planned = settings().series?.games ?? 0;
  return number <= planned ? `Game ${number} of ${planned}` : `Game ${number}`;
}

function newNightButton(selector) {
  const button = h(selector, { onclick: () => act("night", "new_night") }, "Start a new night");
  return [h("p.buttons", { id: "new-night" }, button), messagesOf("night")];
}

function nightIsDone() {
  const { gamesTonight, mostWins } = page.state.score;
  const outcome = mostWins.length > 1 ? "tied for the most wins" : "won the most";
  const result = mostWins.length ? `${listed(mostWins)} ${outcome}.` : "Nobody won any.";
  const verdict = h("p.verdict", {}, `You played ${counted(gamesTonight, "game")}. ${result}`);
  return panel("The night is done", verdict, newNightButton("button.go"));
}

function nextGame(isDone) {
  const { gamesTonight } = page.state.score;
  return panel(
    isDone ? "One more? Tap who won" : `${gameTitle(gamesTonight + 1)}: tap who won`,
    clock(),
    lastGamesTime(),
    h("div.seats", { id: "seats" }, settings().players.map(seatButton)),
    h("p.buttons", {}, h("button", { onclick: () => noteGame("drawn") }, "A draw"), takeBackButton()),
    messagesOf("won"),
    h("p.small", {}, handicapsNote()),
    doubts(),
    comingAndGoing(),
    gamesTonight > 0 && !isDone && newNightButton("button.quiet"),
  );
}

/** The form goes once its game is no longer the last, or another phone has given its tokens. */
function isAskingForTokens() {
  if (page.mending?.place !== "after") return false;
  const { last } = page.state.score;
  if (last?.key !== page.mending.game.key) page.mending = null;
  return page.mending !== null;
}

function keepingScore() {
  const { gamesTonight, last } = page.state.score;
  if (isAskingForTokens()) {
    const heading = [`${gameTitle(gamesTonight)}: `, named(resultOf(last))];
    return panel(heading, afterGameForm(), takeBackButton(), messagesOf("won"));
  }
  const isDone = gamesTonight >= (settings().series?.games ?? Infinity);
  return [isDone && nightIsDone(), nextGame(isDone)];
}

function odds() {
  return panel(
    "The odds for the next game",
    h("p.small", {}, "These are for that one game, with everyone's handicaps as they stand now."),
    answered(
      (answer) => [tile(answer.scenarios[0], WHO_WINS), warnings()],
      (answer) => ({ ...answer, ...answer.nextGame }),
    ),
  );
}

function ourCard() {
  const isShown = document.querySelector("#our-card[open]") && hasCurrentResult(page.state.answer);
  const summary = h("summary", {}, "Our card");
  return panel(null, h("details", { id: "our-card", ontoggle: page.render }, summary, isShown && card("answer")));
}

/** Why tonight may not go as the card says. */
function doubts() {
  const link = (screen, text) => [" ", h("a", { href: `#${screen}` }, text)];
  const lines = page.state.doubtsOfTheCard.map((doubt) => [doubt, link("fair", "Look for others")]);
  if (page.lastAnswer && !doAllFit(page.lastAnswer)) {
    lines.push(["The games that you noted do not fit the model, so the odds may be wrong.", link("table", "See how")]);
  }
  return lines.map(notice);
}

export function tonight() {
  const score = h("div", { id: "score" }, keepingScore());
  return h("div.narrow", {}, score, odds(), ourCard(), yourGames());
}
