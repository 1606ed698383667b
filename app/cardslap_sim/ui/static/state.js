// What the page knows. All that matters after a reload is in `state`, which the server works out from the files.

/**
 * @typedef {object} Headline A metric's row of the summary, with its `heading`, `figure` and `sentence`.
 * @property {string} metric
 * @property {string} heading
 * @property {string} figure
 * @property {string} sentence
 * @property {number} value
 * @property {number | null} low
 * @property {number | null} high
 * @property {number | null} [diff_low] Of the difference from our own rules.
 * @property {number | null} [diff_high]
 * @property {number | null} [plausible_low]
 * @property {number | null} [plausible_high]
 *
 * @typedef {{what: string, noted: number, low: number, high: number, fits: boolean}} Check
 *
 * @typedef {object} Pattern Something to slap that is written out, and is not one of the schema's.
 * @property {any} item As the rules have it.
 * @property {string} name
 * @property {string} meaning
 * @property {string[]} cards
 * @property {boolean} is_own_text Whether its cards are a designer's, in which no letter stands for a suit.
 * @property {boolean} isShipped Whether the game's example has it, so that it stays on offer.
 *
 * @typedef {object} Answer
 * @property {Headline[][]} scenarios Our own rules, and then the What if, if there is one.
 * @property {string[]} findings
 * @property {Check[]} checks Of the model against the games that were noted.
 * @property {number} games
 * @property {{scenarios: Headline[][], games: number}} nextGame From single games, with no series.
 * @property {boolean} isFinal
 *
 * @typedef {object} Job
 * @property {boolean} busy
 * @property {boolean} wasStopped
 * @property {boolean} isCurrent Whether it is about the config as it now is.
 * @property {string} label
 * @property {number} share
 * @property {string[]} errors
 * @property {string[]} warnings
 * @property {any} result
 *
 * @typedef {object} Sitting
 * @property {string} name
 * @property {number} round
 * @property {string} date
 * @property {number | null} ms
 * @property {number} wrongSlaps
 * @property {string} flaw
 * @property {boolean} isUsed
 *
 * @typedef {object} Person
 * @property {string} name
 * @property {"sittings" | "guess" | "file" | null} source Of their reflexes. Null if they have left the table.
 * @property {boolean} hasUnused
 * @property {boolean} wantsAnother
 * @property {Sitting[]} sittings
 *
 * @typedef {object} Game An entry of the record. Its lists are in the order of its `players`.
 * @property {string} key By which the server knows it.
 * @property {number} number
 * @property {string} day
 * @property {string} time
 * @property {boolean} isTonight
 * @property {number} games
 * @property {string[]} players
 * @property {number[] | null} wins
 * @property {number | null} minutes
 * @property {number[] | null} totals Of slaps, or of scores.
 * @property {number[] | null} tokens With which it ended, or if those were not noted, with which it began.
 * @property {boolean} hasTokensNoted
 * @property {boolean} setsNextTokens
 *
 * @typedef {object} Mending A form for a game's details, until it is saved.
 * @property {Game} game
 * @property {"after" | "list"} place Whether it follows the game, or was opened in the list.
 * @property {number} [listPage] On which the list has it.
 * @property {string[]} wins
 * @property {string} minutes
 * @property {string[]} totals
 * @property {number[] | null} tokens
 * @property {boolean} areTokensGiven
 * @property {boolean} isChanged
 *
 * @typedef {object} Score
 * @property {number} gamesTonight
 * @property {number} gamesInAll
 * @property {{tonight: number, inAll: number}[]} wins In the order of the players.
 * @property {string[]} mostWins Who has won the most tonight.
 * @property {Game | null} last If it is tonight's.
 * @property {"slaps" | "scores"} totalsAre
 *
 * @typedef {object} State While the config has faults, it has only the first three.
 * @property {string} file
 * @property {string} version
 * @property {{text: string, line: string}[]} faults
 * @property {any} settings As `Config.settings` gives them.
 * @property {string[]} warnings
 * @property {string[]} knownNames
 * @property {{game: string, title: string | null, label: string, isChosen: boolean}[]} offered The games to pick from.
 * @property {{variant: string, changes: Record<string, any>, rules: Record<string, any>}} whatIf
 * @property {Pattern[]} ownPatterns
 * @property {string[]} doubtsOfTheCard
 * @property {Score} score
 * @property {{seconds: number, limit: number | null, isRunning: boolean}} clock
 * @property {Person[]} people
 * @property {string} sittingsFile
 * @property {string} sittingsFault
 * @property {{undo: {label: string, isPossible: boolean} | null, redo: {label: string} | null}} history
 * @property {Job} answer
 * @property {Job} [fair]
 * @property {Job} [report]
 *
 * @typedef {object} Refusal
 * @property {string[]} reasons
 * @property {{label: string, accept: () => void}} [offer] A way to go on.
 * @property {boolean} [wasShown] Whether it has been on the screen beside its control.
 *
 * @typedef {object} Draft What is in a box while someone is typing there.
 * @property {string} text
 * @property {boolean} isChanged Since it was last sent.
 * @property {number} saving How many requests to save it are on their way.
 * @property {string} session Lets the server undo all of this typing at once.
 * @property {boolean} suitsAnyGame Otherwise it is dropped when the game changes.
 * @property {string} [savedAs] What the file said once it had been saved.
 * @property {number} [timer]
 * @property {() => void} [saveNow]
 */

export const page = {
  /** @type {any} The config's JSON Schema. */
  schema: null,
  /** @type {State | null} */
  state: null,
  stateCameAt: 0,
  /** @type {Answer | null} Perhaps for an earlier version of the file. */
  lastAnswer: null,
  /** @type {"stopped" | "restarted" | null} */
  trouble: null,
  wasChangedElsewhere: false,
  requestsWaiting: 0,
  /** @type {Map<string, Refusal>} By the id of the control that each stands beside. */
  refusals: new Map(),
  /** @type {Map<string, Draft>} By the id of the box. */
  drafts: new Map(),
  /** @type {{id: string, warningsBefore: string[]} | null} */
  lastTouched: null,
  /** @type {Mending | null} */
  mending: null,
  /** Draws the page again. page.js fills this in. */
  render: () => {},
};

export const settings = () => page.state.settings;
/** The slap games share one `game`, so each goes by its label. Undefined while the file has faults. */
export const chosenGame = () => page.state?.offered?.find((game) => game.isChosen).label;
export const isUnsaved = () => page.requestsWaiting > 0 || [...page.drafts.values()].some((draft) => draft.isChanged);

/**
 * Whether a job has a result, and that is for the table as the page now shows it.
 * @param {Job | undefined} job
 */
export const hasCurrentResult = (job) => Boolean(job?.result) && job.isCurrent && !isUnsaved();

/** -1 for someone who has left the table. */
export const seatOf = (name) => settings().players.findIndex((player) => player.name === name);
