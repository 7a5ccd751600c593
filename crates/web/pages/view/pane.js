// One demo or one bot, in a picture of its own.

/** @import { Legend, Lens } from "../quake/types.js" */

import { make, setText } from "../shared/dom.js";
import { Hud } from "../quake/hud.js";
import { Labels, nameTags } from "../quake/labels.js";
import { clamp } from "../quake/maths.js";
import { Reel } from "../quake/reel.js";
import { Renderer } from "../quake/renderer.js";
import { Scene } from "../quake/scene.js";
import { Scenery } from "../quake/scenery.js";
import { KillFeed, Scoreboard } from "../quake/scoreboard.js";
import { fetchOk } from "../quake/sheet.js";
import { Strokes } from "../quake/sketch.js";
import { Camera } from "./camera.js";
import { Knowledge } from "./knowledge.js";
import { Mind } from "./mind.js";
import { TAILS_KEY, TRACKS_KEY, drawTails, drawTracks } from "./tracks.js";

export class Pane {
  canvas = make("canvas");
  drawnMs = -1;
  #key = make("div", "picture-key");
  #labels = new Labels();
  #tracks = { knownMs: -1, strokes: new Strokes() };

  /** @param {Legend} legend */
  static async load(legend) {
    const rows = legend.reel ? fetchOk(legend.reel).then((response) => response.arrayBuffer()) : undefined;
    const [scenery, bytes] = await Promise.all([Scenery.load(legend.map), rows]);
    const reel = new Reel(legend.matchInfo);
    if (bytes) reel.append(bytes);
    return new Pane(legend, scenery, reel);
  }

  /**
   * @param {Legend} legend
   * @param {Scenery} scenery
   * @param {Reel} reel
   */
  constructor(legend, scenery, reel) {
    const { matchInfo, learned } = legend;
    this.legend = legend;
    this.scenery = scenery;
    this.reel = reel;
    this.renderer = new Renderer(this.canvas, scenery);
    this.scene = new Scene(legend, reel);
    this.camera = new Camera(this.#extent());
    this.isLive = Boolean(matchInfo && !legend.reel);
    this.isEmpty = Boolean(legend.reel) && reel.tracks.every(({ count }) => !count);
    /** The shared clock is 0 when the match starts. */
    this.startMs = matchInfo?.startMs ?? 0;
    this.durationMs = matchInfo?.durationMs ?? 0;
    const longest = Math.max(...reel.tracks.map(({ count }) => count));
    this.followed =
      matchInfo?.recorder ??
      Math.max(
        reel.tracks.findIndex(({ count }) => count > longest / 2),
        0,
      );
    this.knowledge = learned && new Knowledge(learned, legend.title);
    this.mind = this.knowledge && this.isLive ? new Mind(this.knowledge) : undefined;
    this.hud = new Hud(this.scene, "Dead");
    this.feed = new KillFeed(this.scene);
    this.scoreboard = new Scoreboard(this.scene, (player) => (this.followed = player));
    const about = [legend.mapName, this.isLive ? "live" : legend.reel && "demo"].filter(Boolean).join(" · ");
    const title = make("div", "title", make("b", "", legend.title), make("span", "muted", about));
    title.title = legend.title;
    const corner = make(
      "div",
      "corner",
      title,
      this.scoreboard.element,
      ...legend.notes.slice(0, 4).map((note) => make("div", "note", note)),
    );
    this.element = make(
      "div",
      "picture",
      this.canvas,
      this.#labels.element,
      this.hud.element,
      corner,
      this.feed.element,
      this.#key,
    );
    if (this.isEmpty) {
      const why = "It holds no player's movement: it may be of an empty server, or end before the game begins.";
      this.element.append(make("div", "card empty", make("h1", "", "Nobody plays in this demo"), why));
    }
  }

  /** The map's, or without one that of the graph or the tracks. */
  #extent() {
    if (this.legend.map) return this.scenery.corners();
    const sampled = this.reel.tracks.flatMap((track) =>
      Array.from({ length: track.count >> 6 }, (_, row) => track.point(row << 6, 1)),
    );
    return this.legend.learned?.nodes ?? sampled;
  }

  /** @param {number} clockMs */
  timeAt(clockMs) {
    return clamp(clockMs + this.startMs, 0, this.durationMs);
  }

  /** @param {number} step */
  followNext(step) {
    const { length } = this.reel.players;
    if (length) this.followed = (this.followed + step + length) % length;
  }

  /** @type {(clockMs: number, showsTracks: boolean) => Lens} */
  draw(clockMs, showsTracks) {
    const { scene, scenery, camera, followed, reel } = this;
    const timeMs = Math.min(this.timeAt(clockMs), Math.max(reel.knownMs, 0));
    this.drawnMs = reel.knownMs < 0 ? -1 : timeMs;
    const lens = camera.lens(scene, scenery, followed, timeMs);
    const isOwnEyes = camera.mode === "eyes" && !lens.isOutside;
    const sketch = scene.sketch(lens, timeMs, isOwnEyes ? followed : undefined);
    if (showsTracks) sketch.marks.lines = this.#trackLines().slice();
    this.knowledge?.draw(sketch.marks, Boolean(lens.isOutside));
    const notes = this.mind?.draw(sketch.marks, followed, reel.players[followed].name, timeMs) ?? [];
    if (lens.isOutside && (this.knowledge || showsTracks)) sketch.brightness = 0.55;
    if (lens.isOutside) drawTails(sketch.marks, scene, timeMs);
    this.renderer.draw(lens, sketch, timeMs);
    const shownNotes = notes.filter(({ at }) => lens.isOutside || scenery.clearance(lens.eye, at) === 1);
    this.#labels.show(
      [...nameTags(scene, scenery, lens, timeMs, lens.isOutside ? undefined : followed), ...shownNotes],
      lens,
    );
    this.hud.element.hidden = Boolean(lens.isOutside);
    if (!lens.isOutside) this.hud.show(followed, timeMs, isOwnEyes);
    this.scoreboard.show(timeMs, followed);
    this.feed.show(timeMs);
    const key = [lens.isOutside && TAILS_KEY, showsTracks && TRACKS_KEY].filter(Boolean).join(" ");
    setText(this.#key, reel.tracks.some(({ count }) => count) ? key : "");
    return lens;
  }

  #trackLines() {
    if (this.#tracks.knownMs < 0 || this.reel.knownMs > this.#tracks.knownMs + 1000) {
      this.#tracks = { knownMs: this.reel.knownMs, strokes: new Strokes() };
      drawTracks(this.#tracks.strokes, this.scene);
    }
    return this.#tracks.strokes.lines;
  }
}
