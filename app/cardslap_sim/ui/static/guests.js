// Who is at the table tonight: sitting out, and guests.

import { asNumber, formBox } from "./boxes.js";
import { h, listed, named, seatColour } from "./dom.js";
import { messagesOf } from "./messages.js";
import { rowOf, sitsOutTick } from "./players.js";
import { act } from "./server.js";
import { page, settings } from "./state.js";

/** As it is being typed. */
const guest = { name: "", age: "" };

function guestForm() {
  const clear = () => Object.assign(guest, { name: "", age: "" });
  const join = () => act("guest", "add_guest", () => ({ name: guest.name.trim(), age: asNumber(guest.age) }), clear);
  const box = (selector, field, attributes) => {
    const keep = (text) => {
      guest[field] = text;
      page.render();
    };
    return formBox(selector, guest[field], keep, join, attributes);
  };
  return [
    h("h3", {}, "A guest"),
    h(
      "div.guest",
      { id: "guest" },
      box("input", "name", { "aria-label": "The guest's name", placeholder: "Name" }),
      box("input.number", "age", { "aria-label": "The guest's age", placeholder: "Age", inputmode: "decimal" }),
      h("button", { onclick: join }, "Join"),
    ),
    messagesOf("guest"),
    h("p.small", {}, "They take the last seat, and start with what the card below now gives a guest."),
  ];
}

function attendanceRow(player, seat) {
  const row = rowOf(player.name);
  return h("div.row", { style: seatColour(seat) }, named(player.name), sitsOutTick(row, player), messagesOf(row.id));
}

export function comingAndGoing() {
  const { players } = settings();
  const away = players.filter((player) => player.away).map((player) => player.name);
  const summary = h("summary", {}, "Someone joins or sits out");
  return [
    away.length > 0 && h("p.small", { id: "sitting-out" }, `Sitting out: ${listed(away)}.`),
    h("details", { id: "coming-and-going" }, summary, players.map(attendanceRow), guestForm()),
  ];
}
