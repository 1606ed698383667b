// The screens around the game, and the file that it saves.

/**
 * @typedef {{face: string, verdict: string, advice?: string, under?: number}} Verdict
 * @typedef {{date: string, trials: Trial[]}} Sitting
 * @typedef {{name: string, sittings: Sitting[]}} Player
 *
 * @typedef {object} Host The page of `cardslap-sim ui`, when the test is in a frame of it.
 * @property {string} name Who sits the test.
 * @property {(trials: string[], date: string) => Promise<string>} store Resolves to why the sitting was not saved, or to "".
 * @property {() => void} close
 * @property {() => boolean} hasUnsavedWork The test sets this, for the host to ask.
 */

/** @type {Verdict[]} */
const ANIMALS = [
  { under: 450, face: "🐍", verdict: "you strike like a cobra!" },
  { under: 550, face: "🐆", verdict: "you are as fast as a cheetah!" },
  { under: 650, face: "🦊", verdict: "you are as quick as a fox!" },
  { under: 800, face: "🐱", verdict: "you pounce like a cat!" },
  { under: Infinity, face: "🦉", verdict: "you are as watchful as an owl!" },
];
// Speed is praised only where the slaps show it. ui/sittings.py judges a sitting in the same way.
const NO_SLAPS = { face: "✋", verdict: "no slaps this time.", advice: "Press Space or tap when you see a match." };
const FEW_SLAPS = { face: "✋", verdict: "too few catches to tell your speed.", advice: "Practise, then try again." };
const WILD_SLAPS = { face: "✋", verdict: "that was a lot of wrong slaps!", advice: "Wait for a match, then slap." };
const MIN_DOUBLES = 3; // as `fit` needs
const IN_NO_FONT = "\u{10ffff}";
const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel does not read UTF-8
const KEPT_AS = `unsaved sittings of ${location.pathname}`; // a browser may give all local files one storage

/** @type {Host | undefined} */
const host = /** @type {any} */ (window.frameElement)?.host;
const nameBox = /** @type {HTMLInputElement} */ (byId("name"));
/** @type {Player[]} */
const players = [];
/** @type {Player | null} */
let current = null;
let isMeasuring = false;
let isUnsaved = false;

const hasUnsavedWork = () => isMeasuring || isUnsaved;
const allTrials = (player) => player.sittings.flatMap((sitting) => sitting.trials);
const withPattern = (trials, ...patterns) => trials.filter((trial) => patterns.includes(trial.pattern));
const hitTimes = (trials) => trials.filter(isHit).map((trial) => trial.ms);
const wrongSlaps = (trials) => withPattern(trials, "none").filter((trial) => trial.ms !== null).length;
const mean = (times) => (times.length ? times.reduce((sum, ms) => sum + ms) / times.length : Infinity);
const inMs = (ms) => (Number.isFinite(ms) ? `${Math.round(ms)} ms` : "–");

/** @returns {Verdict} */
function verdictFor(trials) {
  if (trials.every((trial) => trial.ms === null)) return NO_SLAPS;
  if (wrongSlaps(trials) > withPattern(trials, "none").length / 2) return WILD_SLAPS;
  if (hitTimes(withPattern(trials, "double")).length < MIN_DOUBLES) return FEW_SLAPS;
  return ANIMALS.find((animal) => mean(hitTimes(trials)) < animal.under);
}

/**
 * A plain sign stands in on a device that has no font for emoji, which would draw the same box for each.
 * @param {Verdict} verdict
 */
function picture({ face, advice }) {
  const pen = document.createElement("canvas").getContext("2d");
  if (pen.measureText(face).width !== pen.measureText(IN_NO_FONT).width) return face;
  return advice ? "?" : "★";
}

function show(id) {
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== id;
  for (const label of document.querySelectorAll(".who")) label.textContent = current?.name;
  /** @type {HTMLElement} */
  const mainButton = document.querySelector(`#${id} .go:not([hidden], [hidden] *)`);
  mainButton?.focus();
}

/** `fit` too takes names that differ only in case for one person. */
function playerCalled(name) {
  const folded = (text) => text.normalize("NFKC").toUpperCase().toLowerCase();
  return players.find((player) => folded(player.name) === folded(name));
}

/** Returns what to say if the name is taken. */
function join(typed) {
  const spelledOut = (control) => JSON.stringify(control).slice(1, -1);
  const name = typed.replace(/\p{Cc}/gu, spelledOut).trim();
  const namesake = playerCalled(name);
  if (namesake) return `${namesake.name} is already on the list. For someone else, add an initial.`;
  if (name) players.push({ name, sittings: [] });
  return "";
}

/** Infinity if their slaps do not show it. */
function speedOf(player) {
  const trials = allTrials(player);
  return verdictFor(trials).advice ? Infinity : mean(hitTimes(trials));
}

function showHome() {
  const fastestFirst = [...players].sort((one, other) => speedOf(one) - speedOf(other) || 0);
  byId("players").replaceChildren(...fastestFirst.map(playerRow));
  byId("saving").hidden = players.every((player) => !player.sittings.length);
  show("home");
}

function leave() {
  if (host) host.close();
  else showHome();
}

/** @param {Player} player */
function playerRow(player) {
  const hasPlayed = player.sittings.length > 0;
  const button = hasPlayed ? element("button", "Again") : element("button", "Play", "go");
  button.setAttribute("aria-label", `${button.textContent}: ${player.name}`);
  button.onclick = () => {
    current = player;
    byId("taken").textContent = "";
    show("rules");
  };
  const face = element("span", picture(verdictFor(allTrials(player))), "face");
  const speed = element("span", hasPlayed ? inMs(speedOf(player)) : "");
  const row = element("li");
  row.append(face, element("bdi", player.name), speed, button);
  return row;
}

function caught(trials, ...patterns) {
  const dealt = withPattern(trials, ...patterns);
  return `${dealt.filter(isHit).length} of ${dealt.length}`;
}

async function practise() {
  show("table");
  const trials = await deal({ isPractice: true });
  if (!trials) return leave();
  byId("practice-score").textContent = `You caught ${caught(trials, "double", "sandwich")}.`;
  show("ready");
}

/** Such as 2026-03-08, where this device is. */
function today() {
  const now = new Date();
  const twoDigits = (number) => String(number).padStart(2, "0");
  return [now.getFullYear(), twoDigits(now.getMonth() + 1), twoDigits(now.getDate())].join("-");
}

async function measure() {
  show("table");
  isMeasuring = true;
  const trials = await deal({ isPractice: false });
  isMeasuring = false;
  if (!trials) return leave();
  current.sittings.push({ date: today(), trials });
  isUnsaved = true;
  fillInResult(trials);
  if (host) await storeWithHost();
  else keepInBrowser(players);
  show("result");
}

/** A sitting that could not be stored stays on the screen until it is stored, downloaded or given up. */
async function storeWithHost() {
  const { trials, date } = current.sittings.at(-1);
  const reason = await host.store(trials.map(trialCells), date);
  isUnsaved = Boolean(reason);
  byId("reason").textContent = reason;
  byId("not-stored").hidden = !isUnsaved;
  byId("done").hidden = isUnsaved;
}

function fillInResult(trials) {
  const times = hitTimes(trials);
  const outcome = verdictFor(trials);
  const texts = {
    animal: picture(outcome),
    verdict: outcome.verdict,
    advice: outcome.advice ?? "",
    doubles: caught(trials, "double"),
    sandwiches: caught(trials, "sandwich"),
    average: inMs(mean(times)),
    fastest: inMs(Math.min(...times)),
    wrong: wrongSlaps(trials),
    streak: Math.max(...trials.map((trial) => trial.streak ?? 0)),
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = String(text);
}

/** The apostrophe keeps a spreadsheet from running the name, and `fit` takes it off again. */
function nameCell(name) {
  const inert = name.replace(/^[-=+@']/, "'$&");
  return `"${inert.replaceAll('"', '""')}"`;
}

/** @param {Trial} trial */
function trialCells({ rank, suit, pattern, ms }) {
  const card = rank + "SHDC"[SUITS.indexOf(suit)];
  return [card, pattern, ms?.toFixed(1)].join();
}

function download() {
  const lines = ["player,round,trial,card,pattern,rt_ms,date"];
  for (const { name, sittings } of players) {
    for (const [round, { date, trials }] of sittings.entries()) {
      lines.push(...trials.map((trial, at) => [nameCell(name), round + 1, at + 1, trialCells(trial), date].join()));
    }
  }
  const file = new Blob([BYTE_ORDER_MARK, lines.join("\r\n"), "\r\n"], { type: "text/csv" });
  Object.assign(element("a"), { href: URL.createObjectURL(file), download: "reflexes.csv" }).click();
  isUnsaved = false;
  if (!host) keepInBrowser([]);
}

/**
 * Until they are downloaded, since a phone may reload or close the page without asking.
 * @param {Player[]} unsaved
 */
function keepInBrowser(unsaved) {
  try {
    if (unsaved.length) localStorage.setItem(KEPT_AS, JSON.stringify(unsaved));
    else localStorage.removeItem(KEPT_AS);
  } catch {
    // The browser allows no storage, and the test works without.
  }
}

/** @returns {Player[]} */
function keptInBrowser() {
  try {
    return JSON.parse(localStorage.getItem(KEPT_AS)) ?? [];
  } catch {
    return [];
  }
}

byId("join").onsubmit = (event) => {
  event.preventDefault();
  const refusal = join(nameBox.value);
  byId("taken").textContent = refusal;
  if (!refusal) nameBox.value = "";
  showHome();
  nameBox.focus();
};
byId("practise").onclick = practise;
byId("again").onclick = practise;
byId("start").onclick = measure;
byId("skip").onclick = measure;
byId("done").onclick = leave;
byId("back").onclick = leave;
byId("give-up").onclick = leave;
byId("save").onclick = download;
byId("download").onclick = download;
byId("store-again").onclick = async ({ target }) => {
  const button = /** @type {HTMLButtonElement} */ (target);
  button.disabled = true;
  await storeWithHost();
  button.disabled = false;
  show("result");
};
byId("stop").onclick = stopDealing;
byId("stop").onpointerdown = (event) => event.stopPropagation(); // it is no slap
byId("table").oncontextmenu = (event) => event.preventDefault();
addEventListener("keydown", (event) => {
  if (event.key === "Escape") stopDealing();
  if (event.key === " " && !byId("table").hidden) event.preventDefault(); // it would scroll, or press a button
});
addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});

if (host) {
  host.hasUnsavedWork = hasUnsavedWork;
  current = { name: host.name, sittings: [] };
  players.push(current);
  show("rules");
} else {
  const refusals = new Set(JSON.parse(byId("names").textContent).map(join));
  byId("taken").textContent = [...refusals].join(" ").trim();
  for (const { name, sittings } of keptInBrowser()) {
    join(name);
    playerCalled(name).sittings = sittings;
    isUnsaved = true;
  }
  showHome();
}
