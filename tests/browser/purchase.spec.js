import {
  address,
  audit,
  beginCheckout,
  composer,
  expect,
  fillAddress,
  ofType,
  part,
  press,
  say,
  test,
  turn,
} from "./served.js";

async function buy(page, look) {
  await page.goto("/");
  await look(page);

  await say(page, "something warm for a hike under $80");
  const second = await part(page, "findProducts").locator(".title").nth(1).innerText();
  await look(page);

  await say(page, "tell me about the second one");
  await expect(ofType(page, "detail")).toContainText(second);
  await expect(ofType(page, "compare")).toBeVisible();
  await expect(part(page, "relatedProducts").getByRole("listitem").first()).toBeVisible();
  await look(page);

  await page.goto("/product/ridge-fleece");
  await say(page, "add two to my cart");
  await look(page);
  await page.getByLabel("Blue, Medium").check();
  await turn(page, () => page.getByLabel("Quantity").press("Enter"));
  await expect(ofType(page, "confirm-write")).toContainText("2 × Ridge Fleece");
  await expect(page.locator("html[data-busy]")).toHaveCount(0);
  await look(page);
  await press(page, "Add to cart", ofType(page, "confirm-write"));
  await look(page);

  await press(page, "Check out");
  await fillAddress(page);
  await page.getByLabel("Postcode").fill("nowhere");
  await press(page, "Continue");
  await expect(page.getByLabel("Postcode")).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByLabel("Postcode")).toBeFocused();
  await look(page);
  await page.getByLabel("Postcode").fill("97205");
  await press(page, "Add insurance");
  await expect(part(page, "viewCart")).toContainText("Insurance");
  await expect(page.getByLabel("Postcode")).toHaveValue("97205");
  await press(page, /Continue|Update/);
  await look(page);
  await press(page, "Place order");
  await expect(ofType(page, "receipt")).toContainText("Thank you, Ada Lovelace");

  await say(page, "where is my order?");
  await expect(ofType(page, "timeline")).toContainText("2 × Ridge Fleece");
  await look(page);
}

test("the purchase works, with no violation", ({ page }) => buy(page, audit));

test.describe("at phone width", () => {
  test.use({ viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true });

  test("the purchase works, with the composer always at hand", ({ page }) =>
    buy(page, async () => {
      await audit(page);
      await expect(composer(page)).toBeInViewport({ ratio: 1 });
    }));
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the purchase works, and a reload repeats nothing", async ({ page }) => {
    await buy(page, async () => {
      const shown = await page.locator("#phrase").textContent();
      await page.reload();
      await expect(page.locator("#phrase")).toHaveText(shown ?? "");
    });
  });
});

test("the purchase works by keyboard alone", async ({ page }) => {
  async function tabTo(target) {
    const focused = () => target.evaluate((node) => node === document.activeElement);
    for (let tabs = 0; tabs < 60 && !(await focused()); tabs++) await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
  }
  async function enter(name) {
    await tabTo(page.locator("main").getByRole("button", { name }).first());
    await turn(page, () => page.keyboard.press("Enter"));
  }

  await page.goto("/product/diner-mug");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.type("add one to my cart");
  await turn(page, () => page.keyboard.press("Enter"));
  await expect(composer(page)).toBeFocused();
  await page.keyboard.type("yes");
  await turn(page, () => page.keyboard.press("Enter"));

  await enter("Check out");
  await expect(page.getByLabel("Full name")).toBeFocused();
  for (const [label, text] of Object.entries(address)) {
    await tabTo(page.getByLabel(label));
    await page.keyboard.type(text);
  }
  await page.keyboard.press("Tab");
  await page.keyboard.type("United States");
  await expect(page.locator("html[data-busy]")).toHaveCount(0);
  await enter("Continue");
  await expect(page.getByRole("group", { name: "Please confirm" })).toBeFocused();
  await enter("Place order");
  await expect(page.getByRole("status")).toContainText("Thank you, Ada Lovelace");
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
});

test("changing one part patches those that depend on it, and leaves the rest", async ({ page }) => {
  await beginCheckout(page);
  await turn(page, () => page.getByLabel("Country").selectOption("US"));
  await page.getByLabel("Email").pressSequentially("ada@exa");
  const picture = await part(page, "viewCart").locator("img").elementHandle();
  const steps = await page.evaluate(() => history.length);

  await page.getByLabel("Express").check();
  await expect(part(page, "viewCart")).toContainText("Express delivery");
  await expect(page.getByLabel("Express")).toBeFocused();
  await press(page, "Add insurance");
  await expect(page.getByRole("status")).toContainText(/Your cart.*Total/);

  await expect(page.getByLabel("Email")).toHaveValue("ada@exa");
  await expect(page.locator("[aria-invalid]")).toHaveCount(0);
  expect(await picture?.evaluate((node) => node.isConnected)).toBe(true);
  expect(await page.evaluate(() => history.length)).toBe(steps);
});

test("a field changed under the confirmation is confirmed again", async ({ page }) => {
  await beginCheckout(page);
  await fillAddress(page);
  await press(page, "Continue");
  await page.getByLabel("City").fill("Salem");
  await press(page, "Place order");
  await expect(ofType(page, "confirm-write")).toContainText("Salem");
  await expect(ofType(page, "receipt")).toHaveCount(0);
});

test("the second half of a double click confirms nothing", async ({ page }) => {
  await page.goto("/product/diner-mug");
  await press(page, "Add to cart");
  await ofType(page, "confirm-write").getByRole("button", { name: "Add to cart" }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await say(page, "what's in my basket");
  await expect(part(page, "viewCart")).toContainText("Your cart is empty");
});
