// Players, guns and items, built from boxes, tubes and gems.

/** @import { Colour, Game, Item, Vec, WeaponShape } from "./types.js" */
/** @import { Frame } from "./maths.js" */
/** @import { Pose } from "./reel.js" */
/** @import { Sketch, Solids } from "./sketch.js" */

import { UP, add, frame, scale, within } from "./maths.js";
import { INVISIBILITY, POWERUPS, STEEL, WEAPONS, WHITE, armourColour, rgb } from "./palette.js";
import { glow } from "./sketch.js";

const DARK = rgb(0x23272f);

/**
 * Each part's shape, offset and size, and whether it has the weapon's own colour.
 * @type {Record<WeaponShape, ["box" | "tube" | "gem", Vec, Vec, boolean][]>}
 */
const GUNS = {
  melee: [
    ["tube", [2, 0, 0], [26, 2, 2], false],
    ["box", [12, 0, 2], [7, 1, 9], true],
  ],
  pellets: [
    ["tube", [6, 1.3, 0], [22, 2.8, 2.8], false],
    ["tube", [6, -1.3, 0], [22, 2.8, 2.8], false],
    ["box", [-2, 0, -1.5], [16, 4.4, 3.4], true],
  ],
  bullets: [
    ["tube", [9, 0, 0], [18, 2.6, 2.6], false],
    ["box", [-3, 0, 0], [15, 4, 5], true],
    ["box", [0, 0, -5], [3, 2.4, 7], false],
  ],
  dart: [
    ["tube", [8, 2, 0], [14, 2.4, 2.4], false],
    ["tube", [8, -2, 0], [14, 2.4, 2.4], false],
    ["box", [-3, 0, 0], [13, 7, 4.6], true],
  ],
  grenade: [
    ["tube", [5, 0, 0], [18, 5.6, 5.6], false],
    ["tube", [-2, 0, -1], [9, 8.4, 8.4], true],
  ],
  rocket: [
    ["tube", [1, 0, 0], [30, 5.6, 5.6], false],
    ["tube", [14, 0, 0], [5, 7, 7], true],
    ["tube", [2, 0, 0], [2, 6.4, 6.4], true],
    ["tube", [-12, 0, 0], [5, 7, 7], true],
  ],
  beam: [
    ["box", [-2, 0, 0], [18, 5, 4.6], false],
    ["tube", [9, 0, 0], [2, 6.4, 6.4], true],
    ["tube", [5, 0, 0], [2, 7, 7], true],
    ["gem", [14, 0, 0], [10, 3.4, 3.4], true],
  ],
  rail: [
    ["box", [2, 0, 0], [32, 3, 4.4], false],
    ["box", [5, 0, 0], [20, 4, 1.6], true],
    ["box", [-8, 0, 2.6], [8, 2, 2], true],
  ],
};

/** @type {(solids: Solids, at: Frame, shape: WeaponShape, size?: number) => void} */
export function gun(solids, at, shape, size = 1) {
  for (const [form, offset, extent, isColoured] of GUNS[shape]) {
    solids.add(
      form,
      at,
      scale(offset, size),
      scale(extent, size),
      isColoured ? WEAPONS[shape] : STEEL,
      isColoured ? 0.25 : 0,
    );
  }
}

/**
 * @param {Sketch} sketch
 * @param {Pose} pose
 * @param {{ colour: Colour, weapon: WeaponShape, stride: number }} look `stride` is the legs' angle.
 */
export function figure({ solids }, pose, { colour, weapon, stride }) {
  const dull = scale(colour, 0.5);
  if (!pose.alive) {
    const lying = frame(add(pose.origin, UP, -19), 0, pose.yaw);
    solids.add("box", lying, [0, 0, 0], [20, 18, 9], dull);
    solids.add("box", lying, [-16, 0, 0], [10, 10, 9], dull);
    [5, -5].forEach((side) => solids.add("box", lying, [21, side, -1], [22, 7, 7], DARK));
    return;
  }
  const stoop = pose.crouched ? -22 : 0;
  const trunk = frame(add(pose.origin, UP, stoop), 0, pose.yaw);
  const head = frame(within(trunk, [0, 0, 25]), pose.pitch * 0.6, pose.yaw);
  solids.add("box", head, [4.6, 0, 0.6], [2.4, 8.4, 3], WHITE, 1);
  if (pose.powerups & INVISIBILITY) return;
  solids.add("box", head, [0, 0, 0], [10, 10, 10], colour, 0.2);
  solids.add("box", trunk, [0, 0, 12], [12, 18, 15], colour, 0.2);
  solids.add("box", trunk, [0, 0, 2], [10, 14, 6], DARK);
  solids.add("box", trunk, [-8, 0, 12], [5, 12, 12], dull);
  const arms = frame(within(trunk, [0, 0, 14]), pose.pitch, pose.yaw);
  for (const side of [1, -1]) {
    const leg = frame(within(trunk, [0, 4.6 * side, 1]), pose.crouched ? -80 : stride * side, pose.yaw);
    solids.add("box", leg, [0, 0, -10], [7.4, 7, 20], dull);
    solids.add("box", leg, [1.4, 0, -22], [10.4, 7.4, 6], DARK);
    solids.add("box", arms, [0, 11.5 * side, 2], [9, 6, 8], colour, 0.2);
    solids.add("box", arms, [6, 10 * side, -3], [15, 4.6, 4.6], dull);
  }
  gun(solids, { ...arms, origin: within(arms, [15, -5, -2]) }, weapon);
}

/** @type {(sketch: Sketch, item: Item, game: Game, centre: Vec, timeMs: number) => void} */
export function pickup({ solids, effects }, { shape, detail }, game, centre, timeMs) {
  const still = frame(centre, 0, 0);
  const turning = frame(add(centre, UP, 6 + 2 * Math.sin(timeMs / 350 + centre[0])), 0, timeMs / 10);
  const halo = (/** @type {Colour} */ colour) => effects.disc(turning.origin, 34, glow(colour, 0.3));
  if (shape === "armour") {
    const colour = armourColour(detail);
    solids.add("box", turning, [0, 0, 5], [11, 24, 14], colour, 0.3);
    solids.add("box", turning, [0, 0, -6], [9, 16, 10], scale(colour, 0.75), 0.3);
    [10, -10].forEach((side) => solids.add("box", turning, [0, side, 13], [12, 9, 5], colour, 0.5));
    halo(colour);
  } else if (shape === "weapon") {
    gun(solids, turning, game.weapons[detail].shape, 1.4);
    halo(WEAPONS[game.weapons[detail].shape]);
  } else if (shape === "powerup") {
    solids.add("gem", turning, [0, 0, 4], [26, 26, 36], POWERUPS[detail], 0.45);
    halo(POWERUPS[detail]);
  } else if (shape === "health") {
    const [size, colour] = detail >= 100 ? [26, rgb(0x3d8bff)] : [detail >= 10 ? 17 : 9, rgb(0x35c46a)];
    const [bar, arm] = [size * 0.24, size * 0.7];
    solids.add("box", still, [0, 0, -5], [size, size, size], rgb(0xe8edf2));
    /** @type {Vec[]} */
    const crosses = [
      [size + 1, bar, arm],
      [size + 1, arm, bar],
      [bar, size + 1, arm],
      [arm, size + 1, bar],
      [bar, arm, size + 1],
      [arm, bar, size + 1],
    ];
    crosses.forEach((extent) => solids.add("box", still, [0, 0, -5], extent, colour, 0.6));
    if (detail >= 100) halo(colour);
  } else if (shape === "ammo") {
    const user = game.weapons.findLast((weapon) => weapon.ammo === detail);
    solids.add("box", still, [0, 0, -8], [20, 14, 14], STEEL);
    solids.add("box", still, [0, 0, -7], [21, 15, 5], WEAPONS[user?.shape ?? "melee"], 0.4);
  } else if (shape === "shard") {
    solids.add("gem", turning, [0, 0, -4], [5, 10, 16], armourColour(0), 0.3);
  } else {
    solids.add("box", turning, [0, 0, -4], [10, 16, 20], rgb(0xa9793f));
    solids.add("box", turning, [5, 0, -7], [4, 11, 9], rgb(0x7a552b));
  }
}
