// The screens around the game, and the file that it saves.

const ANIMALS = [
  { under: 450, face: "🐍", verdict: "you strike like a cobra!" },
  { under: 550, face: "🐆", verdict: "you are as fast as a cheetah!" },
  { under: 650, face: "🦊", verdict: "you are as quick as a fox!" },
  { under: 800, face: "🐱", verdict: "you pounce like a cat!" },
  { under: Infinity, face: "🦉", verdict: "you are as watchful as an owl!" },
];
// Speed is praised only where the slaps show it.
const NO_SLAPS = { face: "✋", verdict: "no slaps this time.", advice: "Press Space or tap when you see a match." };
const FEW_SLAPS = { face: "✋", verdict: "too few catches to tell your speed.", advice: "Practise, then try again." };
const WILD_SLAPS = { face: "✋", verdict: "that was a lot of wrong slaps!", advice: "Wait for a match, then slap." };
const MIN_DOUBLES = 3; // as `fit` needs

// Inside `cardslap-sim ui`, that page names the player, stores each sitting, and takes over again.
const host = window.frameElement?.host;
const players = [];
let current = null;
let unsaved = false;

const hitTimes = (trials) => trials.filter(isHit).map((trial) => trial.ms);
const mean = (times) => (times.length ? times.reduce((sum, ms) => sum + ms) / times.length : Infinity);
const inMs = (ms) => (Number.isFinite(ms) ? `${Math.round(ms)} ms` : "–");
const wrongSlaps = (trials) => trials.filter((trial) => trial.pattern === "none" && trial.ms !== null).length;

function verdictFor(trials) {
  if (trials.every((trial) => trial.ms === null)) return NO_SLAPS;
  if (wrongSlaps(trials) > trials.filter((trial) => trial.pattern === "none").length / 2) return WILD_SLAPS;
  if (hitTimes(trials.filter((trial) => trial.pattern === "double")).length < MIN_DOUBLES) return FEW_SLAPS;
  return ANIMALS.find((animal) => mean(hitTimes(trials)) < animal.under);
}

/** A plain sign stands in on a device that has no font for emoji, which would draw the same box for each. */
function picture({ face, advice }) {
  const pen = element("canvas").getContext("2d");
  if (pen.measureText(face).width !== pen.measureText("\u{10ffff}").width) return face;
  return advice ? "?" : "★";
}

function show(id) {
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== id;
  for (const label of document.querySelectorAll(".who")) label.textContent = current?.name;
  document.querySelector(`#${id} .go`)?.focus();
}

/** Returns what to say if the name is taken. `fit` too takes names that differ only in case for one person. */
function join(typed) {
  const name = typed.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1)).trim();
  const folded = (text) => text.normalize("NFKC").toUpperCase().toLowerCase();
  const namesake = players.find((player) => folded(player.name) === folded(name));
  if (namesake) return `${namesake.name} is already on the list. For someone else, add an initial.`;
  if (name) players.push({ name, rounds: [] });
  return "";
}

function showHome() {
  const speed = ({ rounds }) => (verdictFor(rounds.flat()).advice ? Infinity : mean(hitTimes(rounds.flat())));
  const ranked = [...players].sort((one, other) => speed(one) - speed(other) || 0);
  $("players").replaceChildren(...ranked.map((player) => playerRow(player, speed(player))));
  $("saving").hidden = players.every((player) => !player.rounds.length);
  show("home");
}

/** A sitting that the host could not store can still be saved from here. */
function leave() {
  if (host && !unsaved) host.close();
  else showHome();
}

function playerRow(player, ms) {
  const played = player.rounds.length > 0;
  const button = element("button", played ? "Again" : "Play", played ? "" : "go");
  button.setAttribute("aria-label", `${button.textContent}: ${player.name}`);
  button.onclick = () => {
    current = player;
    $("taken").textContent = "";
    show("rules");
  };
  const row = element("li");
  const face = element("span", picture(verdictFor(player.rounds.flat())), "face");
  row.append(face, element("bdi", player.name), element("span", played ? inMs(ms) : ""), button);
  return row;
}

function caught(trials, ...patterns) {
  const dealt = trials.filter((trial) => patterns.includes(trial.pattern));
  return `${dealt.filter(isHit).length} of ${dealt.length}`;
}

async function practise() {
  show("table");
  const trials = await deal({ practice: true });
  if (!trials) return leave();
  $("practice-score").textContent = `You caught ${caught(trials, "double", "sandwich")}.`;
  show("ready");
}

async function measure() {
  show("table");
  const trials = await deal({ practice: false });
  if (!trials) return leave();
  current.rounds.push(trials);
  unsaved = !(await host?.store(trials.map(trialCells)));
  const times = hitTimes(trials);
  const outcome = verdictFor(trials);
  const findings = {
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
  for (const [id, text] of Object.entries(findings)) $(id).textContent = text;
  show("result");
}

/** The apostrophe keeps a spreadsheet from running the name, and `fit` takes it off again. */
function nameCell(name) {
  return `"${name.replace(/^[-=+@']/, "'$&").replaceAll('"', '""')}"`;
}

function trialCells({ rank, suit, pattern, ms }) {
  return [rank + "SHDC"[SUITS.indexOf(suit)], pattern, ms?.toFixed(1)].join();
}

function save() {
  const rows = players.flatMap(({ name, rounds }) =>
    rounds.flatMap((trials, round) =>
      trials.map((one, i) => [nameCell(name), round + 1, i + 1, trialCells(one)].join()),
    ),
  );
  // Excel reads UTF-8 only after a byte-order mark.
  const text = ["\ufeffplayer,round,trial,card,pattern,rt_ms", ...rows, ""].join("\r\n");
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(element("a"), { href, download: "reflexes.csv" }).click();
  unsaved = false;
}

$("join").onsubmit = (event) => {
  event.preventDefault();
  $("taken").textContent = join($("name").value);
  if (!$("taken").textContent) $("name").value = "";
  showHome();
  $("name").focus();
};
$("practise").onclick = $("again").onclick = practise;
$("start").onclick = $("skip").onclick = measure;
$("done").onclick = $("back").onclick = leave;
$("stop").onclick = stop;
$("stop").onpointerdown = (event) => event.stopPropagation(); // it is no slap
addEventListener("keydown", (event) => event.key === "Escape" && stop());
$("save").onclick = save;
$("table").oncontextmenu = (event) => event.preventDefault();
addEventListener("keydown", (event) => event.key === " " && !$("table").hidden && event.preventDefault());
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

$("taken").textContent = [...new Set(JSON.parse($("names").textContent).map(join))].join(" ").trim();
if (host) {
  players.push((current = { name: host.name, rounds: [] }));
  show("rules");
} else {
  showHome();
}
