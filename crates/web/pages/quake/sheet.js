// Reads the tables that `src/quake/sheet.rs` writes.

/** @import { Vec } from "./types.js" */

const KINDS = [
  "progress",
  "track",
  "inventory",
  "items",
  "flights",
  "mover",
  "events",
  "triangles",
  "outlines",
  "liquids",
];

/** @param {ArrayBuffer} bytes */
export function* tables(bytes) {
  const numbers = new Float32Array(bytes);
  for (let at = 0; at < numbers.length;) {
    const [kind, owner, width, count] = numbers.subarray(at, (at += 4));
    yield { kind: KINDS[kind], owner, width, cells: numbers.subarray(at, (at += width * count)) };
  }
}

/** @param {string} url */
export async function fetchOk(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  return response;
}

/** A table that can grow, and whose first column is a time that never goes back. */
export class Rows {
  /** @type {Float32Array} */
  cells = new Float32Array(0);
  count = 0;

  /** @param {number} width */
  constructor(width) {
    this.width = width;
  }

  /** @param {ArrayLike<number>} cells */
  append(cells) {
    const used = this.count * this.width;
    if (used + cells.length > this.cells.length) {
      const grown = new Float32Array(used * 2 + cells.length);
      grown.set(this.cells);
      this.cells = grown;
    }
    this.cells.set(cells, used);
    this.count += cells.length / this.width;
  }

  /** @type {(row: number, column: number) => number} */
  get(row, column) {
    return this.cells[row * this.width + column];
  }

  /** @type {(row: number, column: number) => Vec} */
  point(row, column) {
    const at = row * this.width + column;
    return [this.cells[at], this.cells[at + 1], this.cells[at + 2]];
  }

  /** @param {number} timeMs */
  rowAt(timeMs) {
    return lastUpTo(this.count, (row) => this.get(row, 0), timeMs);
  }
}

/**
 * The last of some rising times that is not after `timeMs`, or -1.
 * @type {(count: number, timeOf: (index: number) => number, timeMs: number) => number}
 */
export function lastUpTo(count, timeOf, timeMs) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(middle) <= timeMs) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
