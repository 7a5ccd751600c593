// What a bot thinks as it plays.

/** @import { Decision, Thoughts } from "../quake/types.js" */
/** @import { Label } from "../quake/labels.js" */
/** @import { Strokes } from "../quake/sketch.js" */
/** @import { Knowledge } from "./knowledge.js" */

import { make, setText } from "../shared/dom.js";
import { UP, add } from "../quake/maths.js";
import { DANGER, WHITE, rgb } from "../quake/palette.js";
import { refresh } from "../quake/scoreboard.js";
import { lastUpTo } from "../quake/sheet.js";
import { paint } from "../quake/sketch.js";
import { toggle } from "./knowledge.js";

const CHANNELS = ["goal", "move", "look", "fire", "weapon"];
/** For one player. Beyond it the older half is thinned, so that a long match does not fill the memory. */
const MAX_KEPT = 4000;
const BELIEF = rgb(0xff4fa3);
const TRAIL = rgb(0x4be38a);
const ROUTE = rgb(0xffd166);
const MOVE = rgb(0x7fd6ff);

export class Mind {
  /** @type {Map<number, Thoughts[]>} */
  #history = new Map();
  #heading = make("h2");
  #channels = make("div", "channels");
  #belief = toggle("Where it believes the opponent is", { isOn: true, colour: BELIEF });
  #trail = toggle("Pheromones on its own trail", { isOn: false, colour: TRAIL });
  #routes = toggle("Its route, and other goals' chances", { isOn: true, colour: ROUTE });
  #moves = toggle("Its next move, and those it tried", { isOn: true, colour: MOVE });

  /** @param {Knowledge} knowledge */
  constructor(knowledge) {
    this.knowledge = knowledge;
    const switches = [this.#belief, this.#trail, this.#routes, this.#moves].map(({ element }) => element);
    const holders = make("section", "", make("h2", "", "Which layer holds each channel"), this.#channels);
    this.element = make("div", "mind", make("section", "", this.#heading, ...switches), holders);
  }

  /** @param {Thoughts} thoughts */
  remember(thoughts) {
    const kept = this.#history.get(thoughts.player) ?? [];
    kept.push(thoughts);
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
    setText(this.#heading, `What ${name} thinks`);
    refresh(this.#channels, `${player} ${thoughts?.timeMs}`, () =>
      thoughts
        ? CHANNELS.map((channel) => holder(channel, thoughts.decisions))
        : [make("p", "", "Follow the bot to see its layers.")],
    );
    if (!thoughts) return [];
    if (this.#trail.input.checked) this.#drawTrail(strokes, thoughts);
    if (this.#moves.input.checked) drawMoves(strokes, thoughts);
    return [
      ...(this.#belief.input.checked ? this.#drawBelief(strokes, thoughts) : []),
      ...(this.#routes.input.checked ? this.#drawRoutes(strokes, thoughts) : []),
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
    if (!threat) return [];
    strokes.line(add(threat, UP, -24), add(threat, UP, 60), paint(BELIEF), 2);
    return [{ at: add(threat, UP, 60), text: "expects them here", colour: BELIEF }];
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
        const text = `${name?.replaceAll("_", " ") ?? "place"} ${Math.round(chance * 100)}%`;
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

/** @type {(channel: string, decisions: Decision[]) => HTMLElement} */
function holder(channel, decisions) {
  const bids = decisions.filter((decision) => decision.channel === channel);
  const shown = bids.find(({ won }) => won) ?? bids.find(({ veto }) => veto);
  const row = make("div", "channel", make("b", "", channel));
  if (!shown) {
    row.append(make("span", "muted", "no bid"));
    return row;
  }
  const { layer, proposal, reason, veto } = shown;
  row.append(make("span", `layer ${layer}`, layer), make("span", "", proposal));
  row.append(make("small", veto ? "vetoed" : "", veto ? `vetoed: ${veto}` : reason));
  row.title = bids
    .map((bid) => `${bid.layer} ${bid.won ? "won" : (bid.veto ?? "lost")}: ${bid.proposal} (${bid.reason})`)
    .join("\n");
  return row;
}
