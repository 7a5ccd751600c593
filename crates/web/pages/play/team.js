// The teammates' overlay and reports, as `src/quake/team.rs` sends them.

/** @import { Scene } from "../quake/scene.js" */

import { make } from "../shared/dom.js";
import { armourColour, css } from "../quake/palette.js";
import { nameOf, refresh } from "../quake/scoreboard.js";

/**
 * @typedef {{ player: number, health: number, armour: number, share: number, arms: string[], place: string | null }} Mate
 * @typedef {{ player: number, timeMs: number, text: string }} Report
 */

const REPORT_MS = 6000;
const REPORT_LINES = 4;

export class TeamPanel {
  #overlay = make("div", "mates");
  #feed = make("div", "reports");
  /** @type {Report[]} */
  #reports = [];
  element = make("div", "team-panel", this.#overlay, this.#feed);

  /**
   * @param {Scene} scene
   * @param {number} person
   */
  constructor(scene, person) {
    const { players } = scene.reel;
    const { team } = players[person];
    this.scene = scene;
    this.teammates = [...players.keys()].filter((it) => team && it !== person && players[it].team === team);
  }

  /** @param {Mate[]} living */
  showOverlay(living) {
    const row = (/** @type {number} */ player) => {
      const mate = living.find((it) => it.player === player);
      return make(
        "div",
        "mate",
        nameOf(this.scene, player),
        ...(mate ? cells(mate) : [make("i", "dead muted", "dead")]),
      );
    };
    this.#overlay.replaceChildren(...this.teammates.map(row));
  }

  /** @param {Report} report */
  addReport(report) {
    this.#reports = [...this.#reports, report].slice(-REPORT_LINES);
  }

  /** @param {number} timeMs */
  showReports(timeMs) {
    const recent = this.#reports.filter((report) => timeMs < report.timeMs + REPORT_MS);
    refresh(this.#feed, JSON.stringify(recent), () =>
      recent.map(({ player, text }) => make("div", "report", nameOf(this.scene, player), ` ${text}`)),
    );
  }
}

/** @param {Mate} mate */
function cells({ health, armour, share, arms, place }) {
  const worn = make("b", "worn", String(armour));
  worn.style.color = armour > 0 ? css(armourColour(share)) : "var(--muted)";
  return [
    worn,
    make("b", "life", String(health)),
    make("span", "arms", arms.join(" ")),
    make("span", "place muted", place ? `near ${place}` : ""),
  ];
}
