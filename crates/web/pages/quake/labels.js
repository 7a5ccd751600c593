// Text that stands over places in the picture.

/** @import { Colour, Lens, Vec } from "./types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Scenery } from "./scenery.js" */

import { make, setText } from "../shared/dom.js";
import { UP, add, projection } from "./maths.js";
import { INVISIBILITY, css } from "./palette.js";

/** @typedef {{ at: Vec, text: string, colour: Colour }} Label */

/** In pixels. A label that would cover an earlier one moves up a line. */
const HALF_LETTER = 4;
const LINE = 14;
const MIN_DEPTH = 24;

/**
 * From inside the map, only for those who are in sight.
 * @type {(scene: Scene, scenery: Scenery, lens: Lens, timeMs: number, skipped?: number) => Label[]}
 */
export function nameTags({ reel, colours }, scenery, lens, timeMs, skipped) {
  return reel.players.flatMap(({ name }, player) => {
    const pose = reel.pose(player, timeMs);
    if (!pose?.isSeen || !pose.alive || player === skipped) return [];
    const isHidden = !lens.isOutside && (pose.powerups & INVISIBILITY || scenery.clearance(lens.eye, pose.origin) < 1);
    return isHidden ? [] : [{ at: add(pose.origin, UP, 38), text: name, colour: colours[player] }];
  });
}

export class Labels {
  element = make("div", "labels");
  /** @type {HTMLElement[]} */
  #pool = [];

  /** @type {(labels: Label[], lens: Lens) => void} */
  show(labels, lens) {
    const { clientWidth: width, clientHeight: height } = this.element;
    const matrix = projection(lens, width / height);
    while (this.#pool.length < labels.length) this.#pool.push(this.element.appendChild(make("bdi")));
    /** @type {{ x: number, y: number, reach: number }[]} */
    const taken = [];
    this.#pool.forEach((element, index) => {
      const label = labels[index];
      const clip = matrix.transformPoint(new DOMPoint(...(label?.at ?? lens.eye)));
      element.hidden = !(clip.w >= MIN_DEPTH);
      if (element.hidden) return;
      const [x, reach] = [((1 + clip.x / clip.w) * width) / 2, label.text.length * HALF_LETTER];
      let y = ((1 - clip.y / clip.w) * height) / 2;
      while (taken.some((other) => Math.abs(other.x - x) < other.reach + reach && Math.abs(other.y - y) < LINE))
        y -= LINE;
      taken.push({ x, y, reach });
      element.style.transform = `translate(${x}px, ${y}px) translate(-50%, -100%)`;
      element.style.color = css(label.colour);
      setText(element, label.text);
    });
  }
}
