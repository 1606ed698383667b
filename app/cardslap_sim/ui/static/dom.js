// Builds elements, and brings the page up to date without disturbing what someone is typing.

const SEAT_COLOURS = 6; // as many as page.css has
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
export const NOT_AN_EMOJI = "\ufe0e"; // after a sign, it keeps a phone from drawing a picture

/** What each element was given that is not an attribute: its handlers, and what a user can change in it. */
const propertiesOf = new WeakMap();

function isProperty(tag, key) {
  return key.startsWith("on") || key === "checked" || (key === "value" && tag !== "progress");
}

/**
 * Makes an element: `h("p.small", { id: "note" }, "Hello")`. An attribute or a child that is false or missing is left
 * out. Children that are not elements become text, so nothing that a user typed is ever read as HTML.
 * @param {string} selector A tag, with any classes.
 * @param {Record<string, any>} settings
 * @returns {any}
 */
export function h(selector, settings, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { class: anotherClass, style = {}, ...others } = settings;
  const element = document.createElement(tag);
  if (anotherClass) classes.push(anotherClass);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(style)) element.style.setProperty(key, value);
  const properties = {};
  for (const [key, value] of Object.entries(others)) {
    if (isProperty(tag, key)) properties[key] = value;
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  propertiesOf.set(element, properties);
  return Object.assign(element, properties);
}

/** Makes the children of `parent` like those that are wanted. One with the same tag and id is kept, and changed. */
export function update(parent, wanted) {
  for (const [place, fresh] of wanted.entries()) {
    const remaining = [...parent.childNodes].slice(place);
    const old = remaining.find((node) => node.nodeName === fresh.nodeName && node.id === fresh.id);
    if (!old) {
      parent.insertBefore(fresh, remaining[0] ?? null);
      continue;
    }
    while (parent.childNodes[place] !== old) parent.childNodes[place].remove();
    if (old instanceof Text) old.data = fresh.data;
    else makeAlike(old, fresh);
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function makeAlike(old, fresh) {
  // `open` is the user's choice, and the page's policy lets a style be set only property by property.
  const names = [...old.getAttributeNames(), ...fresh.getAttributeNames()];
  for (const name of names.filter((name) => name !== "open" && name !== "style")) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  for (const name of fresh.style) old.style.setProperty(name, fresh.style.getPropertyValue(name));
  const properties = propertiesOf.get(fresh);
  for (const key of Object.keys({ ...propertiesOf.get(old), ...properties })) {
    if (old[key] !== properties[key]) old[key] = properties[key] ?? null;
  }
  propertiesOf.set(old, properties);
  update(old, [...fresh.childNodes]);
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const named = (name) => h("bdi", {}, name);
export const panel = (heading, ...children) =>
  h("section.panel", {}, heading && h("h2", { tabindex: -1 }, heading), children);
export const seatColour = (seat) => ({ "--seat": seat < 0 ? "var(--edge)" : `var(--seat-${seat % SEAT_COLOURS})` });

export function bullets(lines) {
  const items = lines.map((line) => h("li", {}, line));
  return h("ul.lines", {}, items);
}

/** "8 March 2026" for 2026-03-08. A date that someone wrote in another way stays as it is. */
export function dateInWords(date) {
  const day = new Date(`${date}T12:00`);
  return Number.isNaN(day.getTime()) ? date : day.toLocaleDateString("en-GB", { dateStyle: "long" });
}

/** Such as "6 min 5 s". */
export function lengthInWords(minutes) {
  const seconds = Math.round(minutes * 60);
  const parts = [seconds >= 60 && `${Math.floor(seconds / 60)} min`, seconds % 60 > 0 && `${seconds % 60} s`];
  return parts.filter(Boolean).join(" ");
}

/** A card of a designer's deck. */
export const wordFace = (card) => h("span.face.word", {}, card);

/** A playing card such as 10H, or … for some more. */
export function face(card) {
  if (card === "…") return h("span.more", {}, card);
  const suit = SUITS[card.at(-1)];
  const rank = suit ? card.slice(0, -1) : card.replace("joker", "★");
  return h("span.face", { class: /[HD]$/.test(card) && "red" }, h("b", {}, rank), suit && suit + NOT_AN_EMOJI);
}
