// The real binary, serving a copy of an application, for the tests of one worker.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

/**
 * @typedef {import("@playwright/test").Page} Page
 * @typedef {{ url: string, folder: string, output: () => string }} Served
 */

export const decant = process.env.DECANT ?? "build/release/decant";

/**
 * @param {string} source
 * @param {(served: Served) => Promise<void>} use
 * @param {Record<string, string>} env
 */
export async function serve(source, use, env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "decant-browser-"));
  cpSync(source, folder, { recursive: true, filter: (path) => basename(path) !== "data" });
  const server = spawn(decant, ["serve", folder, "--port", "0", "--dev"], {
    env: { ...process.env, ...env },
  });
  const ended = once(server, "exit");
  let output = "";
  try {
    const url = await new Promise((resolve, reject) => {
      for (const stream of [server.stdout, server.stderr]) {
        stream.on("data", (bytes) => {
          const found = /listening on (\S+)\n/.exec((output += bytes));
          if (found) resolve(found[1]);
        });
      }
      ended.then(() => reject(new Error(`decant did not start:\n${output}`)), reject);
    });
    await use({ url, folder, output: () => output });
  } finally {
    server.kill();
    await ended;
    rmSync(folder, { recursive: true });
  }
}

/** @import { Fixtures, PlaywrightTestArgs, PlaywrightTestOptions } from "@playwright/test" */

/**
 * @type {Fixtures<{ quiet: void }, { shop: Served, museum: Served },
 *   PlaywrightTestArgs & PlaywrightTestOptions>}
 */
const fixtures = {
  // Playwright reads a fixture's needs from the pattern of its first parameter.
  /* eslint-disable no-empty-pattern */
  shop: [({}, use) => serve("archetypes/shop", use), { scope: "worker" }],
  museum: [({}, use) => serve("tests/support/museum", use), { scope: "worker" }],
  /* eslint-enable no-empty-pattern */
  baseURL: ({ shop }, use) => use(shop.url),

  // Every test fails on a script error or a breach of the Content-Security-Policy.
  quiet: [
    async ({ page }, use) => {
      /** @type {string[]} */
      const complaints = [];
      page.on("pageerror", (error) => complaints.push(error.message));
      page.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) complaints.push(message.text());
      });
      await use();
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
};

export const test = base.extend(fixtures);
export { expect };

/** @param {Page} page */
export const composer = (page) => page.getByRole("textbox", { name: "Say what you want" });

/**
 * @param {Page} page
 * @param {string} id
 */
export const part = (page, id) => page.locator(`[data-part="${id}"]`);

/**
 * @param {Page} page
 * @param {string} type
 */
export const ofType = (page, type) => page.locator(`[data-type="${type}"]`);

/**
 * Does something that takes a turn, and waits for that turn's page.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
export async function turn(page, act) {
  const body = page.locator("body");
  const before = await body.getAttribute("data-after");
  await act();
  await expect(body).not.toHaveAttribute("data-after", before ?? "");
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function say(page, text) {
  await composer(page).fill(text);
  await turn(page, () => composer(page).press("Enter"));
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 * @param {Page | import("@playwright/test").Locator} within
 */
export const press = (page, name, within = page.locator("main")) =>
  turn(page, () => within.getByRole("button", { name }).first().click());

export const address = {
  "Full name": "Ada Lovelace",
  Email: "ada@example.com",
  "Street address": "12 Alder Way",
  City: "Portland",
  Postcode: "97205",
};

/**
 * Puts a mug in the cart and opens the checkout's form.
 * @param {Page} page
 */
export async function beginCheckout(page) {
  await page.goto("/product/diner-mug");
  await press(page, "Add to cart");
  await press(page, "Add to cart", ofType(page, "confirm-write"));
  await press(page, "Check out");
}

/** @param {Page} page */
export async function fillAddress(page) {
  await page.getByLabel("Country").selectOption("US");
  for (const [label, text] of Object.entries(address)) await page.getByLabel(label).fill(text);
  await expect(page.locator("html[data-busy]")).toHaveCount(0);
}

/**
 * @param {Page} page
 * @param {Served} served
 * @param {string} email
 */
export async function signIn(page, served, email) {
  const earlier = served.output().length;
  const code = () => /code is (\d{6})/.exec(served.output().slice(earlier))?.[1] ?? "";
  await press(page, "Sign in");
  await page.getByLabel("Email").fill(email);
  await press(page, "Continue");
  await expect.poll(code).not.toBe("");
  await page.getByLabel("Code").fill(code());
  await press(page, "Continue");
}

/**
 * Runs axe-core in both colour schemes, and checks that the page is no wider than the window.
 * @param {Page} page
 */
export async function audit(page) {
  for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    if (colorScheme === "dark") axe.withRules("color-contrast");
    const { violations } = await axe.analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}
