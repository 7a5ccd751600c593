// A map's triangles, and what they block.

/** @import { MapLegend, Vec } from "./types.js" */

import { add, boundsOf, clamp, distance, dot, mix, subtract } from "./maths.js";
import { fetchOk, tables } from "./sheet.js";

/** A corner, its normal and its material. */
const VERTEX_WIDTH = 7;
const TRIANGLE_WIDTH = 3 * VERTEX_WIDTH;
const LAVA = 2;
/** In units. A swept sphere may sink this far into a wall that it grazes. */
const MIN_STEP = 1.5;

export class Scenery {
  /** @type {{ kind: string, owner: number, cells: Float32Array }[]} */
  parts;
  /** @type {Float32Array} */
  #level;

  /** @param {MapLegend | undefined} map */
  static async load(map) {
    return new Scenery(map ? await (await fetchOk(map.url)).arrayBuffer() : new ArrayBuffer(0));
  }

  /** @param {ArrayBuffer} bytes */
  constructor(bytes) {
    this.parts = [...tables(bytes)];
    this.#level =
      this.parts.find((part) => part.kind === "triangles" && part.owner === 0)?.cells ?? new Float32Array(0);
    this.bounds = boundsOf(this.corners());
  }

  /** @returns {Vec[]} One of each of the level's triangles. */
  corners() {
    const cells = this.#level;
    return Array.from({ length: cells.length / TRIANGLE_WIDTH }, (_, triangle) => {
      const at = triangle * TRIANGLE_WIDTH + VERTEX_WIDTH;
      return [cells[at], cells[at + 1], cells[at + 2]];
    });
  }

  /**
   * The share of the way that is free of the level's walls, seen from their open side.
   * @type {(from: Vec, to: Vec) => number}
   */
  clearance([x, y, z], to) {
    const [cells, dx, dy, dz] = [this.#level, to[0] - x, to[1] - y, to[2] - z];
    let free = 1;
    for (let at = 0; at < cells.length; at += TRIANGLE_WIDTH) {
      const nx = cells[at + 3],
        ny = cells[at + 4],
        nz = cells[at + 5];
      const approach = nx * dx + ny * dy + nz * dz;
      const share = (nx * (cells[at] - x) + ny * (cells[at + 1] - y) + nz * (cells[at + 2] - z)) / approach;
      if (approach >= 0 || share < 0 || share >= free || cells[at + 6] === LAVA) continue;
      if (holds(cells, at, x + dx * share, y + dy * share, z + dz * share)) free = share;
    }
    return free;
  }

  /**
   * How far a sphere gets on its way before it touches the level, or a mover at these offsets.
   * @type {(from: Vec, to: Vec, radius: number, offsets: Map<number, Vec>) => Vec}
   */
  sweep(from, to, radius, offsets) {
    const near = this.parts
      .filter(({ kind }) => kind === "triangles")
      .flatMap(({ owner, cells }) => {
        const offset = offsets.get(owner) ?? [0, 0, 0];
        const box = boundsOf([subtract(from, offset), subtract(to, offset)]);
        return trianglesNear(cells, box, radius).map((at) => ({ cells, at, offset }));
      });
    /** @type {(point: Vec) => number} */
    const room = (point) =>
      near.reduce((least, it) => Math.min(least, distanceTo(it.cells, it.at, subtract(point, it.offset))), Infinity);
    const length = distance(from, to);
    let [reached, gap] = [from, room(from)];
    // Under a low ceiling it touches from the start, and may still move away.
    const allowed = Math.min(radius, gap - 0.01);
    for (let way = 0; way < length;) {
      way = Math.min(way + Math.max(gap - radius, MIN_STEP), length);
      const next = mix(from, to, way / length);
      gap = room(next);
      if (gap < allowed || (gap < 2 * MIN_STEP && this.clearance(reached, next) < 1)) break;
      reached = next;
    }
    return reached;
  }
}

/** @type {(cells: Float32Array, box: { min: Vec, max: Vec }, margin: number) => number[]} Where each begins. */
function trianglesNear(cells, { min, max }, margin) {
  const found = [];
  for (let at = 0; at < cells.length; at += TRIANGLE_WIDTH) {
    let isNear = cells[at + 6] !== LAVA;
    for (let axis = 0; axis < 3 && isNear; axis++) {
      const a = cells[at + axis],
        b = cells[at + VERTEX_WIDTH + axis],
        c = cells[at + 2 * VERTEX_WIDTH + axis];
      isNear = Math.max(a, b, c) > min[axis] - margin && Math.min(a, b, c) < max[axis] + margin;
    }
    if (isNear) found.push(at);
  }
  return found;
}

/** @type {(cells: Float32Array, at: number, point: Vec) => number} From a point to a triangle. */
function distanceTo(cells, at, point) {
  /** @type {(offset: number) => Vec} */
  const read = (offset) => [cells[at + offset], cells[at + offset + 1], cells[at + offset + 2]];
  const [normal, corners] = [read(3), [read(0), read(VERTEX_WIDTH), read(2 * VERTEX_WIDTH)]];
  const height = dot(subtract(point, corners[0]), normal);
  if (holds(cells, at, ...add(point, normal, -height))) return Math.abs(height);
  const toSides = corners.map((start, index) => {
    const side = subtract(corners[(index + 1) % 3], start);
    return distance(point, add(start, side, clamp(dot(subtract(point, start), side) / (dot(side, side) || 1), 0, 1)));
  });
  return Math.min(...toSides);
}

/** @type {(cells: Float32Array, at: number, x: number, y: number, z: number) => boolean} For a point in the triangle's plane. */
function holds(cells, at, x, y, z) {
  let area = 0;
  for (let corner = 0; corner < 3; corner++) {
    const a = at + corner * VERTEX_WIDTH,
      b = at + ((corner + 1) % 3) * VERTEX_WIDTH;
    const ax = cells[a] - x,
      ay = cells[a + 1] - y,
      az = cells[a + 2] - z;
    const bx = cells[b] - x,
      by = cells[b + 1] - y,
      bz = cells[b + 2] - z;
    const turn =
      (ay * bz - az * by) * cells[at + 3] + (az * bx - ax * bz) * cells[at + 4] + (ax * by - ay * bx) * cells[at + 5];
    if (turn < -0.01) return false;
    area += turn;
  }
  return area > 0.1;
}
