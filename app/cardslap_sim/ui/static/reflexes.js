// The screen "Reflexes".

import { capital, counted, dateInWords, h, listed, named, panel, seatColour } from "./dom.js";
import { messagesOf } from "./messages.js";
import { act } from "./server.js";
import { isSure } from "./slips.js";
import { page, seatOf, settings } from "./state.js";
import { fileChooser, forget, store, unsavedSittings } from "./unsaved_sittings.js";

/** @typedef {import("./state.js").Person} Person */
/** @typedef {import("./state.js").Sitting} Sitting */

/** Resolves to why it was not saved, or to "". */
async function storeSitting(sitting) {
  if (await store("sitting", sitting)) return "";
  const { reasons } = page.refusals.get("sitting");
  page.refusals.delete("sitting"); // the test shows it
  page.render();
  return reasons.join(" ");
}

/** It is the very page that `reflex-test` writes, over the whole of this one. */
function openTest(name, opener) {
  const frame = h("iframe.test", { title: "The reflex test", src: "/reflex-test", onload: () => frame.focus() });
  const behind = document.getElementById("page");
  // The test has a place in the browser's history, so that Back leaves the test and not the page.
  const enterHistory = () => history.pushState(null, "");
  let isGoingBack = false;
  let isGivenUp = false;
  let ended = null;
  const close = () => {
    if (!isGoingBack) history.back();
    isGoingBack = true;
  };
  const askFirst = async () => {
    enterHistory();
    const detail = `${name}'s sitting is not saved here, and would be lost.`;
    isGivenUp = await isSure({ question: "Leave the test?", detail, yes: "Leave" });
    if (isGivenUp) close();
    else frame.focus();
  };
  const onBack = () => {
    isGoingBack = false;
    if (frame.host.hasUnsavedWork() && !isGivenUp) return askFirst();
    if (isGivenUp && ended) forget(ended);
    removeEventListener("popstate", onBack);
    frame.remove();
    behind.inert = false;
    opener.focus();
  };
  const storeEnded = (trials, date) => {
    ended = { name, trials, date };
    return storeSitting(ended);
  };
  frame.host = { name, store: storeEnded, hasUnsavedWork: () => false, close };
  enterHistory();
  addEventListener("popstate", onBack);
  behind.inert = true;
  document.body.append(frame);
}

/** @param {Sitting} sitting */
function verdictOn({ flaw, isUsed }) {
  if (!flaw) return "A good sitting.";
  return isUsed ? `${capital(flaw)}, so it may mislead.` : `${capital(flaw)}, so it does not count.`;
}

/**
 * @param {Person} person
 * @param {Sitting} sitting
 */
function sittingRow(person, sitting) {
  const { name, round, date, ms, wrongSlaps, flaw, isUsed } = sitting;
  const { version } = page.state;
  const title = `${person.name}'s sitting ${round}`;
  const remove = async () => {
    const detail = isUsed ? "The answers will stop using it." : "The answers do not use it.";
    if (await isSure({ question: `Delete ${title}?`, detail, yes: "Delete" })) {
      act(`reflexes-${person.name}`, "delete_sitting", () => ({ version, name, round }));
    }
  };
  const speed = ms === null ? "No catches" : `Average slap ${ms} ms`;
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, `Sitting ${round}`),
      `, ${date ? dateInWords(date) : "date not noted"}`,
      isUsed && h("span.badge", {}, "in use"),
      h(
        "p.small",
        { class: flaw && "flawed" },
        `${speed}, ${counted(wrongSlaps, "wrong slap")}. ${verdictOn(sitting)}`,
      ),
    ),
    h("button.quiet", { "aria-label": `Delete ${title}`, onclick: remove }, "Delete"),
  );
}

/** @param {Person} person */
function whatIsUsed({ name, source, sittings }) {
  if (source === null) return "Not at the table. Add a player with this name to use these sittings.";
  const { away, profile } = settings().players[seatOf(name)];
  const start = away ? "When they play again, the answers will use" : "The answers use";
  if (source === "guess")
    return profile ? `${start} the usual ${profile} reflexes.` : `${start} the guess from their age.`;
  if (source === "file") return `${start} reflexes that are set in your file, and no sitting here.`;
  const rounds = sittings.filter((sitting) => sitting.isUsed).map((sitting) => String(sitting.round));
  return `${start} ${rounds.length > 1 ? "sittings" : "sitting"} ${listed(rounds)}.`;
}

/** @param {Person} person */
function advice({ source, wantsAnother, sittings }) {
  if (source === null || !wantsAnother) return null;
  if (sittings.every((sitting) => sitting.flaw)) return "Practise, and then sit it again.";
  return "Another sitting, on another day, would help: people vary from day to day.";
}

/** @param {Person} person */
function personRow(person) {
  const { name, source, sittings, hasUnused } = person;
  const id = `reflexes-${name}`;
  const button = (selector, text, label, onclick) => h(selector, { "aria-label": label, onclick }, text);
  const sit = ({ target }) => openTest(name, target);
  const useSittings = () => act(id, "use_sittings", () => ({ name }));
  const useGuess = () => act(id, "use_guess", () => ({ name }));
  const buttons = source && [
    button(sittings.length ? "button" : "button.go", sittings.length ? "Test again" : "Test", `Test ${name}`, sit),
    hasUnused && button("button.go", "Use the good sittings", `Use ${name}'s good sittings`, useSittings),
    source !== "guess" && button("button", "Go back to the guess", `Go back to the guess for ${name}`, useGuess),
  ];
  const rows = sittings.map((sitting) => sittingRow(person, sitting));
  return h(
    "li.person",
    { id, style: seatColour(seatOf(name)) },
    h("h3", { tabindex: -1 }, named(name)),
    h("p", { role: "status" }, whatIsUsed(person)),
    h("ul.sittings", {}, rows),
    h("p.small", {}, advice(person)),
    h("p.buttons", {}, buttons),
    messagesOf(id),
  );
}

export function reflexes() {
  const { people, sittingsFile, sittingsFault } = page.state;
  const body = panel(
    "Who has the fastest hands?",
    h("p", {}, "An age is only a guess at someone's reflexes. This game measures them in about three minutes."),
    sittingsFault && h("p.error", { role: "alert" }, sittingsFault),
    unsavedSittings(),
    h("ul.people", {}, people.map(personRow)),
    h("p.small", {}, `Each sitting is saved as it ends, in ${sittingsFile}.`),
    fileChooser(),
  );
  return h("div.narrow", {}, body);
}
