// What is to be drawn in one frame, beside the map.

/** @import { Colour, Vec } from "./types.js" */
/** @import { Frame } from "./maths.js" */

import { scale, within } from "./maths.js";

/**
 * A colour with its opacity multiplied in. With none at all it adds light.
 * @typedef {[number, number, number, number]} Ink
 */

/** @type {(colour: Colour, opacity?: number) => Ink} */
export const paint = (colour, opacity = 1) => [...scale(colour, opacity), opacity];
/** @type {(colour: Colour, strength?: number) => Ink} */
export const glow = (colour, strength = 1) => [...scale(colour, strength), 0];

export const MAX_LIGHTS = 6;

export class Solids {
  /** @type {Record<"box" | "tube" | "gem", number[]>} */
  shapes = { box: [], tube: [], gem: [] };

  /**
   * `size` is the whole extent: forward, left and up. A tube lies along forward.
   * @type {(shape: "box" | "tube" | "gem", at: Frame, offset: Vec, size: Vec, colour: Colour, shine?: number) => void}
   */
  add(shape, at, offset, size, colour, shine = 0) {
    const axes = [at.forward, at.left, at.up].flatMap((axis, index) => scale(axis, size[index] / 2));
    this.shapes[shape].push(...within(at, offset), ...axes, ...colour, shine);
  }
}

export class Strokes {
  /** @type {number[]} */
  lines = [];
  /** @type {number[]} */
  discs = [];

  /** @type {(from: Vec, to: Vec, ink: Ink, pixels: number, units?: number) => void} The wider of the two widths counts. */
  line(from, to, ink, pixels, units = 0) {
    this.lines.push(...from, ...to, ...ink, pixels, units);
  }

  /** @type {(points: Vec[], ink: Ink, pixels: number) => void} */
  path(points, ink, pixels) {
    points.slice(1).forEach((point, index) => this.line(points[index], point, ink, pixels));
  }

  /** @type {(centre: Vec, radius: number, ink: Ink, softness?: number) => void} */
  disc(centre, radius, ink, softness = 1) {
    this.discs.push(...centre, ...ink, radius, softness);
  }
}

export class Sketch {
  solids = new Solids();
  /** In the viewer's own hands, and so in front of everything. */
  held = new Solids();
  effects = new Strokes();
  /** Explanations, which show faintly through walls when seen from outside. */
  marks = new Strokes();
  /** Of the map. Marks stand out better on a dim one. */
  brightness = 1;
  /** @type {{ at: Vec, radius: number, colour: Colour }[]} */
  lights = [];
  /** @type {Map<number, Vec>} Where each of the map's moving models is. */
  offsets = new Map();
}
