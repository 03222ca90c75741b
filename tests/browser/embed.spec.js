// The assistant on another site. "localhost" and "127.0.0.1" are two sites to a browser.
import { once } from "node:events";
import { readFileSync, writeFileSync, mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium, expect, test as base } from "@playwright/test";
import config from "../../playwright.config.js";
import { decant, scratch } from "../support/decant.js";
import { composer, ofType, press, say, serve } from "./served.js";

const hostPage = (shop, attributes) => `<!doctype html><html lang="en"><title>Host</title>
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <style>html { font-size: 40px } * { color: red !important; letter-spacing: 9px !important }
    button, iframe, section { border: 9px solid lime !important }</style>
  <p class="panel launcher">Our own site</p>
  <a href="/fallback" data-decant="/product/brass-compass">Compass</a>
  <iframe id="bare" title="Bare" src="${shop}/product/diner-mug" hidden></iframe>
  <script src="${shop}/-/embed.js" ${attributes} async></script>`;

const test = base.extend({
  sites: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const sites = {};
      const servers = ["listed", "other"].map(() =>
        createServer((request, response) => {
          response.setHeader("content-type", "text/html");
          response.end(hostPage(sites.shop, request.url === "/cart" ? 'data-at="/purchase"' : ""));
        }).listen(0, "127.0.0.1"),
      );
      await Promise.all(servers.map((server) => once(server, "listening")));
      [sites.listed, sites.other] = servers.map((one) => `http://localhost:${one.address().port}`);
      const folder = scratch();
      decant(["new", folder, "--languages", "es"]);
      const spec = join(folder, "spec.json");
      const settings = `"settings": { "embed": ["${sites.listed}/"] }, "business":`;
      writeFileSync(spec, readFileSync(spec, "utf8").replace('"business":', settings));
      await serve(folder, ({ url }) => use(Object.assign(sites, { shop: url })));
      for (const server of servers) server.close();
    },
    { scope: "worker" },
  ],
  // Chromium as it is with "Block third-party cookies" chosen in its settings.
  // eslint-disable-next-line no-empty-pattern
  context: async ({}, use) => {
    const profile = scratch();
    mkdirSync(join(profile, "Default"));
    const preferences = { profile: { cookie_controls_mode: 1, block_third_party_cookies: true } };
    writeFileSync(join(profile, "Default/Preferences"), JSON.stringify(preferences));
    const context = await chromium.launchPersistentContext(profile, config.use.launchOptions);
    await use(context);
    await context.close();
  },
});

const launcher = (page) => page.getByRole("button", { name: "Ask us" });
const framed = (page) => page.frameLocator("decant-assistant iframe");
const frameOf = (page) => page.frames().find((frame) => frame.url().includes("/-/panel/"));

test("a keyboard opens it, shops and closes it, and the conversation outlives the page", async ({
  page,
  sites,
}) => {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(sites.listed);
  await launcher(page).focus();
  await page.keyboard.press("Enter");
  const panel = framed(page);
  await expect(composer(panel)).toBeFocused();
  expect(await frameOf(page).evaluate(() => scrollY)).toBe(0);
  const keepsOrdinaryCookies = () => {
    document.cookie = "probe=1; SameSite=None; Secure";
    return document.cookie.includes("probe");
  };
  expect(await frameOf(page).evaluate(keepsOrdinaryCookies)).toBe(false);

  const steps = await page.evaluate(() => history.length);
  await page.keyboard.type("add two diner mugs to my cart\n");
  await expect(ofType(panel, "confirm-write")).toContainText("2 × Diner Mug");
  await page.keyboard.type("yes\n");
  await expect(ofType(panel, "receipt")).toBeVisible();
  await panel.getByRole("link", { name: /^Cart/ }).first().click();
  await expect(ofType(panel, "list").first()).toContainText("Diner Mug");
  expect(await page.evaluate(() => history.length)).toBe(steps);
  await composer(panel).press("Escape");
  await expect(launcher(page)).toBeFocused();

  await page.goto(`${sites.listed}/cart`);
  await launcher(page).click();
  await expect(ofType(panel, "list").first()).toContainText("Diner Mug");
  await panel.locator(".languages summary").click();
  await panel.getByRole("link", { name: "Español" }).click();
  await expect(ofType(panel, "list").first()).toContainText("Taza Diner");
  expect(errors).toEqual([]);
});

test("it opens on a row, fills a phone, and shares no styles with its host", async ({
  page,
  sites,
}) => {
  await page.setViewportSize({ width: 375, height: 720 });
  await page.goto(sites.listed);
  await expect(launcher(page)).toHaveCSS("color", "rgb(255, 255, 255)");
  await expect(launcher(page)).toHaveCSS("letter-spacing", "normal");
  await expect(launcher(page)).toHaveCSS("border-top-width", "0px");
  await expect(page.getByText("Our own site")).toHaveCSS("position", "static");

  await page.getByRole("link", { name: "Compass" }).click();
  await expect(ofType(framed(page), "detail")).toContainText("Brass Compass");
  const box = await page.locator("decant-assistant section").boundingBox();
  expect(box).toEqual({ x: 0, y: 0, width: 375, height: 720 });
  await page.getByRole("button", { name: "Close" }).click();
  await expect(page.getByRole("link", { name: "Compass" })).toBeFocused();
});

test("the host page cannot press a confirmation", async ({ page, sites }) => {
  await page.goto(sites.listed);
  await launcher(page).click();
  const panel = framed(page);
  await say(panel, "add a diner mug to my cart");
  const token = await panel.locator("button[name=confirm]").getAttribute("value");

  const posted = page.waitForResponse((response) => response.request().method() === "POST");
  const reached = await page.evaluate(
    ([shop, confirm]) => {
      const frame = document.querySelector("decant-assistant").shadowRoot.querySelector("iframe");
      frame.contentWindow.postMessage({ confirm, text: "yes" }, "*");
      const body = new URLSearchParams({ confirm });
      const request = { method: "POST", mode: "no-cors", credentials: "include", body };
      fetch(`${shop}/-/panel/-/utter`, request).catch(() => {});
      return frame.contentDocument !== null;
    },
    [sites.shop, token],
  );
  expect(reached).toBe(false);
  expect((await posted).status()).toBe(403);
  await press(panel, "Cancel");
  await say(panel, "show my cart");
  await expect(panel.locator("main")).toContainText("empty");
});

test("no other site shows it, and no site frames the application's own pages", async ({
  page,
  sites,
}) => {
  const told = page.waitForEvent("console", (message) => message.text().includes("settings.embed"));
  await page.goto(sites.other);
  await told;
  await expect(page.locator("decant-assistant")).toHaveCount(0);

  const refusal = (path) =>
    page.waitForEvent("requestfailed", (request) => request.url() === sites.shop + path);
  const byHand = refusal("/-/panel/");
  await page.evaluate(
    (src) => (document.getElementById("bare").src = src),
    `${sites.shop}/-/panel/`,
  );
  expect((await byHand).failure().errorText).toContain("BLOCKED_BY_RESPONSE");
  const ownPage = refusal("/product/diner-mug");
  await page.goto(sites.listed);
  expect((await ownPage).failure().errorText).toContain("BLOCKED_BY_RESPONSE");
});
