// What the server has said, and the one queue through which everything is asked of it.

const BUSY_MS = 120;
const IDLE_MS = 1000;
const TYPING_MS = 450;

export const page = {
  schema: null,
  state: null,
  lastAnswer: null, // perhaps for an earlier version of the file
  trouble: null, // "gone", or "restarted"
  changedElsewhere: false,
  errors: {}, // by the id of the control that they stand beside
  drafts: {}, // what is typed in each, while that is not what the file says
  render: () => {},
};

const typing = new Map();
let queue = Promise.resolve(true);
let waiting = 0;
let actions = 0;
let nextLook;

export const isUnsaved = () => waiting > 0 || typing.size > 0;

/** Whether a job has an answer, and that is for the table as the page now shows it. */
export const isCurrent = (job) => Boolean(job?.result) && job.version === page.state.version && !isUnsaved();

async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(path, body && { ...post, keepalive: post.body.length < 60_000 });
    page.trouble = response.status === 403 ? "restarted" : null;
    const isJson = response.headers.get("Content-Type").includes("json");
    return isJson ? await response.json() : { errors: [await response.text()] };
  } catch {
    page.trouble = "gone";
    return { errors: ["The program is not running, so this was not saved."] };
  }
}

function take(state) {
  if (state.answer?.result || state.settings?.game !== page.state?.settings?.game)
    page.lastAnswer = state.answer?.result;
  page.state = state;
}

/** Drops what was typed or refused in some boxes, which may now stand for someone else. */
export function forget(prefix) {
  const isOurs = (id) => id.startsWith(prefix);
  for (const id of [...typing.keys()].filter(isOurs)) {
    clearTimeout(typing.get(id).timer);
    typing.delete(id);
  }
  for (const kept of [page.drafts, page.errors]) for (const id of Object.keys(kept).filter(isOurs)) delete kept[id];
}

export async function look() {
  const before = actions;
  page.schema ??= await request("/schema").then((schema) => (schema.errors ? null : schema));
  const state = await request("/state");
  if (!state.errors && !waiting && actions === before) {
    if (page.state && page.state.version !== state.version) {
      page.changedElsewhere = true;
      forget("");
    }
    take(state);
  }
  page.render();
  lookSoon();
}

function lookSoon() {
  const isBusy = !page.trouble && ["answer", "fair", "report"].some((job) => page.state?.[job]?.busy);
  clearTimeout(nextLook);
  nextLook = setTimeout(look, isBusy ? BUSY_MS : IDLE_MS);
}

/** Resolves to whether it was done. `body` is called when its turn comes, so that it sees the latest names. */
export function act(id, action, body = (_settings) => ({})) {
  waiting++;
  page.render();
  queue = queue.then(async () => {
    const draft = page.drafts[id];
    const reply = await request(`/${action}`, { version: page.state.version, ...body(page.state.settings) });
    page.errors = Object.fromEntries(
      Object.entries(page.errors).filter(([other]) => other !== id && other in page.drafts),
    );
    if (reply.errors) {
      page.errors[id] = reply.errors;
    } else {
      take(reply);
      page.changedElsewhere = false;
      if (page.drafts[id] === draft && document.activeElement.id !== id) delete page.drafts[id];
    }
    waiting--;
    actions++;
    page.render();
    lookSoon();
    return !reply.errors;
  });
  return queue;
}

export const edit = (id, changes, correction = false) =>
  act(id, "edit", (settings) => ({ changes: changes(settings), correction }));

/** The handlers of a box that is saved when the typing ends, or when it pauses at a text that `isSafe`. */
export function saveAsTyped(id, save, isSafe = (_text) => true) {
  const saveNow = () => {
    if (!typing.has(id)) return;
    clearTimeout(typing.get(id).timer);
    typing.delete(id);
    save(page.drafts[id].trim());
  };
  return {
    oninput: (event) => {
      page.drafts[id] = event.target.value;
      clearTimeout(typing.get(id)?.timer);
      typing.set(id, { saveNow, timer: isSafe(event.target.value.trim()) && setTimeout(saveNow, TYPING_MS) });
      page.render();
    },
    onchange: saveNow,
    onblur: () => (typing.has(id) ? saveNow() : !waiting && !page.errors[id] && delete page.drafts[id]),
  };
}

addEventListener("pagehide", () => {
  for (const { saveNow } of [...typing.values()]) saveNow();
});
