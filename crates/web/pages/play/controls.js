// Keys and mouse. The view turns here at once; all else waits for the game's next tick.

/** @import { Game } from "../quake/types.js" */

import { weaponKeys } from "../quake/hud.js";
import { clamp, wrap } from "../quake/maths.js";
import { settings } from "./settings.js";

/** Quake's own, so that a player's sensitivity carries over. */
const DEGREES_PER_COUNT = 0.022;
const KEY_DEGREES_PER_MS = 0.16;
const WHEEL_PAUSE_MS = 90;

/** By the key's place, whatever the layout prints on it. */
const BINDINGS = new Map(
  Object.entries({
    forward: ["KeyW", "ArrowUp"],
    back: ["KeyS", "ArrowDown"],
    left: ["KeyA"],
    right: ["KeyD"],
    turnLeft: ["ArrowLeft"],
    turnRight: ["ArrowRight"],
    jump: ["Space", "Mouse2"],
    crouch: ["KeyC", "ShiftLeft"],
    fire: ["Mouse0", "KeyF"],
  }).flatMap(([action, codes]) => codes.map((code) => [code, action])),
);

export class Controls {
  pitch = 0;
  yaw = 0;
  #turns = 0;
  #isActive = false;
  #wheelMs = 0;
  /** @type {Set<string>} */
  #down = new Set();

  /**
   * @param {Game} game
   * @param {(message: object) => void} send
   * @param {(step: number) => number | undefined} nextWeapon
   */
  constructor(game, send, nextWeapon) {
    this.game = game;
    this.send = send;
    /** @type {<K extends keyof DocumentEventMap>(type: K, handle: (event: DocumentEventMap[K]) => void) => void} */
    const listen = (type, handle) =>
      document.addEventListener(type, (event) => this.#isActive && handle(event), { passive: false });
    listen("keydown", (event) => this.#press(event, event.code));
    listen("keyup", (event) => this.#release(event.code));
    listen("mousedown", (event) => this.#press(event, `Mouse${event.button}`));
    listen("mouseup", (event) => this.#release(`Mouse${event.button}`));
    listen("contextmenu", (event) => event.preventDefault());
    listen("mousemove", ({ movementX, movementY }) => {
      const degrees = DEGREES_PER_COUNT * settings.sensitivity();
      this.#turn(movementY * degrees * (settings.invert() ? -1 : 1), -movementX * degrees);
    });
    listen("wheel", (event) => {
      event.preventDefault();
      if (event.timeStamp - this.#wheelMs < WHEEL_PAUSE_MS || !event.deltaY) return;
      this.#wheelMs = event.timeStamp;
      this.#report(nextWeapon(-Math.sign(event.deltaY)));
    });
  }

  /** @param {boolean} isActive Keys that are let go of elsewhere must not stay down. */
  activate(isActive) {
    this.#isActive = isActive;
    this.#down.clear();
    this.#report();
  }

  /** @param {{ pitch: number, yaw: number, turns: number }} view As a spawn or a teleporter has set it. */
  obey({ pitch, yaw, turns }) {
    [this.pitch, this.yaw, this.#turns] = [pitch, yaw, turns];
    this.#report();
  }

  /** @param {number} elapsedMs */
  turnByKeys(elapsedMs) {
    const way = this.#axis("turnLeft", "turnRight");
    if (way) this.#turn(0, way * KEY_DEGREES_PER_MS * elapsedMs);
  }

  /** @type {(pitch: number, yaw: number) => void} */
  #turn(pitch, yaw) {
    [this.pitch, this.yaw] = [clamp(this.pitch + pitch, ...this.game.pitchLimits), wrap(this.yaw + yaw)];
    this.#report();
  }

  /** @type {(event: Event, code: string) => void} */
  #press(event, code) {
    const weapon = weaponKeys(this.game).findIndex((key) => code === `Digit${key}` || code === `Key${key}`);
    if (weapon < 0 && !BINDINGS.has(code)) return;
    event.preventDefault();
    this.#down.add(code);
    this.#report(weapon < 0 ? undefined : weapon);
  }

  /** @param {string} code */
  #release(code) {
    if (this.#down.delete(code)) this.#report();
  }

  /** @param {string} action */
  #holds(action) {
    return [...this.#down].some((code) => BINDINGS.get(code) === action);
  }

  /** @type {(more: string, less: string) => number} */
  #axis(more, less) {
    return Number(this.#holds(more)) - Number(this.#holds(less));
  }

  /** @param {number} [weapon] */
  #report(weapon) {
    const [jump, fire, crouch] = ["jump", "fire", "crouch"].map((action) => this.#holds(action));
    const [forward, side] = [this.#axis("forward", "back"), this.#axis("right", "left")];
    this.send({
      type: "keys",
      forward,
      side,
      jump,
      fire,
      crouch,
      weapon,
      pitch: this.pitch,
      yaw: this.yaw,
      turns: this.#turns,
    });
  }
}
