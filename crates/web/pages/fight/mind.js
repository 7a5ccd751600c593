// What the opponent has in mind: its plan, and the scores of its utility functions.

import { byId, make, setText } from "../shared/dom.js";
import { spell } from "./words.js";

/** @import { Insight, Opponent } from "./protocol.js" */

const ROW_PX = 20;
const COLUMN_PX = 158;

const [goal, steps, choice, bars, noScores] = ["goal", "steps", "choice", "bars", "no-scores"].map((id) =>
  byId(id, HTMLElement),
);

/** @type {Map<HTMLElement, string>} */
const shown = new Map();

/**
 * A fighter has nothing in mind in the middle of a move, so the last thought stays, dimmed.
 * @template T
 * @param {HTMLElement} element
 * @param {T[]} items
 * @param {(items: T[]) => Node[]} render
 */
function showList(element, items, render) {
  const text = JSON.stringify(items);
  if (shown.get(element) === text) return;
  shown.set(element, text);
  element.classList.toggle("stale", !items.length);
  if (items.length) element.replaceChildren(...render(items));
}

/**
 * The highest that there is room for. Their bars run from the lowest of them to the best.
 * @param {Insight["scores"]} scores
 */
function scoreBars(scores) {
  const room = bars.parentElement?.getBoundingClientRect() ?? new DOMRect();
  const [rows, columns] = [(room.height - 30) / ROW_PX, (room.width - 16) / COLUMN_PX].map((it) =>
    Math.max(Math.floor(it), 1),
  );
  const finite = scores.flatMap(([name, score]) => (score === null ? [] : [{ name, score }]));
  const highest = finite.toSorted((a, b) => b.score - a.score).slice(0, rows * columns);
  const [best, lowest] = [highest[0]?.score, highest.at(-1)?.score ?? 0];
  // They keep the fighter's order, since rows that jump about cannot be read.
  return finite
    .filter((it) => highest.includes(it))
    .map((it) => {
      const bar = make(
        "div",
        it === highest[0] ? "score best" : "score",
        make("span", "", spell(it.name)),
        it.score.toFixed(1),
      );
      bar.style.setProperty("--share", `${100 - (95 * (best - it.score)) / (best - lowest || 1)}%`);
      return bar;
    });
}

/** @param {Opponent | undefined} opponent Nothing, for a second person. */
export function resetMind(opponent) {
  const learner = opponent?.learner ?? "";
  const lack = (/** @type {string} */ what, /** @type {string} */ owner) => {
    if (["combined", owner].includes(learner)) return "Shows during the round.";
    const who = learner ? `The ${learner} learner` : "A scripted fighter";
    return `${who} shows no ${what}. The combined and ${owner} learners do.`;
  };
  byId("mind", HTMLElement).hidden = !opponent;
  shown.clear();
  [goal, steps, bars].forEach((element) => element.replaceChildren());
  setText(choice, lack("plan", "delta-search"));
  setText(noScores, lack("scores", "utility"));
}

/** @param {Insight} insight */
export function showMind({ plan, goal: aim, bids, scores }) {
  const step = (/** @type {[string, number]} */ [action, frames]) =>
    make("span", "step", `${spell(action)} `, make("span", "muted", `${frames}f`));
  showList(steps, plan, (items) => items.map(step));
  showList(bars, scores, scoreBars);
  if (aim) setText(goal, `Goal: ${spell(aim)}`);
  if (scores.length) setText(noScores, "");
  const won = bids.find(({ verdict }) => verdict === "won");
  if (won) setText(choice, `The ${won.layer} layer chose ${spell(won.action)}: ${won.reason}`);
}
