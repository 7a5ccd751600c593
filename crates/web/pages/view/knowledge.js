// What a bot has learned: its graph, and the field that draws it in each state.

/** @import { Learned, Vec } from "../quake/types.js" */
/** @import { Strokes } from "../quake/sketch.js" */

import { make } from "../shared/dom.js";
import { UP, add, aimed, within } from "../quake/maths.js";
import { css, ramp, rgb } from "../quake/palette.js";
import { paint } from "../quake/sketch.js";
import { Overlay, keyLine, swatch } from "./overlay.js";

/** Nodes are at a player's middle; this puts them just above the floor. */
const FLOORWARD = -16;
const FIELD = ramp(0xfff27a, 0xff9a3c, 0xd6457e, 0x5b3a9e, 0x1f2350);

/** @type {Record<string, number>} */
const EDGE_COLOURS = {
  walk: 0xdfe6f0,
  swim: 0x5cc8ff,
  jump: 0x59e07a,
  drop: 0xffb347,
  teleport: 0xc792ff,
  push: 0x5fe0d0,
  lift: 0x5b8cff,
  door: 0xc9a06a,
  long_jump: 0xff7ab8,
  rocket_jump: 0xff4d4d,
  ladder: 0xf2e45c,
  crouch: 0x3fb8a5,
};

/** @type {(kind: string, count: number) => { input: HTMLInputElement, element: HTMLElement }} */
function kindSwitch(kind, count) {
  const input = Object.assign(make("input"), { type: "checkbox", checked: true });
  const line = swatch("thick", rgb(EDGE_COLOURS[kind]));
  const element = make("label", "switch", input, line, kind.replace("_", " "));
  element.title = `${count} edges`;
  return { input, element };
}

export class Knowledge {
  #state = make("select");
  #description = make("p");

  /**
   * @param {Learned} learned
   * @param {string} name
   */
  constructor(learned, name) {
    this.learned = learned;
    this.places = learned.nodes.map((node) => add(node, UP, FLOORWARD));
    const count = (/** @type {string} */ kind) => learned.edges.filter((edge) => edge.kind === kind).length;
    const used = Object.keys(EDGE_COLOURS).filter(count);
    this.kinds = new Map(used.map((kind) => [kind, kindSwitch(kind, count(kind))]));
    this.graph = new Overlay(
      { title: "Waypoint graph", meaning: "The ways that it knows. A wider line was taken more often.", isOn: true },
      keyLine("dot", rgb(EDGE_COLOURS.walk), `a waypoint, one of ${learned.nodes.length}`),
      make("div", "kinds", ...[...this.kinds.values()].map(({ element }) => element)),
    );

    const scale = make("div", "ramp", make("span", "", "draws it most"), make("span", "", "draws it least"));
    scale.style.backgroundImage = `linear-gradient(to right, ${[0, 0.25, 0.5, 0.75, 1].map((it) => css(FIELD(it)))})`;
    this.#state.ariaLabel = "Game state";
    this.#state.append(
      ...learned.states.map(
        ({ description, share }) => new Option(`${Math.round(share * 100)}% of the time: ${description}`),
      ),
    );
    const describe = () => (this.#description.textContent = this.#chosenState?.description ?? "");
    this.#state.addEventListener("change", describe);
    describe();
    this.field = new Overlay(
      { title: "Potential field", meaning: "Where it is drawn to go, given its health and weapons.", isOn: false },
      this.#state,
      this.#description,
      scale,
    );
    this.field.element.hidden = !learned.states.length;
    const heading = make("h2", "", `What ${name} learned`);
    this.element = make("section", "knowledge", heading, this.graph.element, this.field.element);
  }

  get #chosenState() {
    return this.learned.states[this.#state.selectedIndex];
  }

  /** @type {(edge: number) => Vec[]} */
  way(edge) {
    const { from, to, via } = this.learned.edges[edge];
    return [this.places[from], ...(via ? [add(via, UP, FLOORWARD)] : []), this.places[to]];
  }

  /** @type {(strokes: Strokes, isFromAfar: boolean) => void} */
  draw(strokes, isFromAfar) {
    if (this.field.isOn && this.#chosenState) this.#drawField(strokes, this.#chosenState.potential);
    if (!this.graph.isOn) return;
    this.#drawEdges(strokes);
    for (const place of this.places)
      strokes.disc(place, isFromAfar ? 4.5 : 1.3, paint(rgb(EDGE_COLOURS.walk), 0.8), 0.1);
  }

  /** @type {(strokes: Strokes, potential: number[]) => void} */
  #drawField(strokes, potential) {
    const [low, high] = [Math.min(...potential), Math.max(...potential)];
    for (const node of [...potential.keys()].sort((a, b) => potential[b] - potential[a])) {
      const share = (potential[node] - low) / (high - low || 1);
      strokes.disc(this.places[node], 52 - 12 * share, paint(FIELD(share), 0.85), 0.6);
    }
  }

  /** @param {Strokes} strokes Wider where more people went; what only the map vouches for is faint. */
  #drawEdges(strokes) {
    const { edges } = this.learned;
    const busiest = edges.reduce((most, { traffic }) => Math.max(most, traffic), 1);
    edges.forEach(({ kind, traffic }, index) => {
      if (!this.kinds.get(kind)?.input.checked) return;
      const [way, use] = [this.way(index), Math.sqrt(traffic / busiest)];
      const isPlain = kind === "walk" || kind === "swim";
      const ink = paint(
        rgb(EDGE_COLOURS[kind]),
        isPlain ? (traffic ? 0.12 : 0.05) + 0.6 * use : (traffic ? 0.55 : 0.2) + 0.45 * use,
      );
      strokes.path(way, ink, 1 + 2.5 * use);
      if (isPlain || !traffic) return;
      const tip = aimed(way[way.length - 1], way[way.length - 2]);
      strokes.path([within(tip, [16, 6, 0]), tip.origin, within(tip, [16, -6, 0])], ink, 1.5);
    });
  }
}
