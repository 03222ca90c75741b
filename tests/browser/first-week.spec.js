// The owner's first week, on a phone: import, sell, ship, refund, change a price, import again.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { decant, scratch } from "../support/decant.js";
import {
  audit,
  expect,
  fillAddress,
  ofType,
  part,
  press,
  say,
  serve,
  signIn,
  test,
} from "./served.js";

const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const ownerEmail = "owner@example.com";

const firstExport = `Handle,Title,Body (HTML),Type,Published,Option1 Name,Option1 Value,\
Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Price
walnut-spoon,Walnut Spoon,<p>Carved and oiled.</p>,Kitchen,true,Size,Small,WS-S,shopify,5,18.50
walnut-spoon,,,,,,Large,WS-L,shopify,3,24.00
oak-board,Oak Board,<p>For bread.</p>,Kitchen,true,Title,Default Title,OB,shopify,2,40.00
`;
// A week on, the old system still has the old counts. The board costs more, and there is a bowl.
const secondExport = `${firstExport.replace("40.00", "44.00")}\
ash-bowl,Ash Bowl,<p>Turned.</p>,Kitchen,true,Title,Default Title,AB,shopify,4,32.00
`;

test.use(phone);

const confirm = (page, label) => press(page, label, ofType(page, "confirm-write"));

async function buyTwoSmallSpoons(buyer, url) {
  await buyer.goto(`${url}/products/walnut-spoon`);
  await say(buyer, "add two small ones to my cart");
  await confirm(buyer, "Add to cart");
  await press(buyer, "Check out");
  await fillAddress(buyer);
  await press(buyer, /Continue|Update/);
  await confirm(buyer, "Place order");
}

async function stockRow(owner, sku) {
  await say(owner, "show me the inventory");
  return part(owner, "stockLevels").getByRole("listitem").filter({ hasText: `· ${sku}` });
}

async function playTheWeek(owner, buyer, shop, importAgain) {
  const mailed = (words) => expect.poll(shop.output).toContain(words);

  await test.step("sell", async () => {
    await buyTwoSmallSpoons(buyer, shop.url);
    await expect(ofType(buyer, "receipt")).toContainText("$43.00");
    await mailed("mail to ada@example.com: Order 1001 is placed");
    await mailed(`mail to ${ownerEmail}: New: Order 1001, $43.00`);
    await buyer.goto(`${shop.url}/manage`);
    await expect(buyer.locator("main")).not.toContainText("Alder Way");
  });

  await test.step("ship", async () => {
    await owner.goto(`${shop.url}/manage`);
    await signIn(owner, shop, ownerEmail);
    await owner.goto(`${shop.url}/manage`);
    await expect(part(owner, "openOrders")).toContainText("12 Alder Way, Portland 97205");
    await expect(part(owner, "openOrders")).toContainText("2 × Walnut Spoon (Small)");
    await audit(owner);
    await press(owner, "Mark shipped");
    await owner.getByLabel("Tracking").fill("1Z999AA1");
    await press(owner, "Update");
    await audit(owner);
    await confirm(owner, "Mark shipped");
    await mailed("Tracking: 1Z999AA1");
    await say(buyer, "where is my order?");
    await expect(ofType(buyer, "timeline")).toContainText("1Z999AA1");
    await expect(await stockRow(owner, "WS-S")).toContainText("3 in stock");
    await audit(owner);
  });

  await test.step("refund", async () => {
    await say(owner, "mark 1001 as paid");
    await confirm(owner, "Mark paid");
    await say(owner, "refund order 1001 and restock");
    await expect(ofType(owner, "confirm-write")).toContainText("Refund $43.00");
    await audit(owner);
    await confirm(owner, "Refund");
    await mailed("mail to ada@example.com: $43.00 is refunded for Order 1001");
    await expect(await stockRow(owner, "WS-S")).toContainText("5 in stock");
  });

  await test.step("change a price", async () => {
    await press(owner, "Change price", await stockRow(owner, "WS-S"));
    await owner.getByLabel("New price").fill("21");
    await press(owner, "Continue");
    await confirm(owner, "Change price");
    await buyTwoSmallSpoons(buyer, shop.url);
    await expect(ofType(buyer, "receipt")).toContainText("$48.00");
  });

  await test.step("import again", async () => {
    importAgain();
    await expect(await stockRow(owner, "OB")).toContainText("$44.00");
    await expect(await stockRow(owner, "WS-S")).toContainText("3 in stock");
    await buyer.goto(`${shop.url}/products/ash-bowl`);
    await expect(ofType(buyer, "detail")).toContainText("$32.00");
    await owner.goto(`${shop.url}/manage`);
    await press(owner, "All orders");
    const orders = part(owner, "allOrders").getByRole("listitem");
    await expect(orders).toHaveText([/1002.*\$48\.00/s, /1001.*Refunded.*\$43\.00/s]);
    await press(owner, "Rates and codes");
    await audit(owner);
  });
}

test("the owner's first week", async ({ page, browser }) => {
  test.slow();
  const [folder, file] = [scratch(), join(scratch(), "products.csv")];
  const load = (products, command) => {
    writeFileSync(file, products);
    const { status, stderr } = decant([...command, file]);
    expect(status, stderr).toBe(0);
  };
  load(firstExport, ["new", folder, "--archetype", "shop", "--catalogue"]);
  const importAgain = () => load(secondExport, ["import", folder, "product"]);
  const buyer = await browser.newPage(phone);
  const week = (shop) => playTheWeek(page, buyer, shop, importAgain);
  await serve(folder, week, { DECANT_STAFF: ownerEmail }).finally(() => buyer.close());
});
