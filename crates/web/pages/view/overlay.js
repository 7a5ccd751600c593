// A switch for something that is drawn over the map, with its meaning and the key to its marks.

/** @import { Colour } from "../quake/types.js" */

import { make } from "../shared/dom.js";
import { css } from "../quake/palette.js";

/** @typedef {"blob" | "dot" | "thick" | "thin" | "post"} Shape */

/** @type {(shape: Shape, colour: Colour) => HTMLElement} */
export function swatch(shape, colour) {
  const element = make("span", `swatch ${shape}`);
  element.style.color = css(colour);
  return element;
}

/** @type {(shape: Shape, colour: Colour, text: string) => HTMLElement} */
export const keyLine = (shape, colour, text) => make("div", "key-line", swatch(shape, colour), text);

export class Overlay {
  #input = Object.assign(make("input"), { type: "checkbox" });

  /**
   * @param {{ title: string, meaning: string, isOn: boolean }} about
   * @param {HTMLElement[]} key Shown while it is on.
   */
  constructor({ title, meaning, isOn }, ...key) {
    this.#input.checked = isOn;
    const label = make("label", "switch", this.#input, title);
    this.element = make("div", "overlay", label, make("p", "", meaning), make("div", "key", ...key));
  }

  get isOn() {
    return this.#input.checked;
  }
}
