// Deals the cards and times the slaps.

/**
 * @typedef {{rank: string, suit: string, pattern: string}} Card `pattern` is "double", "sandwich" or "none".
 * @typedef {Card & {ms: number | null, streak?: number}} Trial `ms` is null if the card was not slapped.
 */

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["♠", "♥", "♦", "♣"];
const NOT_AN_EMOJI = "\ufe0e"; // after a suit, it keeps a phone from drawing a picture
const PRACTICE = "none none double none none none sandwich none double none none sandwich".split(" ");
const TEST_CARDS = 136;
// Far likelier than in a real pack, to see enough of them in three minutes.
const CHANCE = { double: 0.2, sandwich: 0.35 };
// Every card stays as long, or a wait would give a pattern away.
const CARD_MS = 1400;
const CHEER_MS = 650;
const COUNT_MS = 700;
const PAUSE_CHECK_MS = 200;
// Anything quicker set off before the card was seen.
const FASTEST_MS = 100;
const CARDS_IN_SIGHT = 6;
const TILT_DEGREES = { least: 3, most: 9 };
const STREAK_TO_CHEER = 5;
const INTERRUPTED = Symbol("the page was hidden, or the test was stopped");

let isStopped = false;

const byId = (id) => document.getElementById(id);
const pick = (items) => items[Math.floor(Math.random() * items.length)];
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {Trial} trial */
const isHit = (trial) => trial.pattern !== "none" && trial.ms >= FASTEST_MS;

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function patternOf(rank, pile) {
  if (rank === pile.at(-1)?.rank) return "double";
  if (rank === pile.at(-2)?.rank) return "sandwich";
  return "none";
}

function randomPattern() {
  const roll = Math.random();
  if (roll < CHANCE.double) return "double";
  if (roll < CHANCE.double + CHANCE.sandwich) return "sandwich";
  return "none";
}

/**
 * A card that makes the wanted pattern, or a plain card if this pile cannot show that pattern.
 * @returns {Card}
 */
function nextCard(pile, wanted) {
  const ranksMaking = (pattern) => RANKS.filter((rank) => patternOf(rank, pile) === pattern);
  const rank = pick(ranksMaking(wanted)) ?? pick(ranksMaking("none"));
  const lastThreeOfRank = pile.slice(-3).filter((card) => card.rank === rank);
  const suit = pick(SUITS.filter((suit) => lastThreeOfRank.every((card) => card.suit !== suit)));
  return { rank, suit, pattern: patternOf(rank, pile) };
}

/** The card lands whole in one frame, since an animation would blur the moment that it is first seen. */
function lay(card, depth) {
  const face = element("span", "", "♥♦".includes(card.suit) ? "card red" : "card");
  face.append(element("b", card.rank), element("i", card.suit + NOT_AN_EMOJI));
  const tilt = TILT_DEGREES.least + (TILT_DEGREES.most - TILT_DEGREES.least) * Math.random();
  face.style.rotate = `${depth % 2 ? tilt : -tilt}deg`;
  byId("pile").append(face);
  if (byId("pile").children.length > CARDS_IN_SIGHT) byId("pile").firstChild.remove();
}

function shout(text, mood = "") {
  byId("shout").textContent = text;
  byId("table").className = mood;
}

/** Resolves to the ms from `onset` to a slap, to null if none comes, or to INTERRUPTED. */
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
    const slapIfSpace = (event) => {
      if (event.key === " " && !event.repeat) slap(event);
    };
    const timer = setTimeout(() => end(null), CARD_MS);
    const options = { signal: listening.signal };
    addEventListener("pointerdown", slap, options);
    addEventListener("keydown", slapIfSpace, options);
    document.addEventListener("visibilitychange", () => end(INTERRUPTED), options);
    addEventListener("blur", () => end(INTERRUPTED), options);
    addEventListener("stopped", () => end(INTERRUPTED), options);
  });
}

const isPaused = () => document.hidden || !document.hasFocus();

function stopDealing() {
  isStopped = true;
  dispatchEvent(new Event("stopped"));
}

async function countDown() {
  byId("pile").replaceChildren();
  shout("Paused. Tap to go on");
  while (isPaused() && !isStopped) await sleep(PAUSE_CHECK_MS);
  for (const word of ["Ready…", "Steady…", "Go!"]) {
    if (isStopped) break;
    shout(word);
    await sleep(COUNT_MS);
  }
  shout("");
}

/**
 * Lays a card in the next frame, and waits for what the player does about it.
 * @returns {Promise<Trial | null>} Null if they were interrupted.
 */
async function playCard(pile, wanted) {
  const card = nextCard(pile, wanted);
  // This resumes within the frame's callback, so the card is painted in the frame whose time is `onset`.
  const onset = await nextFrame();
  if (isStopped || isPaused()) return null;
  pile.push(card);
  lay(card, pile.length);
  shout("");
  const ms = await slapAfter(onset);
  return ms === INTERRUPTED ? null : { ...card, ms };
}

/** @param {Trial} trial */
function cheer(trial) {
  if (isHit(trial)) {
    const isLongStreak = trial.streak % STREAK_TO_CHEER === 0;
    const word = isLongStreak ? `${trial.streak} in a row!` : pick(["Slap!", "Got it!", "Pow!", "Yes!", "Zap!"]);
    shout(`${word} ${Math.round(trial.ms)} ms`, "hit");
  } else if (trial.ms === null) {
    shout(`That was a ${trial.pattern}!`, "missed");
  } else {
    shout(trial.pattern === "none" ? "Oops, no match!" : "Too soon!", "wrong");
  }
}

/**
 * Plays the practice or the test. A card that showed while the page was hidden does not count.
 * @returns {Promise<Trial[] | null>} Null if it was stopped.
 */
async function deal({ isPractice }) {
  const total = isPractice ? PRACTICE.length : TEST_CARDS;
  const trials = [];
  let pile = [];
  let streak = 0;
  const showProgress = () => {
    Object.assign(byId("progress"), { max: total, value: trials.length });
    byId("score").textContent = isPractice ? "Practice" : `★ ${trials.filter(isHit).length}`;
  };

  isStopped = false;
  showProgress();
  await countDown();
  while (trials.length < total) {
    if (isStopped) return null;
    const trial = await playCard(pile, isPractice ? PRACTICE[trials.length] : randomPattern());
    if (!trial) {
      pile = [];
      await countDown();
      continue;
    }
    trials.push(trial);
    showProgress();
    if (trial.ms === null && trial.pattern === "none") continue;

    streak = isHit(trial) ? streak + 1 : 0;
    trial.streak = streak;
    cheer(trial);
    // A miss clears the pile too, so that a late slap lands in the pause and not on the next card.
    await sleep(CHEER_MS);
    pile = [];
    byId("pile").replaceChildren();
  }
  byId("pile").replaceChildren();
  shout(isPractice && trials.some(isHit) ? "Well done!" : "Finished!");
  await sleep(CARD_MS); // lets the hands settle before there are buttons under them
  return trials;
}
