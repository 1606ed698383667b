// "Make it fair" and "Tonight".

import { answered, ask, failure, tiles, working } from "./answer.js";
import { errorsOf, gameSchema, helpFor, numberBox, once, playerSchema, tick } from "./controls.js";
import { bullets, h, named, panel, seatColour } from "./dom.js";
import { act, edit, isCurrent, page } from "./server.js";

const LONG_GAME = "minutes.p90";
const NOT_MET =
  "These come nearest, but do not meet every goal. It may help to welcome more handicaps, or to allow more time.";
const settings = () => page.state.settings;

/** The card is a page of its own, with a button that prints it. */
function card(question) {
  const fit = ({ target }) => {
    const { documentElement } = target.contentDocument;
    new ResizeObserver(() => target.style.setProperty("height", `${documentElement.offsetHeight}px`)).observe(
      documentElement,
    );
    target.closest(".panel").scrollIntoView();
  };
  const src = `/card/${question}?version=${page.state.version}`;
  return h("iframe.card", { id: `card-${question}`, title: "The card", src, onload: fit });
}

function wishes() {
  const { goals, without, options } = settings().balance;
  const setLimit = (max) =>
    edit("over-by", (now) => {
      // Exact players with a goal of their own get no other unasked.
      const needsFairness = max && !now.unknowns.length && !now.balance.goals.unfairness;
      const fairness = needsFairness ? { "balance.goals.unfairness": { max: 0.05 } } : {};
      return { [`balance.goals.${LONG_GAME}`]: max === null ? null : { max }, ...fairness };
    });
  const welcome = (key, title, help) => {
    const toggle = (isWelcome) =>
      edit("welcome", ({ balance }) => {
        const unwelcome = [...balance.without.filter((other) => other !== key), ...(isWelcome ? [] : [key])];
        return { "balance.without": unwelcome.length ? unwelcome : null };
      });
    return tick(!without.includes(key), toggle, h("b", {}, title), h("small", {}, help));
  };
  return [
    h(
      "div.setting",
      {},
      h(
        "div.about",
        {},
        h("b", { id: "over-by-title" }, "Over by (minutes)"),
        h("small", {}, "Nine games in ten are to end by then"),
      ),
      numberBox(
        "over-by",
        goals[LONG_GAME]?.max,
        setLimit,
        {},
        { placeholder: "any", "aria-labelledby": "over-by-title" },
      ),
      errorsOf("over-by", `balance.goals.${LONG_GAME}`),
    ),
    h("h3", {}, "Which handicaps are welcome?"),
    h(
      "div.patterns.wide",
      {},
      gameSchema()["x-handicaps"].map((key) => welcome(key, playerSchema()[key].title, helpFor(playerSchema()[key]))),
      welcome("rules", "Other house rules", "Changes for everyone, such as a shorter game"),
    ),
    errorsOf("welcome"),
    options.length > 0 && h("p.small", {}, `Your file lists what may change: ${options.join(", ")}.`),
  ];
}

export function makeItFair() {
  const job = page.state.fair;
  const adopt = async () => {
    if (await act("adopt", "adopt")) location.hash = "tonight";
  };
  const [verdict] = job?.result?.findings ?? [];
  const found = () =>
    panel(
      job.result.met ? "Here is your card" : "The nearest that we found",
      h("p", { class: job.result.met ? "verdict" : "notice" }, job.result.met ? verdict : NOT_MET),
      h("p.buttons", {}, h("button.go", { onclick: adopt }, "Play by this card")),
      errorsOf("adopt"),
      card("fair"),
      h(
        "details",
        { id: "fair-findings" },
        h("summary", {}, job.result.met ? "Before and after" : "What falls short"),
        bullets(job.result.findings),
      ),
    );
  return h(
    "div.narrow",
    {},
    panel(
      "Give everyone a real chance",
      wishes(),
      job?.busy
        ? working("fair", { label: job.label })
        : h(
            "p.buttons",
            {},
            h("button", { class: !isCurrent(job) && "go", onclick: () => ask("fair") }, "Find fair rules"),
          ),
      failure(job),
      errorsOf("fair"),
      job?.result && !isCurrent(job) && h("p.small", {}, "The table has changed since the last search."),
    ),
    isCurrent(job) && found(),
  );
}

export function tonight() {
  const { players, series, played } = settings();
  const ladder = gameSchema()["x-ladder"];
  const last = played.at(-1);
  const tonights = played.filter(({ date }) => date === page.state.today);
  const winsOf = (name, games) => games.reduce((sum, { wins }) => sum + (wins?.[name] ?? 0), 0);
  const lastWinner = last?.games === 1 && Object.keys(last.wins ?? {}).find((name) => last.wins[name]);
  const seat = (player, at) =>
    h(
      "button.seat",
      {
        style: seatColour(at),
        "aria-label": `${player.name} won`,
        "aria-describedby": `seat-${at}`,
        onclick: once(() => act("won", "won", () => ({ name: player.name }))),
      },
      named(player.name),
      h(
        "span.standing",
        { id: `seat-${at}` },
        (series?.step > 0 || player[ladder] > 0) && h("span.handicap", {}, h("b", {}, player[ladder]), ` ${ladder}`),
        h("small", {}, `${winsOf(player.name, tonights)} won tonight`),
        played.length > tonights.length && h("small", {}, `${winsOf(player.name, played)} in all`),
      ),
    );
  return h(
    "div.narrow",
    {},
    panel(
      `Game ${tonights.reduce((sum, { games }) => sum + games, 1)}: tap who won`,
      h("div.seats", {}, players.map(seat)),
      errorsOf("won"),
      series?.step > 0
        ? h("p.small", {}, `Each ${ladder} is for the next game. ${helpFor(playerSchema()[ladder])}.`)
        : h(
            "p.small",
            {},
            "For handicaps that move after every game, ",
            h("a", { href: "#fair" }, "make it fair"),
            ".",
          ),
      lastWinner && h("button.undo", { onclick: once(() => act("won", "undo")) }, "Undo: ", named(lastWinner), " won"),
    ),
    panel(
      played.length ? "What your games show" : "What to expect",
      answered((answer) => tiles(answer, 0, (key) => key === "unfairness")),
    ),
    panel(
      null,
      h(
        "details",
        { id: "our-card", ontoggle: page.render },
        h("summary", {}, "Our card"),
        document.querySelector("#our-card[open]") && isCurrent(page.state.answer) && card("answer"),
      ),
    ),
  );
}
