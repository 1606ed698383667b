// The screen "Our table".

import { answered, findings, metricsWithTiles, strip, tile, warnings } from "./answer.js";
import { checks } from "./checks.js";
import { afterTick, choices, ruleControls } from "./controls.js";
import { h, panel } from "./dom.js";
import { messagesOf } from "./messages.js";
import { whoIsPlaying } from "./players.js";
import { edit, set } from "./server.js";
import { page, settings } from "./state.js";
import { whatIfWith } from "./what_if.js";

function gamePicker() {
  const { offered } = page.state;
  const choose = ({ game, title }) => set("game", "set_game", () => ({ game, title }));
  const chosen = offered.find((game) => game.isChosen);
  return h(
    "section.panel.games",
    {},
    h("h2", { id: "game-title", tabindex: -1 }, "What are we playing?"),
    choices("game", offered, chosen, choose, { label: (game) => game.label }),
    messagesOf("game"),
  );
}

/** If the What if has its own list, that gets the tick too, so that it goes on differing only as it did. */
function changesForTick(key, ourList, tick) {
  const changes = { [`rules.${key}`]: { [tick.isOn ? "add" : "remove"]: [tick.item] } };
  const { whatIf } = page.state;
  if (!(`rules.${key}` in whatIf.changes)) return changes;
  return { ...changes, ...whatIfWith(key, afterTick(whatIf.rules[key], tick), ourList) };
}

function saveRule(key, id, getValue, tick) {
  return edit(id, () => (tick ? changesForTick(key, getValue(), tick) : { [`rules.${key}`]: getValue() }));
}

function howItWillGo() {
  const { variants, sweep } = settings();
  const hasMore = sweep.length > 0 || Object.keys(variants).some((name) => name !== page.state.whatIf.variant);
  const show = (answer) => {
    const [ours] = answer.scenarios;
    return [metricsWithTiles(ours).map((metric) => tile(ours, metric)), warnings(), checks(answer), findings(answer)];
  };
  return panel(
    "How it will go",
    answered(show),
    hasMore && h("p.small", {}, "Your file has comparisons of its own. They are in the full report."),
    h("a.button.go", { href: "#fair" }, "Make it fair"),
  );
}

export function ourTable() {
  const rules = ruleControls("ours", () => settings().rules, saveRule);
  const left = h("div", {}, gamePicker(), whoIsPlaying(), panel("House rules", rules));
  return [strip(0), h("div.sides", {}, left, h("div", {}, howItWillGo()))];
}
