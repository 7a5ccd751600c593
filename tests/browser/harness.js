// Runs the program and a headless Chromium. FRAGMIME names the program, and CHROMIUM the browser if it is not on PATH.
// @ts-nocheck: tests have no types, and a tool borrows this.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
const PROGRAM = process.env.FRAGMIME ?? join(ROOT, "target/debug/fragmime");
const PATIENCE_MS = 90_000;
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

export function launch(args = SOFTWARE_WEBGL) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  return chromium.launch({ executablePath, args: [...QUIET, ...args] });
}

/** A folder that is removed after the test. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "fragmime-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a command to its end, and gives what it printed. */
export function run(folder, ...args) {
  return execFileSync(PROGRAM, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** Starts a command that serves a page. `stop` sends a signal and gives the exit code. */
export async function serve(t, folder, ...args) {
  const child = spawn(PROGRAM, [...args, "--port", "0", "--no-open"], { cwd: folder });
  const exited = once(child, "close").then(([code]) => code);
  t.after(() => child.kill("SIGKILL"));
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  const lines = createInterface({ input: child.stdout }).on("line", (line) => (said += `${line}\n`));
  const [url] = await Promise.race([once(lines, "line"), exited.then(() => [])]);
  assert.match(url ?? "", /^http:\/\/127\.0\.0\.1:\d+\/$/, said);
  const stop = (signal = "SIGINT") => (child.kill(signal), exited);
  return { url, stop, exited, said: () => said };
}

/** Opens a page. The test fails if it throws, logs an error or asks another host for anything. */
export async function open(t, browser, url, { width = 800, height = 500, before } = {}) {
  const page = await browser.newPage({ viewport: { width, height } });
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  if (before) await page.addInitScript(before);
  await page.goto(url);
  return page;
}

/** Waits until `check` gives something true, and gives that. */
export async function until(what, check) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(100)) {
    const result = await check();
    if (result) return result;
  }
  assert.fail(`timed out waiting until ${what}`);
}
