// Playing against bots.

/** @import { Phase } from "./menu.js" */
/** @import { Status } from "./status.js" */
/** @import { Mate, Report } from "./team.js" */
/** @import { MatchInfo } from "../quake/types.js" */

import { byId } from "../shared/dom.js";
import { warn } from "../shared/notice.js";
import { connect, reportLostConnection } from "../shared/socket.js";
import { Renderer } from "../quake/renderer.js";
import { Scenery } from "../quake/scenery.js";
import { Sound } from "../quake/sound.js";
import { start } from "../quake/start.js";
import { Controls } from "./controls.js";
import { Display } from "./display.js";
import { showFarewell, showMenu } from "./menu.js";
import { showCopy, showDemo } from "./status.js";

/**
 * @typedef {{ type: "replaced" | "ended" }
 *   | { type: "match", matchInfo: MatchInfo, isAgainstCopy: boolean, earlierMs: number }
 *   | { type: "phase", phase: Phase }
 *   | { type: "turned", pitch: number, yaw: number, turns: number }
 *   | ({ type: "status" } & Status)
 *   | { type: "overlay", mates: Mate[] }
 *   | ({ type: "report" } & Report)
 *   | { type: "lost", why: string }} Message
 */

start(async ([legend]) => {
  const [canvas, scenery, sound] = [byId("canvas", HTMLCanvasElement), await Scenery.load(legend.map), new Sound()];
  const renderer = new Renderer(canvas, scenery);
  let display = new Display(legend, scenery, renderer, sound);
  /** @type {Phase | "left"} */
  let phase = "paused";
  let match = { isAgainstCopy: false, earlierMs: 0 };
  /** @type {Status | undefined} */
  let status;
  let [isStale, lastMs] = [true, performance.now()];

  /** @param {Message} message */
  function onMessage(message) {
    // Training reports often, and needs the processor more than a still picture does.
    isStale ||= message.type !== "status";
    if (message.type === "match") {
      match = message;
      display.element.remove();
      display = new Display({ ...legend, matchInfo: message.matchInfo }, scenery, renderer, sound);
      canvas.after(display.element);
    } else if (message.type === "phase") {
      const wasRunning = phase === "running";
      phase = message.phase;
      controls.activate(phase === "running");
      showMenu(phase, display.scene, match.isAgainstCopy);
      if (status) onStatus(status);
      if (phase !== "running" && wasRunning) document.exitPointerLock();
    } else if (message.type === "turned") {
      controls.obey(message);
    } else if (message.type === "status") {
      onStatus(message);
    } else if (message.type === "overlay") {
      display.team.showOverlay(message.mates);
    } else if (message.type === "report") {
      display.team.addReport(message);
    } else if (message.type === "lost") {
      warn(`The last match could not be saved: ${message.why}`);
    } else {
      leave();
      if (message.type === "replaced")
        showFarewell("The match goes on in another tab", "Reload to bring it back here.");
      else
        showFarewell("fragmime has stopped", "The connection is closed. Its terminal says where the demo was saved.");
    }
  }

  /** @param {Status} news */
  function onStatus(news) {
    if (JSON.stringify(news.demo) !== JSON.stringify(status?.demo)) {
      showDemo(news.demo, () => send({ type: "save" }));
      // The menu is closed then.
      if (news.demo.state === "failed" && phase === "running") warn(`The demo could not be saved: ${news.demo.why}`);
    }
    status = news;
    showCopy(status, match.earlierMs + display.reel.knownMs);
  }

  function leave() {
    phase = "left";
    controls.activate(false);
  }

  function onLost() {
    if (phase !== "left") reportLostConnection();
    leave();
  }

  /** @type {HTMLElement | undefined} */
  let mouseWarning;
  async function takeMouse() {
    if (document.pointerLockElement) return;
    try {
      // Raw movement, as the games have it, where the system can give it.
      await canvas.requestPointerLock({ unadjustedMovement: true })?.catch(() => canvas.requestPointerLock());
      mouseWarning?.remove();
    } catch {
      // Browsers refuse for a moment after Escape.
      mouseWarning = warn("The browser did not hand over the mouse. Click the picture to try again.");
    }
  }

  /** @param {number} nowMs */
  function drawFrame(nowMs) {
    const elapsedMs = Math.min(nowMs - lastMs, 200);
    controls.turnByKeys(elapsedMs);
    renderer.keepUp(phase === "running" ? elapsedMs : undefined);
    if (isStale || phase === "running") display.draw(controls, elapsedMs);
    [isStale, lastMs] = [false, nowMs];
    requestAnimationFrame(drawFrame);
  }

  const send = connect({ onMessage, onBytes: (bytes) => display.reel.append(bytes), onLost });
  const controls = new Controls(legend.game, send, (step) => display.nextWeapon(step));
  const again = (/** @type {boolean} */ againstCopy) => send({ type: "again", againstCopy });
  const pause = () => send({ type: "pause" });
  byId("go", HTMLElement).addEventListener("click", () => {
    sound.unlock();
    if (phase === "over") again(match.isAgainstCopy);
    send({ type: "resume" });
    takeMouse();
  });
  canvas.addEventListener("mousedown", takeMouse);
  byId("again", HTMLElement).addEventListener("click", () => again(match.isAgainstCopy));
  byId("play-copy", HTMLElement).addEventListener("click", () => again(true));
  byId("play-first", HTMLElement).addEventListener("click", () => again(false));
  byId("train", HTMLElement).addEventListener("click", () =>
    send({ type: "train", practises: byId("practise", HTMLInputElement).checked }),
  );
  byId("quit", HTMLElement).addEventListener("click", () => send({ type: "quit" }));
  document.addEventListener("pointerlockchange", () => document.pointerLockElement || pause());
  document.addEventListener("visibilitychange", pause);
  document.addEventListener("keydown", ({ code }) => code === "Escape" && pause());
  window.addEventListener("blur", pause);
  for (const type of ["resize", "input"]) window.addEventListener(type, () => (isStale = true));
  requestAnimationFrame(drawFrame);
});
