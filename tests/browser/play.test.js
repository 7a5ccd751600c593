import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, open, run, scratch, serve, until } from "./harness.js";
import { trainSmall } from "./quake.js";

const SMALL_WINDOW = { width: 480, height: 320 };
const browser = await launch();
after(() => browser.close());

async function begin(t, url, label = "Play") {
  const page = await open(t, browser, url, SMALL_WINDOW);
  await page.getByRole("button", { name: label, exact: true }).click();
  await page.locator("#menu").waitFor({ state: "hidden" });
  return page;
}

/** Of a ten-minute match. */
async function playedSeconds(page) {
  const [minutes, seconds] = (await page.locator("#clock").innerText()).split(":").map(Number);
  return 600 - minutes * 60 - seconds;
}

const playUntil = (page, seconds) =>
  until(`${seconds} s are played`, async () => (await playedSeconds(page)) >= seconds);
const level = (folder, file) => JSON.parse(run(folder, "inspect", file, "--json", "--strict")).levels[0];

function framesOf(folder, file, name) {
  run(folder, "export", file, "-o", "frames.csv");
  const [columns, ...rows] = readFileSync(join(folder, "frames.csv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.trim().split(","));
  return rows
    .map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])))
    .filter((row) => row.name === name);
}

test("keys move the player, and a closed tab leaves a demo that trains", async (t) => {
  const folder = scratch(t);
  const program = await serve(
    t,
    folder,
    "play",
    "--map",
    "kiln",
    "--skill",
    "0.1",
    "--name",
    "tester",
    "-o",
    "mine.mvd",
  );
  const page = await begin(t, program.url);
  assert.ok(await page.evaluate(() => document.pointerLockElement), "the pointer is locked");
  await page.keyboard.down("KeyW");
  await page.keyboard.press("KeyF");
  for (let second = 2; second <= 16; second++) {
    await page.keyboard.press("Space");
    // Away from whatever wall is in the way.
    if (Number(await page.locator(".speed b").innerText()) < 250) {
      await page.evaluate(() => document.dispatchEvent(new MouseEvent("mousemove", { movementX: 900 })));
    }
    await playUntil(page, second);
  }
  await page.close();
  await until("the demo is saved", () => /saved 0:\d\d of play as mine.mvd/.test(program.said()));

  const { players, duration_s } = level(folder, "mine.mvd");
  assert.deepEqual(
    players.map(({ name, is_bot }) => [name, is_bot]),
    [
      ["tester", false],
      ["base", true],
    ],
  );
  assert.ok(duration_s >= 15 && players[0].shots.sg > 0);
  const frames = framesOf(folder, "mine.mvd", "tester");
  assert.ok(
    new Set(frames.map(({ x, y }) => [x, y].map((it) => Math.round(it / 64)).join())).size > 15,
    "the player got about",
  );
  assert.match(trainSmall(folder, "mine.mvd"), /tester[^]*Wrote bot.mime/);

  // The match has waited, and Ctrl-C keeps the rest of it.
  const reopened = await begin(t, program.url, "Resume");
  await playUntil(reopened, duration_s + 2);
  assert.equal(await program.stop(), 0);
  await reopened.getByText("fragmime has stopped").waitFor();
  assert.ok(level(folder, "mine.mvd").duration_s > duration_s);
});

test("each Quake II match gets a file of its own, and a lost connection is reported", async (t) => {
  const folder = scratch(t);
  const program = await serve(t, folder, "play", "--game", "quake2", "--minutes", "0.03");
  const page = await begin(t, program.url);
  await page.locator("#saved").getByText("play-1.dm2").waitFor();
  assert.match(await page.locator("#heading").innerText(), /You win|You lose|A draw/);
  await page.getByRole("button", { name: "Play again" }).click();
  await page.locator("#saved").getByText("play-2.dm2").waitFor();
  await program.stop("SIGKILL");
  await page.getByRole("alert").getByText("connection to fragmime is lost").waitFor();
  assert.deepEqual(readdirSync(folder).sort(), ["play-1.dm2", "play-2.dm2"]);
  assert.equal(level(folder, "play-2.dm2").players[0].is_bot, false);
});
