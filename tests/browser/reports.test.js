import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, launch, run, scratch } from "./harness.js";

const PHONE = { width: 390, height: 844 };
const DEMO = join(ROOT, "recordings/scripted-kiln.mvd.gz");
const REPORTS = [
  ["eval", DEMO, "--player", "rocketeer", "--against", DEMO],
  ["compare", DEMO, "--player", "rocketeer", "--player", "zapper"],
  ["survey", "kiln", "--matches", "2", "--minutes", "1"],
  ["fight", "eval", "bundled:jumper", "bundled:counter", "--against", "bundled:rusher"],
];

test("on a phone a report's verdict is on the first screen, and nothing scrolls sideways", async (t) => {
  const [folder, browser] = [scratch(t), await launch([])];
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: PHONE });
  for (const [number, command] of REPORTS.entries()) {
    const file = join(folder, `${number}.html`);
    run(folder, ...command, "-o", file);
    await page.goto(pathToFileURL(file).href);
    const verdict = await page.locator(".verdict").boundingBox();
    assert.ok(verdict.y + verdict.height < PHONE.height, command[0]);
    const hidden = await page
      .locator("html, .table")
      .evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
    assert.ok(hidden.length > 1 && hidden.every((pixels) => pixels <= 1), `${command[0]}: ${hidden}`);
  }
});
