// `fragmime view` on real demos and maps.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, launch, run, scratch, until } from "../harness.js";
import { chaseFaults, colourCount, killMarks, picture, seek, view } from "../quake.js";

const CORPUS = process.env.FRAGMIME_CORPUS;
assert.ok(CORPUS, "the corpus is missing: set FRAGMIME_CORPUS");
const browser = await launch();
after(() => browser.close());

test("a real dm6 demo draws and seeks", async (t) => {
  const demos = join(CORPUS, "quakeworld/demos/dm6");
  const demo = join(demos, readdirSync(demos).sort()[0]);
  const { page } = await view(t, browser, ROOT, [demo, "--map", join(CORPUS, "quakeworld/maps/dm6.bsp")]);

  await seek(page, 60);
  const early = await picture(page);
  assert.ok((await colourCount(page, early)) > 200);
  await seek(page, 200);
  const pictures = [early];
  for (const camera of ["Chase", "First person", "Overview"]) {
    await page.getByRole("button", { name: camera }).click();
    pictures.push(await picture(page));
  }
  assert.equal(new Set(pictures).size, 4);
  await page.getByRole("button", { name: "Chase" }).click();
  await seek(page, 60);
  assert.ok((await picture(page)) === early, "a moment looks the same when it is sought again");

  await page.locator("#seek").press("End");
  const { players } = JSON.parse(run(ROOT, "inspect", demo, "--json")).levels[0];
  const shown = () =>
    page
      .locator(".scoreboard button")
      .evaluateAll((rows) => rows.map((row) => `${row.firstChild.textContent} ${row.lastChild.textContent}`));
  const expected = players
    .map(({ name, frags }) => `${name} ${frags}`)
    .sort()
    .join();
  await until("the final scores are those of inspect", async () => (await shown()).sort().join() === expected);
  const marked = (await killMarks(page)).flatMap(({ kills }) => kills);
  assert.ok(marked.length >= players.reduce((sum, { deaths }) => sum + deaths, 0));
});

test("a Quake II demo without its map shows its tracks, and says so", async (t) => {
  const folder = scratch(t);
  writeFileSync(
    join(folder, "duel.dm2"),
    readFileSync(
      join(
        CORPUS,
        "quake2/demos",
        readdirSync(join(CORPUS, "quake2/demos")).find((name) => name.startsWith("q2demo-myr")),
      ),
    ),
  );
  const { page } = await view(t, browser, folder, ["duel.dm2"]);
  assert.match(await page.locator(".note").last().innerText(), /was not found, so only the tracks are shown/);
  const tracks = await picture(page);
  await page.click("#tracks");
  assert.ok((await colourCount(page, tracks)) > (await colourCount(page, await picture(page))));
});

test("a kill by an unknown weapon names the killer as such", async (t) => {
  const { page } = await view(t, browser, ROOT, [join(CORPUS, "quakeworld/demos/dm3/4on4-akke.qwd.gz")]);
  await page.getByRole("button", { name: "First person" }).click();
  await seek(page, 123);
  assert.ok((await page.locator(".feed > div").allTextContents()).includes("dag killed aKKe"));
});

test("the chase camera keeps out of the walls of a cramped map", async (t) => {
  const demo = join(CORPUS, "quakeworld/demos/aerowalk/2on2_bga_vs_fs_aerowalk.mvd");
  const { page } = await view(t, browser, ROOT, [demo, "--map", join(CORPUS, "quakeworld/maps/aerowalk.bsp")]);
  assert.deepEqual(await chaseFaults(page, 50, 1000), []);
  assert.deepEqual(await chaseFaults(page, 200), []);
});
