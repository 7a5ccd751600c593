import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, launch, open, run, scratch, serve, until } from "./harness.js";
import { chaseFaults, killMarks, picture, seek, trainSmall, view } from "./quake.js";

const browser = await launch();
after(() => browser.close());

test("a bot plays live beside a demo, and shows what it learned and thinks", async (t) => {
  const [folder, demo] = [scratch(t), join(ROOT, "recordings/scripted-kiln.mvd.gz")];
  trainSmall(folder, demo);
  const { page, program } = await view(t, browser, folder, [demo, "bot.mime"], { width: 1000, height: 640 });
  assert.equal(await page.locator("canvas").count(), 2);
  await seek(page, 20);
  const doing = await page.locator(".channels").innerText();
  assert.match(doing, /Goal\s[^]*strategy[^]*Keys\s[^]*(motion|reaction)[^]*Trigger\s+(not )?firing/);
  assert.doesNotMatch(doing, /no bid|place at|side -?\d|yaw/);
  assert.match(await page.locator(".layers").innerText(), /strategy\s+chooses where to go/);
  const labels = await page.locator(".labels bdi:visible").allInnerTexts();
  assert.ok(labels.includes("opponent likeliest here") && labels.includes("would come into sight here"), labels);
  assert.ok(
    labels.some((label) => /^[a-z ]{5,}.*: \d+% chance$/.test(label)),
    labels,
  );

  const pictures = [await picture(page, 1)];
  for (const title of ["Waypoint graph", "Belief", "Pheromones", "Goals", "Next move", "Potential field"]) {
    const box = page.getByLabel(title, { exact: true });
    const overlay = page.locator(".overlay", { has: box });
    assert.match(await overlay.locator("> p").innerText(), /^[A-Z].{20,}\.$/, title);
    await box.click();
    assert.equal(await overlay.locator(".swatch, .ramp").first().isVisible(), await box.isChecked(), title);
    pictures.push(await picture(page, 1));
  }
  assert.equal(new Set(pictures).size, pictures.length, "each layer draws something");

  await page.getByLabel("Belief").click();
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Pause" }).waitFor();
  assert.ok(await page.getByLabel("Belief").isChecked(), "Space leaves a clicked switch alone");
  await page.getByLabel("Belief").focus();
  for (const key of ["Tab", "Shift+Tab", "Space"]) await page.keyboard.press(key);
  assert.ok(!(await page.getByLabel("Belief").isChecked()), "Space flips one that was reached with Tab");

  assert.equal(await program.stop(), 0);
  await page.getByRole("alert").getByText("connection to fragmime is lost").waitFor();
});

test("a map is shown alone, with the graph of its geometry", async (t) => {
  const program = await serve(t, scratch(t), "view", "millrace");
  const page = await open(t, browser, program.url);
  await page.locator("#loading").waitFor({ state: "detached" });
  const before = await picture(page);
  await page.getByLabel("Waypoint graph").click();
  assert.notEqual(await picture(page), before);
});

test("a crowded match can be watched kill by kill", async (t) => {
  const folder = scratch(t);
  const bots = ["rocketeer", "zapper"].flatMap((name) => Array(4).fill(`scripted:${name}`));
  const { players } = JSON.parse(
    run(folder, "match", ...bots, "--map", "kiln", "--teams", "--minutes", "3", "-o", "teams.mvd", "--json"),
  );
  const { page } = await view(t, browser, folder, ["teams.mvd"]);
  const now = () =>
    page.locator("#seek").evaluate(async (seek) => {
      await new Promise(requestAnimationFrame);
      return seek.valueAsNumber;
    });

  await t.test("no mark covers another, and every death has one", async () => {
    const marks = await killMarks(page);
    assert.ok(
      marks.some(({ kills }) => kills.length > 1),
      "the match is crowded",
    );
    marks.slice(1).forEach(({ left }, index) => assert.ok(left >= marks[index].right));
    assert.equal(
      marks.flatMap(({ kills }) => kills).length,
      players.reduce((sum, { deaths }) => sum + deaths, 0),
    );
  });

  await t.test("the filter and the keys go through one player's deaths, and the feed says who killed", async () => {
    const { name, deaths } = players[5];
    await seek(page, 0);
    await page.getByLabel("Kills to mark").selectOption(`Deaths of ${name}`);
    await now();
    const kills = (await killMarks(page)).flatMap(({ kills }) => kills);
    assert.equal(kills.length, deaths);
    const stops = [];
    for (const key of "kkj") {
      await page.keyboard.press(key);
      stops.push(await now());
    }
    assert.ok(stops[0] < stops[1] && stops[2] === stops[0], stops);
    assert.equal(await page.locator(".followed .name").innerText(), name);
    await page.locator("#seek").fill(String(stops[0] + 3000));
    await now();
    const lines = await page.locator(".feed > div").allTextContents();
    assert.ok(
      lines.some((line) => line.includes(`killed ${name} `) || line.startsWith(`${name} died`)),
      lines,
    );
  });

  await t.test("a weapon's key and its ammunition stand apart", async () => {
    const [key, rounds] = await Promise.all(
      ["kbd", "span"].map((it) => page.locator(`.weapons .held ${it}`).boundingBox()),
    );
    assert.ok(key.y + key.height <= rounds.y + 1);
  });

  await t.test("keys work after a click on the slider or the list", async () => {
    await page.keyboard.press("3");
    for (const control of ["#cut", "#speed"]) {
      await page.click(control);
      if (control === "#speed") await page.keyboard.press("Escape");
      const [before, value] = [await now(), await page.inputValue(control)];
      await page.keyboard.press("ArrowRight");
      assert.deepEqual([Math.round((await now()) - before), await page.inputValue(control)], [5000, value]);
      await page.focus(control);
      await page.keyboard.press("Space");
      await page.getByRole("button", { name: "Pause" }).click();
    }
  });

  await t.test("the tracks and the picture are explained", async () => {
    await page.keyboard.press("t");
    await until("the key is shown", async () =>
      /A dot is a player.*Thin lines/.test(await page.innerText(".picture-key")),
    );
    await page.keyboard.press("h");
    await page.getByText("previous and next kill").waitFor();
  });

  await t.test("the chase camera keeps out of walls", async () => assert.deepEqual(await chaseFaults(page, 100), []));
});

test("a demo without players says so", async (t) => {
  const folder = scratch(t);
  run(folder, "match", "scripted:zapper", "scripted:zapper", "--map", "kiln", "--minutes", "0.02", "-o", "whole.mvd");
  const whole = readFileSync(join(folder, "whole.mvd"));
  // It ends before anybody has joined.
  writeFileSync(join(folder, "empty.mvd"), whole.subarray(0, whole.indexOf("zapper")));
  const { url } = await serve(t, folder, "view", "empty.mvd");
  await (await open(t, browser, url)).getByText("Nobody plays in this demo").waitFor();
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
  const { page } = await view(t, browser, folder, [file]);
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
