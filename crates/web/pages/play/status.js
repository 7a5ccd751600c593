// What has become of the match's demo, and of the person's copy. `src/quake/play.rs` sends both.

import { button, byId, clock, make, setText } from "../shared/dom.js";

/**
 * @typedef {{ state: "empty" | "saving" } | { state: "saved", file: string } | { state: "failed", why: string }} SaveState
 * @typedef {{ state: "idle" } | { state: "training", share: number, stage: string }
 *   | { state: "trained", summary: string } | { state: "failed", why: string }} CopyState
 * @typedef {{ demo: SaveState, copy: CopyState, hasCopy: boolean }} Status
 */

/** @type {(demo: SaveState, retry: () => void) => void} */
export function showDemo(demo, retry) {
  const line = byId("saved", HTMLElement);
  line.className = demo.state === "failed" ? "bad" : "muted";
  if (demo.state === "saved") line.replaceChildren("This match is saved as ", make("b", "", demo.file));
  else if (demo.state === "failed")
    line.replaceChildren(`This match is not saved: ${demo.why} `, button("Try again", retry));
  else line.replaceChildren(demo.state === "saving" ? "Saving…" : "The match will be saved as a demo while you play.");
}

/** @type {(status: Status, playedMs: number) => void} */
export function showCopy({ copy, hasCopy }, playedMs) {
  const [line, progress] = [byId("training", HTMLElement), byId("progress", HTMLProgressElement)];
  byId("train", HTMLButtonElement).disabled = copy.state === "training" || playedMs <= 0;
  byId("play-copy", HTMLElement).hidden = !hasCopy;
  progress.hidden = copy.state !== "training";
  line.className = { idle: "muted", training: "muted", trained: "good", failed: "bad" }[copy.state];
  if (copy.state === "training") {
    progress.value = copy.share;
    setText(line, `Training: ${copy.stage}…`);
  } else if (copy.state === "trained") {
    setText(line, `Your copy is ready. ${copy.summary}`);
  } else if (copy.state === "failed") {
    setText(line, copy.why);
  } else {
    const played = playedMs > 0 ? ` You have played ${clock(playedMs)}.` : "";
    setText(line, `Play for a few minutes, pause, and train a bot that plays like you.${played}`);
  }
}
