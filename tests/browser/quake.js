// What the tests of the 3D pages share.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { open, run, serve } from "./harness.js";

const SMALL = "reaction.epochs = 1\npractice.hours = 0\n";

/** Writes `bot.mime`, and gives the report. */
export function trainSmall(folder, demo) {
  writeFileSync(join(folder, "small.toml"), SMALL);
  return run(folder, "train", demo, "--config", "small.toml", "-o", "bot.mime");
}

/** What a canvas holds after the page has next drawn it, as a PNG's address. */
export function picture(page, index = 0) {
  return page.evaluate((index) => {
    // WebGL keeps a picture only until the end of the frame that drew it.
    window.dispatchEvent(new Event("resize"));
    return new Promise((done) =>
      requestAnimationFrame(() => done(document.querySelectorAll("canvas")[index].toDataURL())),
    );
  }, index);
}

export function colourCount(page, address) {
  return page.evaluate(async (address) => {
    const bytes = Uint8Array.from(atob(address.split(",")[1]), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    return new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)).size;
  }, address);
}

/** Opens `fragmime view`, paused. */
export async function view(t, browser, folder, args, options) {
  const program = await serve(t, folder, "view", ...args);
  const page = await open(t, browser, program.url, options);
  await page.locator("#loading").waitFor({ state: "detached" });
  await page.click("#toggle");
  return { page, program };
}

/** To a second of the match, by the slider. */
export async function seek(page, seconds) {
  await page.locator("#seek").fill(String(seconds * 1000));
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  await page.locator("#clock:not(.waiting)", { hasText: clock }).waitFor();
}

/**
 * Of so many moments of each player, spread over the match or its first `spanMs`, those at which a wall comes between the chase camera and
 * the player, or cuts into the near plane of a wide picture.
 */
export function chaseFaults(page, moments, spanMs) {
  return page.evaluate(
    async ([moments, spanMs]) => {
      const [{ Pane }, { projection }] = await Promise.all([import("/view/pane.js"), import("/quake/maths.js")]);
      const [legend] = await (await fetch("/data/legends.json")).json();
      const { camera, scene, scenery, reel, startMs, durationMs } = await Pane.load(legend);
      const faults = [];
      for (const player of reel.players.keys()) {
        for (let moment = 0; moment < moments; moment++) {
          const timeMs = startMs + (moment * (spanMs ?? durationMs - startMs)) / moments;
          const lens = camera.lens(scene, scenery, player, timeMs);
          const toWorld = projection(lens, 2.5).inverse();
          const corners = [-1, 1].flatMap((x) => [-1, 1].map((y) => toWorld.transformPoint({ x, y, z: -1 })));
          const isCut = corners.some(({ x, y, z, w }) => scenery.clearance(lens.eye, [x / w, y / w, z / w]) < 1);
          const { origin } = reel.pose(player, timeMs);
          // A wall is seen only from its open side, so one that is crossed one way alone has the eye inside it.
          const isInside = scenery.clearance(origin, lens.eye) < 1 && scenery.clearance(lens.eye, origin) === 1;
          if (isCut || isInside) faults.push({ player, timeMs, isCut, isInside });
        }
      }
      return faults;
    },
    [moments, spanMs],
  );
}

/** The timeline's marks, each with its edges in pixels and the kills that it stands for. */
export function killMarks(page) {
  return page.locator("#kills button").evaluateAll((marks) =>
    marks.map((mark) => {
      const { left, right } = mark.getBoundingClientRect();
      return { left, right, kills: mark.title.split("\n") };
    }),
  );
}
