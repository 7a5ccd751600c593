// The strip that tells the keys and the moves.

import { byId, make } from "../shared/dom.js";
import { KEY_SETS } from "./keyboard.js";

/** @import { Control } from "./keyboard.js" */
/** @import { Player } from "./protocol.js" */

/** @type {[string, Control[], string][]} Each job, with its keys and its button on a pad. */
const JOBS = [
  ["walk", ["left", "right"], "Stick"],
  ["jump", ["jump"], "A"],
  ["crouch", ["down"], "↓"],
  ["attack", ["attack"], "X"],
  ["block", ["block"], "RB"],
  ["uppercut", ["uppercut"], "Y"],
  ["dash", ["dash"], "B"],
];

const MOVES = [
  ["Low", "crouch + attack"],
  ["Overhead", "back + attack"],
  ["Low block", "crouch + block"],
  ["Dash", "add a direction"],
  ["Get up", "jump or walk"],
];

const ARROWS = new Map(Object.entries({ ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" }));

/**
 * What is printed on each key, where the browser tells.
 * @type {Map<string, string> | undefined}
 */
const layout = await Reflect.get(navigator, "keyboard")
  ?.getLayoutMap()
  .catch(() => undefined);

/** @param {string} code */
function cap(code) {
  return make("kbd", "", ARROWS.get(code) ?? layout?.get(code)?.toUpperCase() ?? code.replace("Key", ""));
}

/**
 * @param {string} title
 * @param {string} side
 * @param {(Node | string)[][]} items
 */
function row(title, side, items) {
  return make("div", side, make("b", "", title), make("p", "", ...items.map((item) => make("span", "", ...item))));
}

/**
 * @param {boolean} isShared Whether two people play.
 * @param {boolean[]} pads Whether each seat has one.
 */
export function showHelp(isShared, pads) {
  const rows = KEY_SETS.map((set, seat) => {
    const items = JOBS.map(([job, controls]) => [...controls.map((control) => cap(set[control][0])), ` ${job}`]);
    if (seat === 1 && !pads.includes(true)) items.push([make("em", "", "Gamepad:"), " press a button"]);
    if (!isShared) return row(["Keys", "or"][seat], "first", items);
    if (pads[seat]) items.push([make("em", "", `or gamepad ${seat + 1}`)]);
    return row(`Player ${seat + 1}`, ["first", "second"][seat], items);
  });
  if (pads.includes(true)) {
    const buttons = [...JOBS.map(([job, , name]) => [name, job]), ["Start", "fight, pause"]];
    rows.push(
      row(
        "Gamepad",
        isShared ? "" : "first",
        buttons.map(([name, job]) => [make("kbd", "", name), ` ${job}`]),
      ),
    );
  }
  rows.push(
    row(
      "Moves",
      "",
      MOVES.map(([move, how]) => [make("em", "", `${move}:`), ` ${how}`]),
    ),
  );
  byId("help", HTMLElement).replaceChildren(...rows);
}

/**
 * Tells each person who is lying on the ground how to get up, as nothing else does it for them.
 * @param {Player[]} players Those who are people. With none, the hints go.
 */
export function showGetUpHints(players) {
  KEY_SETS.forEach(({ jump, left, right }, side) => {
    const hint = byId(`get-up-${side}`, HTMLElement);
    hint.hidden = players[side]?.status !== "KnockdownHit";
    if (!hint.hasChildNodes())
      hint.append("Get up: jump ", cap(jump[0]), " or walk ", cap(left[0]), " ", cap(right[0]));
  });
}
