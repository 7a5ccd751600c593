// The four ways to look at a match.

/** @import { Lens, Vec } from "../quake/types.js" */
/** @import { Scene } from "../quake/scene.js" */
/** @import { Scenery } from "../quake/scenery.js" */

import { UP, add, boundsOf, clamp, frame, mix, scale, within, wrap, zoomOf } from "../quake/maths.js";
import { framing } from "./framing.js";

/** @typedef {"eyes" | "chase" | "overview" | "free"} Mode */

/** @type {{ mode: Mode, label: string, hint: string }[]} */
export const MODES = [
  { mode: "eyes", label: "First person", hint: "Click a name, or press N, to follow another player" },
  { mode: "chase", label: "Chase", hint: "Drag to look round; the wheel zooms; N follows the next player" },
  { mode: "overview", label: "Overview", hint: "Drag to turn; right-drag or W A S D to move; the wheel zooms" },
  { mode: "free", label: "Free", hint: "Drag to look; W A S D to fly; E and Q go up and down; Shift is faster" },
];

/** @type {Vec} Beside the player, who would hide what they aim at. */
const SHOULDER = [0, -34, 54];
/** A wall that is nearer to the eye would be cut open by the picture's near plane. */
const EYE_RADIUS = 9;
/** Wider, so that the eye has room to pull back along a wall. */
const PIVOT_RADIUS = 15;
const DEGREES_PER_PIXEL = 0.25;
/** @type {Lens} */
const OVERVIEW = { eye: UP, pitch: 58, yaw: 0, fov: 40 };
/** The chase camera turns by the mean of the player's view at these times, which irons out flicks. */
const SMOOTHING_MS = [-150, -120, -90, -60, -30, 0, 30, 60, 90];

export class Camera {
  /** @type {Mode} */
  mode = "chase";
  /** The share of the map's height that is shown from outside. */
  cut = 1;
  #chase = { pitch: 12, yaw: 0, range: 150 };
  /** @type {Lens} */
  #free = { eye: [0, 0, 0], pitch: 0, yaw: 0 };
  /** @type {Lens} */
  #last = this.#free;

  /** @param {Vec[]} extent Points that the overview is to show. */
  constructor(extent) {
    this.extent = extent;
    this.bounds = boundsOf(extent);
    this.orbit = { pitch: OVERVIEW.pitch, yaw: 0, target: UP, range: 1000 };
  }

  /** @param {number} aspect Of the picture. */
  frameAll(aspect) {
    Object.assign(this.orbit, framing(this.extent, OVERVIEW.pitch, zoomOf(OVERVIEW), aspect));
  }

  /** @param {Mode} mode The free camera starts from where the last one was. */
  choose(mode) {
    if (mode === "free" && this.mode !== "free") this.#free = { ...this.#last };
    this.mode = mode;
  }

  /** @type {(right: number, down: number) => void} In pixels. */
  turn(right, down) {
    const angles = { eyes: undefined, chase: this.#chase, overview: this.orbit, free: this.#free }[this.mode];
    if (!angles) return;
    angles.yaw -= right * DEGREES_PER_PIXEL;
    angles.pitch = clamp(angles.pitch + down * DEGREES_PER_PIXEL, -89, 89.9);
  }

  /** @param {number} notches Away is positive. */
  zoom(notches) {
    const factor = 1.15 ** notches;
    if (this.mode === "chase") this.#chase.range = clamp(this.#chase.range * factor, 40, 600);
    if (this.mode === "overview") this.orbit.range = clamp(this.orbit.range * factor, 200, 60_000);
    if (this.mode === "free") this.move([-notches * 90, 0, 0]);
  }

  /** @param {Vec} way Forward, left and up; in the overview, about in pixels. */
  move([forward, left, up]) {
    if (this.mode === "free") {
      const axes = frame(UP, this.#free.pitch, this.#free.yaw);
      this.#free.eye = add(add(add(this.#free.eye, axes.forward, forward), axes.left, left), UP, up);
    } else if (this.mode === "overview") {
      const axes = frame(UP, 0, this.orbit.yaw);
      const way = add(add(scale(axes.forward, forward), axes.left, left), UP, up);
      this.orbit.target = add(this.orbit.target, way, this.orbit.range / 1200);
    }
  }

  /** @type {(scene: Scene, scenery: Scenery, player: number, timeMs: number) => Lens} */
  lens(scene, scenery, player, timeMs) {
    const pose = scene.reel.pose(player, timeMs);
    const { min, max } = this.bounds;
    const outside = { isOutside: true, ceiling: this.cut < 1 ? mix(min, max, this.cut)[2] : undefined };
    if (this.mode === "free") {
      this.#last = { ...this.#free, ...outside };
    } else if (this.mode === "overview" || !pose) {
      const { pitch, yaw, target, range } = this.orbit;
      this.#last = { ...OVERVIEW, ...outside, pitch, yaw, eye: add(target, frame(UP, pitch, yaw).forward, -range) };
    } else if (this.mode === "eyes") {
      this.#last = { eye: scene.eye(player, pose, timeMs), pitch: pose.pitch, yaw: pose.yaw, fov: 100 };
    } else {
      const lags = SMOOTHING_MS.map((ms) => wrap((scene.reel.pose(player, timeMs + ms)?.yaw ?? 0) - pose.yaw));
      const yaw = pose.yaw + lags.reduce((sum, lag) => sum + lag) / lags.length + this.#chase.yaw;
      const { pitch, range } = this.#chase;
      const raised = within(frame(pose.origin, 0, yaw), SHOULDER);
      const offsets = scene.moverOffsets(timeMs);
      const pivot = scenery.sweep(pose.origin, raised, PIVOT_RADIUS, offsets);
      const behind = add(pivot, frame(UP, pitch, yaw).forward, -range);
      this.#last = { eye: scenery.sweep(pivot, behind, EYE_RADIUS, offsets), pitch, yaw };
    }
    return this.#last;
  }
}
