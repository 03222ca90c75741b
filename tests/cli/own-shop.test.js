// A shop that is made from its owner's own sheet.
import assert from "node:assert/strict";
import { File } from "node:buffer";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { post, signedIn, upload } from "../support/clinic.js";
import { decant, launch, newApp, scratch, Visitor } from "../support/decant.js";

function saved(text, name = "sheet.csv") {
  const file = join(scratch(), name);
  writeFileSync(file, text);
  return file;
}

function shopFrom(text, ...flags) {
  const folder = join(scratch(), "pantry");
  const made = decant(["new", folder, "--archetype", "shop", "--catalogue", saved(text), ...flags]);
  return { folder, ...made };
}

const rows = (folder, entity) => JSON.parse(decant(["export", folder, entity, "--json"]).stdout);

const pantry = `name,category,color,size,price,stock
Olive Oil 250 ml,Oils,,,6,9
Olive Oil 500 ml,Oils,,,10,9
Linen Apron,Textiles,Blue,Small,24,2
Linen Apron,Textiles,Red,Large,26,0
Gift Card,Gifts,,,25,
`;

test("a workbook's first sheet is read, with its dates", () => {
  const folder = newApp("shop");
  const { stdout } = decant(["import", folder, "discount", "tests/cli/sheets/prices.xlsx"]);
  assert.match(stdout, /left out the sheet "Notes"/);
  const [{ code, minimum, amount, lastDay }] = rows(folder, "discount");
  assert.deepEqual([code, minimum ?? null, amount, lastDay], ["SPRING", null, 12.3, "2027-03-04"]);
  const whole = readFileSync("tests/cli/sheets/prices.xlsx");
  const cut = decant(["import", folder, "discount", saved(whole.subarray(0, 300), "cut.xlsx")]);
  assert.match(cut.stderr, /cut.xlsx: this workbook cannot be read/);
});

test("unknown columns get a proposal, which is remembered once accepted", () => {
  const folder = newApp("shop");
  const sheet = (name) => saved(`Article,Retail price (net),Shelf,Units\n${name},4.5,B2,7\n`);
  const refused = decant(["import", folder, "product", sheet("Sea Salt")]);
  assert.match(refused.stderr, /Article = name\n {2}Retail price \(net\) = price\n {2}Shelf =\n/);
  assert.equal(
    decant(["import", folder, "product", sheet("Sea Salt"), "--map", "--column", "Units = stock"])
      .status,
    0,
  );
  assert.match(decant(["import", folder, "product", sheet("Pepper")]).stdout, /left out "Shelf"/);
  const { id } = rows(folder, "product").find(({ name }) => name === "Pepper");
  const { price, stock } = rows(folder, "variant").find(({ product }) => product === id);
  assert.deepEqual([price, stock], [4.5, 7]);
});

test("in the browser the preview is that step", async (t) => {
  const node = await launch(newApp("shop"), ["--dev"], { DECANT_STAFF: "boss@example.com" });
  t.after(() => node.stop());
  const boss = await signedIn(node, "boss");
  const file = new File(["Article,Retail price,Units\nSea Salt,4.5,7\n"], "own.csv");
  const { facts } = (await post(boss, "importProduct", { file })).pour.elements.importProduct.props;
  assert.deepEqual(
    facts.slice(0, 3).map(({ text }) => text),
    ["name", "price", "left out"],
  );
  await upload(boss, "importProduct", { file, columns: "Units = stock" });
  assert.match(JSON.stringify(await boss.ask("stockLevels", { text: "sea salt" })), /7 in stock/);
});

test("WooCommerce's headers are read in five other languages", () => {
  for (const headers of [
    "Typ,Artikelnummer,Name,Regulärer Preis,Angebotspreis,Bestand",
    "Type,UGS,Nom,Tarif régulier,Tarif promo,Stock",
    "Tipo,SKU,Nombre,Precio normal,Precio rebajado,Inventario",
    "Tipo,COD,Nome,Prezzo di listino,Prezzo in offerta,Magazzino",
    "Tipo,SKU,Nome,Preço,Preço promocional,Estoque",
  ]) {
    const { folder, stderr } = shopFrom(`ID,${headers}\n7,simple,T-1,Tetera,20,15,3\n`);
    assert.ok(existsSync(folder), stderr);
    const [{ sku, price, compareAt, stock }] = rows(folder, "variant");
    assert.deepEqual([sku, price, compareAt, stock], ["T-1", 15, 20, 3], headers);
  }
});

test("it keeps nothing of the demo, and all that it offers has an answer", async (t) => {
  const { folder } = shopFrom(pantry, "--locale", "en-GB", "--currency", "GBP");
  assert.deepEqual(
    rows(folder, "destination").map(({ id }) => id),
    ["GB"],
  );
  const node = await launch(folder, ["--dev"], { DECANT_STAFF: "boss@example.com" });
  t.after(() => node.stop());
  const { cookie } = await signedIn(node, "boss");
  const home = await (await fetch(`${node.url}/manage`, { headers: { cookie } })).text();
  assert.doesNotMatch(home, /Larch|logo\.svg|Supplier/);

  const { hints } = JSON.parse(
    readFileSync(join(folder, "spec.json"), "utf8").replace(/^\s*\/\/.*$/gm, ""),
  );
  const waiting = [{ area: "browse" }, { area: "purchase" }, ...hints.map((text) => ({ text }))];
  const tried = new Set();
  for (const body of waiting) {
    if (tried.has(JSON.stringify(body))) continue;
    tried.add(JSON.stringify(body));
    const reply = await new Visitor(node.url).utter(body);
    assert.notEqual(reply.kind, "ask", JSON.stringify(body));
    JSON.stringify(reply.pour, (_, value) => {
      assert.notEqual(value?.type, "failed", JSON.stringify(body));
      if (value?.shape && value.args && "writes" in value)
        waiting.push({ shape: value.shape, args: value.args });
      return value;
    });
  }
  assert.ok(tried.size > 25, `${tried.size}`);

  const visitor = new Visitor(node.url);
  assert.match(
    JSON.stringify((await visitor.utter({ text: "do you sell gift cards" })).pour),
    /"title":"Gift Card"/,
  );
  assert.match(
    (await visitor.utter({ text: "add the 500 ml olive oil" })).pour.elements.addToCart.props
      .summary,
    /500 ml/,
  );
});

test("a product's markup is a group of variants, each with its own address", async (t) => {
  const { folder } = shopFrom(`name,brand,color,sku,barcode,price,stock,backorder
Apron,Loom,Blue,A-1,4006381333931,24,2,false
Apron,Loom,Red,A-2,,26,0,true
`);
  const node = await launch(folder);
  t.after(() => node.stop());
  const page = async (url) => (await fetch(url)).text();
  const group = JSON.parse(
    /ld\+json">(.*?)<\/script>/.exec(await page(`${node.url}/product/apron`))[1],
  );
  assert.deepEqual(
    [group["@type"], group.brand, group.variesBy],
    ["ProductGroup", { "@type": "Brand", name: "Loom" }, ["https://schema.org/color"]],
  );
  const [blue, red] = group.hasVariant;
  assert.deepEqual(
    [blue.sku, blue.gtin, red.offers.availability],
    ["A-1", "4006381333931", "https://schema.org/BackOrder"],
  );
  const chosen = await page(red.offers.url);
  assert.match(chosen, /value="Red" checked/);
  assert.ok(chosen.includes(`rel="canonical" href="${node.url}/product/apron"`));
});

test("an unlisted product has a page and is in no list, and options have prices", async (t) => {
  const { folder } = shopFrom(`Handle,Title,Option1 Name,Option1 Value,Variant Price,Status
jar,Plain Jar,Size,Small,5,active
jar,,,Large,8,
secret,Secret Jar,Title,Default Title,9,unlisted
`);
  const node = await launch(folder);
  t.after(() => node.stop());
  const page = async (path) => (await fetch(node.url + path)).text();
  assert.match(await page("/product/secret"), /Add to cart/);
  for (const path of ["/", "/browse/all", "/browse/all?text=jar"]) {
    assert.match(await page(path), /Plain Jar/);
    assert.doesNotMatch(await page(path), /Secret Jar/);
  }
  assert.match(await page("/product/jar"), /From \$5.00[^]*Large – \$8.00/);
});

test("rows at fault can be left out, and their variants go to no other product", () => {
  const sheet = "name,size,price\nJar,Small,5\nPot,Small,ask us\n,Large,9\nPan,,12\n";
  assert.match(shopFrom(sheet).stderr, /row 3[^]*--skip-bad-rows/);
  const { folder, stdout } = shopFrom(sheet, "--skip-bad-rows");
  assert.match(stdout, /row 3 was left out: .*ask us[^]*row 4 was left out/);
  const prices = rows(folder, "variant").map(({ price }) => price);
  assert.deepEqual(prices, [5, 12]);
});
