// Opens pages in headless Chromium, and fails a test whose page reports an error.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";

import { chromium } from "playwright-core";

import { Arena } from "./arena.js";

const PATIENCE_MS = 60_000;
// Without these Chromium calls its maker's hosts.
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
// A name that leads to this host, and that no page takes for loopback.
export const PUBLIC_HOST = "arena.test";

export const arena = new Arena();
let browser;

export async function start() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  await arena.start();
  const args = [...FLAGS, "--no-proxy-server", `--host-resolver-rules=MAP ${PUBLIC_HOST} 127.0.0.1`];
  browser = await chromium.launch({ executablePath, args });
}

export async function stop() {
  await browser?.close();
  await arena.stop();
}

/**
 * A test that gets a new visitor's page. Chromium logs each refused request as an error, so a test that provokes
 * some names them with `refused`, which matches the address or the error. `site` gives another origin to visit.
 * `blocked` matches the other addresses that the page tries, and that its policy must keep it from.
 */
export function visit(name, body, { refused, blocked, site = () => arena.site } = {}) {
  it(name, async () => {
    const viewport = { width: 1000, height: 700 };
    const visitor = await browser.newContext({ baseURL: site(), viewport, ignoreHTTPSErrors: true });
    visitor.setDefaultTimeout(PATIENCE_MS);
    const errors = [];
    visitor.on("weberror", (failure) => errors.push(failure.error().stack));
    visitor.on("request", (request) => {
      if (new URL(request.url()).origin !== site() && !blocked?.test(request.url())) {
        errors.push(`fetched ${request.url()}`);
      }
    });
    visitor.on("console", (message) => {
      const text = `${message.text()} at ${message.location().url}`;
      const isExpected = /^Failed to load resource|Content Security Policy|CORS policy/.test(text) &&
        refused?.test(text);
      if (message.type() === "error" && !isExpected) errors.push(text);
    });
    const page = await visitor.newPage();
    try {
      await body(page);
    } catch (error) {
      errors.push(error.stack, `The page said: ${await page.locator("body").innerText()}`);
    } finally {
      await visitor.close();
    }
    assert.ok(errors.length === 0, errors.join("\n"));
  });
}

/** Waits until `scope`, a page or a part of one, shows the text. */
export function shows(scope, text) {
  return scope.getByText(text).filter({ visible: true }).first().waitFor();
}

export function panel(page, name) {
  return page.getByRole("region", { name, exact: true });
}

/** Waits until the viewer is in that state and, if one is given, at that frame. */
export function viewerIs(page, state, frame) {
  const at = frame === undefined ? "" : `[data-frame="${frame}"]`;
  return page.locator(`.viewer[data-state="${state}"]${at}`).waitFor();
}

/** The board's pixels. */
export function picture(page) {
  return page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
}
