// What a bot thinks as it plays.

/** @import { Thoughts } from "../quake/types.js" */
/** @import { Label } from "../quake/labels.js" */
/** @import { Strokes } from "../quake/sketch.js" */
/** @import { Knowledge } from "./knowledge.js" */

import { make, setText } from "../shared/dom.js";
import { UP, add } from "../quake/maths.js";
import { DANGER, WHITE, rgb } from "../quake/palette.js";
import { lastUpTo } from "../quake/sheet.js";
import { paint } from "../quake/sketch.js";
import { Decisions } from "./decisions.js";
import { Overlay, keyLine } from "./overlay.js";

/** For one player. Beyond it the older half is thinned, so that a long match does not fill the memory. */
const MAX_KEPT = 4000;
const BELIEF = rgb(0xff4fa3);
const DOORWAY = rgb(0xffb3d7);
const TRAIL = rgb(0x4be38a);
const ROUTE = rgb(0xffd166);
const MOVE = rgb(0x7fd6ff);

export class Mind {
  /** @type {Map<number, Thoughts[]>} */
  #history = new Map();
  #heading = make("h2");
  #decisions = new Decisions();
  #belief = new Overlay(
    { title: "Belief", meaning: "Where it thinks that opponents are, from what it saw and heard.", isOn: true },
    keyLine("blob", BELIEF, "brighter where they are likelier to be"),
    keyLine("post", DOORWAY, "the doorway where they would come into sight, which may be far from them"),
  );
  #routes = new Overlay(
    { title: "Goals", meaning: "It draws its next goal by lot. The percentages are each one's chance.", isOn: true },
    keyLine("thick", ROUTE, "its route to the goal that it drew"),
    keyLine("thin", ROUTE, "routes to the others"),
  );
  #moves = new Overlay(
    { title: "Next move", meaning: "Where its keys will take it in a moment.", isOn: true },
    keyLine("thick", WHITE, "the move that it makes"),
    keyLine("thin", MOVE, "one that it checked for danger"),
    keyLine("thin", DANGER, "one that would end in lava or slime"),
  );
  #trail = new Overlay(
    { title: "Pheromones", meaning: "Where it has been lately, and so is less drawn to go.", isOn: false },
    keyLine("blob", TRAIL, "brighter where it spent more time"),
    keyLine("thick", DANGER, "where it got stuck"),
  );

  /** @param {Knowledge} knowledge */
  constructor(knowledge) {
    this.knowledge = knowledge;
    const overlays = [this.#belief, this.#routes, this.#moves, this.#trail].map(({ element }) => element);
    this.element = make(
      "div",
      "mind",
      make("section", "", this.#heading, this.#decisions.element),
      make("section", "", make("h2", "", "What it thinks"), ...overlays),
    );
  }

  /** @param {Thoughts} thoughts */
  remember(thoughts) {
    const kept = this.#history.get(thoughts.player) ?? [];
    kept.push(thoughts);
    // A bot that was trained without a layer has nothing to show of it.
    this.#belief.element.hidden = !thoughts.belief.length;
    this.#trail.element.hidden = !thoughts.trail.length;
    const thinned = kept.length > MAX_KEPT ? kept.filter((_, index) => index % 2 === 0 || index > MAX_KEPT / 2) : kept;
    this.#history.set(thoughts.player, thinned);
  }

  /** @type {(strokes: Strokes, player: number, name: string, timeMs: number) => Label[]} */
  draw(strokes, player, name, timeMs) {
    const kept = this.#history.get(player) ?? [];
    const thoughts =
      kept[
        Math.max(
          lastUpTo(kept.length, (index) => kept[index].timeMs, timeMs),
          0,
        )
      ];
    setText(this.#heading, `What ${name} does now`);
    this.#decisions.show(thoughts?.decisions, `${player} ${thoughts?.timeMs}`);
    if (!thoughts) return [];
    if (this.#trail.isOn) this.#drawTrail(strokes, thoughts);
    if (this.#moves.isOn) drawMoves(strokes, thoughts);
    return [
      ...(this.#belief.isOn ? this.#drawBelief(strokes, thoughts) : []),
      ...(this.#routes.isOn ? this.#drawRoutes(strokes, thoughts) : []),
    ];
  }

  /** @type {(strokes: Strokes, thoughts: Thoughts) => void} */
  #drawTrail(strokes, { trail, stuckEdges }) {
    const { knowledge } = this;
    trail.forEach(
      (percent, node) => percent > 1 && strokes.disc(knowledge.places[node], 46, paint(TRAIL, 0.007 * percent), 0.8),
    );
    for (const edge of stuckEdges) strokes.path(knowledge.way(edge), paint(DANGER), 4);
  }

  /** @type {(strokes: Strokes, thoughts: Thoughts) => Label[]} */
  #drawBelief(strokes, { belief, threat }) {
    belief.forEach((percent, node) => {
      const weight = Math.sqrt(percent / 100);
      if (percent > 1) strokes.disc(this.knowledge.places[node], 24 + 34 * weight, paint(BELIEF, 0.85 * weight), 0.8);
    });
    const peak = this.knowledge.places[belief.indexOf(100)];
    const labels = peak ? [{ at: add(peak, UP, 24), text: "opponent likeliest here", colour: BELIEF }] : [];
    if (!threat) return labels;
    strokes.line(add(threat, UP, -24), add(threat, UP, 60), paint(DOORWAY), 3);
    return [...labels, { at: add(threat, UP, 60), text: "would come into sight here", colour: DOORWAY }];
  }

  /** @type {(strokes: Strokes, thoughts: Thoughts) => Label[]} */
  #drawRoutes(strokes, { route, options }) {
    const { knowledge } = this;
    for (const { edges, chance } of options) {
      edges.forEach((edge) => strokes.path(knowledge.way(edge), paint(ROUTE, 0.3 + 0.4 * chance), 1.5));
    }
    route.forEach((edge) => strokes.path(knowledge.way(edge), paint(ROUTE), 4));
    return options
      .filter(({ chance }) => chance >= 0.03)
      .map(({ point, name, chance }) => {
        const text = `${name}: ${Math.round(chance * 100)}% chance`;
        return { at: add(point, UP, 16), text, colour: ROUTE };
      });
  }
}

/** @type {(strokes: Strokes, thoughts: Thoughts) => void} */
function drawMoves(strokes, { plan, trials }) {
  const underfoot = (/** @type {Thoughts["plan"]} */ path) => path.map((point) => add(point, UP, -20));
  for (const { path, harmful } of trials) strokes.path(underfoot(path), paint(harmful ? DANGER : MOVE, 0.6), 1.5);
  strokes.path(underfoot(plan), paint(WHITE), 3.5);
}
