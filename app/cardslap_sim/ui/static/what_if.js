// The screen "What if".

import { answered, isWinRate, metricsWithTiles, strip, tile, WHO_WINS, warnings } from "./answer.js";
import { mayLosePatterns, ruleControls } from "./controls.js";
import { h, listed, panel } from "./dom.js";
import { messagesOf } from "./messages.js";
import { act, edit } from "./server.js";
import { page, settings } from "./state.js";

/** @typedef {import("./state.js").Headline} Headline */

/** The change by path that gives a rule this value in the What if. A rule that is as ours is not kept there. */
export function whatIfWith(key, value, ourValue) {
  const { variant, changes } = page.state.whatIf;
  const wanted = { ...changes, [`rules.${key}`]: value };
  if (JSON.stringify(value) === JSON.stringify(ourValue)) delete wanted[`rules.${key}`];
  return { [`variants.${variant}`]: Object.keys(wanted).length ? wanted : null };
}

/**
 * Compares the very figures that the tiles show.
 * @param {Headline[]} now
 * @param {Headline[]} whatIf
 */
function verdict(now, whatIf) {
  const clear = [];
  const unclear = new Set();
  for (const after of whatIf.filter((headline) => headline.metric !== WHO_WINS)) {
    const before = now.find((headline) => headline.metric === after.metric);
    if (!before || before.figure === after.figure) continue;
    if (after.diff_low > 0 || after.diff_high < 0) {
      const subject = isWinRate(after) ? `${after.heading} wins` : `${after.heading}:`;
      clear.push(`${subject} ${after.figure}, ${after.diff_low > 0 ? "up" : "down"} from ${before.figure}.`);
    } else {
      unclear.add(isWinRate(after) ? `${after.heading}'s wins` : `“${after.heading}”`);
    }
  }
  if (!clear.length && !unclear.size) return h("p.verdict", {}, "These figures come out the same either way.");
  const lines = clear.map((line) => h("p", {}, line));
  const doubt = `Too few games to tell a real change from luck: ${listed([...unclear])}.`;
  return h("div.verdict", {}, lines, unclear.size > 0 && h("p.small", {}, doubt));
}

/** @param {import("./state.js").Answer} answer */
function sideBySide(answer) {
  const [now, whatIf] = answer.scenarios;
  if (!whatIf) return h("p.empty", {}, "Change a rule, and see it here beside the game that you play now.");
  const tiles = metricsWithTiles([...now, ...whatIf]).map((metric) => [tile(now, metric), tile(whatIf, metric)]);
  const headings = [h("h3.side", {}, "Now"), h("h3.side", {}, "What if")];
  return [verdict(now, whatIf), h("div.versus", {}, headings, tiles), warnings()];
}

function keepOrDrop() {
  const keep = async () => {
    const [ours, tried] = [settings().rules, page.state.whatIf.rules].map((rules) => rules.slaps ?? []);
    if (await mayLosePatterns(ours, tried)) act("keep", "keep_what_if");
  };
  return h(
    "p.buttons",
    {},
    h("button.go", { onclick: keep }, "Make these our rules"),
    h("button", { onclick: () => act("keep", "drop_what_if") }, "Start again"),
  );
}

export function whatIf() {
  const { changes } = page.state.whatIf;
  const isChanged = Object.keys(changes).length > 0;
  const saveRule = (key, id, getValue) => edit(id, () => whatIfWith(key, getValue(), settings().rules[key]));
  const isMarked = (key) => `rules.${key}` in changes;
  const rules = panel(
    "What if we played it differently?",
    h("p.small", {}, "Your own rules stay as they are."),
    ruleControls("whatIf", () => page.state.whatIf.rules, saveRule, isMarked),
  );
  const comparison = panel("Side by side", answered(sideBySide), isChanged && keepOrDrop(), messagesOf("keep"));
  return [isChanged && strip(1), h("div.sides", {}, h("div", {}, rules), h("div", {}, comparison))];
}
