// A shopper who only clicks, and an owner who has no terminal.
import { png, signedIn } from "../support/clinic.js";
import { newApp, Visitor } from "../support/decant.js";
import { audit, expect, ofType, part, press, serve, test } from "./served.js";

const titles = (page, id) => part(page, id).locator(".title");
const confirm = (page, label) => press(page, label, ofType(page, "confirm-write"));

for (const javaScriptEnabled of [true, false]) {
  test.describe(`${javaScriptEnabled ? "with" : "without"} JavaScript`, () => {
    test.use({ javaScriptEnabled });

    test("a list is filtered and sorted, in its address", async ({ page }) => {
      await page.goto("/browse/all");
      await page.getByText("Filters", { exact: true }).click();
      await page.getByLabel("Max price").fill("20");
      await page.getByLabel("Sort").selectOption("price");
      await page.getByLabel("Max price").press("Enter");
      await expect(page).toHaveURL(/maxPrice=20/);
      await expect(page.locator("meta[name=robots]")).toHaveAttribute("content", "noindex");
      await page.getByText("Filters", { exact: true }).click();
      await page.getByLabel("Color", { exact: true }).selectOption({ label: "Green (2)" });
      await page.getByRole("button", { name: "Apply" }).click();
      await expect(titles(page, "findProducts")).toHaveText([
        "Enamel Camp Mug",
        "Merino Trail Socks",
      ]);
      await expect(part(page, "findProducts").locator("img").first()).toHaveAttribute(
        "src",
        /green/,
      );
      await press(page, "Remove Color: Green");
      await expect(part(page, "findProducts")).toContainText("Diner Mug");
    });

    test("colour and size are chosen on the page, and confirmed beside it", async ({ page }) => {
      await page.goto("/product/ridge-fleece");
      await page.getByLabel("Green", { exact: true }).check();
      await page.getByLabel("Medium").check();
      await press(page, "Add to cart");
      await expect(ofType(page, "confirm-write")).toContainText("Ridge Fleece (Green, Medium)");
      await expect(part(page, "showProduct").locator("img").first()).toHaveAttribute(
        "src",
        /green/,
      );
      await confirm(page, "Add to cart");
      await expect(page.getByRole("link", { name: "Cart 1" })).toBeVisible();
    });
  });
}

test("a gallery slides, and the new pages pass an audit on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  await page.goto("/product/ridge-fleece");
  await page.getByRole("link", { name: "Picture 2" }).click();
  await expect(page.getByAltText("Ridge Fleece, picture 2")).toBeInViewport({ ratio: 0.9 });
  await audit(page);
  await page.getByLabel("Blue", { exact: true }).check();
  await page.getByLabel("Small").check();
  await press(page, "Add to cart");
  await audit(page);
  await page.goto("/browse/all?color.not=Red&maxPrice=15");
  await expect(page.getByRole("button", { name: "Remove Color: not Red" })).toBeVisible();
  await audit(page);
});

test("a guest searches by dates with clicks alone", async ({ page }) => {
  await serve(newApp("booking"), async ({ url }) => {
    const year = new Date().getFullYear() + 1;
    await page.goto(`${url}/rooms`);
    await page.getByLabel("From").fill(`${year}-03-04`);
    await page.getByLabel("Until").fill(`${year}-03-07`);
    await page.getByLabel("Guests").fill("5");
    await page.getByRole("button", { name: "Show" }).click();
    await expect(titles(page, "findRooms")).toHaveText([/Boathouse/]);
    await expect(part(page, "findRooms")).toContainText("3 nights");
    await audit(page);
  });
});

test("the owner adds a product and restyles the shop, on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  const picture = { name: "tin.png", mimeType: "image/png", buffer: png(300) };
  const job = async (served) => {
    const [name, value] = (await signedIn(served, "boss")).cookie.split("=");
    await page.context().addCookies([{ name, value, url: served.url }]);
    await page.goto(`${served.url}/manage`);
    await expect(part(page, "launchList")).toContainText("Choose the name, logo and colour");
    await press(page, "Products");
    await press(page, "Add product");
    await page.getByLabel("Name", { exact: true }).fill("Tin Whistle");
    await page.getByLabel("Image").setInputFiles(picture);
    await expect(page.getByLabel("tin.png")).toBeChecked();
    await press(page, "Continue");
    await confirm(page, "Add");
    await press(page, "Open");
    await press(page, "Add variant");
    await page.getByLabel("Name", { exact: true }).fill("Brass");
    await page.getByLabel(/^Price/).fill("12");
    await page.getByLabel("Stock").fill("3");
    await press(page, "Continue");
    await confirm(page, "Add");

    await page.goto(`${served.url}/manage`);
    await press(page, "Sales");
    await expect(part(page, "sales").getByRole("img")).toBeVisible();
    await audit(page);

    await page.goto(`${served.url}/owner`);
    await press(page, "Name, logo and pages");
    await audit(page);
    await press(page, "Change the name, logo or colour");
    await page.getByLabel("Logo").setInputFiles(picture);
    await expect(page.getByLabel("tin.png")).toBeChecked();
    await page.getByLabel("Name", { exact: true }).fill("Fern & Flint");
    await page.getByLabel("Colour").fill("#ffe000");
    await press(page, "Update");
    await confirm(page, "Save");

    await page.context().clearCookies();
    await expect(async () => {
      await page.goto(`${served.url}/product/tin-whistle`);
      await expect(page.getByRole("link", { name: "Fern & Flint" })).toBeVisible({ timeout: 500 });
    }).toPass();
    for (const shown of [page.locator(".brand img"), page.getByAltText("Tin Whistle")]) {
      await expect(shown).toHaveAttribute("src", /^\/-\/files/);
      await expect(shown).not.toHaveJSProperty("naturalWidth", 0);
    }
    await expect(page.locator('link[href="/-/colour/ffe000.css"]')).toHaveCount(1);
    await audit(page);
  };
  await serve(newApp("shop"), job, { DECANT_STAFF: "boss@example.com" });
});

test("a buyer corrects an address, and staff refund one unit of a line", async ({ page }) => {
  const job = async (served) => {
    const buyer = new Visitor(served.url);
    await buyer.write("addToCart", { product: "cedar-candle", qty: 2 });
    const place = { street: "12 Alder Way", city: "Salem", postcode: "97301", country: "US" };
    await buyer.write("checkout", { name: "Ada Lovelace", email: "ada@example.com", ...place });
    const become = ({ cookie }) => {
      const [name, value] = cookie.split("=");
      return page.context().addCookies([{ name, value, url: served.url }]);
    };
    await become(buyer);
    await page.goto(`${served.url}/purchase`);
    await press(page, "Track my order");
    await audit(page);
    await press(page, "Correct the address");
    await page.getByLabel("Street address").fill("8 Birch Road");
    await press(page, "Continue");
    await confirm(page, "Correct the address");

    await become(await signedIn(served, "boss"));
    await page.goto(`${served.url}/manage`);
    await press(page, "Mark paid");
    await confirm(page, "Mark paid");
    await press(page, "All orders");
    await page.getByLabel("Buyer's name").fill("lovelace");
    await press(page, "Show");
    await press(page, "Details");
    await expect(part(page, "reviewOrder")).toContainText("8 Birch Road");
    await press(page, "Refund these");
    await audit(page);
    await confirm(page, "Refund");
    await expect(ofType(page, "receipt")).toContainText("$12.00 for 1 × Cedar Candle");
  };
  await serve(newApp("shop"), job, { DECANT_STAFF: "boss@example.com" });
});
