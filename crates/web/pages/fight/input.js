// Joins the keyboard and the gamepads into each side's keys, and sends them whenever they change.

import { Gamepads } from "./gamepads.js";
import { Keyboard } from "./keyboard.js";
import { SIDES } from "./protocol.js";

/** @import { PadControl } from "./gamepads.js" */
/** @import { Keys, Request } from "./protocol.js" */

/**
 * Players expect up to jump, so the game's up with attack has a button of its own.
 * @param {PadControl[]} held
 * @returns {Keys}
 */
function keysOf(held) {
  const has = (/** @type {PadControl} */ control) => held.includes(control);
  const up = has("uppercut");
  return {
    left: has("left") && !up,
    right: has("right") && !up,
    down: has("down") && !up,
    jump: has("jump") && !up,
    up,
    attack: has("attack") || up,
    block: has("block"),
    dash: has("dash"),
  };
}

export class Input {
  #send;
  #sent = SIDES.map(() => JSON.stringify(keysOf([])));
  #isShared = false;

  /**
   * @param {(request: Request) => void} send
   * @param {{onPress: (control: PadControl) => void, onPlug: (isPlugged: boolean) => void}} padHandlers
   */
  constructor(send, padHandlers) {
    this.#send = send;
    this.keyboard = new Keyboard(() => this.#update());
    this.pads = new Gamepads({ ...padHandlers, onChange: () => this.#update() });
  }

  /**
   * Two people have a set of keys and a pad each. One has them all.
   * @param {boolean} isShared
   */
  share(isShared) {
    this.#isShared = isShared;
    this.#update();
  }

  #update() {
    const seats = SIDES.map((_, seat) => [...this.keyboard.held(seat), ...this.pads.held(seat)]);
    (this.#isShared ? seats : [seats.flat(), []]).map(keysOf).forEach((keys, side) => {
      const text = JSON.stringify(keys);
      if (text !== this.#sent[side]) this.#send({ type: "keys", side: SIDES[side], keys });
      this.#sent[side] = text;
    });
  }
}
