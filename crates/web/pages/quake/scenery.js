// A map's triangles, and what they block.

/** @import { MapLegend, Vec } from "./types.js" */

import { boundsOf } from "./maths.js";
import { fetchOk, tables } from "./sheet.js";

/** A corner, its normal and its material. */
const VERTEX_WIDTH = 7;
const TRIANGLE_WIDTH = 3 * VERTEX_WIDTH;
const LAVA = 2;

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
      if (this.#holds(at, x + dx * share, y + dy * share, z + dz * share)) free = share;
    }
    return free;
  }

  /** @type {(at: number, x: number, y: number, z: number) => boolean} For a point in the triangle's plane. */
  #holds(at, x, y, z) {
    const cells = this.#level;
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
}
