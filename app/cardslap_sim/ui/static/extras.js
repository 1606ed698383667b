// "Reflexes" and "Take it away".

import { ask, failure, working } from "./answer.js";
import { errorsOf } from "./controls.js";
import { h, named, panel, seatColour } from "./dom.js";
import { act, isCurrent, page } from "./server.js";

/** It is the very page that `reflex-test` writes, over the whole of this one. */
function sit(name, opener) {
  const frame = h("iframe.test", { title: "The reflex test", src: "/reflex-test", onload: () => frame.focus() });
  const behind = document.getElementById("page");
  frame.host = {
    name,
    store: async (trials) =>
      (await act("sittings", "add_sitting", () => ({ name, trials }))) ? "" : page.errors.sittings.join(" "),
    close: () => {
      frame.remove();
      behind.inert = false;
      opener.focus();
    },
  };
  behind.inert = true;
  document.body.append(frame);
}

let used = {}; // for each name, the sittings that were last applied

function person(name, seat) {
  const id = `reflexes-${name}`;
  const own = page.state.reflexes.sittings.filter((sitting) => sitting.name === name);
  const use = async () => {
    if (await act(id, "use_sittings", () => ({ name }))) used = { ...used, [name]: JSON.stringify(own) };
    page.render();
  };
  const sitting = ({ round, cards }) => {
    const remove = () =>
      confirm(`Delete ${name}'s sitting ${round}?`) && act(id, "delete_sitting", () => ({ name, round }));
    return h(
      "li",
      {},
      `Sitting ${round}: ${cards} cards`,
      h("button.remove", { "aria-label": `Delete ${name}'s sitting ${round}`, onclick: remove }, "×"),
    );
  };
  const isSeated = seat >= 0;
  return h(
    "li.person",
    { style: isSeated ? seatColour(seat) : {} },
    named(name),
    isSeated &&
      h(
        "button",
        {
          class: !own.length && "go",
          "aria-label": `Test ${name}`,
          onclick: ({ target }) => sit(name, target),
        },
        own.length ? "Again" : "Test",
      ),
    h("ul.sittings", {}, own.map(sitting)),
    isSeated &&
      own.length > 0 &&
      (used[name] === JSON.stringify(own)
        ? h("p.badge", { role: "status" }, "The answers now use these")
        : h("button.go", { "aria-label": `Use ${name}'s results`, onclick: use }, "Use these results")),
    errorsOf(id),
  );
}

export function reflexes() {
  const { file, sittings, error } = page.state.reflexes;
  const seated = page.state.settings.players.map(({ name }) => name);
  const everyone = [...new Set([...seated, ...sittings.map(({ name }) => name)])];
  return h(
    "div.narrow",
    {},
    panel(
      "Who has the fastest hands?",
      h("p", {}, "An age is only a guess at someone's reflexes. This game measures them in about three minutes."),
      failure({ error }),
      h(
        "ul.people",
        {},
        everyone.map((name) => person(name, seated.indexOf(name))),
      ),
      errorsOf("sittings"),
      h("p.small", {}, `Each sitting is saved as it ends, in ${file}.`),
    ),
  );
}

export function takeItAway() {
  const job = page.state.report;
  const file = page.state.file.split(/[\\/]/).at(-1);
  return h(
    "div.narrow",
    {},
    panel(
      "The full report",
      h("p", {}, "Every finding, chart and figure, and the rules as a card. It is one file, and opens anywhere."),
      job?.busy
        ? working("report", job)
        : h(
            "p.buttons",
            {},
            isCurrent(job)
              ? [
                  h("a.button.go", { href: "/report", download: "report.html" }, "Download the report"),
                  h("a.button", { href: "/report", target: "_blank" }, "Read it"),
                ]
              : h("button.go", { onclick: () => ask("report") }, "Make the report"),
          ),
      failure(job),
      errorsOf("report"),
    ),
    panel(
      "Your table",
      h("p", {}, "The players, the rules and every game that you have noted are in one small file. Keep a copy."),
      h("p.buttons", {}, h("a.button", { href: "/config", download: file }, `Download ${file}`)),
      h("p.small", {}, "The commands read it too: ", h("code", {}, `cardslap-sim run ${page.state.file}`)),
    ),
  );
}
