// What is shown while the match stands still.

/** @import { Scene } from "../quake/scene.js" */

import { byId, clock, make, setText } from "../shared/dom.js";
import { Scoreboard } from "../quake/scoreboard.js";
import { PERSON } from "./display.js";

/** @typedef {"paused" | "running" | "over"} Phase */

/** @param {string} id */
const part = (id) => byId(id, HTMLElement);

/** @type {(phase: Phase, scene: Scene, isAgainstCopy: boolean) => void} */
export function showMenu(phase, scene, isAgainstCopy) {
  const { reel, legend } = scene;
  const hasBegun = reel.knownMs > 0;
  part("menu").hidden = phase === "running";
  if (phase === "running") return;
  const standings = new Scoreboard(scene);
  standings.show(reel.knownMs, PERSON);
  part("standings").replaceChildren(standings.element);
  setText(part("heading"), phase === "over" ? verdict(scene) : hasBegun ? "Paused" : legend.title);
  const left = phase === "over" ? "" : `, ${clock((legend.matchInfo?.endMs ?? 0) - reel.knownMs)} to play`;
  setText(part("summary"), `${legend.game.title} on ${legend.mapName}${left}`);
  setText(part("go"), phase === "over" ? "Play again" : hasBegun ? "Resume" : "Play");
  setText(part("down"), legend.game.crouchedEye === null ? "swim down" : "crouch");
  part("again").hidden = phase === "over" || !hasBegun;
  part("play-first").hidden = !isAgainstCopy;
  // A key that was still down in the fight must not dismiss the result.
  if (phase !== "over") part("go").focus();
}

/** @param {Scene} scene */
function verdict({ reel }) {
  /** @type {Map<string | number, number>} */
  const totals = new Map();
  const sideOf = (/** @type {number} */ player) => reel.players[player].team || player;
  reel.players.forEach((_, player) =>
    totals.set(sideOf(player), (totals.get(sideOf(player)) ?? 0) + reel.frags(player, reel.knownMs)),
  );
  const own = totals.get(sideOf(PERSON)) ?? 0;
  totals.delete(sideOf(PERSON));
  const best = Math.max(...totals.values());
  const [win, loss] = reel.players[PERSON].team ? ["Your team wins", "Your team loses"] : ["You win", "You lose"];
  return own > best ? win : own < best ? loss : "A draw";
}

/** @type {(title: string, text: string) => void} For a page that has nothing more to do. */
export function showFarewell(title, text) {
  document.exitPointerLock();
  part("menu").hidden = true;
  const cover = make("div", "cover", make("div", "card", make("h1", "", title), make("p", "", text)));
  cover.id = "farewell";
  document.body.append(cover);
}
