import { decant, scratch } from "../support/decant.js";
import { audit, expect, ofType, press, serve, test, turn } from "./served.js";

test("a visitor changes language, and stays in it through a purchase", async ({ page }) => {
  const folder = scratch();
  decant(["new", folder, "--languages", "es,de,fr"]);
  await page.setViewportSize({ width: 375, height: 720 });
  await serve(folder, async ({ url }) => {
    await page.goto(`${url}/product/brass-compass`);
    await page.locator(".languages summary").click();
    await audit(page);
    await page.getByRole("link", { name: "Español" }).click();
    await expect(page).toHaveURL(`${url}/es/product/brass-compass`);
    await expect(page.locator("html")).toHaveAttribute("lang", "es");

    await page.context().clearCookies();
    await page.locator("#say").fill("añade dos al carrito");
    await turn(page, () => page.locator("#say").press("Enter"));
    await expect(ofType(page, "confirm-write")).toContainText("2 × Brújula");
    await audit(page);
    await press(page, /carrito/, ofType(page, "confirm-write"));
    await expect(ofType(page, "receipt")).toContainText("Brújula");
    expect(page.url()).toContain("/es/");

    await page.goBack();
    await page.goBack();
    await expect(ofType(page, "detail")).toContainText("Brújula");
    await page.locator(".languages summary").click();
    await page.getByRole("link", { name: "English" }).click();
    await expect(ofType(page, "detail")).toContainText("Brass Compass");
  });
});
