// The frame around the screens.

import { gameSchema } from "./controls.js";
import { face, h, panel, update } from "./dom.js";
import { reflexes, takeItAway } from "./extras.js";
import { makeItFair, tonight } from "./night.js";
import { isUnsaved, look, page } from "./server.js";
import { ourTable, whatIf } from "./table.js";

const SCREENS = {
  table: ["♠", "Our table", ourTable],
  "what-if": ["?", "What if", whatIf],
  fair: ["♥", "Make it fair", makeItFair],
  tonight: ["★", "Tonight", tonight],
  reflexes: ["♦", "Reflexes", reflexes],
  away: ["♣", "Take it away", takeItAway],
};

const screen = () => (Object.hasOwn(SCREENS, location.hash.slice(1)) ? location.hash.slice(1) : "table");

function navigation() {
  const link = ([id, [sign, title]]) =>
    h(
      "a",
      { href: `#${id}`, "aria-current": id === screen() && "page" },
      h("span", { "aria-hidden": "true" }, `${sign}\ufe0e`),
      title,
    );
  return h("nav", {}, Object.entries(SCREENS).map(link));
}

function trouble() {
  const command = `cardslap-sim ui ${page.state?.file ?? ""}`;
  return h(
    "div.narrow",
    { role: "alert" },
    page.trouble === "gone"
      ? panel(
          "The program has stopped",
          h("p", {}, "All that was saved is still in your file. To go on, run this, and open the link that it prints:"),
          h("pre", {}, command),
        )
      : panel("The program has been started again", h("p", {}, "Open the new link that it printed.")),
  );
}

function broken() {
  return h(
    "div.narrow",
    { role: "alert" },
    panel(
      `There is something to mend in ${page.state.file}`,
      page.state.faults.map(({ text, line }) => [h("p.error", {}, text), line && h("pre", {}, line)]),
      h("p", {}, "The page leaves it alone. Mend it in a text editor, or put it back if it has gone, to go on."),
    ),
  );
}

function render() {
  const { state } = page;
  const isUsable = !page.trouble && page.schema && state?.settings;
  const main = () => {
    if (page.trouble) return trouble();
    return isUsable ? SCREENS[screen()][2]() : state?.faults.length > 0 && broken();
  };
  let saved = "Saved";
  if (isUnsaved()) saved = "Saving";
  else if (page.changedElsewhere) saved = "Updated from the file";
  else if (Object.keys(page.errors).some((id) => id in page.drafts)) saved = "Not all saved";
  document.title = state?.settings?.title ?? "Game night";
  update(document.getElementById("page"), [
    h(
      "header",
      {},
      h("span.faces", { "aria-hidden": "true" }, ["7S", "7H"].map(face)),
      h("h1", {}, h("bdi", {}, document.title), isUsable && h("small", {}, gameSchema().title)),
      h("small.saved", { role: "status", class: page.changedElsewhere && "badge" }, isUsable && saved),
      isUsable && navigation(),
    ),
    h("main", { id: isUsable ? `screen-${screen()}` : "screen" }, main()),
  ]);
}

page.render = render;
addEventListener("hashchange", () => {
  render();
  scrollTo(0, 0);
});
history.replaceState(null, "", `/${location.hash}`); // the token is in a cookie by now
look();
