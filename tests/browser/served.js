// The real binary, serving a copy of an application, for the tests of one worker.
import { cpSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { launch, newApp, scratch } from "../support/decant.js";

/** Serves the application in `folder` for as long as `use` runs. */
export async function serve(folder, use, env = {}) {
  const served = await launch(folder, ["--dev"], env);
  try {
    await use(served);
  } finally {
    await served.stop();
  }
}

function newMuseum() {
  const folder = scratch();
  cpSync("tests/support/museum", folder, { recursive: true });
  return folder;
}

const fixtures = {
  // Playwright reads a fixture's needs from the pattern of its first parameter.
  /* eslint-disable no-empty-pattern */
  shop: [({}, use) => serve(newApp("shop"), use), { scope: "worker" }],
  museum: [({}, use) => serve(newMuseum(), use), { scope: "worker" }],
  /* eslint-enable no-empty-pattern */
  baseURL: ({ shop }, use) => use(shop.url),

  // Every test fails on a script error or a breach of the Content-Security-Policy.
  quiet: [
    async ({ page }, use) => {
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

export const composer = (page) => page.getByRole("textbox", { name: "Say what you want" });

export const part = (page, id) => page.locator(`[data-part="${id}"]`);

export const ofType = (page, type) => page.locator(`[data-type="${type}"]`);

/** Does something that takes a turn, and waits for that turn's page. */
export async function turn(page, act) {
  const body = page.locator("body");
  const before = await body.getAttribute("data-after");
  await act();
  await expect(body).not.toHaveAttribute("data-after", before ?? "");
}

export async function say(page, text) {
  await composer(page).fill(text);
  await turn(page, () => composer(page).press("Enter"));
}

export const press = (page, name, within = page.locator("main")) =>
  turn(page, () => within.getByRole("button", { name }).first().click());

export const address = {
  "Full name": "Ada Lovelace",
  Email: "ada@example.com",
  "Street address": "12 Alder Way",
  City: "Portland",
  Postcode: "97205",
};

/** Puts a mug in the cart and opens the checkout's form. */
export async function beginCheckout(page) {
  await page.goto("/product/diner-mug");
  await press(page, "Add to cart");
  await press(page, "Add to cart", ofType(page, "confirm-write"));
  await press(page, "Check out");
}

export async function fillAddress(page) {
  await page.getByLabel("Country").selectOption("US");
  for (const [label, text] of Object.entries(address)) await page.getByLabel(label).fill(text);
  await expect(page.locator("html[data-busy]")).toHaveCount(0);
}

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

/** Runs axe-core in both colour schemes, and checks that the page is no wider than the window. */
export async function audit(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    if (colorScheme === "dark") axe.withRules("color-contrast");
    const { violations } = await axe.analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}
