// Controls, made from the config's schema. A new rule needs nothing here.

import { capital, face, h } from "./dom.js";
import { page, saveAsTyped } from "./server.js";

export const gameSchema = (game = page.state.settings.game) =>
  page.schema.allOf.find((one) => one.if.properties.game.const === game).then;
export const playerSchema = () => page.schema.$defs.Player.properties;
export const helpFor = (setting) => capital((setting.description ?? "").replace(/^\w+: /, ""));

/** Such as "Dad's slap patterns", for a fault that lies in another setting than the one that was changed. */
function inWords(path) {
  const [, name, own] = path.match(/^players\.(.+)\.(\w+)$/s) ?? [];
  const rule = gameSchema().properties.rules.anyOf[0].properties[path.replace(/^rules\./, "")];
  return playerSchema()[own]
    ? `${name}'s ${playerSchema()[own].title.toLowerCase()}`
    : (rule?.title.toLowerCase() ?? path);
}

export function errorsOf(id, path) {
  const words = (error) => {
    if (!error.message) return error;
    const isOwn = !error.path || error.path === path || (path?.endsWith(".name") && error.path.endsWith(".name"));
    return isOwn ? error.message : `That does not go with ${inWords(error.path)}: ${error.message}`;
  };
  const lines = [...new Set((page.errors[id] ?? []).map(words))].map((line) => h("span", {}, capital(line)));
  return h("p.error", { id: `${id}-error`, role: "alert" }, lines);
}

export function box(id, value, save, { isSafe, ...more } = /** @type {any} */ ({})) {
  const state = { "aria-invalid": String(id in page.errors), "aria-describedby": `${id}-error` };
  const text = page.drafts[id] ?? String(value ?? "");
  const saving = saveAsTyped(id, save, isSafe);
  return h("input", { id, value: text, autocomplete: "off", dir: "auto", ...state, ...saving, ...more });
}

/** The second half of a double click is no new wish. */
export const once = (act) => (event) => event.detail < 2 && act();

/** What is not a plain number goes as typed, for the server to read or refuse. */
export function asValue(text) {
  if (text === "") return null;
  return String(Number(text)) === text ? Number(text) : text;
}

export function numberBox(id, value, save, limits = {}, more = {}) {
  const inputmode = limits.type === "integer" ? "numeric" : "decimal";
  return box(id, value, (text) => save(asValue(text)), { class: "number", inputmode, ...more });
}

export function choices(id, options, chosen, choose, label = (option) => option.replaceAll("_", " ")) {
  const choice = (option) =>
    h(
      "label.choice",
      {},
      h("input", { type: "radio", name: id, checked: option === chosen, onchange: () => choose(option) }),
      h("span", {}, label(option)),
    );
  return h("div.choices", { role: "radiogroup", "aria-labelledby": `${id}-title` }, options.map(choice));
}

export function tick(checked, toggle, ...content) {
  return h(
    "label.tick",
    {},
    h("input", { type: "checkbox", checked, onchange: (event) => toggle(event.target.checked) }),
    h("span", {}, content),
  );
}

const nameOf = (item) => item.name ?? item;
export const toggled = (items, item, isOn) => [
  ...items.filter((one) => nameOf(one) !== nameOf(item)),
  ...(isOn ? [item] : []),
];

/** `ours` are the table's items, of which some may be written out in the file. */
function cardsToTick(examples, ours, ticked, toggle) {
  const written = Object.fromEntries([...ours, ...ticked].filter((item) => item.name).map((item) => [item.name, item]));
  return h(
    "div.patterns",
    {},
    Object.keys({ ...examples, ...written }).map((key) => {
      const { name, meaning, cards } = examples[key] ?? { name: key, cards: ["?"] };
      const isLost = (isOn) => !isOn && written[key] && ticked === ours;
      const isSure = () => confirm(`${capital(name)} is written out in your file. Take it out for good?`);
      return tick(
        ticked.some((item) => nameOf(item) === key),
        (isOn) => (!isLost(isOn) || isSure() ? toggle(written[key] ?? key, isOn) : page.render()),
        h("span.faces", { "aria-hidden": "true" }, cards.map(face)),
        h("b", {}, capital(name)),
        h("small", {}, written[key] ? "as your file has it" : meaning),
      );
    }),
  );
}

function counts(id, read, save, limits) {
  const count = (key) => {
    const saveOne = (value) => save(() => ({ ...read(), [key]: value ?? 0 }), `${id}-${key}`);
    return h("label", {}, h("span", {}, key), numberBox(`${id}-${key}`, read()[key], saveOne, limits));
  };
  const keys = Object.keys(read());
  return [h("div.counts", {}, keys.map(count)), keys.map((key) => errorsOf(`${id}-${key}`))];
}

/**
 * One setting. `read()` gives its value as it now stands, and `save(id, value, tick)` is given a function for the
 * new one. For a list, `tick` is the item that came or went.
 */
export function control(id, path, setting, read, save, { isMarked = false } = {}) {
  const [form] = setting.anyOf;
  const limits = form.anyOf?.[0] ?? form;
  const set = (value) => save(id, () => value);
  let input;
  if (setting["x-examples"]) {
    const toggle = (item, isOn) => save(id, () => toggled(read(), item, isOn), { item, isOn });
    input = cardsToTick(setting["x-examples"], page.state.settings.rules[path.replace("rules.", "")], read(), toggle);
  } else if (form.enum?.includes(true)) {
    input = choices(id, [true, false], read(), set, (yes) => (yes ? "yes" : "no"));
  } else if (form.enum) {
    input = choices(id, form.enum, read(), set);
  } else if (form.type === "object") {
    input = counts(id, read, (value, own) => save(own, value), form.additionalProperties.anyOf[0]);
  } else if (form.items?.anyOf?.some((inner) => inner.type === "array")) {
    return null; // lists of lists are for the file
  } else if ("maximum" in limits) {
    const empty = { placeholder: setting.default ?? "–", "aria-labelledby": `${id}-title` };
    input = numberBox(id, read(), set, limits, empty);
  } else {
    const text = Array.isArray(read()) ? read().join(", ") : read();
    input = box(id, text, (typed) => set(typed || null), { placeholder: "–", "aria-labelledby": `${id}-title` });
  }
  return h(
    "div.setting",
    { class: isMarked && "marked", role: "group", "aria-labelledby": `${id}-title` },
    h("div.about", {}, h("b", { id: `${id}-title` }, setting.title), h("small", {}, helpFor(setting))),
    input,
    errorsOf(id, path),
  );
}

/** The game's rules: the usual ones, and then the rest. */
export function ruleControls(prefix, read, save, isMarked = (_key) => false) {
  const settings = Object.entries(gameSchema().properties.rules.anyOf[0].properties);
  const some = (isCommon) =>
    settings
      .filter(([, setting]) => Boolean(setting["x-common"]) === isCommon)
      .map(([key, setting]) =>
        control(
          `${prefix}-${key}`,
          `rules.${key}`,
          setting,
          () => read()[key],
          (...edit) => save(key, ...edit),
          {
            isMarked: isMarked(key),
          },
        ),
      );
  return [some(true), h("details", { id: `${prefix}-more` }, h("summary", {}, "More rules"), some(false))];
}
