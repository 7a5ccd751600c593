// One moment of a recording, put together for the renderer.

/** @import { Legend, Lens, Vec } from "./types.js" */
/** @import { GameEvent, Pose, Reel } from "./reel.js" */

import { MAX_EFFECT_MS, burst, lightning, projectiles, rail, shimmer } from "./effects.js";
import { UP, add, distance, frame, scale, within } from "./maths.js";
import { figure, gun, pickup } from "./models.js";
import { FIRE, POWERUPS, WHITE, playerColours, rgb } from "./palette.js";
import { Sketch, glow } from "./sketch.js";

/** A little more than the time between two bolts, so that a held beam does not flicker. */
const BOLT_MS = 115;
const RECOIL_MS = 180;
const FLASH_MS = 60;
const DEAD_EYE = -12;
/** @type {Vec} */
const HAND = [21, -8, -10];
/** @type {Vec} */
const MUZZLE = [32, -8, -9];

export class Scene {
  /**
   * @param {Legend} legend
   * @param {Reel} reel
   */
  constructor(legend, reel) {
    this.legend = legend;
    this.reel = reel;
    this.colours = playerColours(reel.players);
  }

  /**
   * The eye follows a step up over a moment, as it does in the game.
   * @type {(player: number, pose: Pose, timeMs: number) => Vec}
   */
  eye(player, pose, timeMs) {
    const { eye, crouchedEye } = this.legend.game;
    const [x, y, z] = pose.origin;
    const earlier = [20, 40, 60].map((ms) => this.reel.pose(player, timeMs - ms)?.origin[2] ?? z);
    const lag = earlier.reduce((sum, then) => sum + (z - then > 0 && z - then < 40 ? z - then : 0), 0) / 4;
    return [x, y, z - Math.min(lag, 14) + (!pose.alive ? DEAD_EYE : pose.crouched ? (crouchedEye ?? eye) : eye)];
  }

  /**
   * `self` is the player through whose eyes the lens looks, if any.
   * @type {(lens: Lens, timeMs: number, self?: number) => Sketch}
   */
  sketch(lens, timeMs, self) {
    const [sketch, { reel, legend }] = [new Sketch(), this];
    const recent = reel.eventsIn(timeMs - MAX_EFFECT_MS, timeMs);
    this.#addFixtures(sketch, timeMs);
    reel.players.forEach((_, player) => {
      const pose = reel.pose(player, timeMs);
      if (pose?.isSeen) this.#addPlayer(sketch, player, pose, recent, timeMs, player === self ? lens : undefined);
    });
    projectiles(sketch, reel, legend.game, timeMs);
    // The flash of one's own arrival would be all that one sees.
    const blinds = (/** @type {GameEvent} */ { at, detail }) =>
      legend.game.impacts[detail] === "teleport" && distance(at, lens.eye) < 80;
    recent
      .filter((event) => event.kind === "impact" && !blinds(event))
      .forEach((impact) => burst(sketch, impact, legend.game, timeMs));
    return sketch;
  }

  /** @type {(timeMs: number) => Map<number, Vec>} By model. */
  moverOffsets(timeMs) {
    const movers = this.legend.map?.movers ?? [];
    return new Map(movers.map(({ model, rest }) => [model, this.reel.moverOffset(model, timeMs) ?? rest]));
  }

  /** @type {(sketch: Sketch, timeMs: number) => void} */
  #addFixtures(sketch, timeMs) {
    const { map, game } = this.legend;
    sketch.offsets = this.moverOffsets(timeMs);
    for (const volume of map?.teleporters ?? []) shimmer(sketch, volume, rgb(0xb78bff), timeMs);
    for (const volume of map?.pushes ?? []) shimmer(sketch, volume, rgb(0x5fe0d0), timeMs);
    for (const { kind, origin, rows } of this.reel.items.values()) {
      const [item, row] = [game.items[kind], rows.rowAt(timeMs)];
      const centre = add(origin, [item.centre[0], item.centre[1], Math.min(item.centre[2], 16)]);
      if (row >= 0 && rows.get(row, 1)) pickup(sketch, item, game, centre, timeMs);
    }
  }

  /** @type {(sketch: Sketch, player: number, pose: Pose, recent: GameEvent[], timeMs: number, own?: Lens) => void} */
  #addPlayer(sketch, player, pose, recent, timeMs, own) {
    const { weapons } = this.legend.game;
    const shot = recent.findLast((event) => event.kind === "shot" && event.player === player);
    const held = this.reel.inventory(player, timeMs)?.weapon ?? shot?.detail;
    const weapon = held === undefined ? "pellets" : weapons[held].shape;
    const pace = Math.min(this.reel.speed(player, timeMs) / 320, 1);
    const sight = own
      ? frame(own.eye, own.pitch, own.yaw)
      : frame(add(pose.origin, UP, pose.crouched ? -2 : 20), pose.pitch, pose.yaw);
    const [muzzle, sinceShotMs] = [within(sight, MUZZLE), timeMs - (shot?.timeMs ?? -Infinity)];
    if (!own) {
      figure(sketch, pose, {
        colour: this.colours[player],
        weapon,
        stride: 38 * pace * Math.sin(timeMs / 70 + player),
      });
    } else if (pose.alive) {
      const recoil = Math.max(1 - sinceShotMs / RECOIL_MS, 0) * (weapon === "melee" ? -7 : 3);
      const hand = within(sight, add(HAND, [-recoil, 0, 0.35 * pace * Math.sin(timeMs / 80)]));
      gun(sketch.held, { ...sight, origin: hand }, weapon, 0.62);
    }
    if (sinceShotMs < FLASH_MS && weapon !== "melee" && weapon !== "beam") {
      sketch.effects.disc(muzzle, own ? 5 : 11, glow(FIRE));
      sketch.lights.push({ at: muzzle, radius: 170, colour: scale(WHITE, 0.3) });
    }
    const aura = POWERUPS.find((_, bit) => bit < 2 && pose.powerups & (1 << bit));
    if (aura && pose.alive) sketch.lights.push({ at: pose.origin, radius: 230, colour: aura });
    if (aura && pose.alive && !own) sketch.effects.disc(pose.origin, 48, glow(aura, 0.5));

    const beam = recent.findLast((event) => event.kind === "beam" && event.player === player);
    if (!beam) return;
    const sinceBeamMs = timeMs - beam.timeMs;
    if (weapons.some(({ shape }) => shape === "rail"))
      rail(sketch, add(beam.at, UP, -4), beam.to, sinceBeamMs / MAX_EFFECT_MS);
    else if (sinceBeamMs < BOLT_MS) lightning(sketch, muzzle, beam.to, sinceBeamMs / BOLT_MS, timeMs);
  }
}
