// "Who is playing?", on Our table.

import { numberBox, typedInto } from "./boxes.js";
import { control } from "./controls.js";
import { counted, h, named, panel, seatColour } from "./dom.js";
import { messagesOf, notice } from "./messages.js";
import { refusedChoices } from "./refused_choices.js";
import { gameSchema, playerSchemas, ruleSchemas, seriesSchemas } from "./schema.js";
import { act, edit, set } from "./server.js";
import { isSure } from "./slips.js";
import { page, settings } from "./state.js";

/**
 * A player's controls keep their id while the name is typed, and never pass to whoever takes the seat.
 * @type {Map<string, {id: string, name: string}>}
 */
const rowsByName = new Map();
let rowsMade = 0;

export function rowOf(name) {
  if (!rowsByName.has(name)) {
    rowsMade++;
    rowsByName.set(name, { id: `player-${rowsMade}`, name });
  }
  return rowsByName.get(name);
}

const selectAll = (event) => event.target.select();
const folded = (name) => name.normalize("NFKC").toUpperCase().toLowerCase();

function nameBox(row, seat) {
  const id = `${row.id}-name`;
  const rename = (to) => {
    const follow = (name) => {
      rowsByName.delete(row.name);
      row.name = name;
      rowsByName.set(name, row);
    };
    const onTakenBack = () => follow(settings().players[seat].name);
    return set(id, "rename", () => ({ name: row.name, to }), { onDone: () => follow(to), onTakenBack });
  };
  // On the way to Josh, nobody must take over the games or the sittings of a Jo who has left.
  const otherNames = page.state.knownNames.filter((name) => name !== row.name).map(folded);
  const isSafe = (typed) => typed !== "" && !otherNames.includes(folded(typed));
  const typing = typedInto(id, row.name, rename, { isSafe, suitsAnyGame: true });
  const label = `Player ${seat + 1}'s name`;
  // Unlike an input, a textarea wraps. The style sheet sizes it by the copy of its text.
  const box = h("textarea", { ...typing, "aria-label": label, rows: 1, spellcheck: "false", onfocus: selectAll });
  return h("div.name", { "data-text": typing.value }, box);
}

function ageBox(row, player, seat) {
  const id = `${row.id}-age`;
  const save = (age) => set(id, "set_age", () => ({ name: row.name, age }));
  const attributes = { "aria-label": `Player ${seat + 1}'s age`, placeholder: player.profile, onfocus: selectAll };
  const box = numberBox(id, player.age, save, attributes, { suitsAnyGame: true });
  return h("label.age", {}, h("small", {}, "Age"), box);
}

export function sitsOutTick(row, player) {
  const onchange = ({ target }) => {
    const isAway = target.checked;
    set(row.id, "sit_out", () => ({ name: row.name, is_away: isAway }));
  };
  const label = `${player.name} sits out`;
  const checkbox = h("input", { type: "checkbox", checked: Boolean(player.away), "aria-label": label, onchange });
  return h("label.choice", {}, checkbox, h("span", {}, "Sits out"));
}

function removeButton(row) {
  const remove = async () => {
    const detail =
      "Their age and handicaps go. Their games and sittings are kept, and come back if someone joins under that " +
      "name. For one night, let them sit out instead.";
    if (await isSure({ question: `Remove ${row.name}?`, detail, yes: "Remove" })) {
      act(row.id, "remove_player", () => ({ name: row.name }));
    }
  };
  return h("button.quiet", { "aria-label": `Remove ${row.name}`, onclick: remove }, "Remove");
}

function measuredNote(name) {
  const { source, sittings } = page.state.people.find((person) => person.name === name);
  if (source === "guess") return null;
  const used = sittings.filter((sitting) => sitting.isUsed).length;
  const origin = source === "sittings" ? `Measured in ${counted(used, "sitting")}` : "Reflexes set in your file";
  return h(
    "p.small.measured",
    {},
    h("a", { href: "#reflexes" }, origin),
    ". Age still sets the rest, such as how fast they handle the cards.",
  );
}

function playerRow(player, seat) {
  const row = rowOf(player.name);
  return h(
    "li.player",
    { id: row.id, style: seatColour(seat), class: player.away && "away" },
    nameBox(row, seat),
    h("div.beside", {}, ageBox(row, player, seat), sitsOutTick(row, player), removeButton(row)),
    [`${row.id}-name`, `${row.id}-age`, row.id].map(messagesOf),
    measuredNote(player.name),
  );
}

async function addPlayer() {
  if (await act("add", "add_player")) {
    document.getElementById(`${rowOf(settings().players.at(-1).name).id}-name`).focus();
  }
}

function fullTableNote() {
  const { title, "x-seats": seats } = gameSchema();
  const most = seats.at(-1);
  const isFull = settings().players.filter((player) => !player.away).length >= most;
  return isFull && notice(`${title} seats ${most} at most. Anyone more sits out until a seat is free.`);
}

/** @param {"handicaps" | "habits"} kind */
function traitsOf(kind, player, seat) {
  const row = rowOf(player.name);
  const trait = (key) =>
    control({
      id: `${row.id}-${key}`,
      schema: playerSchemas()[key],
      read: () => player[key],
      refused: refusedChoices("ours", `players.${player.name}.${key}`),
      save: (id, getValue) => edit(id, () => ({ [`players.${row.name}.${key}`]: getValue() })),
    });
  const heading = h("h3", { style: seatColour(seat) }, named(player.name));
  return h("div", { id: `${row.id}-${kind}` }, heading, gameSchema()[`x-${kind}`].map(trait));
}

function seriesControl([key, schema]) {
  if (key !== "games" && !settings().series) return null; // with no series, its other settings mean nothing
  if (key === "step" && !gameSchema()["x-ladder"]) return null;
  const changes = (value) => (key === "games" && !value ? { series: null } : { [`series.${key}`]: value });
  return control({
    id: `series-${key}`,
    schema,
    read: () => settings().series?.[key],
    save: (id, getValue) => edit(id, () => changes(getValue())),
  });
}

function handicaps() {
  const { players, series } = settings();
  const isUsual = (player, key) => player[key] === playerSchemas()[key].default;
  const isHandicapped = (player) => !gameSchema()["x-handicaps"].every((key) => isUsual(player, key));
  const isInForce = series || players.some((player) => !player.away && isHandicapped(player));
  return h(
    "details",
    { id: "handicaps" },
    h("summary", {}, "Handicaps", isInForce && h("span.badge", {}, "in force")),
    players.map((player, seat) => traitsOf("handicaps", player, seat)),
    h("h3", {}, "Games in a row"),
    Object.entries(seriesSchemas()).map(seriesControl),
  );
}

/** The rules that are no house rules, such as how much the table pauses. */
function tablesHabits() {
  const habit = (key) =>
    control({
      id: `rule-${key}`,
      schema: ruleSchemas()[key],
      read: () => settings().rules[key],
      save: (id, getValue) => edit(id, () => ({ [`rules.${key}`]: getValue() })),
    });
  const keys = Object.keys(settings().rules).filter((key) => !(key in page.state.whatIf.rules));
  return [h("h3", {}, "The whole table"), keys.map(habit)];
}

function habits() {
  const players = gameSchema()["x-habits"].length ? settings().players : [];
  const controls = players.map((player, seat) => traitsOf("habits", player, seat));
  return h("details", { id: "habits" }, h("summary", {}, "Habits"), controls, tablesHabits());
}

export function whoIsPlaying() {
  return panel(
    "Who is playing?",
    h("p.small", {}, "In the order in which you sit."),
    h("ol.players", {}, settings().players.map(playerRow)),
    h("button", { onclick: addPlayer }, "+ Add a player"),
    messagesOf("add"),
    fullTableNote(),
    handicaps(),
    habits(),
  );
}
