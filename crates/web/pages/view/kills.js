// The kills on the timeline: their marks, the filter, and stepping from one to the next.

/** @import { GameEvent } from "../quake/reel.js" */
/** @import { Pane } from "./pane.js" */
/** @import { Transport } from "./transport.js" */

import { button, byId, clock, make } from "../shared/dom.js";
import { css } from "../quake/palette.js";
import { describeDeath, killerOf, refresh } from "../quake/scoreboard.js";

/** A jump to a kill shows what led to it. */
const LEAD_IN_MS = 3000;
/** While playing, a step back this soon after a jump goes past that kill. */
const REPLAY_MS = 700;
/** Kills that fall into one slot of the timeline share a mark. */
const SLOT_PIXELS = 5;

/**
 * @typedef {{ pane: Pane, death: GameEvent, clockMs: number }} Kill
 * @typedef {{ name: string, playerOf: (death: GameEvent) => number | undefined }} Filter
 */

export class Kills {
  #lanes = byId("kills", HTMLElement);
  #select = byId("kill-filter", HTMLSelectElement);
  /** @type {(Filter | undefined)[]} One for each option. */
  #filters = [undefined];
  #slots = 1;

  /**
   * @param {Pane[]} panes
   * @param {Transport} transport
   */
  constructor(panes, transport) {
    this.panes = panes;
    this.transport = transport;
    const names = [...new Set(panes.flatMap(({ reel }) => reel.players.map(({ name }) => name)))];
    /** @type {[string, Filter["playerOf"]][]} */
    const roles = [
      ["Kills by", killerOf],
      ["Deaths of", ({ player }) => player],
    ];
    for (const [label, playerOf] of roles) {
      this.#select.append(...names.map((name) => new Option(`${label} ${name}`)));
      this.#filters.push(...names.map((name) => ({ name, playerOf })));
    }
    byId("previous-kill", HTMLElement).addEventListener("click", () => this.step(-1));
    byId("next-kill", HTMLElement).addEventListener("click", () => this.step(1));
    new ResizeObserver(() => (this.#slots = Math.max(Math.floor(this.#lanes.clientWidth / SLOT_PIXELS), 1))).observe(
      this.#lanes,
    );
  }

  get #filter() {
    return this.#filters[this.#select.selectedIndex];
  }

  /** @type {(pane: Pane) => Kill[]} */
  #shown(pane) {
    const { reel, startMs } = pane;
    const filter = this.#filter;
    return reel.deaths
      .filter((death) => !filter || reel.players[filter.playerOf(death) ?? -1]?.name === filter.name)
      .map((death) => ({ pane, death, clockMs: death.timeMs - startMs }));
  }

  /** @param {1 | -1} way */
  step(way) {
    const { clockMs, firstMs, isPlaying } = this.transport;
    const kills = this.panes.flatMap((pane) => this.#shown(pane)).sort((a, b) => a.clockMs - b.clockMs);
    const aheadMs = (/** @type {Kill} */ kill) => Math.max(kill.clockMs - LEAD_IN_MS, firstMs) - clockMs;
    const kill =
      way > 0
        ? kills.find((it) => aheadMs(it) > 0)
        : kills.findLast((it) => aheadMs(it) < (isPlaying ? -REPLAY_MS : 0));
    if (kill) this.#visit(kill);
  }

  /** @param {Kill} kill */
  #visit({ pane, death, clockMs }) {
    this.transport.seek(clockMs - LEAD_IN_MS);
    // A first-person demo shows the others only now and then.
    if (pane.legend.matchInfo?.recorder === null)
      pane.followed = (this.#filter?.playerOf ?? killerOf)(death) ?? death.player;
  }

  /** May be called every frame. */
  show() {
    const state = [this.#slots, this.#select.selectedIndex, this.panes.map(({ reel }) => reel.deaths.length)];
    refresh(this.#lanes, state.join(), () => this.panes.map((pane) => make("div", "", ...this.#marks(pane))));
  }

  /** @param {Pane} pane */
  #marks(pane) {
    const { firstMs, lastMs } = this.transport;
    /** @type {Map<number, Kill[]>} */
    const slots = new Map();
    for (const kill of this.#shown(pane)) {
      const slot = Math.min(Math.floor((this.#slots * (kill.clockMs - firstMs)) / (lastMs - firstMs)), this.#slots - 1);
      slots.set(slot, [...(slots.get(slot) ?? []), kill]);
    }
    return [...slots].map(([slot, kills]) => {
      const mark = button("", () => this.#visit(kills[0]));
      mark.title = kills
        .map(({ death, clockMs }) => `${clock(clockMs)} ${describeDeath(pane.scene, death)}`)
        .join("\n");
      mark.tabIndex = -1;
      mark.style.left = `${(100 * (slot + 0.5)) / this.#slots}%`;
      for (const { death } of kills) {
        const [stripe, killer] = [mark.appendChild(make("span")), killerOf(death)];
        stripe.style.background = killer === undefined ? "var(--muted)" : css(pane.scene.colours[killer]);
      }
      return mark;
    });
  }
}
