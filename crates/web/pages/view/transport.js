// The clock that all panes share, with its buttons and its timeline.

/** @import { Pane } from "./pane.js" */

import { byId, clock, setText } from "../shared/dom.js";
import { clamp } from "../quake/maths.js";
import { Kills } from "./kills.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

export class Transport {
  /** 0 is the start of the match, so a warm-up lies before it. */
  clockMs = 0;
  isPlaying = true;
  #toggle = byId("toggle", HTMLButtonElement);
  #speed = byId("speed", HTMLSelectElement);
  #seek = byId("seek", HTMLInputElement);
  #clock = byId("clock", HTMLElement);

  /** @param {Pane[]} panes */
  constructor(panes) {
    this.panes = panes;
    this.firstMs = -Math.max(...panes.map((pane) => pane.startMs));
    this.lastMs = Math.max(...panes.map((pane) => pane.durationMs - pane.startMs));
    this.kills = new Kills(panes, this);
    [this.#seek.min, this.#seek.max] = [String(this.firstMs), String(this.lastMs)];
    this.#speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed), false, speed === 1)));
    this.#toggle.addEventListener("click", () => this.toggle());
    this.#seek.addEventListener("input", () => this.seek(this.#seek.valueAsNumber));
    setText(byId("length", HTMLElement), clock(this.lastMs));
    byId("transport", HTMLElement).hidden = this.lastMs === this.firstMs;
  }

  get speed() {
    return Number(this.#speed.value);
  }

  /** A live match has not been played this far yet. */
  get isWaiting() {
    return this.panes.some((pane) => pane.isLive && pane.reel.knownMs < pane.timeAt(this.clockMs));
  }

  toggle() {
    if (!this.isPlaying && this.clockMs >= this.lastMs) this.clockMs = 0;
    this.isPlaying = !this.isPlaying;
  }

  /** @param {number} clockMs */
  seek(clockMs) {
    this.clockMs = clamp(clockMs, this.firstMs, this.lastMs);
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    this.#speed.selectedIndex = clamp(this.#speed.selectedIndex + steps, 0, SPEEDS.length - 1);
  }

  /** @param {number} elapsedMs */
  advance(elapsedMs) {
    if (this.isPlaying && !this.isWaiting) this.seek(this.clockMs + elapsedMs * this.speed);
    if (this.clockMs >= this.lastMs) this.isPlaying = false;
    setText(this.#toggle, this.isPlaying ? "Pause" : "Play");
    setText(this.#clock, clock(this.clockMs));
    this.#clock.classList.toggle("waiting", this.isWaiting);
    this.#seek.valueAsNumber = this.clockMs;
    this.kills.show();
  }
}
