// A recording, whole or still growing, that can be asked about any moment. `src/quake/reel.rs` writes the rows.

/** @import { MatchInfo, Vec } from "./types.js" */

import { distance, mix, wrap } from "./maths.js";
import { Rows, tables } from "./sheet.js";

/** A player who has had no row for this long is out of the recorder's sight, or has left. */
const MAX_GAP_MS = 350;
/** In units a millisecond. Nobody runs or falls so fast: it is a teleporter or a spawn. */
const LEAP = 2.5;
const EVENTS = ["shot", "damage", "pickup", "death", "score", "impact", "beam", "jump"];

/**
 * @typedef {object} Pose
 * @property {Vec} origin
 * @property {number} pitch
 * @property {number} yaw
 * @property {boolean} alive
 * @property {boolean} crouched
 * @property {number} powerups A bit for each.
 * @property {boolean} isSeen False if this is only where the player was last seen.
 *
 * @typedef {{ health: number, armour: number, share: number, weapons: number, weapon: number, ammo: Float32Array }} Inventory
 * @typedef {{ timeMs: number, kind: string, player: number, other: number, detail: number, at: Vec, to: Vec }} GameEvent
 */

export class Reel {
  knownMs = -1;
  events = new Rows(11);
  flights = new Rows(9);
  /** @type {Map<number, { kind: number, origin: Vec, rows: Rows }>} */
  items = new Map();
  /** @type {Map<number, Rows>} */
  movers = new Map();
  /** @type {GameEvent[]} */
  deaths = [];

  /** @param {MatchInfo | undefined} matchInfo */
  constructor(matchInfo) {
    this.players = matchInfo?.players ?? [];
    this.tracks = this.players.map(() => new Rows(9));
    this.inventories = this.players.map(() => new Rows(12));
    this.scores = this.players.map(() => new Rows(2));
  }

  /** @param {ArrayBuffer} bytes */
  append(bytes) {
    for (const { kind, owner, width, cells } of tables(bytes)) {
      if (kind === "progress") this.knownMs = cells[0];
      if (kind === "track") this.tracks[owner].append(cells);
      if (kind === "inventory") this.inventories[owner].append(cells);
      if (kind === "flights") this.flights.append(cells);
      if (kind === "events") this.#appendEvents(cells);
      if (kind === "mover") {
        const rows = this.movers.get(owner) ?? new Rows(width);
        this.movers.set(owner, rows);
        rows.append(cells);
      }
      for (let at = 0; kind === "items" && at < cells.length; at += width) {
        const [timeMs, present, index, itemKind, x, y, z] = cells.subarray(at, at + width);
        const item = this.items.get(index) ?? { kind: itemKind, origin: [x, y, z], rows: new Rows(2) };
        this.items.set(index, item);
        item.rows.append([timeMs, present]);
      }
    }
  }

  /** @param {Float32Array} cells */
  #appendEvents(cells) {
    const first = this.events.count;
    this.events.append(cells);
    for (let row = first; row < this.events.count; row++) {
      const kind = EVENTS[this.events.get(row, 1)];
      if (kind === "death") this.deaths.push(this.#event(row));
      if (kind === "score") {
        const { timeMs, player, detail } = this.#event(row);
        this.scores[player].append([timeMs, detail]);
      }
    }
  }

  /** @type {(row: number) => GameEvent} */
  #event(row) {
    const { events } = this;
    const [timeMs, kind, player, other, detail] = [0, 1, 2, 3, 4].map((column) => events.get(row, column));
    return { timeMs, kind: EVENTS[kind], player, other, detail, at: events.point(row, 5), to: events.point(row, 8) };
  }

  /** @type {(afterMs: number, upToMs: number) => GameEvent[]} */
  eventsIn(afterMs, upToMs) {
    const [before, last] = [this.events.rowAt(afterMs), this.events.rowAt(upToMs)];
    return Array.from({ length: Math.max(last - before, 0) }, (_, index) => this.#event(before + 1 + index));
  }

  /** @type {(player: number, timeMs: number) => Pose | undefined} */
  pose(player, timeMs) {
    const track = this.tracks[player];
    if (!track?.count) return undefined;
    const row = Math.max(track.rowAt(timeMs), 0);
    const next = this.continues(player, row) ? row + 1 : row;
    const sinceMs = timeMs - track.get(row, 0);
    const share = sinceMs > 0 && next > row ? sinceMs / (track.get(next, 0) - track.get(row, 0)) : 0;
    const angle = (/** @type {number} */ column) =>
      track.get(row, column) + wrap(track.get(next, column) - track.get(row, column)) * share;
    return {
      origin: mix(track.point(row, 1), track.point(next, 1), share),
      pitch: angle(4),
      yaw: angle(5),
      alive: track.get(row, 6) > 0,
      crouched: track.get(row, 7) > 0,
      powerups: track.get(row, 8),
      isSeen: Math.abs(sinceMs) <= MAX_GAP_MS,
    };
  }

  /**
   * Whether the player moved from this row to the next without a break.
   * @type {(player: number, row: number, rowsOn?: number) => boolean}
   */
  continues(player, row, rowsOn = 1) {
    const [track, next] = [this.tracks[player], row + rowsOn];
    if (next >= track.count) return false;
    const gapMs = track.get(next, 0) - track.get(row, 0);
    const way = distance(track.point(row, 1), track.point(next, 1));
    return gapMs <= MAX_GAP_MS * rowsOn && way <= Math.min(32 + LEAP * gapMs, 220);
  }

  /**
   * Horizontal, in units a second.
   * @type {(player: number, timeMs: number) => number}
   */
  speed(player, timeMs) {
    const [then, now] = [this.pose(player, timeMs - 100), this.pose(player, timeMs)];
    const way = then && now ? Math.hypot(now.origin[0] - then.origin[0], now.origin[1] - then.origin[1]) : 0;
    return way < 130 ? way * 10 : 0;
  }

  /** @type {(player: number, timeMs: number) => Inventory | undefined} */
  inventory(player, timeMs) {
    const rows = this.inventories[player];
    const row = rows?.rowAt(timeMs) ?? -1;
    if (row < 0) return undefined;
    const cells = rows.cells.subarray(row * rows.width, (row + 1) * rows.width);
    const [, health, armour, share, weapons, weapon] = cells;
    if (weapon < 0) return undefined;
    return { health, armour, share, weapons, weapon, ammo: cells.subarray(6) };
  }

  /** @type {(player: number, timeMs: number) => number} */
  frags(player, timeMs) {
    const row = this.scores[player].rowAt(timeMs);
    return row < 0 ? 0 : this.scores[player].get(row, 1);
  }

  /** @type {(model: number, timeMs: number) => Vec | undefined} */
  moverOffset(model, timeMs) {
    const rows = this.movers.get(model);
    const row = rows?.rowAt(timeMs) ?? -1;
    if (!rows || row < 0) return undefined;
    const gapMs = row + 1 < rows.count ? rows.get(row + 1, 0) - rows.get(row, 0) : Infinity;
    if (gapMs > 120) return rows.point(row, 1);
    return mix(rows.point(row, 1), rows.point(row + 1, 1), (timeMs - rows.get(row, 0)) / gapMs);
  }
}
