// The screen "Take it away".

import { h, panel } from "./dom.js";
import { start, working } from "./jobs.js";
import { failureOf, messagesOf } from "./messages.js";
import { hasCurrentResult, page } from "./state.js";

/** @param {import("./state.js").Job | undefined} job */
function reportButtons(job) {
  if (job?.busy) return working("report", job);
  if (!hasCurrentResult(job)) {
    return h("p.buttons", {}, h("button.go", { onclick: () => start("report") }, "Make the report"));
  }
  return h(
    "p.buttons",
    {},
    h("a.button.go", { href: "/report", download: "report.html" }, "Download the report"),
    h("a.button", { href: "/report", target: "_blank" }, "Read it"),
  );
}

export function takeItAway() {
  const { report, file } = page.state;
  const fileName = file.split(/[\\/]/).at(-1);
  return h(
    "div.narrow",
    {},
    panel(
      "The full report",
      h("p", {}, "The findings, their charts, every figure, and the rules. It is one file, and opens anywhere."),
      reportButtons(report),
      failureOf(report),
      messagesOf("report"),
    ),
    panel(
      "Your table",
      h("p", {}, "The players, the rules and every game that you have noted are in one small file. Keep a copy."),
      h("p.buttons", {}, h("a.button", { href: "/config", download: fileName }, `Download ${fileName}`)),
      h("p.small", {}, "The commands read it too: ", h("code", {}, `cardslap-sim run ${file}`)),
    ),
  );
}
