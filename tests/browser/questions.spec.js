// On a phone: a dropped-in page, a quotation, and a question that goes to a person and back.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { newApp } from "../support/decant.js";
import { audit, expect, ofType, part, press, say, serve, signIn, test } from "./served.js";

const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const ownerEmail = "owner@example.com";
const repairs = `---
description: What we mend, and for how much
---
# Repairs

We mend zips for nothing. <script>alert(1)</script> See [the terms](terms.md).

## Prices

| Repair | Price | Working days |
|---|--:|--:|
| A patch | $12 | 5 |
`;

test.use(phone);

const confirm = (page, label) => press(page, label, ofType(page, "confirm-write"));

test("pages answer, and a person answers the rest", async ({ page, browser }) => {
  const folder = newApp("shop");
  const visit = async (served) => {
    writeFileSync(join(folder, "pages/support/repairs.md"), repairs);
    const address = `${served.url}/support/repairs`;
    await expect.poll(async () => (await fetch(address)).status, { timeout: 20000 }).toBe(200);
    await page.goto(address);
    await expect(page).toHaveTitle(/^Repairs/);
    await expect(page.locator('meta[name="description"]')).toHaveAttribute("content", /we mend/);
    await expect(page.getByRole("cell", { name: "$12" })).toBeVisible();
    await expect(page.locator(".prose")).toContainText("<script>");
    await audit(page);

    await say(page, "do you repair broken zips?");
    await expect(part(page, "quote").locator("mark")).toHaveText("We mend zips for nothing.");
    await say(page, "does the Summit Beanie come with a warranty?");
    await press(page, "Ask a person");
    await confirm(page, "Send");

    const owner = await (await browser.newContext(phone)).newPage();
    await owner.goto(`${served.url}/inbox`);
    await signIn(owner, served, ownerEmail);
    await press(owner, "Read the conversation");
    await expect(ofType(owner, "timeline")).toContainText("broken zips");
    await audit(owner);
    await press(owner, "Reply");
    await owner.getByLabel("Your reply").fill("Yes, for two years.");
    await press(owner, "Continue");
    await confirm(owner, "Send");
    await expect(page.getByText("replied: Yes, for two years.")).toBeVisible();
    await owner.context().close();
  };
  await serve(folder, visit, { DECANT_STAFF: ownerEmail });
});
