// One match, through the person's eyes.

/** @import { Legend } from "../quake/types.js" */
/** @import { Renderer } from "../quake/renderer.js" */
/** @import { Scenery } from "../quake/scenery.js" */
/** @import { Sound } from "../quake/sound.js" */

import { byId, clock, make, setText } from "../shared/dom.js";
import { Hud } from "../quake/hud.js";
import { Labels, nameTags } from "../quake/labels.js";
import { clamp } from "../quake/maths.js";
import { Reel } from "../quake/reel.js";
import { Scene } from "../quake/scene.js";
import { KillFeed, Scoreboard } from "../quake/scoreboard.js";
import { settings } from "./settings.js";
import { TeamPanel } from "./team.js";

export const PERSON = 0;
/** The picture is about a tick behind the game, so that there is always a next tick to move toward. */
const DELAY_MS = 14;
const MAX_DELAY_MS = 45;

export class Display {
  timeMs = 0;
  #labels = new Labels();
  #clock = byId("clock", HTMLElement);

  /**
   * @param {Legend} legend
   * @param {Scenery} scenery
   * @param {Renderer} renderer
   * @param {Sound} sound
   */
  constructor(legend, scenery, renderer, sound) {
    this.scenery = scenery;
    this.renderer = renderer;
    this.sound = sound;
    this.reel = new Reel(legend.matchInfo);
    this.scene = new Scene(legend, this.reel);
    this.hud = new Hud(this.scene, "Fire or jump to respawn");
    this.scoreboard = new Scoreboard(this.scene);
    this.feed = new KillFeed(this.scene);
    this.team = new TeamPanel(this.scene, PERSON);
    this.element = make(
      "div",
      "",
      this.#labels.element,
      this.hud.element,
      make("div", "corner", this.scoreboard.element, this.team.element),
      this.feed.element,
    );
  }

  /** @type {(view: { pitch: number, yaw: number }, elapsedMs: number) => void} */
  draw({ pitch, yaw }, elapsedMs) {
    const [{ reel, scene }, beforeMs] = [this, this.timeMs];
    const drifted = beforeMs + elapsedMs;
    const eased = drifted + 0.1 * (reel.knownMs - DELAY_MS - drifted);
    const timeMs = (this.timeMs = Math.max(clamp(eased, reel.knownMs - MAX_DELAY_MS, reel.knownMs), beforeMs));
    const pose = reel.pose(PERSON, timeMs);
    if (!pose) return;
    const lens = { eye: scene.eye(PERSON, pose, timeMs), pitch, yaw, fov: settings.fov() };
    this.renderer.draw(lens, scene.sketch(lens, timeMs, PERSON), timeMs);
    this.#labels.show(nameTags(scene, this.scenery, lens, timeMs, PERSON), lens);
    this.hud.show(PERSON, timeMs, true);
    this.scoreboard.show(reel.knownMs, PERSON);
    this.feed.show(timeMs);
    this.team.showReports(timeMs);
    this.sound.volume = settings.volume() / 100;
    this.sound.play(scene, lens, PERSON, beforeMs, timeMs);
    setText(this.#clock, clock((scene.legend.matchInfo?.endMs ?? 0) - reel.knownMs));
  }

  /** @param {number} step The next weapon that can fire, up or down the list. */
  nextWeapon(step) {
    const [owned, { game, matchInfo }] = [this.reel.inventory(PERSON, this.reel.knownMs), this.scene.legend];
    if (!owned) return undefined;
    const { length } = game.weapons;
    return Array.from({ length }, (_, index) => (owned.weapon + step * (index + 1) + length) % length).find(
      (weapon) => {
        const { ammo } = game.weapons[weapon];
        return owned.weapons & (1 << weapon) && (ammo === null || !matchInfo?.usesAmmo || owned.ammo[ammo] > 0);
      },
    );
  }
}
