// Guards against slips of the finger: a double tap, a held key, and a tap on something that removes.

import { h } from "./dom.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;

/** @type {MouseEvent | null} */
let lastPress = null;

/**
 * A button may change what is under the finger, so the second tap is ignored wherever it lands. Steppers are
 * meant to be tapped quickly.
 */
function ignoreSecondTap(event) {
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard) return;
  const isSoon = lastPress && event.timeStamp - lastPress.timeStamp < DOUBLE_TAP_MS;
  if (isSoon && Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY) < DOUBLE_TAP_PIXELS) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest("button, .button") && !event.target.closest(".stepper")) {
    lastPress = event;
  }
}

function ignoreHeldEnter(event) {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
}

export function guardAgainstSlips() {
  addEventListener("click", ignoreSecondTap, { capture: true });
  addEventListener("keydown", ignoreHeldEnter, { capture: true });
}

/** Resolves to whether the user said yes. The browser's own `confirm` would take a held Enter for a yes. */
export function isSure({ question, detail, yes }) {
  return new Promise((resolve) => {
    const onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
    const dialog = h(
      "dialog.panel",
      { "aria-labelledby": "question", onclose },
      h("h2", { id: "question" }, question),
      h("p", {}, detail),
      h(
        "p.buttons",
        {},
        h("button", { autofocus: true, onclick: () => dialog.close() }, "Cancel"),
        h("button.danger", { onclick: () => dialog.close("yes") }, yes),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}
