// The header's buttons, the keys and the mouse.

/** @import { Mode } from "./camera.js" */
/** @import { Pane } from "./pane.js" */
/** @import { Sound } from "../quake/sound.js" */
/** @import { Transport } from "./transport.js" */

import { button, byId, setText } from "../shared/dom.js";
import { MODES } from "./camera.js";

const SKIP_MS = 5000;
const FLIGHT_UNITS_PER_MS = 0.6;
const FLIGHT_KEYS = [
  ["KeyW", "KeyS"],
  ["KeyA", "KeyD"],
  ["KeyE", "KeyQ"],
];

/** @type {Record<string, string | undefined>} The controls that need one of the page's keys for themselves. */
const USERS_OF_KEY = { " ": "button, select, [type=checkbox]", ArrowLeft: "#cut", ArrowRight: "#cut" };

/** @type {(element: HTMLElement) => boolean} */
const flip = (element) => (element.ariaPressed = String(element.ariaPressed !== "true")) === "true";

export class Controls {
  /** @type {Set<string>} */
  #down = new Set();
  /** Whether the focus was last moved by the keyboard. A control that was only clicked keeps no keys. */
  #isTabbing = false;
  #tracks = byId("tracks", HTMLElement);

  /**
   * @param {Pane[]} panes
   * @param {Transport} transport
   * @param {Sound} sound
   */
  constructor(panes, transport, sound) {
    this.panes = panes;
    this.transport = transport;
    this.cameras = [...new Set(panes.map((pane) => pane.camera))];
    this.modeButtons = MODES.map(({ mode, label }, index) =>
      Object.assign(
        button(label, () => this.choose(mode)),
        { title: String(index + 1) },
      ),
    );
    byId("cameras", HTMLElement).append(...this.modeButtons);
    const [speaker, cut] = [byId("sound", HTMLElement), byId("cut", HTMLInputElement)];
    speaker.addEventListener("click", () => {
      sound.unlock();
      sound.volume = flip(speaker) ? 0.5 : 0;
    });
    cut.addEventListener("input", () => this.cameras.forEach((camera) => (camera.cut = cut.valueAsNumber)));
    this.#tracks.addEventListener("click", () => flip(this.#tracks));
    this.#tracks.ariaPressed = String(panes.some(({ legend }) => !legend.map));
    panes.forEach((pane) => steerWithMouse(pane));
    window.addEventListener("keydown", (event) => this.#press(event));
    window.addEventListener("keyup", ({ code }) => this.#down.delete(code));
    window.addEventListener("blur", () => this.#down.clear());
    window.addEventListener("pointerdown", () => (this.#isTabbing = false));
  }

  get showsTracks() {
    return this.#tracks.ariaPressed === "true";
  }

  /** @param {Mode} mode */
  choose(mode) {
    this.cameras.forEach((camera) => camera.choose(mode));
    MODES.forEach((each, index) => {
      this.modeButtons[index].ariaPressed = String(each.mode === mode);
      if (each.mode === mode) setText(byId("hint", HTMLElement), each.hint);
    });
    byId("cutting", HTMLElement).hidden = mode === "eyes" || mode === "chase";
  }

  /** @param {number} elapsedMs Gives whether a camera has moved. */
  fly(elapsedMs) {
    const reach = FLIGHT_UNITS_PER_MS * elapsedMs * (this.#down.has("ShiftLeft") ? 3 : 1);
    const [forward, left, up] = FLIGHT_KEYS.map(
      ([more, less]) => reach * (Number(this.#down.has(more)) - Number(this.#down.has(less))),
    );
    this.cameras.forEach((camera) => camera.move([forward, left, up]));
    return Boolean(forward || left || up);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { transport } = this;
    this.#isTabbing ||= event.key === "Tab";
    const focused = event.target instanceof HTMLElement ? event.target : undefined;
    const users = USERS_OF_KEY[event.key];
    const isTaken = this.#isTabbing && users && focused?.matches(users);
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken) return;
    this.#down.add(event.code);
    const step = (/** @type {number} */ way) => {
      transport.isPlaying = false;
      transport.seek(transport.clockMs + way * this.panes[0].legend.game.frameMs);
    };
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ...Object.fromEntries(MODES.map(({ mode }, index) => [String(index + 1), () => this.choose(mode)])),
      " ": () => transport.toggle(),
      arrowleft: () => transport.seek(transport.clockMs - SKIP_MS),
      arrowright: () => transport.seek(transport.clockMs + SKIP_MS),
      ",": () => step(-1),
      ".": () => step(1),
      "-": () => transport.changeSpeed(-1),
      "+": () => transport.changeSpeed(1),
      "=": () => transport.changeSpeed(1),
      j: () => transport.kills.step(-1),
      k: () => transport.kills.step(1),
      h: () => byId("help", HTMLElement).togglePopover(),
      n: () => this.panes.forEach((pane) => pane.followNext(event.shiftKey ? -1 : 1)),
      t: () => this.#tracks.click(),
      m: () => byId("sound", HTMLElement).click(),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action && !FLIGHT_KEYS.flat().includes(event.code)) return;
    event.preventDefault();
    // Or a clicked switch would flip when Space is let go.
    if (!this.#isTabbing) focused?.blur();
    action?.();
  }
}

/** @param {Pane} pane */
function steerWithMouse({ canvas, camera }) {
  canvas.addEventListener("pointerdown", ({ pointerId }) => canvas.setPointerCapture(pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointermove", ({ buttons, shiftKey, movementX, movementY }) => {
    if (buttons > 1 || (buttons && shiftKey && camera.mode === "overview")) camera.move([movementY, movementX, 0]);
    else if (buttons) camera.turn(movementX, movementY);
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoom(event.deltaMode ? Math.sign(event.deltaY) : event.deltaY / 100);
    },
    { passive: false },
  );
}
