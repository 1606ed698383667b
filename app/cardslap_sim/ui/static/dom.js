// Builds elements, and brings the page up to date without disturbing what someone is typing.

/** Children that are not elements become text, so nothing that a user typed is ever read as HTML. */
export function h(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  const { class: more, style = {}, ...rest } = properties ?? {};
  if (classes.length || more) element.className = [...classes, more || ""].join(" ").trim();
  for (const [key, value] of Object.entries(style)) element.style.setProperty(key, value);
  element.live = {};
  for (const [key, value] of Object.entries(rest)) {
    if (key.startsWith("on") || key === "checked" || (key === "value" && name === "input")) element.live[key] = value;
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return Object.assign(element, element.live);
}

export function update(parent, wanted) {
  const isSame = (one, other) => one?.nodeName === other.nodeName && one.id === other.id;
  for (const [at, fresh] of wanted.entries()) {
    const old = [...parent.childNodes].slice(at).find((node) => isSame(node, fresh));
    if (!old) {
      parent.insertBefore(fresh, parent.childNodes[at] ?? null);
      continue;
    }
    while (parent.childNodes[at] !== old) parent.childNodes[at].remove();
    if (old instanceof Text) old.data = fresh.data;
    else copy(fresh, old);
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function copy(fresh, old) {
  const isOurs = (name) => name !== "open" && name !== "style";
  for (const name of old.getAttributeNames().filter(isOurs)) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames().filter(isOurs)) {
    if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  for (const name of fresh.style) old.style.setProperty(name, fresh.style.getPropertyValue(name));
  for (const key in { ...old.live, ...fresh.live }) {
    if (old[key] !== fresh.live[key]) old[key] = fresh.live[key] ?? null;
  }
  old.live = fresh.live;
  update(old, [...fresh.childNodes]);
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const named = (name) => h("bdi", {}, name);
export const panel = (heading, ...children) => h("section.panel", {}, heading && h("h2", {}, heading), children);
export const bullets = (lines) =>
  h(
    "ul.lines",
    {},
    lines.map((line) => h("li", {}, line)),
  );
export const seatColour = (seat) => ({ "--seat": `var(--seat-${seat % 6})` });

/** A playing card such as 10H, or … for some more. */
export function face(card) {
  const suit = { S: "♠", H: "♥", D: "♦", C: "♣" }[card.at(-1)];
  if (card === "…") return h("span.more", {}, card);
  const rank = suit ? card.slice(0, -1) : card.replace("joker", "★");
  return h("span.face", { class: /[HD]$/.test(card) && "red" }, h("b", {}, rank), suit && `${suit}\ufe0e`);
}
