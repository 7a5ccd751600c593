// The clock that all panes share, with its buttons and its timeline.

/** @import { Pane } from "./pane.js" */

import { button, byId, clock, make, setText } from "../shared/dom.js";
import { clamp } from "../quake/maths.js";
import { css } from "../quake/palette.js";
import { describeDeath } from "../quake/scoreboard.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** A click on a kill shows what led to it. */
const LEAD_IN_MS = 3000;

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
    this.lanes = panes.map(() => byId("kills", HTMLElement).appendChild(make("div")));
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
    this.panes.forEach((pane, index) => this.#markKills(pane, this.lanes[index]));
  }

  /** @type {(pane: Pane, lane: HTMLElement) => void} */
  #markKills(pane, lane) {
    for (const death of pane.reel.deaths.slice(lane.childElementCount)) {
      const [clockMs, hasKiller] = [death.timeMs - pane.startMs, death.other >= 0 && death.other !== death.player];
      const mark = button("", () => {
        this.seek(clockMs - LEAD_IN_MS);
        if (pane.legend.bout?.recorder === null) pane.followed = hasKiller ? death.other : death.player;
      });
      mark.title = `${clock(clockMs)} ${describeDeath(pane.scene, death)}`;
      mark.tabIndex = -1;
      mark.style.left = `${(100 * (clockMs - this.firstMs)) / (this.lastMs - this.firstMs)}%`;
      mark.style.background = hasKiller ? css(pane.scene.colours[death.other]) : "var(--muted)";
      lane.append(mark);
    }
  }
}
