import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, open, run, scratch, serve, until } from "./harness.js";

const SMALL_WINDOW = { width: 480, height: 320 };
const browser = await launch();
after(() => browser.close());

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function begin(t, url, label = "Play") {
  const page = await open(t, browser, url, SMALL_WINDOW);
  await click(page, label);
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

test("keys move the player, a closed tab leaves a demo, and the player trains a copy and plays it", async (t) => {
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

  // The match has waited.
  const reopened = await begin(t, program.url, "Resume");
  await playUntil(reopened, duration_s + 2);
  await reopened.keyboard.press("Escape");
  await click(reopened, "Train a copy");
  await reopened.locator("#training:is(.good, .bad)").waitFor();
  assert.match(
    await reopened.innerText("#training"),
    /Your copy is ready. It learned from 0:\d\d .* Saved as tester-copy.mime/,
  );
  assert.ok(level(folder, "mine.mvd").duration_s > duration_s);

  await click(reopened, "Play your copy");
  await reopened.locator("#standings").getByText("tester-copy").waitFor();
  assert.doesNotMatch(await reopened.innerText("#saved"), /mine/, "the new match has no file yet");
  await click(reopened, "Play");
  await playUntil(reopened, 3);
  // Ctrl-C keeps the match.
  assert.equal(await program.stop(), 0);
  await reopened.getByText("fragmime has stopped").waitFor();
  const copy = framesOf(folder, "mine-1.mvd", "tester-copy");
  assert.ok(new Set(copy.map(({ x }) => x)).size > 20, "the copy moves");
  run(folder, "match", "tester-copy.mime", "scripted:zapper", "--map", "kiln", "--minutes", "0.02");
});

test("the page claims no file that is missing, and no copy that cannot be trained", async (t) => {
  const folder = scratch(t);
  const [saves, file] = [join(folder, "saves"), join(folder, "saves/me.mvd")];
  mkdirSync(saves);
  const program = await serve(t, folder, "play", "scripted:zapper", "--name", "Дима", "-o", file);
  const page = await begin(t, program.url);
  await playUntil(page, 1);
  await page.keyboard.press("Escape");
  await page.locator("#saved").getByText("me.mvd").waitFor();
  assert.match(program.said(), /cannot hold the name "Дима", so you play as "Dima"/);
  assert.equal(level(folder, file).players[0].name, "Dima");
  assert.doesNotMatch(await page.innerText("#saved"), /train/);
  await click(page, "Train a copy");
  await page.locator("#training.bad", { hasText: /No copy yet: .*Dima/ }).waitFor();
  assert.ok(await page.isHidden("#play-copy"));

  rmSync(saves, { recursive: true });
  await page.reload();
  await page.locator("#saved.bad", { hasText: /not saved: .*its folder does not exist/ }).waitFor();
  mkdirSync(saves);
  await click(page, "Try again");
  await page.locator("#saved", { hasText: "is saved as" }).waitFor();
  assert.ok(existsSync(file));
  assert.equal(await program.stop(), 0);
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

test("teammates wear the person's colour, and their overlay and reports are shown", async (t) => {
  const folder = scratch(t);
  const program = await serve(t, folder, "play", "--map", "kiln", "--teammates", "1", "-o", "team.mvd");
  const page = await begin(t, program.url);
  await page.locator(".mate .place", { hasText: /^near \w/ }).waitFor();
  assert.deepEqual(await page.locator(".mate .name").allInnerTexts(), ["base 1"]);
  assert.match(await page.locator(".report").first().innerText(), /^base 1 (took|need|enemy at|lost at) \w/);
  const names = await page
    .locator(".corner .scoreboard .row:not(.team) .name")
    .evaluateAll((all) => all.map((name) => [name.textContent, name.style.color]));
  const colours = Object.fromEntries(names);
  assert.ok(colours.player === colours["base 1"] && colours.player !== colours["base 2"]);
  assert.deepEqual((await page.locator(".corner .team .name").allTextContents()).sort(), ["blue", "red"]);
  assert.equal(await program.stop(), 0);
  assert.deepEqual(
    level(folder, "team.mvd").players.map(({ team }) => team),
    ["red", "red", "blue", "blue"],
  );
});
