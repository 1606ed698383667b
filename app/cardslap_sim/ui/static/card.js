// The rule card, which is a page of its own in a frame. `question` is "answer" for our card, or "fair" for a new one.

import { h } from "./dom.js";
import { hasCurrentResult, page } from "./state.js";

/** A new card gets a new frame. To load it into the old one would add to the browser's history. */
function frame(kind, question, attributes) {
  const id = [kind, question, page.state.version, page.state[question].result.games].join("-");
  return h(`iframe.${kind}`, { id, title: "The card", src: `/card/${question}`, ...attributes });
}

export function card(question) {
  const fitToContents = ({ target }) => {
    const contents = target.contentDocument.documentElement;
    new ResizeObserver(() => target.style.setProperty("height", `${contents.offsetHeight}px`)).observe(contents);
    if (question === "fair") target.closest(".panel").scrollIntoView();
  };
  return frame("card", question, { onload: fitToContents });
}

/** All that is printed of this page. A phone may print the page even when the card's own button is pressed. */
export function cardForPrinter(question) {
  if (!hasCurrentResult(page.state[question])) return "The card is not ready yet. Print it again in a moment.";
  return frame("printed", question, { tabindex: -1 });
}
