// How the game's things are put to a player.

/** @import { Opponent } from "./protocol.js" */

/** @type {Record<string, string | undefined>} */
export const LEARNERS = {
  combined: "The planner, the acting graph and the utility functions together.",
  "delta-search": "Plans its way to strikes like yours. Shows a plan.",
  graph: "Does what you did in situations like this one.",
  utility: "Scores each move by a formula. Shows the scores.",
  ngram: "A baseline: repeats your runs of moves, blind to the opponent.",
  ghost: "A baseline: picks moves as often as you did at that distance.",
  replay: "A baseline: repeats one of your rounds blindly.",
};

/** @type {Record<string, string | undefined>} */
const SCRIPTED = {
  "scripted:defender": "This one only blocks and jumps, so it is good for learning the keys.",
  "scripted:rusher": "This one dashes in, and mixes low attacks with overheads.",
  "scripted:jumper": "This one comes in through the air.",
  "scripted:counter": "This one keeps its distance, and strikes whoever comes near.",
};

/** @param {Opponent | undefined} opponent Nothing, for a second person. */
export function describe(opponent) {
  if (!opponent) return "Share the keyboard, or take a gamepad each.";
  if (!opponent.learner) return SCRIPTED[opponent.name] ?? "This one follows a script.";
  return opponent.teachers.length
    ? `This one learned from ${opponent.teachers.join(", ")}.`
    : "This one plays by formulas.";
}

/**
 * `WalkLeft` and `walk_left` both become "walk left".
 * @param {string} action
 */
export function spell(action) {
  const words = action
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
  return words.replace(/\bdp\b/, "uppercut").replace(/\btech\b/, "get up");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
