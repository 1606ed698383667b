// "Our table" and "What if".

import { answered, details, strip, tiles } from "./answer.js";
import {
  box,
  choices,
  control,
  errorsOf,
  gameSchema,
  numberBox,
  once,
  playerSchema,
  ruleControls,
  toggled,
} from "./controls.js";
import { h, panel, seatColour } from "./dom.js";
import { act, edit, forget, page } from "./server.js";

const settings = () => page.state.settings;
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function gamePicker() {
  const games = page.schema.properties.game.anyOf[0].enum;
  const choose = (game) => edit("game", () => ({ game }));
  return h(
    "section.panel.games",
    {},
    h("h2", { id: "game-title" }, "What are we playing?"),
    choices("game", games, settings().game, choose, (game) => gameSchema(game).title),
    errorsOf("game", "players"),
  );
}

function playerRow(player, seat, players) {
  const id = `player-${seat}`;
  const path = (key, now = settings()) => `players.${now.players[seat].name}.${key}`;
  const rename = (to) => act(`${id}-name`, "rename", (now) => ({ name: now.players[seat].name, to }));
  const setAge = (age) => edit(`${id}-age`, (now) => ({ [path("profile", now)]: null, [path("age", now)]: age }), true);
  const remove = async () => {
    if (await edit(id, () => ({ players: { remove: [player.name] } }))) forget("player-");
    page.render();
  };
  // On the way to Josh, nobody must take over the games or the sittings of a Jo who has left.
  const known = [
    ...settings().played.flatMap((entry) => entry.players),
    ...page.state.reflexes.sittings.map(({ name }) => name),
  ];
  const isSafe = (typed) => !known.some((name) => name.toLowerCase() === typed.toLowerCase());
  const selectAll = { onfocus: (event) => event.target.select() };
  return h(
    "li.player",
    { style: seatColour(seat) },
    box(`${id}-name`, player.name, rename, {
      "aria-label": `Player ${seat + 1}'s name`,
      class: "name",
      isSafe,
      ...selectAll,
    }),
    numberBox(
      `${id}-age`,
      player.age,
      setAge,
      {},
      {
        "aria-label": `Player ${seat + 1}'s age`,
        placeholder: player.profile,
        ...selectAll,
      },
    ),
    h(
      "button.remove",
      {
        "aria-label": `Remove ${player.name}`,
        disabled: players.length <= gameSchema()["x-seats"][0],
        onclick: once(remove),
      },
      "×",
    ),
    errorsOf(`${id}-name`, path("name")),
    errorsOf(`${id}-age`, path("age")),
    errorsOf(id, "players"),
  );
}

async function addPlayer() {
  const newcomer = ({ players }) => {
    let number = players.length + 1;
    while (players.some(({ name }) => name === `Player ${number}`)) number++;
    return { name: `Player ${number}`, age: 30 };
  };
  if (await edit("add", (now) => ({ players: { add: [newcomer(now)] } }))) {
    document.getElementById(`player-${settings().players.length - 1}-name`).focus();
  }
}

function handicaps() {
  const own = (player, seat) =>
    gameSchema()["x-handicaps"].map((key) => {
      const path = (now) => `players.${now.players[seat].name}.${key}`;
      const save = (id, value) => edit(id, (now) => ({ [path(now)]: value() }));
      return control(`player-${seat}-${key}`, path(settings()), playerSchema()[key], () => player[key], save);
    });
  const series = Object.entries(page.schema.properties.series.anyOf[0].properties).map(([key, setting]) => {
    const save = (id, value) =>
      edit(id, () => (key === "games" && !value() ? { series: null } : { [`series.${key}`]: value() }));
    return control(`series-${key}`, `series.${key}`, setting, () => settings().series?.[key], save);
  });
  const isHandicapped = (player) =>
    gameSchema()["x-handicaps"].some((key) => !isSame(player[key], playerSchema()[key].default));
  const inForce = settings().series || settings().players.some(isHandicapped);
  return h(
    "details",
    { id: "handicaps" },
    h("summary", {}, "Handicaps", inForce && h("span.badge", {}, "in force")),
    settings().players.map((player, seat) => [
      h("h3", { style: seatColour(seat) }, h("bdi", {}, player.name)),
      own(player, seat),
    ]),
    h("h3", {}, "The ladder"),
    series,
  );
}

/** The change to the page's variant that gives a rule this value there. */
function supposing(key, value, ours) {
  const { [`rules.${key}`]: _, ...others } = page.state.whatIf.changes;
  const wanted = isSame(value, ours) ? others : { ...others, [`rules.${key}`]: value };
  return { [`variants.${page.state.whatIf.variant}`]: Object.keys(wanted).length ? wanted : null };
}

export function ourTable() {
  const { players, variants, sweep } = settings();
  const saveRule = (key, id, value, tick) =>
    edit(id, () => {
      if (!tick) return { [`rules.${key}`]: value() };
      const { changes, rules } = page.state.whatIf;
      const there = `rules.${key}` in changes ? supposing(key, toggled(rules[key], tick.item, tick.isOn), value()) : {};
      return { [`rules.${key}`]: { [tick.isOn ? "add" : "remove"]: [tick.item] }, ...there };
    });
  const hasMore = sweep.length > 0 || Object.keys(variants).some((name) => name !== page.state.whatIf.variant);
  return [
    strip(),
    h(
      "div.sides",
      {},
      h(
        "div",
        {},
        gamePicker(),
        panel(
          "Who is playing?",
          h("p.heads", { "aria-hidden": "true" }, h("span", {}, "Name, in seating order"), h("span", {}, "Age")),
          h("ol.players", {}, players.map(playerRow)),
          h("button", { onclick: addPlayer, disabled: players.length >= gameSchema()["x-seats"][1] }, "+ Add a player"),
          errorsOf("add", "players"),
          handicaps(),
        ),
        panel(
          "House rules",
          ruleControls("rule", () => settings().rules, saveRule),
        ),
      ),
      h(
        "div",
        {},
        panel(
          "How it will go",
          answered((answer) => [tiles(answer, 0), details(answer)]),
          hasMore && h("p.small", {}, "Your file has variants or a sweep too. They are in the full report."),
          h("a.button.go", { href: "#fair" }, "Make it fair"),
        ),
      ),
    ),
  ];
}

export function whatIf() {
  const { variant, changes } = page.state.whatIf;
  const saveRule = (key, id, value) => edit(id, (now) => supposing(key, value(), now.rules[key]));
  const dropped = { [`variants.${variant}`]: null };
  const isChanged = Object.keys(changes).length > 0;
  const compared = (answer) =>
    answer.highlights.length < 2
      ? h("p.empty", {}, "Change a rule, and see it here beside the game that you play now.")
      : [
          h("p.verdict", {}, answer.highlights[1].change.sentence),
          h(
            "div.versus",
            {},
            h("h3.side", {}, "Now"),
            h("h3.side.marked", {}, "What if"),
            tiles(answer, 0).flatMap((tile, at) => [tile, tiles(answer, 1)[at]]),
          ),
        ];
  return [
    isChanged && strip(1),
    h(
      "div.sides",
      { id: "what-if" },
      h(
        "div",
        {},
        panel(
          "What if we played it differently?",
          h("p.small", {}, "Your own rules stay as they are."),
          ruleControls(
            "if",
            () => page.state.whatIf.rules,
            saveRule,
            (key) => `rules.${key}` in changes,
          ),
        ),
      ),
      h(
        "div",
        {},
        panel(
          "Side by side",
          answered(compared),
          isChanged &&
            h(
              "p.buttons",
              {},
              h(
                "button.go",
                { onclick: () => edit("keep", () => ({ ...dropped, ...changes })) },
                "Make these our rules",
              ),
              h("button", { onclick: () => edit("keep", () => dropped) }, "Start again"),
            ),
          errorsOf("keep"),
        ),
      ),
    ),
  ];
}
