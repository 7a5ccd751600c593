// How long `view` takes from its start to the first picture in headless Chromium.
//
// FRAGMIME=target/release/fragmime node tools/open_time.js DEMO...

import { launch, serve } from "../tests/browser/harness.js";

const RUNS = 5;

/** @type {(demo: string) => Promise<{ programS: number, totalS: number }>} */
async function open(demo) {
  // A new browser has compiled no shader yet.
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const start = performance.now();
  const program = await serve({ after() {} }, ".", "view", demo);
  const programS = (performance.now() - start) / 1000;
  await page.goto(program.url);
  await page.evaluate(async () => {
    while (document.getElementById("loading")) await new Promise((done) => setTimeout(done, 1));
    // Waits until what has been asked of WebGL is drawn.
    const gl = document.querySelector("canvas")?.getContext("webgl2");
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  });
  const totalS = (performance.now() - start) / 1000;
  await Promise.all([browser.close(), program.stop()]);
  return { programS, totalS };
}

console.log("| Demo | Program ready, s | First picture, s | Slowest, s |\n|---|--:|--:|--:|");
for (const demo of process.argv.slice(2)) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await open(demo));
  runs.sort((a, b) => a.totalS - b.totalS);
  const [{ programS, totalS }, slowest] = [runs[RUNS >> 1], runs[RUNS - 1].totalS];
  console.log(`| ${demo} | ${[programS, totalS, slowest].map((it) => it.toFixed(2)).join(" | ")} |`);
}
