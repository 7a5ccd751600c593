// Where players have been.

/** @import { Scene } from "../quake/scene.js" */
/** @import { Strokes } from "../quake/sketch.js" */

import { UP, add } from "../quake/maths.js";
import { paint } from "../quake/sketch.js";

const TAIL_MS = 3000;
const TAIL_STEP_MS = 100;
const MAX_LINES = 24_000;
const KNEE = -14;

export const TAILS_KEY = `A dot is a player, and its tail their last ${TAIL_MS / 1000} seconds.`;
export const TRACKS_KEY = "Thin lines are everywhere that each player went in the match.";

/** @type {(strokes: Strokes, scene: Scene, timeMs: number) => void} A dot on each player, and their last seconds. */
export function drawTails(strokes, { reel, colours }, timeMs) {
  colours.forEach((colour, player) => {
    let newer = reel.pose(player, timeMs);
    if (newer?.isSeen && newer.alive) strokes.disc(newer.origin, 44, paint(colour, 0.6));
    for (let agoMs = TAIL_STEP_MS; agoMs <= TAIL_MS && newer?.isSeen; agoMs += TAIL_STEP_MS) {
      const older = reel.pose(player, timeMs - agoMs);
      const isUnbroken = older?.isSeen && reel.speed(player, timeMs - agoMs + TAIL_STEP_MS) > 0;
      if (older && isUnbroken) strokes.line(older.origin, newer.origin, paint(colour, 1 - agoMs / TAIL_MS), 3);
      newer = older;
    }
  });
}

/** @type {(strokes: Strokes, scene: Scene) => void} The whole match, as far as it is known. */
export function drawTracks(strokes, { reel, colours, legend: { matchInfo } }) {
  const rows = reel.tracks.reduce((sum, track) => sum + track.count, 0);
  reel.tracks.forEach((track, player) => {
    const [first, last] = [Math.max(track.rowAt(matchInfo?.startMs ?? 0), 0), track.rowAt(matchInfo?.endMs ?? 0)];
    const rowMs = (track.get(last, 0) - track.get(first, 0)) / (last - first);
    const step = Math.max(Math.min(Math.ceil(rows / MAX_LINES), Math.ceil(250 / rowMs)) || 1, 1);
    const ink = paint(colours[player], 0.3);
    for (let row = first; row + step <= last; row += step) {
      if (!track.get(row, 6) || !reel.continues(player, row, step)) continue;
      strokes.line(add(track.point(row, 1), UP, KNEE), add(track.point(row + step, 1), UP, KNEE), ink, 1.2);
    }
  });
}
