// `fragmime fight play`, as a player uses it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { launch, open, run, scratch, serve, until } from "./harness.js";

const SIZE = { width: 900, height: 560 };
const LONG_ROUND = ["--seconds", "600"];

let browser;
before(async () => (browser = await launch(["--disable-gpu"])));
after(() => browser.close());

/** Runs in the page, before its own scripts. It notes each side's actions, and stands in for the gamepads. */
function instrument() {
  globalThis.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const report = JSON.parse(data);
        report.players?.forEach(({ action }, side) => globalThis.seen[side].add(action));
      });
    }
  };
  globalThis.seen = [new Set(), new Set()];
  globalThis.pads = [null, null];
  navigator.getGamepads = () => globalThis.pads;
}

async function visit(t, folder, ...args) {
  const program = await serve(t, folder, "fight", "play", ...args);
  return { program, page: await open(t, browser, program.url, { ...SIZE, before: instrument }) };
}

const phase = (page, name) => page.waitForSelector(`body[data-phase=${name}]`);
const click = (page, name) => page.locator("#prompt").getByRole("button", { name }).click();

/** Waits for a frame that shows the action. Those before `cause` do not count. */
async function causes(page, side, action, cause) {
  await page.evaluate((side) => globalThis.seen[side].clear(), side);
  await cause();
  await page.waitForFunction(([side, action]) => globalThis.seen[side].has(action), [side, action], { polling: 20 });
}

async function fight(page) {
  await phase(page, "choosing");
  await page.keyboard.press("Enter");
  await phase(page, "fighting");
}

async function endRound(page) {
  await page.keyboard.press("Escape");
  await click(page, "End the round");
  await phase(page, "over");
}

/** Holds each key until its action shows, and then lets go. */
async function perform(page, side, moves) {
  for (const [key, action] of moves) {
    await causes(page, side, action, () => page.keyboard.down(key));
    await page.keyboard.up(key);
  }
}

function setPad(page, index, state) {
  const pad = state && {
    index,
    connected: true,
    mapping: "standard",
    axes: state.axes ?? [0, 0],
    buttons: Array.from({ length: 16 }, (_, number) => ({ pressed: number === state.button })),
  };
  return page.evaluate(([index, pad]) => (globalThis.pads[index] = pad), [index, pad]);
}

function recording(folder, name) {
  return JSON.parse(gunzipSync(readFileSync(join(folder, name)))).content;
}

const actions = ({ states }, side) => new Set(states.map(({ players }) => players[side].action));

test("a player records rounds, trains a copy and fights it, and the command line takes the files", async (t) => {
  const folder = scratch(t);
  const { program, page } = await visit(t, folder, "scripted:defender", ...LONG_ROUND);
  await page.fill("#person-0", "Ann");
  await fight(page);
  await perform(page, 0, [["KeyD", "WalkRight"]]);
  await endRound(page);
  await click(page, "Train a copy");
  await page.getByText("too little to learn from").waitFor();

  await click(page, "Next round");
  await phase(page, "fighting");
  await perform(page, 0, [
    ["KeyD", "WalkRight"],
    ["KeyS", "Crouch"],
    ["ArrowRight", "WalkRight"],
    ["KeyG", "StandBlock"],
    ["KeyF", "Attack"],
  ]);
  await endRound(page);
  await page.getByRole("button", { name: "Train a copy on 2 rounds" }).click();
  await page.getByText("Your copy is ready").waitFor();

  await fight(page);
  assert.equal(await page.textContent("#name-1"), "copy of Ann (combined, copy-001)");
  await page.waitForSelector("#bars .score");
  await page.keyboard.press("Digit3");
  assert.ok(await page.isHidden("#scores"));
  await causes(page, 0, "JumpNeutral", () => page.keyboard.down("KeyW"));
  assert.equal(await program.stop(), 0);
  await page.getByText("The connection to fragmime is lost").waitFor();

  const files = ["copy-001.mime", "round-001.fight", "round-002.fight", "round-003.fight"];
  assert.deepEqual(readdirSync(join(folder, "fight-play")).sort(), files);
  const trained = JSON.parse(
    run(folder, "fight", "train", "fight-play", "--learner", "graph", "-o", "ann.mime", "--json"),
  );
  assert.deepEqual([trained.teachers, trained.matches], [["Ann"], 3]);
  const { players } = JSON.parse(run(folder, "fight", "match", "fight-play/copy-001.mime", "ann.mime", "--json"));
  assert.ok(players[0].actions > 2);

  rmSync(join(folder, "fight-play/copy-001.mime"));
  const later = (await visit(t, folder, "scripted:defender")).page;
  await phase(later, "choosing");
  assert.deepEqual(await later.locator("#teacher option").allTextContents(), ["Ann"], "a deleted copy is no person");
});

test("two people move their own fighters by keys and pads, and a closed tab keeps the round", async (t) => {
  const folder = scratch(t);
  const { program, page } = await visit(
    t,
    folder,
    "scripted:defender",
    "-o",
    "duel.fight",
    "--start",
    "-8",
    "8",
    ...LONG_ROUND,
  );
  await page.selectOption("#opponent", { label: "A second person" });
  await fight(page);
  await perform(page, 1, [["ArrowDown", "Crouch"]]);
  await causes(page, 0, "StandBlock", () => page.keyboard.down("KeyG"));
  await causes(page, 0, "Stand", () => page.evaluate(() => dispatchEvent(new Event("blur"))));

  await causes(page, 0, "WalkRight", () => setPad(page, 1, { axes: [0.9, 0.1] }));
  await setPad(page, 1, {});
  await causes(page, 1, "WalkLeft", () => setPad(page, 0, { button: 14 }));
  await setPad(page, 0, null);
  await phase(page, "paused");
  await setPad(page, 1, { button: 9 });
  await phase(page, "fighting");

  const tap = () => ["keydown", "keyup"].forEach((type) => dispatchEvent(new KeyboardEvent(type, { code: "KeyK" })));
  await causes(page, 1, "Attack", () => page.evaluate(tap));
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await phase(page, "paused");
  await page.close();
  await until("the round is saved", () => readdirSync(folder).includes("duel.fight"));
  const round = recording(folder, "duel.fight");
  assert.deepEqual(actions(round, 0), new Set(["Stand", "StandBlock", "WalkRight"]));
  assert.deepEqual(actions(round, 1), new Set(["Stand", "Crouch", "WalkLeft", "Attack"]));

  const reopened = await open(t, browser, program.url, SIZE);
  await reopened.getByText("The round ended when its page was closed").waitFor();
  assert.match(await reopened.innerText(".round"), /0 hits to 0[^]*2 moves by Player 1 · 3 moves by Player 2/);
});

test("names with markup stay text, and a second tab takes over with the rounds", async (t) => {
  const folder = scratch(t);
  const [fighter, person] = ["<img src=x onerror=alert(1)>", "<marquee>../Ann</marquee>"];
  run(folder, "fight", "train", "bundled:jumper", "--learner", "delta-search", "-o", `${fighter}.mime`);
  const { program, page } = await visit(t, folder, `${fighter}.mime`, "--seconds", "1");
  await page.fill("#person-0", person);
  await click(page, "Fight");
  await page.getByText("Saved as").waitFor();
  assert.deepEqual(await page.locator("#hud b").allTextContents(), [person, fighter]);
  assert.ok((await page.locator("#steps .step").count()) > 0);
  assert.deepEqual(readdirSync(join(folder, "fight-play")), ["round-001.fight"]);

  const second = await open(t, browser, program.url, SIZE);
  await second.locator("#rounds").getByText(`${person} v ${fighter}`).waitFor();
  await page.getByText("The game has moved to another tab").waitFor();
  for (const tab of [page, second]) assert.equal(await tab.locator("img, marquee").count(), 0);
});

const FIELDS = ["#person-0", "#person-1", "#opponent", "#seconds", "#learner", "#teacher"];

async function filledIn(page) {
  const ticks = await page.locator("[type=checkbox]").evaluateAll((all) => all.map(({ checked }) => checked));
  return {
    ticks,
    values: await Promise.all(FIELDS.map((id) => page.inputValue(id))),
    wins: await page.locator(".wins").allTextContents(),
  };
}

test("a reload and a second tab keep the score, the choices and the round", async (t) => {
  const { program, page } = await visit(t, scratch(t), "scripted:defender", "--seconds", "2", "--start", "-0.6", "0.6");
  await page.selectOption("#opponent", { label: "A second person" });
  await page.fill("#person-0", "Ann");
  await page.fill("#person-1", "Bob");
  await click(page, "Fight");
  await phase(page, "fighting");
  await page.keyboard.press("KeyK");
  await page.getByText("Bob wins").waitFor();
  await click(page, "Next round");
  await page.getByText("A draw").waitFor();
  await page.selectOption("#seconds", "60");
  await page.selectOption("#learner", "ghost");
  await page.selectOption("#teacher", "Bob");
  await page.uncheck("#knockout");
  await page.locator(".round input").first().uncheck();
  const chosen = await filledIn(page);
  assert.deepEqual(
    [chosen.wins, chosen.ticks],
    [
      ["", "★"],
      [false, false, true],
    ],
  );

  await page.reload();
  await phase(page, "choosing");
  assert.deepEqual(await filledIn(page), chosen);
  await fight(page);
  const second = await open(t, browser, program.url, SIZE);
  await phase(second, "paused");
  assert.deepEqual(await filledIn(second), chosen);
  await click(second, "Go on");
  await phase(second, "fighting");
});

/** Runs in the page. It holds back the news of a copy until `release` is called. */
function delayCopies() {
  globalThis.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", (event) => {
        if (!event.isTrusted || JSON.parse(event.data).type !== "trained") return;
        event.stopImmediatePropagation();
        globalThis.release = () => {
          delete globalThis.release;
          this.dispatchEvent(new MessageEvent("message", { data: event.data }));
        };
      });
    }
  };
}

test("a copy that is finished hides no result and takes no field's focus", async (t) => {
  const folder = scratch(t);
  run(folder, "fight", "match", "scripted:jumper", "-o", "me.fight");
  const { url } = await serve(
    t,
    folder,
    "fight",
    "play",
    "scripted:defender",
    "-o",
    "me.fight",
    "--learner",
    "ghost",
    "--seconds",
    "1",
  );
  const page = await open(t, browser, url, { ...SIZE, before: delayCopies });
  const release = async () => {
    await page.waitForFunction(() => globalThis.release);
    await page.evaluate(() => globalThis.release());
  };
  await page.click("#train");
  await page.focus("#person-0");
  await release();
  await page.getByText("Your copy is ready").waitFor();
  await page.keyboard.type("Ann");
  assert.equal(await page.inputValue("#person-0"), "Ann");

  await page.selectOption("#opponent", { label: "scripted:defender" });
  await page.click("#train");
  await click(page, "Fight");
  await phase(page, "ready");
  await release();
  await phase(page, "over");
  await page
    .locator("#prompt", { hasText: /A draw.*Damage dealt 0 to 0.*Your copy is ready/ })
    .getByText("Meet your copy")
    .click();
  assert.equal(await page.textContent("#name-1"), "copy of scripted:jumper (ghost, me-002)");
});

test("a player who is knocked down is told how to get up, and a result goes by damage", async (t) => {
  const { page } = await visit(t, scratch(t), "scripted:rusher", ...LONG_ROUND);
  await page.uncheck("#knockout");
  await fight(page);
  const hint = page.getByText("Get up: jump W or walk A D");
  await hint.waitFor();
  await page.keyboard.down("KeyW");
  await hint.waitFor({ state: "hidden" });

  const card = await page.evaluate(async () => {
    const { resultCard } = await import("/fight/prompt.js");
    const round = { names: ["Ann", "Bob"], health: [-10, -35], hits: [14, 11], file: { saved: "round.fight" } };
    const { title, lines } = resultCard(round, "time", 100);
    return [title, lines[0].textContent];
  });
  assert.deepEqual(card, ["Ann wins", "Damage dealt 135 to 110 · 14 hits to 11"]);
});
