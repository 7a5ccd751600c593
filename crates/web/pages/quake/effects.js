// Projectiles, beams and bursts. Each is drawn from its age alone, so seeking needs no replay.

/** @import { Colour, Game, Vec } from "./types.js" */
/** @import { GameEvent, Reel } from "./reel.js" */
/** @import { Sketch } from "./sketch.js" */

import { UP, add, aimed, distance, jitter, mix, scale } from "./maths.js";
import { FIRE, STEEL, WEAPONS, WHITE, rgb } from "./palette.js";
import { glow, paint } from "./sketch.js";

export const MAX_EFFECT_MS = 700;
const SMOKE_MS = 450;
const SMOKE_SPACING = 14;
/** No hop from one frame to the next takes longer. */
const MAX_HOP_MS = 300;
const SMOKE = rgb(0xb8bcc4);

/** @type {Record<string, { colour: Colour, radius: number, ms: number, sparks: number }>} */
const BURSTS = {
  explosion: { colour: FIRE, radius: 95, ms: 480, sparks: 18 },
  plasma: { colour: rgb(0x6bff6b), radius: 150, ms: 680, sparks: 24 },
  teleport: { colour: rgb(0xb78bff), radius: 50, ms: 550, sparks: 16 },
  blood: { colour: rgb(0xe02424), radius: 14, ms: 350, sparks: 7 },
  pellets: { colour: rgb(0xffe2a8), radius: 9, ms: 260, sparks: 5 },
  nail: { colour: rgb(0xd8d0ff), radius: 7, ms: 200, sparks: 3 },
  bolt: { colour: rgb(0xffe14d), radius: 13, ms: 280, sparks: 5 },
};

/** @type {(sketch: Sketch, reel: Reel, game: Game, timeMs: number) => void} */
export function projectiles(sketch, { flights }, game, timeMs) {
  const last = flights.rowAt(timeMs + MAX_HOP_MS);
  for (let row = flights.rowAt(timeMs - SMOKE_MS) + 1; row <= last; row++) {
    const [endMs, startMs, { shape }] = [flights.get(row, 0), flights.get(row, 1), game.weapons[flights.get(row, 2)]];
    if (startMs >= timeMs) continue;
    const [from, to] = [flights.point(row, 3), flights.point(row, 6)];
    const puffs = shape === "dart" ? 0 : Math.min(Math.ceil(distance(from, to) / SMOKE_SPACING), 12);
    for (let puff = 0; puff < puffs; puff++) {
      const age = (timeMs - startMs - ((endMs - startMs) * puff) / puffs) / SMOKE_MS;
      const centre = add(mix(from, to, puff / puffs), UP, age * 8);
      if (age > 0 && age < 1)
        sketch.effects.disc(centre, 4 + age * 7, paint(mix(FIRE, SMOKE, Math.min(age * 6, 1)), 0.4 * (1 - age)));
    }
    if (endMs < timeMs) continue;
    const at = { ...aimed(from, to), origin: mix(from, to, (timeMs - startMs) / (endMs - startMs)) };
    if (shape === "rocket") {
      sketch.solids.add("tube", at, [0, 0, 0], [16, 5, 5], STEEL);
      sketch.solids.add("gem", at, [8, 0, 0], [9, 5, 5], WEAPONS.rocket, 0.5);
      sketch.effects.disc(add(at.origin, at.forward, -10), 16, glow(FIRE));
      sketch.lights.push({ at: at.origin, radius: 200, colour: scale(FIRE, 0.7) });
    } else if (shape === "grenade") {
      sketch.solids.add("tube", at, [0, 0, 0], [10, 8, 8], WEAPONS.grenade, 0.3);
      sketch.effects.disc(at.origin, 11, glow(WEAPONS.rocket, 0.6));
    } else {
      sketch.solids.add("gem", at, [0, 0, 0], [22, 3, 3], BURSTS.bolt.colour, 1);
    }
  }
}

/** @type {(sketch: Sketch, impact: GameEvent, game: Game, timeMs: number) => void} */
export function burst({ effects, lights }, { at, detail, timeMs: startMs }, game, timeMs) {
  const { colour, radius, ms, sparks } = BURSTS[game.impacts[detail]];
  const age = (timeMs - startMs) / ms;
  if (age >= 1) return;
  const [grown, left] = [Math.sqrt(age), 1 - age];
  effects.disc(at, radius * (0.4 + 0.6 * grown), glow(colour, left));
  if (radius >= 50) {
    effects.disc(at, radius * 0.5 * (0.4 + 0.6 * grown), glow(WHITE, left ** 3));
    lights.push({ at, radius: radius * 3.6, colour: scale(colour, left) });
  }
  for (let spark = 0; spark < sparks; spark++) {
    const way = scale(jitter((startMs % 997) + at[0] * 0.1 + spark), radius * 1.2);
    effects.line(add(at, way, grown * 0.8), add(at, way, grown), glow(colour, left * 1.4), 1.5);
  }
}

/** @type {(sketch: Sketch, from: Vec, to: Vec, age: number, timeMs: number) => void} */
export function lightning({ effects, lights }, from, to, age, timeMs) {
  const bends = Math.min(Math.ceil(distance(from, to) / 36), 40);
  let last = from;
  for (let bend = 1; bend <= bends; bend++) {
    const next = add(
      mix(from, to, bend / bends),
      jitter(bend + (Math.floor(timeMs / 35) % 97)),
      bend < bends ? 3.5 : 0,
    );
    effects.line(last, next, glow(WEAPONS.beam, 0.45 - 0.2 * age), 4, 3);
    effects.line(last, next, glow(WHITE, 0.9), 1.5, 0.8);
    last = next;
  }
  effects.disc(to, 18, glow(WEAPONS.beam, 0.8));
  lights.push({ at: to, radius: 170, colour: scale(WEAPONS.beam, 0.6) });
}

/** @type {(sketch: Sketch, from: Vec, to: Vec, age: number) => void} */
export function rail({ effects }, from, to, age) {
  effects.line(from, to, glow(WEAPONS.rail, 0.6 * (1 - age)), 3, 2 + 4 * age);
  effects.line(from, to, glow(WHITE, (1 - age) ** 2), 1.5, 0.7);
}

/** @type {(sketch: Sketch, volume: [Vec, Vec], colour: Colour, timeMs: number) => void} Motes rise through it. */
export function shimmer({ effects }, [min, max], colour, timeMs) {
  effects.disc(mix(min, max, 0.5), Math.min(distance(min, max) / 2, 60), glow(colour, 0.35));
  for (let mote = 0; mote < 14; mote++) {
    const [x, y, z] = jitter(mote + min[0]).map((part) => (part + 1) / 2);
    const rise = (z + timeMs / 2200) % 1;
    const [width, depth, height] = add(max, min, -1);
    effects.disc(add(min, [x * width, y * depth, rise * height]), 3, glow(colour, 1.4 * Math.sin(rise * Math.PI)));
  }
}
