import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { CORPUS, ROOT, launch, open, run, scratch, serve, until } from "./harness.js";
import { colourCount, picture, trainSmall } from "./quake.js";

const browser = await launch();
after(() => browser.close());

async function view(t, folder, args, options) {
  const program = await serve(t, folder, "view", ...args);
  const page = await open(t, browser, program.url, options);
  await page.locator("#loading").waitFor({ state: "detached" });
  await page.click("#toggle");
  return { page, program };
}

/** To a second of the match, by the slider. */
async function seek(page, seconds) {
  await page.locator("#seek").fill(String(seconds * 1000));
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  await page.locator("#clock:not(.waiting)", { hasText: clock }).waitFor();
}

test("a real dm6 demo draws and seeks", async (t) => {
  const demos = join(CORPUS, "quakeworld/demos/dm6");
  const demo = join(demos, readdirSync(demos).sort()[0]);
  const { page } = await view(t, ROOT, [demo, "--map", join(CORPUS, "quakeworld/maps/dm6.bsp")]);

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
  assert.ok((await page.locator("#kills button").count()) >= players.reduce((sum, { deaths }) => sum + deaths, 0));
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
  const { page } = await view(t, folder, ["duel.dm2"]);
  assert.match(await page.locator(".note").last().innerText(), /was not found, so only the tracks are shown/);
  const tracks = await picture(page);
  await page.click("#tracks");
  assert.ok((await colourCount(page, tracks)) > (await colourCount(page, await picture(page))));
});

test("a bot plays live beside a demo, and shows what it learned and thinks", async (t) => {
  const [folder, demo] = [scratch(t), join(ROOT, "recordings/scripted-kiln.mvd.gz")];
  trainSmall(folder, demo);
  const { page, program } = await view(t, folder, [demo, "bot.mime"], { width: 1000, height: 640 });
  assert.equal(await page.locator("canvas").count(), 2);
  await seek(page, 20);
  assert.match(await page.locator(".channels").innerText(), /goal\s+strategy[^]*move\s+(motion|reaction)/);

  const pictures = [await picture(page, 1)];
  for (const layer of ["Waypoint graph", "Where it believes", "Pheromones", "Its route", "Its next move"]) {
    await page.getByLabel(layer).click();
    pictures.push(await picture(page, 1));
  }
  await page.getByLabel("Potential field").selectOption({ index: 1 });
  pictures.push(await picture(page, 1));
  assert.equal(new Set(pictures).size, pictures.length, "each layer draws something");

  assert.equal(await program.stop(), 0);
  await page.getByRole("alert").getByText("connection to fragmime is lost").waitFor();
});

test("a player named with markup stays text", async (t) => {
  const [folder, name, file] = [scratch(t), "<img src>", "<i>a&amp;.mvd"];
  run(
    folder,
    "match",
    "scripted:rocketeer",
    ...Array(3).fill("scripted:zapper"),
    "--map",
    "kiln",
    "--minutes",
    "2",
    "-o",
    "plain.mvd",
  );
  writeFileSync(
    join(folder, file),
    readFileSync(join(folder, "plain.mvd"), "latin1").replaceAll("rocketeer", name),
    "latin1",
  );
  const { page } = await view(t, folder, [file]);
  await page.getByRole("button", { name: "Overview" }).click();
  await page.getByTitle(name).first().dispatchEvent("click");
  await page.keyboard.press("ArrowRight");
  await page.locator(".feed").getByText(name).first().waitFor();
  await page.locator(".scoreboard").getByText(name).waitFor();
  await seek(page, 0);
  await page.locator(".labels").getByText(name).waitFor();
  assert.equal(await page.locator(".title b").innerText(), file);
  assert.equal(await page.locator("img, i").count(), 0);
});

test("a browser without WebGL is told so", async (t) => {
  const plain = await launch(["--disable-3d-apis"]);
  for (const command of [["view", "scripted:zapper"], ["play"]]) {
    const page = await open(t, plain, (await serve(t, scratch(t), ...command)).url);
    await page.getByRole("alert").getByText("This browser has no WebGL 2").waitFor();
  }
  t.after(() => plain.close());
});
