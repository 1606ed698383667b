// The frame around the screens. The whole page is built afresh from `page` whenever anything changes.

import { cardForPrinter } from "./card.js";
import { face, h, NOT_AN_EMOJI, named, panel, update } from "./dom.js";
import { makeItFair } from "./fair.js";
import { keepingFocus } from "./focus.js";
import { keepOpenForm } from "./mending.js";
import { messagesOf, notice, strayRefusals } from "./messages.js";
import { reflexes } from "./reflexes.js";
import { gameSchema } from "./schema.js";
import { act, poll } from "./server.js";
import { guardAgainstSlips } from "./slips.js";
import { chosenGame, hasCurrentResult, isUnsaved, page } from "./state.js";
import { ourTable } from "./table.js";
import { takeItAway } from "./take_away.js";
import { tonight } from "./tonight.js";
import { whatIf } from "./what_if.js";

const SCREENS = [
  { id: "table", sign: "♠", title: "Our table", build: ourTable },
  { id: "what-if", sign: "?", title: "What if", build: whatIf },
  { id: "fair", sign: "♥", title: "Make it fair", build: makeItFair },
  { id: "tonight", sign: "★", title: "Tonight", build: tonight },
  { id: "reflexes", sign: "♦", title: "Reflexes", build: reflexes },
  { id: "away", sign: "♣", title: "Take it away", build: takeItAway },
];

const currentScreen = () => SCREENS.find((screen) => location.hash === `#${screen.id}`) ?? SCREENS[0];

function navigation() {
  const link = (screen) => {
    const sign = h("span", { "aria-hidden": "true" }, screen.sign + NOT_AN_EMOJI);
    return h("a", { href: `#${screen.id}`, "aria-current": screen === currentScreen() && "page" }, sign, screen.title);
  };
  return h("nav", {}, SCREENS.map(link));
}

/** While a change is being saved, the button would not yet say what it undoes. */
function historyButton(action, attributes, ...text) {
  const onclick = () => {
    if (!isUnsaved()) act("history", action);
  };
  return h("button", { id: action, "aria-disabled": String(isUnsaved()), onclick, ...attributes }, text);
}

function undoButton() {
  const { undo } = page.state.history;
  if (!undo) return h("small", {}, "Any change that you make here can be undone.");
  if (!undo.isPossible) return h("small", {}, `Your file has been edited by hand, so undo stops here: ${undo.label}.`);
  return historyButton("undo", {}, h("b", {}, "Undo: "), undo.label);
}

function undoBar() {
  const { redo } = page.state.history;
  const redoButton = redo && historyButton("redo", { title: `Redo: ${redo.label}` }, h("b", {}, "Redo"));
  return h("div.history", { id: "history" }, undoButton(), redoButton);
}

function savedStatus() {
  if (isUnsaved()) return "Saving";
  const hasRefusedText = [...page.drafts.keys()].some((id) => page.refusals.has(id));
  if (hasRefusedText || page.mending?.isChanged) return "Not all saved";
  return page.wasChangedElsewhere ? "Updated from the file" : "Saved";
}

function header(isUsable) {
  return h(
    "header",
    {},
    h("span.faces", { "aria-hidden": "true" }, ["7S", "7H"].map(face)),
    h("h1", {}, named(document.title), isUsable && h("small", {}, chosenGame())),
    isUsable && [
      h("small.saved", { role: "status", class: page.wasChangedElsewhere && "badge" }, savedStatus()),
      navigation(),
      undoBar(),
    ],
  );
}

function whyUnusable() {
  if (page.trouble === "restarted") {
    return panel("The program has been started again", h("p", {}, "Open the new link that it printed."));
  }
  if (page.trouble === "stopped") {
    return panel(
      "The program has stopped",
      h("p", {}, "All that was saved is still in your file. To go on, run this, and open the link that it prints:"),
      h("pre", {}, `cardslap-sim ui ${page.state?.file ?? ""}`),
    );
  }
  if (!page.state?.faults.length) return null;
  return panel(
    `There is something to put right in ${page.state.file}`,
    page.state.faults.map(({ text, line }) => [h("p.error", {}, text), line && h("pre", {}, line)]),
    h("p", {}, "The page leaves it alone. Edit it in a text editor, or put it back if it has gone, to go on."),
  );
}

function usablePage() {
  const screen = currentScreen();
  const contents = screen.build();
  const notes = [page.state.warnings.map(notice), messagesOf("history"), strayRefusals()];
  const hasNewCard = screen.id === "fair" && hasCurrentResult(page.state.fair);
  return [
    h("main", { id: `screen-${screen.id}` }, h("div.notes", { id: "notes" }, notes), contents),
    h("div", { id: "for-printer", "aria-hidden": "true" }, cardForPrinter(hasNewCard ? "fair" : "answer")),
  ];
}

function draw() {
  const isUsable = Boolean(!page.trouble && page.schema && page.state?.settings);
  const settings = page.state?.settings;
  const titleIsTheGames = settings && gameSchema()["x-family"];
  document.title = (!titleIsTheGames && settings?.title) || "Game night";
  if (isUsable) keepOpenForm();
  const body = isUsable ? usablePage() : [h("main", {}, h("div.narrow", { role: "alert" }, whyUnusable()))];
  keepingFocus(() => update(document.getElementById("page"), [header(isUsable), ...body]));
}

// Not at once, since drawing can itself set off a handler, as when it takes away the box that has the focus.
let isDrawingDue = false;
page.render = () => {
  if (isDrawingDue) return;
  isDrawingDue = true;
  queueMicrotask(() => {
    isDrawingDue = false;
    draw();
  });
};

addEventListener("hashchange", () => {
  page.render();
  scrollTo({ top: 0, behavior: "instant" });
});
guardAgainstSlips();
// The token stays in the address, since a phone's scanner may hand the link to a browser that lacks the cookie.
poll();
