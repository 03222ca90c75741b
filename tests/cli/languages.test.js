// Applications in several languages, as their visitors, authors and owners meet them.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Visitor, decant, edit, eventually, launch, newApp, scratch } from "../support/decant.js";

const STAFF = "boss@example.com";
const ADDRESS = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };

function inLanguages(archetype, languages = "es,de,fr") {
  const folder = scratch();
  const made = decant(["new", folder, "--archetype", archetype, "--languages", languages]);
  assert.equal(made.status, 0, made.stderr);
  return folder;
}

function copyOfTienda() {
  const folder = scratch();
  cpSync("tests/support/tienda", folder, { recursive: true });
  return folder;
}

function put(folder, file, text) {
  mkdirSync(join(folder, file, ".."), { recursive: true });
  writeFileSync(join(folder, file), text);
}

function classify(folder, ...texts) {
  const now = "2027-01-12T15:00:00Z";
  const input = texts.map((text) => JSON.stringify({ text, now })).join("\n");
  const { stdout, stderr } = decant(["classify", folder], { input });
  assert.equal(stderr, "");
  return stdout.trim().split("\n").map(JSON.parse);
}

const shown = (reply) => JSON.stringify(reply.pour.elements);

let shop;
before(async () => (shop = await launch(inLanguages("shop"), ["--dev"], { DECANT_STAFF: STAFF })));
after(() => shop.stop());

const get = (path, headers = {}) => fetch(shop.url + path, { headers, redirect: "manual" });
const page = async (path, headers) => (await get(path, headers)).text();

test("both archetypes are translated whole", () => {
  for (const archetype of ["shop", "booking"]) {
    const { status, stdout } = decant(["check", inLanguages(archetype)]);
    assert.equal(status, 0);
    assert.doesNotMatch(stdout, /untranslated|matches no text/);
  }
});

test("a sentence in any of the languages is understood on an English page", async () => {
  for (const [wish, no, yes] of [
    ["añade dos brújulas al carrito", "no, gracias", "sí"],
    ["leg zwei Kompasse in den Warenkorb", "nein", "ja, bitte"],
    ["ajoute deux boussoles au panier", "non merci", "oui"],
  ]) {
    const visitor = new Visitor(shop.url);
    assert.match(shown(await visitor.utter({ text: wish })), /Add 2 × Brass Compass/);
    assert.match(shown(await visitor.utter({ text: no })), /Nothing was changed/);
    await visitor.utter({ text: wish });
    assert.doesNotMatch(shown(await visitor.utter({ text: `${yes} 👎` })), /Added/);
    await visitor.utter({ text: wish });
    assert.match(shown(await visitor.utter({ text: yes })), /Added 2 × Brass Compass/);
  }
});

test("what is forbidden is not proposed", async () => {
  for (const text of [
    "no añadas la brújula al carrito",
    "leg den Kompass nicht in den Warenkorb",
    "n'ajoute pas la boussole au panier",
  ]) {
    assert.notEqual((await new Visitor(shop.url).utter({ text })).kind, "confirm-write", text);
  }
});

test("search crosses languages, in a sentence and at an address", async () => {
  const visitor = new Visitor(`${shop.url}/de`);
  assert.match(shown(await visitor.utter({ text: "Regenjacke" })), /squall-rain-jacket/);
  const { args } = await new Visitor(`${shop.url}/es`).utter({ text: "tazas azules" });
  assert.deepEqual([args.text, args.color], ["tazas", "Blue"]);
  const { place } = await new Visitor(shop.url).utter({ shape: "findProducts" });
  assert.match(await page(`/de${place}?text=Regenjacke`), /\/de\/product\/squall-rain-jacket/);
});

test("a wish is shown as it was typed, and a rule finds rooms by its gloss", async (t) => {
  const house = await launch(inLanguages("booking", "de"));
  t.after(() => house.stop());
  const reply = await new Visitor(`${house.url}/de`).utter({ text: "haben Sie Doppelzimmer?" });
  assert.equal(reply.args.wish, "Doppelzimmer");
  assert.ok(reply.pour.elements.findRooms.props.items.length > 0);
});

test("a name and an address are kept as they were typed", async () => {
  const visitor = new Visitor(`${shop.url}/es`);
  await visitor.write("addToCart", { product: "brass-compass" });
  await visitor.utter({ text: "quiero pagar" });
  await visitor.utter({ text: "me llamo Rosa Blanco" });
  await visitor.utter({ text: "rosa@example.com" });
  const { args } = await visitor.utter({ text: "Calle de la Luz 4" });
  assert.deepEqual([args.name, args.street], ["Rosa Blanco", "Calle de la Luz 4"]);
});

async function atCheckout(language) {
  const visitor = new Visitor(`${shop.url}/${language}`);
  await visitor.write("addToCart", { product: "diner-mug" });
  await visitor.ask("checkout");
  return visitor;
}

test("all that comes before a postcode and its town is the street", async () => {
  for (const [lead, street, rest, city] of [
    ["y vivo en", "Calle de Toledo 8, 3º B", "28005 Madrid", "Madrid"],
    ["y vivo en", "Calle de Toledo 8", "28005 Madrid", "Madrid"],
    ["y vivo en", "la calle Luna 3", "28004 Madrid", "Madrid"],
    [",", "Gran Vía, 12, 2º izq.", "48001 Bilbao", "Bilbao"],
    [",", "Lindenstraße 5, Hinterhaus", "10969 Berlin, Deutschland", "Berlin"],
  ]) {
    const text = `Me llamo Eva Sanz, mi correo es eva@example.com ${lead} ${street}, ${rest}`;
    const { args } = await (await atCheckout("es")).utter({ text });
    const read = [args.name, args.street, args.city, args.region];
    assert.deepEqual(read, ["Eva Sanz", street, city, undefined]);
  }
});

test("a country is read in any language, and one that is not served is named", async () => {
  const say = async (address) =>
    (await atCheckout("es")).utter({ text: `Eva Sanz, eva@example.com, ${address}` });
  assert.equal((await say("9 Elm Road, Austin, TX 78701, Estados Unidos")).args.country, "US");
  const refused = await say("Calle Real 4, 28005 Madrid, España");
  assert.equal(refused.args.region, undefined);
  assert.match(shown(refused), /«España» no está entre las opciones/);
});

test("an open form changes language with the page, and keeps its answers", async () => {
  const visitor = await atCheckout("es");
  const again = (root) => page(`${root}/`, { cookie: visitor.cookie });
  await visitor.utter({ text: "Eva Sanz, eva@example.com" });
  assert.match(await again(""), /Street address\?[^]*Eva Sanz/);
  await visitor.utter({ shape: "checkout", args: ADDRESS });
  assert.match(await again("/de"), /Zahlungspflichtig bestellen/);
});

test("a yes with the write's verb confirms, and so do the button's words", async (t) => {
  const other = await launch(inLanguages("shop"));
  t.after(() => other.stop());
  for (const [language, text, confirms] of [
    ["de", "ja, bestellen", true],
    ["de", "zahlungspflichtig bestellen", true],
    ["es", "sí, haz el pedido", true],
    ["fr", "oui, je commande", true],
    ["fr", "Passer commande", true],
    ["de", "nicht zahlungspflichtig bestellen", false],
    ["de", "zahlungspflichtig bestellen?", false],
    ["de", "ja, morgen bestellen", false],
    ["es", "sí, pedir dos", false],
  ]) {
    const visitor = new Visitor(`${other.url}/${language}`);
    await visitor.write("addToCart", { product: "diner-mug" });
    await visitor.ask("checkout", { ...ADDRESS, name: "Eva", email: "eva@example.com" });
    const { pour } = await visitor.utter({ text });
    assert.equal(pour.elements.checkout?.type === "receipt", confirms, text);
  }
});

test("a question is answered from the translation of its page", async () => {
  const visitor = new Visitor(`${shop.url}/fr`);
  const reply = await visitor.utter({ text: "combien de jours pour retourner un article ?" });
  assert.match(shown(reply), /30\sjours/);
});

test("the address, then the choice, then Accept-Language gives the language", async () => {
  const lang = async (path, headers) => /<html lang="(.*?)"/.exec(await page(path, headers))[1];
  const path = "/product/ridge-fleece";
  const german = { "accept-language": "ja, de-AT;q=0.8, en;q=0.5" };
  assert.equal(await lang(path), "en-US");
  assert.equal(await lang(path, german), "de");
  assert.equal(await lang(`/fr${path}`, german), "fr");
  assert.match((await get(path)).headers.get("vary"), /Accept-Language/);

  const chosen = await get(`/-/language/es?to=${path}`);
  assert.equal(chosen.headers.get("location"), `/es${path}`);
  const cookie = chosen.headers.get("set-cookie").split(";")[0];
  assert.equal(await lang(path, { ...german, cookie }), "es");
  assert.equal((await get("/-/language/es?to=//example.com")).headers.get("location"), "/es/");
  assert.equal((await get(`/it${path}`)).status, 404);
});

test("each language has its own addresses, and names the others", async () => {
  const html = await page("/es/product/ridge-fleece");
  assert.ok(html.includes(`rel="canonical" href="${shop.url}/es/product/ridge-fleece"`));
  assert.ok(html.includes(`hreflang="en" href="${shop.url}/product/ridge-fleece"`));
  const links = [...html.matchAll(/ (?:href|action)="(\/[^"]*)"/g)].map((found) => found[1]);
  const strays = links.filter((link) => !/^\/(es\/|static\/|-\/(assets|language)\/)/.test(link));
  assert.deepEqual(strays, []);
  assert.ok((await page("/sitemap.xml")).includes(`<loc>${shop.url}/de/product/ridge-fleece<`));
});

test("mail goes out in its reader's language, and rows stay in the first", async () => {
  const buyer = new Visitor(`${shop.url}/de`);
  await buyer.write("addToCart", { product: "brass-compass" });
  await buyer.write("checkout", { ...ADDRESS, name: "Uta", email: "uta@example.com" });
  const mailTo = (to) => shop.output().split("mail to ").filter((one) => one.startsWith(to));
  await eventually(() => assert.match(mailTo("uta@")[0], /Bestellung 1001[^]*kompass/i));
  await eventually(() => assert.match(mailTo(STAFF)[0], /Order 1001[^]*Brass Compass/));

  const staff = await new Visitor(shop.url).signIn(STAFF, shop.output);
  assert.match(shown(await staff.utter({ text: "ship order 1001" })), /Order 1001/);
  await staff.utter({ text: "yes" });
  await eventually(() => assert.match(mailTo("uta@")[1], /Bestellung 1001/));
});

test("the owner translates in the browser, and cannot change what a text shows", async () => {
  const owner = await new Visitor(shop.url).signIn(STAFF, shop.output);
  const listed = await owner.ask("siteTranslations", { text: "Brass Compass", language: "fr" });
  assert.match(JSON.stringify(listed), /Boussole/);
  const source = "Brass Compass";
  await owner.write("translateText", { language: "fr", source, text: "Compas <b>doré</b>" });
  await eventually(async () => {
    assert.match(await page("/fr/product/brass-compass"), /Compas &lt;b&gt;doré/);
    const reply = await new Visitor(shop.url).utter({ text: "montre-moi le compas doré" });
    assert.match(shown(reply), /brass-compass/);
  });
  const args = { language: "fr", source: "Your cart", text: "Panier de $visitor.email" };
  assert.equal((await owner.utter({ shape: "translateText", args })).kind, "form");
});

test("a new row with a price is no change to the last row's price", async () => {
  const owner = await new Visitor(shop.url).signIn(STAFF, shop.output);
  for (const [text, name] of [
    ["añade un producto llamado Cesta de mimbre, a 18,50 euros", "Cesta de mimbre"],
    ["add a product called Paper kite, price 12.90", "Paper kite"],
  ]) {
    await owner.utter({ text: "sube el precio de la taza Diner a 12,50" });
    await owner.utter({ text: "no" });
    const { shape, args } = await owner.utter({ text });
    assert.deepEqual([shape, args.name], ["addProduct", name]);
    await owner.utter({ text: "cancel" });
  }
});

test("the owner's words for a table and for a report open those", async () => {
  const owner = await new Visitor(shop.url).signIn(STAFF, shop.output);
  const shapeFor = async (text) => (await owner.utter({ text })).shape;
  assert.equal(await shapeFor("lista de productos"), "listProduct");
  assert.equal(await shapeFor("¿qué velas tienen poco stock?"), "stockLevels");
});

test("a shop that opens in Spanish lacks only the English of what its owner adds", async () => {
  const folder = scratch();
  assert.equal(decant(["new", folder, "--locale", "es-ES", "--languages", "en"]).status, 0);
  assert.doesNotMatch(decant(["check", folder]).stdout, /untranslated/);
  const tienda = await launch(folder, ["--dev"], { DECANT_STAFF: STAFF });
  try {
    const owner = await new Visitor(`${tienda.url}/en`).signIn(STAFF, tienda.output);
    const source = "Botijo de barro";
    await owner.write("addProduct", { name: source });
    const { items } = (await owner.ask("siteTranslations")).siteTranslations.props;
    assert.deepEqual(items.map((item) => item.title), [source]);
    await owner.write("translateText", { language: "en", source, text: "Clay water jug" });
    for (const text of ["clay water jug", "show me jugs", "add the clay water jug to my cart"]) {
      await eventually(async () => {
        const reply = await new Visitor(`${tienda.url}/en`).utter({ text });
        assert.ok(reply.args.product, text);
        assert.match(shown(reply), /Clay water jug/, text);
      });
    }
  } finally {
    await tienda.stop();
  }
});

test("an application written in Spanish is understood, and speaks Spanish", async () => {
  const folder = copyOfTienda();
  const [order, english, italian] = classify(
    folder,
    "quiero encargar dos tartas de manzana para el viernes",
    "do you have any cheesecake?",
    "vorrei vedere i miei ordini",
  );
  assert.deepEqual(order.args, { producto: "manzana", cantidad: 2, dia: "2027-01-15" });
  assert.deepEqual([english.shape, english.args.texto], ["buscar", "Tarta de queso"]);
  assert.equal(italian.best, "misEncargos");

  const tienda = await launch(folder);
  try {
    const visitor = new Visitor(tienda.url);
    assert.match(shown(await visitor.utter({ text: "¿aceptan tarjeta?" })), /pagar con tarjeta/);
    assert.match(await (await fetch(tienda.url)).text(), /<html lang="es-ES"[^]*Enviar/);
  } finally {
    await tienda.stop();
  }
});

test("an application brings a language of its own, and examples in it", () => {
  const folder = copyOfTienda();
  put(folder, "languages/it/phrases.txt", "[phrase]\nordina = order\nper = for\ndomani = tomorrow");
  put(folder, "languages/it/things.txt", "[noun]\nfilone = barra");
  put(folder, "languages/it/examples.txt", "# misEncargos\nche cosa bolle in pentola");
  const [order, taught] = classify(folder, "ordina tre filone per domani", "cosa bolle in pentola");
  assert.deepEqual(order.args, { producto: "barra", cantidad: 3, dia: "2027-01-13" });
  assert.equal(taught.best, "misEncargos");
});

test("check lists what is untranslated, and translate writes it out", () => {
  const folder = inLanguages("shop", "es");
  edit(join(folder, "areas/purchase/area.json"), "Your cart is empty.", "Nothing in it.");
  assert.match(decant(["check", folder]).stdout, /untranslated in es: 1 texts?\n {2}Nothing in it/);
  assert.equal(decant(["translate", folder]).status, 0);
  const file = join(folder, "languages/es/texts.json");
  assert.equal(JSON.parse(readFileSync(file, "utf8"))["Nothing in it."], "");
  edit(file, '"Nothing in it.": ""', '"Nothing in it.": "Nada en $cesta."');
  assert.match(decant(["check", folder]).stderr, /texts\.json:\d+: .*placeholders/);
  edit(file, "Nada en $cesta.", "Nada.");
  assert.doesNotMatch(decant(["check", folder]).stdout, /untranslated/);
});

test("check finds a malformed phrase, a bad encoding and a key that matches no text", () => {
  const folder = inLanguages("blank", "it");
  for (const [text, fault] of [
    ["[phrase]\ngrazie=thanks", /phrases\.txt:2: .*" = "/],
    ["[phrase]\nciao = hello\n[phrase", /phrases\.txt:3: .*has no \]/],
    [Buffer.from("[phrase]\nsì = yes", "latin1"), /phrases\.txt:2: [^/]*not UTF-8/],
  ]) {
    put(folder, "languages/it/phrases.txt", text);
    assert.match(decant(["check", folder]).stderr, fault);
  }
  put(folder, "languages/it/phrases.txt", "");
  put(folder, "languages/it/texts.json", '{"Your kart": "Il tuo carrello"}');
  assert.match(decant(["check", folder]).stdout, /"Your kart" matches no text/);
});

test("an unknown language is refused, and English alone needs no further model", () => {
  const folder = join(scratch(), "app");
  assert.match(decant(["new", folder, "--languages", "spanish"]).stderr, /not a known language/);
  const env = { DECANT_MULTILINGUAL: folder };
  const input = '{"text": "mugs"}';
  assert.equal(decant(["classify", newApp("shop")], { input, env }).status, 0);
  assert.match(decant(["classify", inLanguages("blank")], { input, env }).stderr, /no model in/);
});
