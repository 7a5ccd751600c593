// Up to two gamepads. Each takes the first free seat, and keeps it until it is unplugged.

/** @import { Control } from "./keyboard.js" */
/** @typedef {Control | "start" | "back"} PadControl */

/** Well under a frame, since a browser keeps no record of what happened between two looks. */
const POLL_MS = 4;
const SEARCH_MS = 250;
const SIDEWAYS_TILT = 0.4;
/** Greater, so that walking does not turn into jumping or crouching. */
const UPRIGHT_TILT = 0.6;

/**
 * By their numbers in the standard mapping.
 * @type {[PadControl, number[]][]}
 */
const BUTTONS = [
  ["jump", [0, 12]],
  ["dash", [1]],
  ["attack", [2]],
  ["uppercut", [3]],
  ["block", [4, 5, 6, 7]],
  ["back", [8]],
  ["start", [9]],
  ["down", [13]],
  ["left", [14]],
  ["right", [15]],
];

/** @param {Gamepad} pad */
function read({ buttons, axes, mapping }) {
  const pressed = BUTTONS.filter(([, numbers]) => numbers.some((number) => buttons[number]?.pressed));
  const held = new Set(pressed.map(([control]) => control));
  // A pad that the browser does not know usually has its d-pad on these two axes.
  for (const axis of mapping === "standard" ? [0] : [0, 6]) {
    if (axes[axis] < -SIDEWAYS_TILT) held.add("left");
    if (axes[axis] > SIDEWAYS_TILT) held.add("right");
    if (axes[axis + 1] < -UPRIGHT_TILT) held.add("jump");
    if (axes[axis + 1] > UPRIGHT_TILT) held.add("down");
  }
  return held;
}

export class Gamepads {
  /** @type {({index: number, held: Set<PadControl>} | undefined)[]} */
  #seats = [undefined, undefined];
  #handlers;

  /**
   * @param {object} handlers
   * @param {() => void} handlers.onChange
   * @param {(control: PadControl) => void} handlers.onPress
   * @param {(isPlugged: boolean) => void} handlers.onPlug
   */
  constructor(handlers) {
    this.#handlers = handlers;
    setTimeout(() => this.#poll());
  }

  get seated() {
    return this.#seats.map(Boolean);
  }

  /** @param {number} seat */
  held(seat) {
    return [...(this.#seats[seat]?.held ?? [])];
  }

  #poll() {
    const pads = [...(navigator.getGamepads?.() ?? [])].flatMap((pad) => (pad?.connected ? [pad] : []));
    setTimeout(() => this.#poll(), pads.length ? POLL_MS : SEARCH_MS);
    this.#seats.forEach((seat, number) => {
      const isFree = (/** @type {Gamepad} */ pad) => this.#seats.every((other) => other?.index !== pad.index);
      const pad = seat ? pads.find(({ index }) => index === seat.index) : pads.find(isFree);
      if (!pad && !seat) return;
      const held = pad ? read(pad) : new Set();
      this.#seats[number] = pad && { index: pad.index, held };
      const pressed = [...held].filter((control) => !seat?.held.has(control));
      if (pressed.length || held.size !== seat?.held.size) this.#handlers.onChange();
      // The press that makes a browser show a pad is not meant as a command.
      if (pad && seat) pressed.forEach(this.#handlers.onPress);
      else this.#handlers.onPlug(Boolean(pad));
    });
  }
}
