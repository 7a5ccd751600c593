// Where the overview stands at first, so that the whole map fills the picture.

/** @import { Vec } from "../quake/types.js" */

import { boundsOf, dot, frame, mix, within } from "../quake/maths.js";

/** A little askew, since walls that are seen edge-on vanish. */
const YAWS = [78, 168, 102, 192, 60, 120, 150, 210];
const FILL = 0.93;
const MIN_RANGE = 600;

/**
 * `zoom` is the lens's, and `aspect` the picture's width over its height.
 * @type {(points: Vec[], pitch: number, zoom: number, aspect: number) => { yaw: number, target: Vec, range: number }}
 */
export function framing(points, pitch, zoom, aspect) {
  const candidates = YAWS.map((yaw) => {
    const axes = frame([0, 0, 0], pitch, yaw);
    const seen = points.map(
      (point) => /** @type {Vec} */ ([axes.forward, axes.left, axes.up].map((axis) => dot(point, axis))),
    );
    const { min, max } = boundsOf(seen);
    const centre = mix(min, max, 0.5);
    const needed = (/** @type {Vec} */ [depth, left, up]) =>
      (Math.max(Math.abs(left - centre[1]) / aspect, Math.abs(up - centre[2])) * zoom) / FILL - (depth - centre[0]);
    return {
      yaw,
      target: within(axes, centre),
      range: seen.reduce((most, point) => Math.max(most, needed(point)), MIN_RANGE),
    };
  });
  return candidates.reduce((best, next) => (next.range < best.range * 0.95 ? next : best));
}
