// Controls, made from the config's schema. A new rule needs nothing here.

import { numberBox, typedInto } from "./boxes.js";
import { bullets, capital, face, h, listed, wordFace } from "./dom.js";
import { messagesOf } from "./messages.js";
import { refusedChoices } from "./refused_choices.js";
import { helpFor, ruleSchemas } from "./schema.js";
import { isSure } from "./slips.js";
import { page } from "./state.js";

/**
 * @typedef {{item: any, isOn: boolean}} Tick An item that was added to a list, or taken out.
 *
 * @typedef {object} Field One setting on one screen.
 * @property {string} id
 * @property {any} schema
 * @property {() => any} read Gives its value as it now stands.
 * @property {(id: string, getValue: () => any, tick?: Tick) => Promise<boolean>} save
 * @property {Map<string, string>} [refused] By choice, why it cannot be made.
 * @property {boolean} [isOurs] Whether it is one of our own rules, and not one that is being tried.
 * @property {boolean} [isMarked]
 */

const inWords = (option) => ({ true: "yes", false: "no" })[option] ?? option.replaceAll("_", " ");

export function choices(id, options, chosen, choose, { label = inWords, refused = new Map() } = {}) {
  const choice = (option) => {
    const checked = option === chosen;
    const disabled = !checked && refused.has(String(option));
    const radio = h("input", { type: "radio", name: id, checked, disabled, onchange: () => choose(option) });
    return h("label.choice", {}, radio, h("span", {}, label(option)));
  };
  return h("div.choices", { role: "radiogroup", "aria-labelledby": `${id}-title` }, options.map(choice));
}

export function tick({ checked, toggle, disabled = false }, ...content) {
  const onchange = (event) => toggle(event.target.checked);
  return h("label.tick", {}, h("input", { type: "checkbox", checked, disabled, onchange }), h("span", {}, content));
}

/** A list's item is a name, or is written out in the file with its own name. */
const nameOf = (item) => item.name ?? item;

export function afterTick(items, { item, isOn }) {
  const others = items.filter((other) => nameOf(other) !== nameOf(item));
  return isOn ? [...others, item] : others;
}

/** Resolves to whether to go on, with these left in our list. Nothing brings back a pattern that only the file has. */
export async function mayLosePatterns(before, after) {
  const isOnlyInTheFile = (item) => !page.state.ownPatterns.find((own) => own.item.name === item.name)?.isShipped;
  const lost = before.filter((item) => item.name && isOnlyInTheFile(item) && !after.map(nameOf).includes(item.name));
  const question = `Take out ${listed(lost.map(nameOf))}?`;
  const detail = "It is written out in your file, so only Undo can bring it back here.";
  return !lost.length || (await isSure({ question, detail, yes: "Take it out" }));
}

/** @param {Field} field */
function patternsToTick({ id, schema, read, save, refused, isOurs }) {
  const patterns = new Map(Object.entries(schema["x-examples"]));
  for (const own of page.state.ownPatterns) patterns.set(own.item.name, own);
  const pattern = ([key, { name, meaning, cards, is_own_text: isOwnText, item = key }]) => {
    const toggle = async (isOn) => {
      const change = { item, isOn };
      if (isOurs && !(await mayLosePatterns(read(), afterTick(read(), change)))) return page.render();
      save(id, () => afterTick(read(), change), change);
    };
    return tick(
      { checked: read().some((other) => nameOf(other) === key), toggle, disabled: refused.has(key) },
      h("span.faces", { "aria-hidden": "true" }, cards.map(isOwnText ? wordFace : face)),
      h("b", {}, capital(name)),
      h("small", {}, meaning),
    );
  };
  return h("div.patterns", { role: "group", "aria-labelledby": `${id}-title` }, [...patterns].map(pattern));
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
  const { id, schema, read, save, refused } = field;
  const [form] = schema.anyOf;
  const limits = form.anyOf?.[0] ?? form;
  const saveValue = (value) => save(id, () => value);
  const labelled = { "aria-labelledby": `${id}-title` };
  if (schema["x-examples"]) return patternsToTick(field);
  if (form.enum?.includes(true)) return choices(id, [true, false], read(), saveValue, { refused });
  if (form.enum) return choices(id, form.enum, read(), saveValue, { refused });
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
function whyGrey({ id, refused }) {
  if (!refused?.size) return null;
  const lines = [...refused].map(([choice, reason]) => [h("b", {}, `${capital(inWords(choice))}. `), reason]);
  return h("details.why-not", { id: `${id}-why-not` }, h("summary", {}, "Why not?"), bullets(lines));
}

/** @param {Field} field */
export function control(field) {
  const input = inputFor(field);
  return (
    input && settingRow(field.id, field.schema.title, helpFor(field.schema), [input, whyGrey(field)], field.isMarked)
  );
}

/**
 * The house rules: the usual ones, and then the rest. `save` is a field's, with the rule's key first.
 * @param {"ours" | "whatIf"} table
 */
export function ruleControls(table, readRules, save, isMarked = (_key) => false) {
  const prefix = table === "ours" ? "rule" : "if";
  const common = [];
  const others = [];
  for (const key of Object.keys(page.state.whatIf.rules)) {
    const schema = ruleSchemas()[key];
    const group = schema["x-common"] ? common : others;
    group.push(
      control({
        id: `${prefix}-${key}`,
        schema,
        read: () => readRules()[key],
        save: (id, getValue, tick) => save(key, id, getValue, tick),
        refused: refusedChoices(table, `rules.${key}`),
        isOurs: table === "ours",
        isMarked: isMarked(key),
      }),
    );
  }
  return [common, h("details", { id: `${prefix}-more` }, h("summary", {}, "More rules"), others)];
}
