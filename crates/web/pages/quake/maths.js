// Vectors and views. Z is up, and angles are in degrees.

/** @import { Lens, Vec } from "./types.js" */

export const RADIANS = Math.PI / 180;
/** @type {Vec} */
export const UP = [0, 0, 1];

/** @type {(a: Vec, b: Vec, times?: number) => Vec} */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @type {(a: Vec, b: Vec) => Vec} */
export const subtract = (a, b) => add(a, b, -1);
/** @type {(a: Vec, times: number) => Vec} */
export const scale = (a, times) => [a[0] * times, a[1] * times, a[2] * times];
/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vec, b: Vec) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
/** @type {(a: Vec, b: Vec, share: number) => Vec} */
export const mix = (a, b, share) => add(a, subtract(b, a), share);
/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** @type {(degrees: number) => number} */
export const wrap = (degrees) => degrees - 360 * Math.round(degrees / 360);

/** @type {(points: Vec[]) => { min: Vec, max: Vec }} */
export function boundsOf(points) {
  /** @type {(pick: (a: number, b: number) => number) => Vec} */
  const extreme = (pick) =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])], points[0] ?? [0, 0, 0]);
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

/**
 * From -1 to 1, and always the same for one seed, so that a moment looks the same whenever it is drawn.
 * @type {(seed: number) => Vec}
 */
export const jitter = (seed) => [scatter(seed), scatter(seed + 0.37), scatter(seed + 0.71)];
/** @type {(seed: number) => number} */
const scatter = (seed) => (Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1) * 2 - 1;

/**
 * A place and its axes.
 * @typedef {{ origin: Vec, forward: Vec, left: Vec, up: Vec }} Frame
 * @type {(origin: Vec, pitch: number, yaw: number) => Frame}
 */
export function frame(origin, pitch, yaw) {
  const [sin, cos] = [Math.sin(yaw * RADIANS), Math.cos(yaw * RADIANS)];
  const [dip, level] = [Math.sin(pitch * RADIANS), Math.cos(pitch * RADIANS)];
  return { origin, forward: [cos * level, sin * level, -dip], left: [-sin, cos, 0], up: [cos * dip, sin * dip, level] };
}

/** @type {(from: Vec, to: Vec) => Frame} */
export function aimed(from, to) {
  const [x, y, z] = subtract(to, from);
  return frame(from, Math.atan2(-z, Math.hypot(x, y)) / RADIANS, Math.atan2(y, x) / RADIANS);
}

/** @type {(at: Frame, offset: Vec) => Vec} */
export const within = (at, [x, y, z]) => add(add(add(at.origin, at.forward, x), at.left, y), at.up, z);

/** @type {(lens: Lens) => number} How many half pictures high a thing is that is as high as it is far. */
export const zoomOf = (lens) => 4 / 3 / Math.tan(((lens.fov ?? 90) * RADIANS) / 2);

/**
 * From the world to clip space, with no far plane.
 * @type {(lens: Lens, aspect: number) => DOMMatrix}
 */
export function projection(lens, aspect) {
  const [zoom, near, [x, y, z]] = [zoomOf(lens), lens.isOutside ? 12 : 3, lens.eye];
  // Where forward, left, up and the eye go.
  const columns = [
    [0, 0, 1, 1],
    [-zoom / aspect, 0, 0, 0],
    [0, zoom, 0, 0],
    [0, 0, -2 * near, 0],
  ];
  return new DOMMatrix(columns.flat()).rotate(0, -lens.pitch, 0).rotate(0, 0, -lens.yaw).translate(-x, -y, -z);
}
