// Watching one or two demos or bots.

/** @import { Thoughts } from "../quake/types.js" */

import { byId } from "../shared/dom.js";
import { warn } from "../shared/notice.js";
import { connect } from "../shared/socket.js";
import { tables } from "../quake/sheet.js";
import { Sound } from "../quake/sound.js";
import { start } from "../quake/start.js";
import { Controls } from "./controls.js";
import { Pane } from "./pane.js";
import { Transport } from "./transport.js";

/** How far ahead of the clock a live match is played, at normal speed. */
const LOOKAHEAD_MS = 600;
const CHANGES = ["resize", "click", "input", "change", "keydown", "wheel"];

start(async (legends) => {
  const panes = await Promise.all(legends.map((legend) => Pane.load(legend)));
  const [first] = panes;
  for (const pane of panes.filter(({ legend }) => legend.mapName === first.legend.mapName)) pane.camera = first.camera;
  document.title = `${legends.map(({ title }) => title).join(" and ")} – fragmime`;
  byId("panes", HTMLElement).append(...panes.map(({ element }) => element));
  const inspectors = byId("inspectors", HTMLElement);
  inspectors.append(...panes.flatMap(({ knowledge, mind }) => [mind?.element ?? "", knowledge?.element ?? ""]));
  inspectors.hidden = !inspectors.childElementCount;

  const [transport, sound] = [new Transport(panes), new Sound()];
  const controls = new Controls(panes, transport, sound);
  for (const { camera, canvas } of panes) camera.frameAll(canvas.clientWidth / canvas.clientHeight || 1);
  controls.choose(panes.some(({ legend, isEmpty }) => !legend.map || legend.learned || isEmpty) ? "overview" : "chase");

  // A still picture is drawn again only when something has happened.
  let [isStale, lastMs, drawnMs] = [true, performance.now(), 0];
  for (const type of CHANGES) window.addEventListener(type, () => (isStale = true));
  window.addEventListener("pointermove", ({ buttons }) => (isStale ||= buttons > 0));

  const send = connect({
    onMessage: (/** @type {{ pane: number, thoughts: Thoughts[] }} */ { pane, thoughts }) =>
      thoughts.forEach((each) => panes[pane].mind?.remember(each)),
    onBytes(bytes) {
      const [{ owner }] = tables(bytes);
      panes[owner].reel.append(bytes);
      isStale ||= !transport.isWaiting && panes[owner].drawnMs !== panes[owner].timeAt(transport.clockMs);
    },
    onLost: () => warn("The connection to fragmime is lost. What has been loaded can still be watched."),
  });
  const asked = panes.map(() => -Infinity);

  /** @type {(pane: Pane, index: number) => void} */
  function playAhead(pane, index) {
    const untilMs = Math.ceil(pane.timeAt(transport.clockMs) + LOOKAHEAD_MS * Math.max(transport.speed, 1));
    if (!pane.isLive || Math.abs(untilMs - asked[index]) < LOOKAHEAD_MS / 4) return;
    asked[index] = untilMs;
    send({ pane: index, untilMs });
  }

  /** @param {number} nowMs */
  function drawFrame(nowMs) {
    const elapsedMs = Math.min(Math.max(nowMs - lastMs, 0), 250);
    transport.advance(elapsedMs);
    panes.forEach(playAhead);
    const { clockMs, isPlaying } = transport;
    panes.forEach(({ renderer }) => renderer.keepUp(isPlaying ? elapsedMs : undefined));
    if (controls.fly(elapsedMs) || isStale || clockMs !== drawnMs) {
      const [lens] = panes.map((pane) => pane.draw(clockMs, controls.showsTracks));
      sound.play(first.scene, lens, first.followed, first.timeAt(drawnMs), first.timeAt(clockMs));
    }
    [isStale, lastMs, drawnMs] = [false, nowMs, clockMs];
    requestAnimationFrame(drawFrame);
  }
  drawFrame(lastMs);
});
