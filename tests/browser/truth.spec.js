// The screen says only what has happened, whatever the browser's buttons and other tabs do.
import {
  address,
  beginCheckout,
  expect,
  fillAddress,
  ofType,
  press,
  say,
  signIn,
  test,
} from "./served.js";

const confirmation = (page) => ofType(page, "confirm-write");

async function reachConfirmation(page) {
  await beginCheckout(page);
  await fillAddress(page);
  await press(page, "Continue");
  await expect(confirmation(page)).toContainText("12 Alder Way");
}

test("Back after an order shows its receipt, and no live confirmation", async ({ page }) => {
  await reachConfirmation(page);
  await press(page, "Place order");
  const receipt = await ofType(page, "receipt").innerText();
  await page.goBack();
  await expect(page.locator("html[data-busy]")).toHaveCount(0);
  await expect(ofType(page, "receipt")).toHaveText(receipt, { useInnerText: true });
  await expect(confirmation(page)).toHaveCount(0);
});

test("Cancel in a second tab says that the order stands", async ({ page, context }) => {
  await reachConfirmation(page);
  const other = await context.newPage();
  await other.goto("/");
  await press(page, "Place order");
  await press(other, "Cancel");
  await expect(ofType(other, "receipt")).toContainText("is placed");
  await expect(other.locator("main")).toContainText("so it stands");
});

test("what is typed outlives a reload, a link and a side question", async ({ page }) => {
  await beginCheckout(page);
  await fillAddress(page);
  await page.reload();
  await expect(page.getByLabel("City")).toHaveValue(address.City);
  await page.locator("main").getByRole("link", { name: "Terms" }).click();
  await say(page, "what is your returns policy");
  await press(page, "Resume");
  await expect(page.getByLabel("Street address")).toHaveValue(address["Street address"]);
});

test("signing out clears the other tab", async ({ page, context, shop }) => {
  await page.goto("/orders");
  await signIn(page, shop, "two-tabs@example.com");
  const other = await context.newPage();
  await other.goto("/orders");
  await expect(other.locator("body")).toContainText("Your spending");
  await press(page, "Sign out", page.locator("header"));
  await expect(other.locator("main")).toContainText("signed out");
  await expect(other.locator("body")).not.toContainText("Your spending");
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with a script" : "without a script", () => {
    test.use({ javaScriptEnabled });

    test("a typed yes after an edit is about the edited form", async ({ page }) => {
      await reachConfirmation(page);
      await page.getByLabel("Street address").fill("9 Birch Road");
      await say(page, "yes");
      await expect(confirmation(page)).toContainText("9 Birch Road");
      await say(page, "yes");
      await expect(ofType(page, "receipt")).toContainText("is placed");
    });

    test("a chip takes the form's answers along", async ({ page }) => {
      await beginCheckout(page);
      await page.getByLabel("City").fill("Salem");
      await press(page, "Delivery", page.locator("#chips"));
      await press(page, "Resume");
      await expect(page.getByLabel("City")).toHaveValue("Salem");
    });
  });
}
