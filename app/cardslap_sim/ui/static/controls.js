// Controls, made from the config's schema. A new rule needs nothing here.

import { capital, face, h } from "./dom.js";
import { page, saveAsTyped } from "./server.js";

export const gameSchema = (game = page.state.settings.game) =>
  page.schema.allOf.find((one) => one.if.properties.game.const === game).then;
export const playerSchema = () => page.schema.$defs.Player.properties;
export const helpFor = (setting) => capital((setting.description ?? "").replace(/^\w+: /, ""));

export function errorsOf(id, path) {
  const words = (error) => error.message && (error.path && error.path !== path ? `${error.path}: ` : "") + error.message;
  const lines = (page.errors[id] ?? []).map((error) => h("span", {}, capital(words(error) ?? error)));
  return h("p.error", { id: `${id}-error`, role: "alert" }, lines);
}

export function box(id, value, save, more = {}) {
  const state = { "aria-invalid": String(id in page.errors), "aria-describedby": `${id}-error` };
  const text = page.drafts[id] ?? String(value ?? "");
  return h("input", { id, value: text, autocomplete: "off", dir: "auto", ...state, ...saveAsTyped(id, save), ...more });
}

/** What is not a plain number goes as typed, for the server to read or refuse. */
export const asValue = (text) => (text === "" ? null : String(Number(text)) === text ? Number(text) : text);

export function numberBox(id, value, save, limits = {}, more = {}) {
  const inputmode = limits.type === "integer" ? "numeric" : "decimal";
  return box(id, value, (text) => save(asValue(text)), { class: "number", inputmode, ...more });
}

export function choices(id, options, chosen, choose, label = (option) => option.replaceAll("_", " ")) {
  const choice = (option) =>
    h("label.choice", {},
      h("input", { type: "radio", name: id, checked: option === chosen, onchange: () => choose(option) }),
      h("span", {}, label(option)));
  return h("div.choices", { role: "radiogroup", "aria-labelledby": `${id}-title` }, options.map(choice));
}

export function tick(checked, toggle, ...content) {
  return h("label.tick", {},
    h("input", { type: "checkbox", checked, onchange: (event) => toggle(event.target.checked) }),
    h("span", {}, content));
}

function cardsToTick(examples, read, save) {
  const nameOf = (item) => item.name ?? item;
  const own = read().filter((item) => !(nameOf(item) in examples));
  const all = { ...examples, ...Object.fromEntries(own.map((item) => [item.name, { name: item.name, cards: ["?"] }])) };
  return h("div.patterns", {}, Object.entries(all).map(([key, { name, meaning, cards }]) => {
    const item = read().find((one) => nameOf(one) === key);
    return tick(
      Boolean(item),
      (isOn) => save(() => [...read().filter((one) => nameOf(one) !== key), ...(isOn ? [key] : [])], isOn, key),
      h("span.faces", { "aria-hidden": "true" }, cards.map(face)),
      h("b", {}, capital(name)),
      h("small", {}, item?.name ? "as your file has it" : meaning),
    );
  }));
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
 * One setting. `read()` gives its value as it now stands, and `save(id, value, edit)` is given a function for the
 * new one. For a list, `edit` says the same more briefly.
 */
export function control(id, path, setting, read, save, { isMarked = false } = {}) {
  const [form] = setting.anyOf;
  const limits = form.anyOf?.[0] ?? form;
  const set = (value) => save(id, () => value);
  let input;
  if (setting["x-examples"]) {
    const toggle = (whole, isOn, key) => save(id, whole, { [isOn ? "add" : "remove"]: [key] });
    input = cardsToTick(setting["x-examples"], read, toggle);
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
  return h("div.setting", { class: isMarked && "marked", role: "group", "aria-labelledby": `${id}-title` },
    h("div.about", {}, h("b", { id: `${id}-title` }, setting.title), h("small", {}, helpFor(setting))),
    input,
    errorsOf(id, path));
}

/** The game's rules: the usual ones, and then the rest. */
export function ruleControls(prefix, read, save, isMarked = () => false) {
  const settings = Object.entries(gameSchema().properties.rules.anyOf[0].properties);
  const some = (isCommon) =>
    settings
      .filter(([, setting]) => Boolean(setting["x-common"]) === isCommon)
      .map(([key, setting]) =>
        control(`${prefix}-${key}`, `rules.${key}`, setting, () => read()[key], (...edit) => save(key, ...edit), {
          isMarked: isMarked(key),
        }));
  return [some(true), h("details", { id: `${prefix}-more` }, h("summary", {}, "More rules"), some(false))];
}
