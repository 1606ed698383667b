// The screen "Tonight".

import { answered, tile, WHO_WINS } from "./answer.js";
import { card } from "./card.js";
import { dateInWords, h, listed, named, panel, seatColour } from "./dom.js";
import { messagesOf } from "./messages.js";
import { gameSchema, helpFor, playerSchemas } from "./schema.js";
import { act } from "./server.js";
import { isSure } from "./slips.js";
import { hasCurrentResult, page, settings } from "./state.js";

const hasLadder = () => settings().series?.step > 0;

function seatButton(player, seat) {
  if (player.away) return null;
  const { wins, gamesInAll, gamesTonight } = page.state.score;
  const handicap = gameSchema()["x-ladder"];
  const standing = h(
    "span.standing",
    { id: `seat-${seat}` },
    (hasLadder() || player[handicap] > 0) && h("span.handicap", {}, h("b", {}, player[handicap]), ` ${handicap}`),
    h("small", {}, `${wins[seat].tonight} won tonight`),
    gamesInAll > gamesTonight && h("small", {}, `${wins[seat].inAll} in all`),
  );
  const onclick = () => act("won", "won", () => ({ name: player.name }));
  const labels = { "aria-label": `${player.name} won`, "aria-describedby": `seat-${seat}` };
  return h("button.seat", { style: seatColour(seat), onclick, ...labels }, named(player.name), standing);
}

function ladderNote() {
  if (!hasLadder()) {
    return h(
      "p.small",
      {},
      "For handicaps that move after every game, ",
      h("a", { href: "#fair" }, "make it fair"),
      ".",
    );
  }
  const handicap = gameSchema()["x-ladder"];
  return h("p.small", {}, `Each ${handicap} is for the next game. ${helpFor(playerSchemas()[handicap])}.`);
}

function sittingOutNote() {
  const names = settings().players.flatMap((player) => (player.away ? [player.name] : []));
  return names.length > 0 && h("p.small", {}, `Sitting out: ${listed(names)}.`);
}

function takeBackButton() {
  const { version, score } = page.state;
  if (!score.last) return null;
  const { winner, date, isTonight } = score.last;
  const when = date ? `on ${dateInWords(date)}` : "on an earlier night";
  const takeBack = async () => {
    const question = "Remove a game from an earlier night?";
    const detail = `${winner} won it ${when}. It will no longer count.`;
    if (isTonight || (await isSure({ question, detail, yes: "Remove the game" }))) {
      act("won", "take_back", () => ({ version })); // that game, and none that was noted since
    }
  };
  return h("button.take-back", { onclick: takeBack }, "Take back: ", named(winner), " won", !isTonight && ` ${when}`);
}

function ourCard() {
  const isShown = document.querySelector("#our-card[open]") && hasCurrentResult(page.state.answer);
  const summary = h("summary", {}, "Our card");
  return panel(null, h("details", { id: "our-card", ontoggle: page.render }, summary, isShown && card("answer")));
}

export function tonight() {
  const { gamesTonight, gamesInAll } = page.state.score;
  const score = panel(
    `Game ${gamesTonight + 1}: tap who won`,
    h("div.seats", {}, settings().players.map(seatButton)),
    messagesOf("won"),
    sittingOutNote(),
    ladderNote(),
    takeBackButton(),
  );
  const whoWins = answered((answer) => tile(answer.scenarios[0], WHO_WINS));
  return h("div.narrow", {}, score, panel(gamesInAll ? "What your games show" : "What to expect", whoWins), ourCard());
}
