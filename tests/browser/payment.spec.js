// The hand-off to Stripe's hosted page, against the stand-in.
import { Shop } from "../payments/shop.js";
import { audit, beginCheckout, expect, fillAddress, part, press, say, test } from "./served.js";

const shop = new Shop();
const { stripe } = shop;

test.beforeAll(() => shop.start());
test.afterAll(() => shop.stop());
// eslint-disable-next-line no-empty-pattern
test.use({ baseURL: ({}, use) => use(shop.url) });

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });

    test("a pending part becomes the Pay link, which orderStatus offers too", async ({ page }) => {
      let release = () => {};
      const held = new Promise((resolve) => (release = resolve));
      stripe.interfere = (_, handle) => held.then(handle);
      await beginCheckout(page);
      await fillAddress(page);
      await press(page, "Continue");
      await expect(part(page, "checkout")).toContainText("paid online");
      await press(page, "Place order");
      await expect(part(page, "checkout")).toContainText("Thank you");
      await expect(part(page, "payLink")).toHaveAttribute("data-type", "pending");

      release();
      const link = page.getByRole("link", { name: /^Pay \$/ });
      await expect(link).toBeVisible();
      if (javaScriptEnabled) await audit(page);
      const session = stripe.sessions[stripe.sessions.length - 1];
      await link.click();
      await expect(page).toHaveURL(session.url);

      await page.goto("/");
      await say(page, "where is my order?");
      await expect(link).toHaveAttribute("href", session.url);
      await shop.deliver(stripe.event("checkout.session.completed", stripe.pay(session)));
      await expect(async () => {
        await page.goto("/");
        await expect(part(page, "orderStatus").locator(".done")).toHaveCount(2, { timeout: 200 });
      }).toPass();
      await expect(link).toHaveCount(0);
    });
  });
}
