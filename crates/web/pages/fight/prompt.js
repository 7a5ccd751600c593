// The card over the stage that says what has happened, and offers what to do next.

import { button, byId, make } from "../shared/dom.js";
import { isDecided, winnerOf } from "./protocol.js";
import { counted } from "./words.js";

/** @import { Ending, Round, Saving } from "./protocol.js" */
/** @typedef {{title: string, lines: Node[], classes?: string}} Card */

export const ABANDONED = "The round ended when its page was closed";

/** @type {[string, () => void][]} */
let offered = [];

/**
 * @param {Card} card
 * @param {[string, () => void][]} choices Enter takes the first.
 */
export function showPrompt({ title, lines, classes = "" }, ...choices) {
  const buttons = choices.map(([label, act], index) => button(label, act, index ? "" : "primary"));
  buttons[0].append(Object.assign(make("kbd", "", "Enter"), { ariaHidden: "true" }));
  offered = choices;
  const card = make("div", `card ${classes}`, make("h1", "", title), ...lines, make("div", "choices", ...buttons));
  byId("prompt", HTMLElement).replaceChildren(card);
}

/**
 * Adds a line and a last button to the card that is shown, and leaves the rest as it is.
 * @param {Node} line
 * @param {[string, () => void]} choice
 */
export function extendPrompt(line, [label, act]) {
  const choices = byId("prompt", HTMLElement).querySelector(".choices");
  choices?.before(line);
  choices?.append(button(label, act));
}

export function hidePrompt() {
  offered = [];
  byId("prompt", HTMLElement).replaceChildren();
}

/** Does what one of the card's buttons does, if there is a card. */
export function takeChoice(index = 0) {
  offered[index]?.[1]();
}

/** @param {Saving} file */
export function savingLine(file) {
  return "saved" in file ? make("p", "muted", `Saved as ${file.saved}`) : make("p", "bad", `Not saved: ${file.failed}`);
}

/**
 * @param {Round} round
 * @param {Ending} ending
 * @param {number} fullHealth
 * @returns {Card}
 */
export function resultCard(round, ending, fullHealth) {
  const winner = winnerOf(round);
  // Without knock-outs health goes below 0, so the bars do not tell who has won.
  const [taken, dealt] = round.health.map((health) => fullHealth - health);
  const facts = `Damage dealt ${dealt} to ${taken} · ${counted(round.hits[0], "hit")} to ${round.hits[1]}`;
  const lines = [make("p", "", facts), savingLine(round.file)];
  if (!isDecided(ending)) return { title: ending === "abandoned" ? ABANDONED : "Round ended early", lines };
  if (winner === null) return { title: "A draw", lines, classes: "late" };
  const title = `${round.names[winner]} wins${ending === "knockout" ? " by knock-out" : ""}`;
  return { title, lines, classes: `late ${["first", "second"][winner]}` };
}
