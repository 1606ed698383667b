// Controls, made from the config's schema. A new rule needs nothing here.

import { numberBox, typedInto } from "./boxes.js";
import { capital, face, h } from "./dom.js";
import { messagesOf } from "./messages.js";
import { helpFor, ruleSchemas } from "./schema.js";
import { isSure } from "./slips.js";
import { page, settings } from "./state.js";

/**
 * @typedef {{item: any, isOn: boolean}} Tick An item that was added to a list, or taken out.
 *
 * @typedef {object} Field One setting on one screen.
 * @property {string} id
 * @property {any} schema
 * @property {() => any} read Gives its value as it now stands.
 * @property {(id: string, getValue: () => any, tick?: Tick) => Promise<boolean>} save
 * @property {any[]} [ourItems] For a list, what it holds in our own rules.
 * @property {boolean} [isMarked]
 */

export function choices(id, options, chosen, choose, label = (option) => option.replaceAll("_", " ")) {
  const choice = (option) => {
    const radio = h("input", { type: "radio", name: id, checked: option === chosen, onchange: () => choose(option) });
    return h("label.choice", {}, radio, h("span", {}, label(option)));
  };
  return h("div.choices", { role: "radiogroup", "aria-labelledby": `${id}-title` }, options.map(choice));
}

export function tick(checked, toggle, ...content) {
  const checkbox = h("input", { type: "checkbox", checked, onchange: (event) => toggle(event.target.checked) });
  return h("label.tick", {}, checkbox, h("span", {}, content));
}

/** A list's item is a name, or is written out in the file with its own name. */
const nameOf = (item) => item.name ?? item;

export function afterTick(items, { item, isOn }) {
  const others = items.filter((other) => nameOf(other) !== nameOf(item));
  return isOn ? [...others, item] : others;
}

/** @param {Field} field */
function patternsToTick({ id, schema, read, save, ourItems }) {
  const examples = new Map(Object.entries(schema["x-examples"]));
  const writtenOut = new Map([...ourItems, ...read()].filter((item) => item.name).map((item) => [item.name, item]));
  const isOurOwnList = read() === ourItems;
  const pattern = (key) => {
    const { name, meaning, cards } = examples.get(key) ?? { name: key, cards: ["?"] };
    const toggle = async (isOn) => {
      const wouldBeLost = !isOn && isOurOwnList && writtenOut.has(key);
      const detail = "It is written out in your file, so it cannot be ticked again here.";
      if (wouldBeLost && !(await isSure({ question: `Take out ${name}?`, detail, yes: "Take it out" }))) {
        return page.render();
      }
      const change = { item: writtenOut.get(key) ?? key, isOn };
      save(id, () => afterTick(read(), change), change);
    };
    return tick(
      read().some((item) => nameOf(item) === key),
      toggle,
      h("span.faces", { "aria-hidden": "true" }, cards.map(face)),
      h("b", {}, capital(name)),
      h("small", {}, writtenOut.has(key) ? "as your file has it" : meaning),
    );
  };
  const keys = new Set([...examples.keys(), ...writtenOut.keys()]);
  return h("div.patterns", { role: "group", "aria-labelledby": `${id}-title` }, [...keys].map(pattern));
}

/**
 * A number for each kind of card. An empty box or a 0 switches that card off, and its box stays.
 * @param {Field} field
 */
function countsByCard({ id, schema, read, save }) {
  const takesZero = schema.anyOf[0].additionalProperties.anyOf[0].minimum === 0;
  const isOfTheUsualCards = Object.keys(read()).every((card) => card in schema.default);
  const cards = Object.keys(isOfTheUsualCards || !takesZero ? { ...schema.default, ...read() } : read());
  const withCount = (card, count) => {
    const counts = { ...read(), [card]: count ?? 0 };
    if (counts[card] === 0 && !takesZero) delete counts[card];
    return counts;
  };
  const box = (card) => {
    const saveCount = (count) => save(`${id}-${card}`, () => withCount(card, count));
    const attributes = { inputmode: "numeric", placeholder: takesZero ? "0" : "off" };
    return h("label", {}, h("span", {}, card), numberBox(`${id}-${card}`, read()[card], saveCount, attributes));
  };
  const boxes = h("div.counts", { role: "group", "aria-labelledby": `${id}-title` }, cards.map(box));
  return [boxes, cards.map((card) => messagesOf(`${id}-${card}`))];
}

/**
 * Null for a list of lists, which only the file can hold.
 * @param {Field} field
 */
function inputFor(field) {
  const { id, schema, read, save } = field;
  const [form] = schema.anyOf;
  const limits = form.anyOf?.[0] ?? form;
  const saveValue = (value) => save(id, () => value);
  const labelled = { "aria-labelledby": `${id}-title` };
  if (schema["x-examples"]) return patternsToTick(field);
  if (form.enum?.includes(true)) return choices(id, [true, false], read(), saveValue, (yes) => (yes ? "yes" : "no"));
  if (form.enum) return choices(id, form.enum, read(), saveValue);
  if (form.type === "object") return countsByCard(field);
  if (form.items?.anyOf?.some((inner) => inner.type === "array")) return null;
  if ("maximum" in limits) {
    const inputmode = limits.type === "integer" ? "numeric" : "decimal";
    return numberBox(id, read(), saveValue, { inputmode, placeholder: schema.default ?? "–", ...labelled });
  }
  const text = Array.isArray(read()) ? read().join(", ") : read();
  return h("input", { ...typedInto(id, text, (typed) => saveValue(typed || null)), placeholder: "–", ...labelled });
}

export function settingRow(id, title, help, input, isMarked = false) {
  return h(
    "div.setting",
    { id: `${id}-setting`, class: isMarked && "marked" },
    h("div.about", {}, h("b", { id: `${id}-title` }, title), h("small", {}, help)),
    input,
    messagesOf(id),
  );
}

/** @param {Field} field */
export function control(field) {
  const input = inputFor(field);
  return input && settingRow(field.id, field.schema.title, helpFor(field.schema), input, field.isMarked);
}

/** The game's rules: the usual ones, and then the rest. `save` is a field's, with the rule's key first. */
export function ruleControls(prefix, readRules, save, isMarked = (_key) => false) {
  const common = [];
  const others = [];
  for (const [key, schema] of Object.entries(ruleSchemas())) {
    const group = schema["x-common"] ? common : others;
    group.push(
      control({
        id: `${prefix}-${key}`,
        schema,
        read: () => readRules()[key],
        save: (id, getValue, tick) => save(key, id, getValue, tick),
        ourItems: settings().rules[key],
        isMarked: isMarked(key),
      }),
    );
  }
  return [common, h("details", { id: `${prefix}-more` }, h("summary", {}, "More rules"), others)];
}
