import { audit, composer, expect, ofType, part, press, say, signIn, test } from "./served.js";

test("Back and Forward step through the turns, which no URL names", async ({ page }) => {
  const heading = page.getByRole("heading", { level: 1 });
  await page.goto("/");
  await say(page, "show me your teapots");
  const first = await part(page, "findProducts").locator(".title").first().innerText();
  await say(page, "tell me about the first one");
  await expect(page).toHaveURL(/\/product\/[a-z-]+$/);
  await say(page, "how do I get a refund");

  await page.goBack();
  await expect(heading).toHaveText(first);
  await page.goBack();
  await expect(heading).toContainText("teapot");
  await expect(page).toHaveURL(/\/browse$/);
  await page.reload();
  await expect(heading).toContainText("teapot");
  await page.goBack();
  await expect(part(page, "trending")).toBeVisible();
  await page.goForward();
  await expect(heading).toContainText("teapot");

  // A sentence follows from the turn on screen, not from the newest.
  const second = await part(page, "findProducts").locator(".title").nth(1).innerText();
  await say(page, "tell me about the second one");
  await expect(heading).toHaveText(second);
});

test("Back from a link returns to the turn, and the rail to any turn", async ({ page }) => {
  await page.goto("/browse");
  await say(page, "show me your teapots");
  await part(page, "findProducts").getByRole("link").first().click();
  await expect(ofType(page, "detail")).toBeVisible();
  await page.goBack();
  await expect(part(page, "findProducts")).toBeVisible();

  await say(page, "how do I get a refund");
  await press(page, "your teapots", page.getByRole("navigation", { name: "Your conversation" }));
  await expect(part(page, "findProducts")).toBeVisible();
});

test("Back shows the page, though the same URL was fetched as JSON", async ({ page }) => {
  await page.goto("/browse");
  const kind = await page.evaluate(async () => {
    const response = await fetch("/browse", { headers: { accept: "application/json" } });
    return (await response.json()).kind;
  });
  expect(kind).toBe("composite");
  await part(page, "trending").getByRole("link").first().click();
  await expect(ofType(page, "detail")).toBeVisible();
  await page.goBack();
  await expect(part(page, "trending")).toBeVisible();
});

test("the quick parts are on screen while a slow one is awaited", async ({ page, museum }) => {
  await page.goto(`${museum.url}/hall`);
  await page.getByRole("button", { name: "Take the tour" }).click();
  const awaiting = page.locator('#parts:has([data-type="pending"])');
  await expect(awaiting).toContainText(/The tour starts here.*Blue Vase/s);
  await expect(part(page, "slow")).toHaveAttribute("data-type", "failed");
  await expect(page.getByRole("status")).toContainText("This took too long");

  const strip = page.locator("#verify");
  await expect(strip.getByRole("table")).toBeHidden();
  await strip.getByText("How this was answered").click();
  await expect(strip.locator("tbody th")).toHaveText(["tour", "slow", "exhibits"]);
  await expect(strip.getByRole("row").last()).toContainText("exhibit.list");
  await audit(page);
});

test("markup stays text, and a script's URL is no link", async ({ page, museum }) => {
  const response = await page.goto(`${museum.url}/hall`);
  expect(response?.headers()["content-security-policy"]).toMatch(
    /^default-src 'none'; (?!.*unsafe)/,
  );
  await expect(page.getByText("Odd Link", { exact: true })).toBeVisible();
  await expect(page.locator('[href*="script:" i], [src*="script:" i]')).toHaveCount(0);

  await page.getByRole("link", { name: "Bold" }).click();
  await expect(page).toHaveTitle(/^<\/script><b id="bold">Bold<\/b> & {{title}}/);
  await expect(page.locator("#bold, #slanted")).toHaveCount(0);
  await say(page, '<b id="bold">hello</b>');
  await expect(page.locator("main")).toContainText('<b id="bold">hello</b>');
  await expect(page.locator("#bold, #slanted")).toHaveCount(0);
});

test("every kind of field posts what was entered, in the owner's theme", async ({
  page,
  museum,
}) => {
  await page.goto(`${museum.url}/hall`);
  await press(page, "Plan a visit");
  await expect(page.getByRole("button", { name: "Continue" })).toHaveCSS(
    "background-color",
    "rgb(91, 42, 134)",
  );
  const typed = {
    Guests: "3",
    From: "2027-03-04",
    Until: "2027-03-07",
    At: "09:30",
    Budget: "40.5",
  };
  for (const [label, text] of Object.entries({ ...typed, Names: "Ann, Jr.\nBo" })) {
    await page.getByLabel(label, { exact: true }).fill(text);
  }
  for (const choice of ["East", "North", "Yes"]) await page.getByLabel(choice).check();
  await press(page, "Continue");
  await expect(ofType(page, "note")).toContainText(
    /3 guests at 0?9:30.* for \$40.50, guided: Yes, in east, north, with Ann, Jr., Bo, from Mar 4/,
  );
});

test("a notification shows as it comes, and on the next page", async ({ page, museum }) => {
  await page.goto(`${museum.url}/hall`);
  const listening = page.waitForResponse("**/-/events");
  await press(page, "Ring for a guide");
  await listening;
  await press(page, "Ring for a guide", ofType(page, "confirm-write"));
  // It may come before the receipt's page or after it.
  await expect(page.getByText("A <guide> is coming.").first()).toBeVisible();
  await page.goto(`${museum.url}/hall`);
  await expect(page.getByRole("list", { name: "Notifications" })).toHaveText(
    "A <guide> is coming.",
  );
  await audit(page);
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("a sentence that did not get through is given back", async ({ page, context }) => {
  await page.goto("/");
  await context.setOffline(true);
  await composer(page).fill("wool socks");
  await composer(page).press("Enter");
  await expect(page.getByRole("alert")).toContainText("did not get through");
  await expect(composer(page)).toHaveValue("wool socks");
  await context.setOffline(false);
  await composer(page).press("Enter");
  await expect(part(page, "findProducts")).toBeVisible();
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("a gate leads through signing in, and no page has a violation", async ({ page, shop }) => {
  for (const path of [
    "/browse/all?page=2",
    "/product",
    "/purchase",
    "/support/terms",
    "/nowhere",
  ]) {
    await page.goto(path);
    await audit(page);
  }
  await say(page, "vbnq zzrt");
  await audit(page);
  await page.goto("/orders");
  await audit(page);
  await signIn(page, shop, "grace@example.com");
  await expect(ofType(page, "card")).toBeVisible();
  await expect(page.getByRole("link", { name: "Orders" })).toBeVisible();
  await audit(page);
});
