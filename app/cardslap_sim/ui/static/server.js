// Talks to the server. It asks for the state again and again, and sends the user's requests one at a time.

import { chosenGame, page } from "./state.js";

const POLL_MS = { busy: 120, idle: 1000 };
const FORBIDDEN = 403;
const MOST_KEEPALIVE_LENGTH = 15_000; // a browser lets only 64 kB of requests outlive their page
const MOST_TRIES = 3;
const FOR_ANY_GAME = ["set_game", "rename", "set_age", "sit_out", "add_sitting", "take_in_sittings"];
const ANOTHER_GAME = "The game was changed meanwhile, so this was not done.";

let queue = Promise.resolve(true);
let requestsDone = 0;
let nextPoll;
const buttonsWaiting = new Set();

/** A reply that has `errors` is a refusal. */
export async function request(path, body) {
  const options = {};
  if (body) {
    options.method = "POST";
    options.headers = { "Content-Type": "application/json" };
    options.body = JSON.stringify(body);
    options.keepalive = options.body.length < MOST_KEEPALIVE_LENGTH;
  }
  try {
    const response = await fetch(path, options);
    page.trouble = response.status === FORBIDDEN ? "restarted" : null;
    const isJson = response.headers.get("Content-Type").includes("json");
    return isJson ? await response.json() : { errors: [await response.text()] };
  } catch {
    page.trouble = "stopped";
    return { errors: ["The program is not running, so this was not saved."] };
  }
}

/** @param {import("./state.js").State} state */
function takeState(state, { isOurChange }) {
  if (page.state && page.state.version !== state.version) {
    page.wasChangedElsewhere = !isOurChange;
    page.lastTouched = null;
  }
  const gameBefore = chosenGame();
  page.state = state;
  page.stateCameAt = Date.now();
  if (chosenGame() !== gameBefore) {
    page.lastAnswer = null;
    page.mending = null;
    page.refusals.clear();
    for (const [id, draft] of page.drafts) {
      if (!draft.suitsAnyGame) page.drafts.delete(id);
    }
  }
  page.lastAnswer = state.answer?.result ?? page.lastAnswer;
}

export async function poll() {
  if (!page.schema) {
    const schema = await request("/schema");
    if (!schema.errors) page.schema = schema;
  }
  const doneBefore = requestsDone;
  const state = await request("/state");
  const mayBeOutOfDate = page.requestsWaiting > 0 || requestsDone !== doneBefore;
  if (!state.errors && !mayBeOutOfDate) takeState(state, { isOurChange: false });
  page.render();
  pollSoon();
}

function pollSoon() {
  const jobs = [page.state?.answer, page.state?.fair, page.state?.report];
  const isBusy = !page.trouble && jobs.some((job) => job?.busy);
  clearTimeout(nextPoll);
  nextPoll = setTimeout(poll, isBusy ? POLL_MS.busy : POLL_MS.idle);
}

/**
 * @typedef {object} Errand
 * @property {string} id Of the control, beside which a refusal is shown.
 * @property {string} action
 * @property {() => object} getArguments Called when its turn comes, so that it sees the latest names and values.
 * @property {number} tries How often to send it, if the table keeps being changed elsewhere.
 * @property {() => void} [onDone] Called before the page is drawn again.
 * @property {() => void} [onTakenBack] Likewise, if a refusal took back what the same typing had saved.
 */

/**
 * @param {Errand} errand
 * @param {string} game The one that was on the screen when the user asked.
 */
async function send({ action, getArguments, tries }, game) {
  let reply;
  for (let tried = 0; tried < tries; tried++) {
    if (chosenGame() !== game && !FOR_ANY_GAME.includes(action)) return { errors: [ANOTHER_GAME] };
    reply = await request(`/${action}`, { version: page.state.version, ...getArguments() });
    if (!reply.state) break;
    takeState(reply.state, { isOurChange: false });
  }
  return reply;
}

/** @param {Errand} errand */
async function carryOut(errand, game) {
  const reply = await send(errand, game);
  if (reply.stateBeforeTyping) {
    takeState(reply.stateBeforeTyping, { isOurChange: true });
    errand.onTakenBack?.();
  }
  if (reply.errors) {
    const getArguments = () => ({ ...errand.getArguments(), ...reply.offer.request });
    const accept = () => enqueue({ ...errand, getArguments });
    page.refusals.set(errand.id, { reasons: reply.errors, offer: reply.offer && { label: reply.offer.label, accept } });
    return false;
  }
  const warningsBefore = page.state.answer?.warnings ?? [];
  takeState(reply, { isOurChange: true });
  page.lastTouched = { id: errand.id, warningsBefore };
  page.refusals.delete(errand.id);
  errand.onDone?.();
  return true;
}

/**
 * Resolves to whether it was done.
 * @param {Errand} errand
 */
function enqueue(errand) {
  const game = chosenGame();
  page.requestsWaiting++;
  page.render();
  const takeTurn = async () => {
    try {
      return await carryOut(errand, game);
    } finally {
      page.requestsWaiting--;
      requestsDone++;
      page.render();
      pollSoon();
    }
  };
  queue = queue.then(takeTurn, takeTurn);
  return queue;
}

/** For a button. It is meant for the table that the user saw, and does nothing while the same press is waiting. */
export async function act(id, action, getArguments = () => ({}), onDone = () => {}) {
  const press = JSON.stringify([action, getArguments()]);
  if (buttonsWaiting.has(press)) return false;
  buttonsWaiting.add(press);
  try {
    return await enqueue({ id, action, getArguments, tries: 1, onDone });
  } finally {
    buttonsWaiting.delete(press);
  }
}

/** For a box or a tick. It sets one thing, so it still holds if something else was changed elsewhere. */
export function set(id, action, getArguments, { onDone = () => {}, onTakenBack = () => {} } = {}) {
  const typing = page.drafts.get(id)?.session ?? "";
  const withTyping = () => ({ ...getArguments(), typing });
  return enqueue({ id, action, getArguments: withTyping, tries: MOST_TRIES, onDone, onTakenBack });
}

/** Sets values by path. */
export const edit = (id, getChanges) => set(id, "edit", () => ({ changes: getChanges() }));
