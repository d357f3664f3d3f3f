// Opens pages in a headless browser, and fails a test whose page reports an error.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import playwright from "playwright-core";

import { Arena } from "./arena.js";

const PATIENCE_MS = 60_000;
// Without these Chromium calls its maker's hosts.
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
// A name that leads to this host, and that no page takes for loopback.
export const PUBLIC_HOST = "arena.test";

export const arena = new Arena();

const pathOf = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

const LAUNCHERS = {
  Chromium: () => playwright.chromium.launch({
    // The whole browser takes over twice the CPU.
    executablePath: pathOf("chromium-headless-shell"),
    args: [...FLAGS, "--no-proxy-server", `--host-resolver-rules=MAP ${PUBLIC_HOST} 127.0.0.1`],
  }),
  // Playwright's `firefox` needs a patched build. This one speaks WebDriver BiDi, and is not yet a public name.
  Firefox: () => playwright._bidiFirefox.launch({
    executablePath: pathOf("firefox-esr"),
    firefoxUserPrefs: { "network.proxy.type": 0, "network.dns.forceResolve": "127.0.0.1" },
  }),
};
/** By name. Each is launched when a test first needs it. */
const browsers = {};

export function start() {
  return arena.start();
}

export async function stop() {
  for (const { value: browser } of await Promise.allSettled(Object.values(browsers))) await browser?.close();
  await arena.stop();
}

/**
 * A test that gets a new visitor's page. Chromium logs each refused request as an error, so a test that provokes
 * some names them with `refused`, which matches the address or the error. `site` gives another origin to visit.
 * `blocked` matches the other addresses that the page tries, and that its policy must keep it from.
 * With `alsoInFirefox` it runs twice, and `body` can tell by its second argument, the browser's name.
 */
export function visit(name, body, { alsoInFirefox, ...options } = {}) {
  visitWith("Chromium", name, body, options);
  if (alsoInFirefox) visitWith("Firefox", `${name}, in Firefox`, body, options);
}

function visitWith(browserName, name, body, { refused, blocked, site = () => arena.site }) {
  it(name, async () => {
    const browser = await (browsers[browserName] ??= LAUNCHERS[browserName]());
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
      await body(page, browserName);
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

/** Whether the board has pixels of that colour, given as #rrggbb. */
export function boardHas(page, colour) {
  return page.locator("canvas").evaluate((canvas, wanted) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new DataView(data.buffer);
    for (let at = 0; at < data.length; at += 4) if (pixels.getUint32(at) >>> 8 === wanted) return true;
    return false;
  }, parseInt(colour.slice(1), 16));
}

/** Fails unless all of the element is in the window. */
export async function assertInSight(locator) {
  const { top, bottom, height } = await locator.evaluate((element) =>
    ({ ...element.getBoundingClientRect().toJSON(), height: innerHeight }));
  assert.ok(top >= 0 && bottom > top && bottom <= height, `${locator} is from ${top} to ${bottom} of ${height}`);
}

/** Moves a page's installed clock on, a second at a time, until the element is there. */
export async function hurryUntil(page, locator) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!await locator.first().isVisible()) {
    assert.ok(Date.now() < deadline, `${locator} never came`);
    await page.clock.fastForward(1000);
    await sleep(50);
  }
}
