// Deals the cards and times the slaps.

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["♠", "♥", "♦", "♣"];
const PRACTICE = "none none double none none none sandwich none double none none sandwich".split(" ");
const TEST_CARDS = 136;
// Far likelier than in a real pack, to see enough of them in three minutes.
const CHANCE = { double: 0.2, sandwich: 0.35 };
// Every card stays as long, or a wait would give a pattern away.
const CARD_MS = 1400;
const CHEER_MS = 650;
const COUNT_MS = 700;
// Anything quicker set off before the card was seen.
const FASTEST_MS = 100;

let isStopped = false;

const $ = (id) => document.getElementById(id);
const pick = (items) => items[Math.floor(Math.random() * items.length)];
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const nextFrame = () => new Promise(requestAnimationFrame);
const isHit = (trial) => trial.pattern !== "none" && trial.ms >= FASTEST_MS;

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function patternOf(rank, pile) {
  if (rank === pile.at(-1)?.rank) return "double";
  return rank === pile.at(-2)?.rank ? "sandwich" : "none";
}

function randomPattern() {
  const roll = Math.random();
  return roll < CHANCE.double ? "double" : roll < CHANCE.double + CHANCE.sandwich ? "sandwich" : "none";
}

/** A card that makes the pattern, or none if this pile cannot show it. */
function nextCard(pile, wanted) {
  const making = (pattern) => RANKS.filter((rank) => patternOf(rank, pile) === pattern);
  const rank = pick(making(wanted)) ?? pick(making("none"));
  const recent = pile.slice(-3).filter((card) => card.rank === rank);
  const suit = pick(SUITS.filter((suit) => recent.every((card) => card.suit !== suit)));
  return { rank, suit, pattern: patternOf(rank, pile) };
}

/** The card lands whole in one frame, since an animation would blur the moment that it is first seen. */
function lay(card, depth) {
  const face = element("span", "", "♥♦".includes(card.suit) ? "card red" : "card");
  face.append(element("b", card.rank), element("i", `${card.suit}\ufe0e`));
  face.style.rotate = `${(depth % 2 ? 1 : -1) * (3 + 6 * Math.random())}deg`;
  $("pile").append(face);
  if ($("pile").children.length > 6) $("pile").firstChild.remove();
}

function shout(text, mood = "") {
  $("shout").textContent = text;
  $("table").className = mood;
}

/** Resolves to the ms from `onset` to a slap, to null if none comes, or to "hidden". */
function slapAfter(onset) {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const end = (outcome) => {
      listening.abort();
      clearTimeout(timer);
      resolve(outcome);
    };
    const slap = (event) => {
      // The event's own time, not the handler's. One from before the frame was meant for the last card.
      if (event.timeStamp > onset) end(event.timeStamp - onset);
    };
    const timer = setTimeout(() => end(null), CARD_MS);
    const options = { signal: listening.signal };
    addEventListener("pointerdown", slap, options);
    addEventListener("keydown", (event) => event.key === " " && !event.repeat && slap(event), options);
    document.addEventListener("visibilitychange", () => end("hidden"), options);
    addEventListener("blur", () => end("hidden"), options);
    addEventListener("stopped", () => end("hidden"), options);
  });
}

const isAway = () => isStopped || document.hidden || !document.hasFocus();

function stop() {
  isStopped = true;
  dispatchEvent(new Event("stopped"));
}

async function countDown() {
  $("pile").replaceChildren();
  shout("Paused. Tap to go on");
  while (isAway() && !isStopped) await sleep(200);
  for (const word of ["Ready…", "Steady…", "Go!"]) {
    if (isStopped) break;
    shout(word);
    await sleep(COUNT_MS);
  }
  shout("");
}

/** Lays a card in the next frame, and waits for what the player does about it. */
async function playCard(pile, wanted) {
  const card = nextCard(pile, wanted);
  // This resumes within the frame's callback, so the card is painted in the frame whose time is `onset`.
  const onset = await nextFrame();
  if (isAway()) return { ...card, ms: "hidden" };
  lay(card, pile.push(card));
  shout("");
  return { ...card, ms: await slapAfter(onset) };
}

function cheer(trial, streak) {
  if (isHit(trial)) {
    const word = streak % 5 ? pick(["Slap!", "Got it!", "Pow!", "Yes!", "Zap!"]) : `${streak} in a row!`;
    shout(`${word} ${Math.round(trial.ms)} ms`, "hit");
  } else if (trial.ms === null) {
    shout(`That was a ${trial.pattern}!`, "missed");
  } else {
    shout(trial.pattern === "none" ? "Oops, no match!" : "Too soon!", "wrong");
  }
}

/** Plays the practice or the test, and returns its trials: none during which the page was hidden. Null if stopped. */
async function deal({ practice }) {
  const total = practice ? PRACTICE.length : TEST_CARDS;
  const trials = [];
  let pile = [];
  let streak = 0;
  const showProgress = () => {
    Object.assign($("progress"), { max: total, value: trials.length });
    $("score").textContent = practice ? "Practice" : `★ ${trials.filter(isHit).length}`;
  };

  isStopped = false;
  showProgress();
  await countDown();
  while (trials.length < total) {
    if (isStopped) return null;
    const trial = await playCard(pile, practice ? PRACTICE[trials.length] : randomPattern());
    if (trial.ms === "hidden") {
      pile = [];
      await countDown();
      continue;
    }
    trials.push(trial);
    showProgress();
    if (trial.ms === null && trial.pattern === "none") continue;

    // A miss clears the pile too, so that a late slap lands in the pause and not on the next card.
    streak = isHit(trial) ? streak + 1 : 0;
    trial.streak = streak;
    cheer(trial, streak);
    await sleep(CHEER_MS);
    pile = [];
    $("pile").replaceChildren();
  }
  $("pile").replaceChildren();
  shout(practice && trials.some(isHit) ? "Well done!" : "Finished!");
  await sleep(CARD_MS); // lets the hands settle before there are buttons under them
  return trials;
}
