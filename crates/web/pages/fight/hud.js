// Names, health, wins and the clock, and the large words between them.

import { byId, make, setText } from "../shared/dom.js";

/** @import { Player, Rules } from "./protocol.js" */

const URGENT_SECONDS = 5;
const MAX_STARS = 5;

/**
 * @param {string[]} names
 * @param {number[]} wins
 */
export function showNames(names, wins) {
  names.forEach((name, side) => {
    setText(byId(`name-${side}`, HTMLElement), name);
    setText(byId(`wins-${side}`, HTMLElement), wins[side] > MAX_STARS ? `★ ${wins[side]}` : "★".repeat(wins[side]));
  });
}

/**
 * @param {Player[]} players
 * @param {number} seconds
 * @param {Rules} rules
 */
export function showStanding(players, seconds, rules) {
  players.forEach(({ health }, side) => {
    const [bar, left] = [byId(`health-${side}`, HTMLElement), Math.max(health, 0)];
    if (bar.ariaValueNow === String(left)) return;
    bar.ariaValueNow = String(left);
    bar.style.setProperty("--left", String(left / rules.full_health));
  });
  const timer = byId("timer", HTMLElement);
  setText(timer, String(Math.ceil(seconds)));
  timer.classList.toggle("urgent", seconds <= URGENT_SECONDS);
}

/**
 * @param {string} text
 * @param {"brief" | ""} style
 */
export function announce(text, style = "") {
  byId("banner", HTMLElement).replaceChildren(make("span", style, text));
}
