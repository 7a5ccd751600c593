// What the program and the page say to each other. `src/fight/protocol.rs` has the same shapes.

/**
 * @typedef {Record<"left" | "right" | "up" | "down" | "jump" | "attack" | "block" | "dash", boolean>} Keys
 * @typedef {{opponent: number | null, names: string[], seconds: number, knockout: boolean}} Terms
 * @typedef {{rounds: number[], player: string, learner: string}} TrainingJob
 * @typedef {{terms: Terms, learner: string, teacher: string, unticked: number[]}} Choices
 * @typedef {({type: "start"} & Terms) | ({type: "train"} & TrainingJob) | ({type: "choose"} & Choices)
 *   | {type: "keys", side: string, keys: Keys}
 *   | {type: "pause" | "resume" | "stop"}} Request
 */

/**
 * @typedef {object} Rules
 * @property {number} frames_a_second
 * @property {number} stage_half_width
 * @property {number} full_health
 * @property {string[]} learners
 * @property {Record<string, [number, number] | undefined>} attacks The frames from and until which each can connect.
 */

/**
 * @typedef {{left: number, right: number, bottom: number, top: number}} Rect
 * @typedef {object} Player
 * @property {number} x
 * @property {number} y
 * @property {number} vx
 * @property {number} vy
 * @property {number} health
 * @property {string} status
 * @property {string} action
 * @property {number} action_frames
 * @property {boolean} grounded
 * @property {boolean} faces_right
 * @property {Rect | null} [hit_box]
 * @property {Rect | null} [hurt_box]
 */

/**
 * @typedef {{layer: string, action: string, reason: string, verdict: string}} Bid
 * @typedef {{bids: Bid[], plan: [string, number][], goal: string | null, scores: [string, number | null][]}} Insight
 * @typedef {"ready" | "fighting" | "paused" | "over"} Phase
 * @typedef {{phase: Phase, frames_left: number, players: Player[], insight: Insight}} Frame
 * @typedef {{saved: string} | {failed: string}} Saving
 * @typedef {"time" | "knockout" | "stopped" | "abandoned"} Ending
 * @typedef {{name: string, learner: string | null, teachers: string[]}} Opponent
 * @typedef {{names: string[], people: boolean[], ending: Ending | null, health: number[], hits: number[],
 *   moves: number[], seconds: number, file: Saving}} Round
 * @typedef {{opponents: Opponent[], rounds: Round[]}} Lobby
 * @typedef {{rules: Rules, choices: Choices, start: Player[]}} Welcome
 * @typedef {({type: "welcome"} & Welcome) | ({type: "lobby"} & Lobby) | ({type: "frame"} & Frame)
 *   | {type: "started", names: string[]} | {type: "ended", round: number | null, ending: Ending}
 *   | {type: "training", share: number, stage: string} | {type: "trained", opponent: number, file: Saving}
 *   | {type: "not_trained", reason: string} | {type: "replaced"}} Report
 */

export const SIDES = ["First", "Second"];

/**
 * The side that ended with more health, if one did.
 * @param {Round} round
 */
export function winnerOf({ health }) {
  return health[0] === health[1] ? null : Number(health[1] > health[0]);
}

/** @param {Ending | null} ending */
export const isDecided = (ending) => ending === "time" || ending === "knockout";

/**
 * How many rounds these two have finished in this run, and how many each has won.
 * @param {Round[]} rounds
 * @param {string[]} names
 */
export function scoreOf(rounds, names) {
  const finished = rounds.filter((it) => isDecided(it.ending) && it.names.every((name, side) => name === names[side]));
  return { rounds: finished.length, wins: [0, 1].map((side) => finished.filter((it) => winnerOf(it) === side).length) };
}
