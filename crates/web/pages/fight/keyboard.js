// Two sets of keys, by their places on the keyboard.

/** @typedef {"left" | "right" | "down" | "jump" | "attack" | "block" | "dash" | "uppercut"} Control */

/**
 * The help shows the first key of each control.
 * @type {Record<Control, string[]>[]}
 */
export const KEY_SETS = [
  {
    left: ["KeyA"],
    right: ["KeyD"],
    down: ["KeyS"],
    jump: ["KeyW", "Space"],
    attack: ["KeyF"],
    block: ["KeyG"],
    uppercut: ["KeyR"],
    dash: ["KeyT"],
  },
  {
    left: ["ArrowLeft"],
    right: ["ArrowRight"],
    down: ["ArrowDown"],
    jump: ["ArrowUp"],
    attack: ["KeyK", "Numpad1"],
    block: ["KeyL", "Numpad2"],
    uppercut: ["KeyI", "Numpad4"],
    dash: ["KeyO", "Numpad5"],
  },
];

const GAME_KEYS = new Set(KEY_SETS.flatMap((set) => Object.values(set).flat()));

/**
 * Whether a key is meant for a field or for the browser.
 * @param {KeyboardEvent} event
 */
export function isForOthers({ target, ctrlKey, metaKey, altKey }) {
  return isField(target) || ctrlKey || metaKey || altKey;
}

/** @param {EventTarget | null} target */
export function isField(target) {
  return target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type === "text");
}

export class Keyboard {
  /** @type {Set<string>} */
  #down = new Set();
  /** Whether the game's keys are kept from scrolling the page and pressing buttons. */
  isCaptured = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    const releaseAll = () => {
      this.#down.clear();
      onChange();
    };
    addEventListener("keydown", (event) => {
      // While Command is down, macOS reports no other key's release.
      if (event.key === "Meta") releaseAll();
      if (!GAME_KEYS.has(event.code) || isForOthers(event)) return;
      if (this.isCaptured) event.preventDefault();
      this.#down.add(event.code);
      onChange();
    });
    addEventListener("keyup", (event) => {
      if (this.#down.delete(event.code)) onChange();
    });
    addEventListener("blur", releaseAll);
    addEventListener("contextmenu", releaseAll);
    document.addEventListener("visibilitychange", releaseAll);
  }

  /** @param {number} set */
  held(set) {
    const controls = /** @type {[Control, string[]][]} */ (Object.entries(KEY_SETS[set]));
    return controls.filter(([, codes]) => codes.some((code) => this.#down.has(code))).map(([control]) => control);
  }
}
