// Who leads, and who died last.

/** @import { GameEvent } from "./reel.js" */
/** @import { Scene } from "./scene.js" */

import { make } from "../shared/dom.js";
import { css } from "./palette.js";
import { lastUpTo } from "./sheet.js";

const FEED_MS = 5000;
const FEED_LINES = 4;

/**
 * Rebuilds an element only when what it shows has changed.
 * @type {(element: HTMLElement, key: string, build: () => (Node | string)[]) => void}
 */
export function refresh(element, key, build) {
  if (element.dataset.shows === key) return;
  element.dataset.shows = key;
  element.replaceChildren(...build());
}

/** @type {(scene: Scene, player: number) => HTMLElement} */
export function nameOf({ reel, colours }, player) {
  const name = make("bdi", "name", reel.players[player].name);
  name.style.color = css(colours[player]);
  return name;
}

/** @type {(death: GameEvent) => number | undefined} Nobody, for a death by the map or by one's own hand. */
export const killerOf = ({ player, other }) => (other < 0 || other === player ? undefined : other);

/** @type {(scene: Scene, death: GameEvent) => string} */
export function describeDeath({ reel, legend }, death) {
  const [victim, killer, cause] = [reel.players[death.player].name, killerOf(death), legend.game.causes[death.detail]];
  const what = killer === undefined ? `${victim} died` : `${reel.players[killer].name} killed ${victim}`;
  return cause ? `${what} (${cause})` : what;
}

export class Scoreboard {
  element = make("div", "scoreboard");

  /**
   * @param {Scene} scene
   * @param {(player: number) => void} [onChoose] Makes each player a button.
   */
  constructor(scene, onChoose) {
    this.scene = scene;
    this.onChoose = onChoose;
  }

  /** @type {(timeMs: number, followed: number) => void} */
  show(timeMs, followed) {
    const { reel } = this.scene;
    const frags = reel.players.map((_, player) => reel.frags(player, timeMs));
    refresh(this.element, `${followed} ${frags}`, () => {
      const sides = [...new Set(reel.players.map(({ team }) => team))].map((team) => {
        const members = [...reel.players.keys()].filter((player) => reel.players[player].team === team);
        return {
          team,
          members: members.sort((a, b) => frags[b] - frags[a]),
          total: members.reduce((sum, it) => sum + frags[it], 0),
        };
      });
      return sides
        .sort((a, b) => b.total - a.total)
        .flatMap(({ team, members, total }) => [
          ...(team ? [make("div", "row team", make("bdi", "name", team), make("b", "", String(total)))] : []),
          ...members.map((player) => this.#row(player, frags[player], player === followed)),
        ]);
    });
  }

  /** @type {(player: number, frags: number, isFollowed: boolean) => HTMLElement} */
  #row(player, frags, isFollowed) {
    const row = make(this.onChoose ? "button" : "div", isFollowed ? "row followed" : "row", nameOf(this.scene, player));
    if (this.scene.reel.players[player].isBot) row.append(make("small", "muted", "bot"));
    row.append(make("b", "", String(frags)));
    row.addEventListener("click", () => this.onChoose?.(player));
    return row;
  }
}

export class KillFeed {
  element = make("div", "feed");

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /** @param {number} timeMs */
  show(timeMs) {
    const { scene } = this;
    const { deaths } = scene.reel;
    const [first, end] = [timeMs - FEED_MS, timeMs].map(
      (ms) => lastUpTo(deaths.length, (it) => deaths[it].timeMs, ms) + 1,
    );
    refresh(this.element, `${first} ${end}`, () =>
      deaths.slice(Math.max(first, end - FEED_LINES), end).map((death) => {
        const [victim, killer] = [nameOf(scene, death.player), killerOf(death)];
        const line = make(
          "div",
          "",
          ...(killer === undefined ? [victim, " died "] : [nameOf(scene, killer), " killed ", victim]),
        );
        const cause = scene.legend.game.causes[death.detail];
        if (cause) line.append(" ", make("span", "cause", cause));
        return line;
      }),
    );
  }
}
