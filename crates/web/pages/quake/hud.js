// One player's health, armour, weapons and speed, and what has just happened to them.

/** @import { Game } from "./types.js" */
/** @import { Inventory } from "./reel.js" */
/** @import { Scene } from "./scene.js" */

import { make, setText } from "../shared/dom.js";
import { WEAPONS, armourColour, css } from "./palette.js";
import { refresh } from "./scoreboard.js";

const HURT_MS = 400;
const HIT_MS = 160;
const PICKUP_MS = 1200;
const LOW_HEALTH = 30;

/**
 * The key of each weapon, as in the games: digits in order, and G for the hand grenade.
 * @param {Game} game
 */
export function weaponKeys({ weapons }) {
  const digits = [..."1234567890"];
  return weapons.map(({ name }) => (name === "hg" ? "G" : (digits.shift() ?? "")));
}

/** @param {string} label */
function gauge(label) {
  const value = make("b");
  return { value, element: make("div", `gauge ${label}`, value, make("small", "", label)) };
}

export class Hud {
  #health = gauge("health");
  #armour = gauge("armour");
  #ammo = gauge("ammo");
  #speed = gauge("speed");
  #weapons = make("div", "weapons");
  #hurt = make("div", "hurt");
  #crosshair = make("div", "crosshair");
  #caption = make("div", "caption");

  /**
   * @param {Scene} scene
   * @param {string} whenDead
   */
  constructor(scene, whenDead) {
    this.scene = scene;
    this.whenDead = whenDead;
    const gauges = make(
      "div",
      "gauges",
      ...[this.#armour, this.#health, this.#ammo, this.#speed].map((it) => it.element),
    );
    this.element = make(
      "div",
      "hud",
      this.#hurt,
      this.#crosshair,
      make("div", "dash", this.#caption, gauges, this.#weapons),
    );
  }

  /** @type {(player: number, timeMs: number, isOwnEyes: boolean) => void} */
  show(player, timeMs, isOwnEyes) {
    const { reel, legend } = this.scene;
    const [pose, owned] = [reel.pose(player, timeMs), reel.inventory(player, timeMs)];
    const recent = reel.eventsIn(timeMs - PICKUP_MS, timeMs);
    const damage = recent.filter(({ kind }) => kind === "damage");
    const pain = damage
      .filter((hit) => hit.player === player)
      .reduce((sum, hit) => sum + (hit.detail / 70) * Math.max(1 - (timeMs - hit.timeMs) / HURT_MS, 0), 0);
    const hasHit = damage.some((hit) => hit.other === player && hit.player !== player && timeMs - hit.timeMs < HIT_MS);
    const taken = recent.findLast((event) => event.kind === "pickup" && event.player === player);
    const news = taken ? `+ ${legend.game.items[taken.detail].title}` : "";

    this.#hurt.style.opacity = String(isOwnEyes ? Math.min(pain, 0.9) : 0);
    this.#crosshair.hidden = !isOwnEyes || !pose?.alive;
    this.#crosshair.classList.toggle("hit", hasHit);
    setText(this.#caption, !pose?.isSeen ? "Not in the recording at this moment" : pose.alive ? news : this.whenDead);
    setText(this.#speed.value, String(Math.round(reel.speed(player, timeMs))));
    for (const part of [this.#health.element, this.#armour.element, this.#ammo.element, this.#weapons])
      part.hidden = !owned;
    if (owned) this.#showInventory(owned);
  }

  /** @param {Inventory} owned */
  #showInventory({ health, armour, share, weapons, weapon, ammo }) {
    const { game, matchInfo } = this.scene.legend;
    const rounds = game.weapons.map((it) => (it.ammo === null || !matchInfo?.usesAmmo ? "∞" : String(ammo[it.ammo])));
    setText(this.#health.value, String(Math.max(health, 0)));
    this.#health.element.classList.toggle("low", health <= LOW_HEALTH);
    setText(this.#armour.value, String(armour));
    this.#armour.value.style.color = armour > 0 ? css(armourColour(share)) : "";
    setText(this.#ammo.value, rounds[weapon]);
    this.#ammo.value.style.color = css(WEAPONS[game.weapons[weapon].shape]);
    refresh(this.#weapons, `${weapons} ${weapon} ${rounds}`, () =>
      game.weapons.map(({ name }, index) => {
        const state = index === weapon ? "held" : weapons & (1 << index) ? "owned" : "";
        return make(
          "div",
          state,
          make("kbd", "", weaponKeys(game)[index]),
          make("b", "", name),
          make("span", "", state ? rounds[index] : " "),
        );
      }),
    );
  }
}
