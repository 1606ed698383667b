// The choices that the server would refuse. They are fetched only where they are shown, and when they may have changed.

import { request } from "./server.js";
import { chosenGame, page } from "./state.js";

/** @type {Record<string, Record<string, Record<string, string>>>} By screen, by path and by choice, the reason. */
let refused = {};
let game = "";
let lastAsked = "";

async function fetchIfOutOfDate() {
  const asked = page.state.version;
  if (asked === lastAsked) return;
  lastAsked = asked;
  const reply = await request("/refused-choices");
  if (asked !== lastAsked) return;
  refused = reply.errors ? {} : reply;
  game = chosenGame();
  page.render();
}

/**
 * By choice, why each cannot be made.
 * @param {"ours" | "whatIf"} table
 * @returns {Map<string, string>}
 */
export function refusedChoices(table, path) {
  fetchIfOutOfDate();
  return new Map(Object.entries((game === chosenGame() && refused[table]?.[path]) || {}));
}
