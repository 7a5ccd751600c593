// The canvas. It moves on with every frame of the game, and is drawn only when it has changed.

import { COLOURS, FLASH, drawFigure } from "./figure.js";
import { SPARK_FRAMES, drawBox, drawSpark, sparkOn } from "./marks.js";
import { blend, poseOf } from "./poses.js";
import { drawScenery } from "./scenery.js";

/** @import { Spark } from "./marks.js" */
/** @import { Pose } from "./poses.js" */
/** @import { Player, Rect, Rules } from "./protocol.js" */
/** @typedef {{player: Player, pose: Pose, hitBox: Rect | null, hitBoxAge: number}} Actor */

/** In the game's units. This much is always in view, which takes in the highest jump. */
const MIN_HEIGHT = 6.2;
const FLOOR_DEPTH = 0.65;
/** The room beyond a fighter, and beyond a wall. */
const MARGIN = 2.6;
const WALL_MARGIN = 0.6;
/** From the end of the stage to the wall: room for a fighter who lies there. */
const HALF_BODY = 1;
/** A hit box lasts three frames, which is too short to see, so it fades over these. */
const AFTERGLOW_FRAMES = 14;
const HURT_COLOUR = "#6fdc8c";
const HIT_COLOUR = "#ff4d5e";
const MAX_PIXEL_RATIO = 2;
const IS_CALM = matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Stage {
  #pen;
  #rules;
  /** @type {Actor[]} */
  #actors = [];
  /** @type {Spark[]} */
  #sparks = [];
  #camera = { x: 0, width: 0 };
  #showsBoxes = false;
  #isDue = false;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Rules} rules
   */
  constructor(pen, rules) {
    this.#pen = pen;
    this.#rules = rules;
    new ResizeObserver(() => this.#draw()).observe(pen.canvas);
  }

  /** @param {boolean} isShown */
  showBoxes(isShown) {
    this.#showsBoxes = isShown;
    this.#redraw();
  }

  /** @param {Player[]} players */
  reset(players) {
    this.#actors = players.map((player) => ({ player, pose: poseOf(player, this.#rules), hitBox: null, hitBoxAge: 0 }));
    this.#sparks = [];
    this.#follow(1);
    this.#redraw();
  }

  /** @param {Player[]} players */
  advance(players) {
    this.#sparks = this.#sparks.filter((spark) => ++spark.age < SPARK_FRAMES);
    this.#actors = this.#actors.map((actor, side) => {
      const player = players[side];
      if (player.status.startsWith("Fresh") && player.status !== actor.player.status) {
        this.#sparks.push(sparkOn(player, players[1 - side], actor.player.health - player.health));
      }
      const target = poseOf(player, this.#rules);
      const pose = {
        ...blend(actor.pose, target, player.action in this.#rules.attacks ? 0.85 : 0.4),
        spin: target.spin,
      };
      return {
        player,
        pose,
        hitBox: player.hit_box ?? actor.hitBox,
        hitBoxAge: player.hit_box ? 0 : actor.hitBoxAge + 1,
      };
    });
    this.#follow(0.15);
    this.#redraw();
  }

  /** @param {number} share How much of the way to where it should be the camera goes. */
  #follow(share) {
    const [one, other] = this.#actors.map(({ player }) => player.x);
    this.#camera.x += ((one + other) / 2 - this.#camera.x) * share;
    this.#camera.width += (Math.abs(one - other) + 2 * MARGIN - this.#camera.width) * share;
  }

  #redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  /**
   * Fits the canvas to its place, and sets the pen to the game's units.
   * @param {number} wallX
   */
  #aim(wallX) {
    const { canvas } = this.#pen;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.max(Math.round(size * ratio), 1),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const reach = wallX + WALL_MARGIN;
    const scale = Math.min(height / MIN_HEIGHT, width / Math.min(this.#camera.width, 2 * reach));
    const halfWidth = width / scale / 2;
    const leeway = Math.max(reach - halfWidth, 0);
    const jolt = this.#sparks.find(({ isBlocked, age }) => !isBlocked && age < 6 && !IS_CALM);
    const x = Math.min(Math.max(this.#camera.x, -leeway), leeway) + (jolt ? 0.04 * (-1) ** jolt.age : 0);
    const bottom = (-FLOOR_DEPTH * height) / MIN_HEIGHT / scale;
    this.#pen.setTransform(scale, 0, 0, -scale, width / 2 - x * scale, height + bottom * scale);
    return { x, halfWidth, bottom, top: bottom + height / scale };
  }

  #draw() {
    const pen = this.#pen;
    const wallX = this.#rules.stage_half_width + HALF_BODY;
    drawScenery(pen, this.#aim(wallX), wallX);
    pen.fillStyle = "rgb(10 5 15 / 45%)";
    for (const { player } of this.#actors) {
      const size = 1 / (1 + player.y / 3);
      pen.beginPath();
      pen.ellipse(player.x, 0, 0.75 * size, 0.13 * size, 0, 0, 2 * Math.PI);
      pen.fill();
    }
    const isAttacking = (/** @type {number} */ side) => this.#actors[side]?.player.action in this.#rules.attacks;
    for (const side of isAttacking(1) && !isAttacking(0) ? [0, 1] : [1, 0]) this.#drawActor(side);
    if (this.#showsBoxes) this.#actors.forEach((actor) => this.#drawBoxes(actor));
    this.#sparks.forEach((spark) => drawSpark(pen, spark));
  }

  /** @param {number} side */
  #drawActor(side) {
    const { player, pose } = this.#actors[side];
    const isStruck = ["FreshHit", "Hit"].includes(player.status) && player.action_frames < 4;
    drawFigure(this.#pen, player, pose, isStruck && !IS_CALM ? FLASH : COLOURS[side]);
  }

  /** @param {Actor} actor */
  #drawBoxes({ player, hitBox, hitBoxAge }) {
    if (player.hurt_box) drawBox(this.#pen, player.hurt_box, HURT_COLOUR, 0.7);
    const strength = hitBoxAge ? 0.6 * (1 - hitBoxAge / AFTERGLOW_FRAMES) : 1;
    if (hitBox && strength > 0) drawBox(this.#pen, hitBox, HIT_COLOUR, strength);
  }
}
