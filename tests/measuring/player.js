// A scripted player, who sees only what is on the screen. It overlooks every nth double and sandwich, slaps
// every nth plain card, and takes `ms`, spread evenly by `spread`, plus `sandwichMs` for a sandwich.
(habits) => {
  const shared = /** @type {any} */ (window); // the tests read `dealt`, and the next player stops `watcher`
  const pile = document.getElementById("pile");
  const dealt = { double: 0, sandwich: 0, none: 0 };

  function slap() {
    const event = habits.touch
      ? new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" })
      : new KeyboardEvent("keydown", { bubbles: true, key: " " });
    document.body.dispatchEvent(event);
  }

  function patternOf([top, second, third]) {
    if (top === second) return "double";
    return top === third ? "sandwich" : "none";
  }

  function look() {
    const [top, second, third] = [...pile.querySelectorAll("b")].map((rank) => rank.textContent).reverse();
    if (!top) return;
    const pattern = patternOf([top, second, third]);
    dealt[pattern] += 1;
    const isMistake = dealt[pattern] % habits.every[pattern] === 0;
    const willSlap = pattern === "none" ? isMistake : !isMistake;
    if (!willSlap) return;
    const offset = [0, -1, 1][dealt[pattern] % 3] * habits.spread;
    setTimeout(slap, habits.ms + offset + (pattern === "sandwich" ? habits.sandwichMs : 0));
  }

  shared.dealt = dealt;
  shared.watcher?.disconnect();
  shared.watcher = new MutationObserver(look);
  shared.watcher.observe(pile, { childList: true });
};
