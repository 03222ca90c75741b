// An imported catalogue's pictures, which stay on another host, under the Content-Security-Policy.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { certificateFor } from "../support/certificate.js";
import { decant, scratch } from "../support/decant.js";
import { expect, serve, test } from "./served.js";

test.use({ ignoreHTTPSErrors: true, baseURL: undefined });

test("remote pictures show in lists and on a product's page", async ({ page }) => {
  const picture = readFileSync("docs/images/phone.webp");
  const host = createServer(certificateFor("localhost"), (_, response) => response.end(picture));
  await once(host.listen(0, "127.0.0.1").unref(), "listening");
  const url = `https://127.0.0.1:${host.address().port}/mug.webp?v=1&width=600`;
  const [app, file] = [scratch(), join(scratch(), "products.csv")];
  writeFileSync(file, `Handle,Title,Variant Price,Image Src\nmug,Dune Mug,9,${url}\n`);
  expect(decant(["new", app, "--catalogue", file]).status).toBe(0);

  await serve(app, async (shop) => {
    for (const path of ["/browse", "/products/mug"]) {
      await page.goto(shop.url + path);
      const shown = page.locator(`main img[src="${url}"]`).first();
      await expect.poll(() => shown.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
    }
  });
  host.close();
});
