import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, launch, open, run, scratch, serve } from "./harness.js";
import { picture, seek, trainSmall, view } from "./quake.js";

const browser = await launch();
after(() => browser.close());

test("a bot plays live beside a demo, and shows what it learned and thinks", async (t) => {
  const [folder, demo] = [scratch(t), join(ROOT, "recordings/scripted-kiln.mvd.gz")];
  trainSmall(folder, demo);
  const { page, program } = await view(t, browser, folder, [demo, "bot.mime"], { width: 1000, height: 640 });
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

test("a map is shown alone, with the graph of its geometry", async (t) => {
  const program = await serve(t, scratch(t), "view", "millrace");
  const page = await open(t, browser, program.url);
  await page.locator("#loading").waitFor({ state: "detached" });
  const before = await picture(page);
  await page.getByLabel("Waypoint graph").click();
  assert.notEqual(await picture(page), before);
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
