// A scripted player, who sees only what is on the screen. It overlooks every nth double and sandwich, slaps
// every nth plain card, and takes `ms`, spread evenly by `spread`, plus `sandwichMs` for a sandwich.
(habits) => {
  window.watcher?.disconnect();
  const pile = document.getElementById("pile");
  const dealt = (window.dealt = { double: 0, sandwich: 0, none: 0 });
  const slap = () =>
    document.body.dispatchEvent(
      habits.touch
        ? new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" })
        : new KeyboardEvent("keydown", { bubbles: true, key: " " }),
    );
  window.watcher = new MutationObserver(() => {
    const [top, second, third] = [...pile.querySelectorAll("b")].map((rank) => rank.textContent).reverse();
    if (!top) return;
    const pattern = top === second ? "double" : top === third ? "sandwich" : "none";
    const isNth = ++dealt[pattern] % habits.every[pattern] === 0;
    if (isNth !== (pattern === "none")) return;
    const offset = [0, -1, 1][dealt[pattern] % 3] * habits.spread;
    setTimeout(slap, habits.ms + offset + (pattern === "sandwich" ? habits.sandwichMs : 0));
  });
  window.watcher.observe(pile, { childList: true });
};
