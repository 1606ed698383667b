// Someone who uses the keyboard must not be sent back to the top when the control that they pressed goes away.

const LANDING = '[tabindex="-1"]:not(iframe)'; // headings. A control would be pressed by a second Enter

/** Does the drawing. If that takes away what had the focus, the nearest heading gets it. */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  const isByKeyboard = focused.matches(":focus-visible");
  const around = [];
  for (let element = focused.parentElement; element; element = element.parentElement) around.push(element);
  draw();
  if (focused.isConnected || document.activeElement !== document.body) return;
  const landings = around.filter((element) => element.isConnected).map((element) => element.querySelector(LANDING));
  /** @type {HTMLElement} */ (landings.find(Boolean))?.focus({ preventScroll: !isByKeyboard });
}
