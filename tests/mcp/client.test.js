// The official client, against the real binary, in both revisions of the protocol.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { decant, launch, newApp, Visitor } from "../support/decant.js";

let shop;
before(async () => {
  shop = await launch(newApp("shop"), ["--dev", "--rate-limit", "0"], {
    DECANT_STAFF: "own@example.com",
  });
});
after(() => shop.stop());

const yes = () => ({ action: "accept", content: { confirm: true } });
const orders = () => decant(["export", shop.folder, "order"]).stdout;
const textOf = (result) => result.content[0].text;
const address = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };

/** `person` answers each elicitation. Without one, the client cannot elicit. */
async function connect(t, revision, { person, token, area = "", at = shop } = {}) {
  const client = new Client(
    { name: "test", version: "1" },
    {
      capabilities: person ? { elicitation: { form: {} } } : {},
      versionNegotiation: { mode: revision === "2025-11-25" ? "legacy" : { pin: revision } },
    },
  );
  if (person) client.setRequestHandler("elicitation/create", ({ params }) => person(params));
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const url = new URL(`${at.url}/-/mcp${area}`);
  const transport = new StreamableHTTPClientTransport(url, { requestInit: { headers } });
  await client.connect(transport);
  t.after(() => client.close());
  let _conversation;
  const call = async (name, given = {}) => {
    const result = await client.callTool({ name, arguments: { ...given, _conversation } });
    _conversation = result.structuredContent?._conversation ?? _conversation;
    return result;
  };
  return { client, call, secret: () => _conversation ?? transport.sessionId.slice(2) };
}

const post = (url, fields, cookie = "") =>
  fetch(url, { method: "POST", headers: { cookie }, body: new URLSearchParams(fields) });

/** Presses the button that confirms, as a browser with that cookie would. */
async function approve(link, cookie = "") {
  const turn = /approve\/([^.]+)/.exec(link)[1];
  return post(link, { confirm: turn }, cookie);
}

async function tokenFor(visitor, name) {
  const page = await (await post(`${shop.url}/-/clients`, { text: name }, visitor.cookie)).text();
  return [
    /id="secret">(\w+)/.exec(page)[1],
    [...page.matchAll(/"confirm" value="(\w+)/g)].at(-1)[1],
  ];
}

for (const revision of ["2025-11-25", "2026-07-28"]) {
  const email = (name) => `${name}.${revision}@example.com`;

  test(`${revision}: a purchase, which the person confirms through elicitation`, async (t) => {
    const asked = [];
    const person = ({ message }) => (asked.push(message), yes());
    const { call } = await connect(t, revision, { person });
    const found = await call("findProducts", { text: "diner mug", maxPrice: 40 });
    const [mug] = found.structuredContent.parts[0].items;
    assert.equal(mug.title, "Diner Mug");
    assert.match(textOf(found), /1\. Diner Mug/);
    assert.deepEqual(asked, []);

    await call("addToCart", { product: mug.id, qty: 2 });
    const short = await call("checkout", { name: "Ada Lovelace", email: email("ada") });
    assert.equal(short.isError, true);
    assert.match(textOf(short), /Call checkout again .* street/);
    const placed = await call("checkout", {
      name: "Ada Lovelace",
      email: email("ada"),
      ...address,
    });
    assert.equal(placed.structuredContent.parts[0].type, "receipt", textOf(placed));
    assert.equal(asked.length, 2);
    for (const shown of [/Diner Mug/, /12 Alder Way/, /\$\d+/]) assert.match(asked[1], shown);
    assert.ok(orders().includes(email("ada")));
  });

  test(`${revision}: nothing but a ticked box confirms`, async (t) => {
    const answers = [
      { action: "decline" },
      { action: "cancel" },
      { action: "accept", content: { confirm: false } },
    ];
    const { call } = await connect(t, revision, { person: () => answers.pop() });
    while (answers.length > 0) await call("addToCart", { product: "Diner Mug" });
    assert.doesNotMatch(textOf(await call("viewCart")), /1\. Diner Mug/);
  });

  test(`${revision}: without elicitation, a link confirms, and once`, async (t) => {
    const { call, secret } = await connect(t, revision);
    const proposed = await call("addToCart", { product: "Diner Mug", qty: 3 });
    const link = proposed.structuredContent.confirmAt;
    assert.ok(textOf(proposed).includes(link));
    assert.doesNotMatch(JSON.stringify(proposed), /"token"/);

    const page = await fetch(link);
    assert.match(await page.text(), /3 × Diner Mug/);
    assert.equal(page.headers.get("set-cookie"), null);
    assert.deepEqual((await call("viewCart")).structuredContent.parts[0].items, undefined);

    // What the client holds is no browser's cookie, however it is spelled.
    for (const cookie of [secret(), `conversation;${secret()}`, `conversation%3B${secret()}`]) {
      const trail = await fetch(`${shop.url}/-/trail`, { headers: { cookie: `decant=${cookie}` } });
      assert.doesNotMatch(await trail.text(), /addToCart/);
    }
    assert.match(await (await approve(link)).text(), /class="receipt"/);
    assert.match(await (await approve(link)).text(), /confirmed this already/);
    const { items } = (await call("viewCart")).structuredContent.parts[0];
    assert.deepEqual(
      items.map(({ qty }) => qty),
      [3],
    );
    assert.equal((await fetch(`${link}x`)).status, 404);
  });

  test(`${revision}: shapes are tools, and pages are resources`, async (t) => {
    const { client, call } = await connect(t, revision);
    const tools = Object.fromEntries(
      (await client.listTools()).tools.map((one) => [one.name, one]),
    );
    assert.equal(tools.findProducts.annotations.readOnlyHint, true);
    assert.equal(tools.addToCart.annotations.readOnlyHint, false);
    assert.deepEqual(tools.addToCart.inputSchema.required, ["product"]);
    assert.equal(tools.addToCart.inputSchema.properties.qty.maximum, 99);
    for (const name of ["signIn", "signOut", "changePrice"]) {
      assert.equal(tools[name], undefined);
      await assert.rejects(call(name), /no such tool/);
    }
    assert.match(textOf(await call("findProducts", { colour: "blue" })), /no argument "colour"/);

    const { resources } = await client.listResources();
    const returns = resources.find(({ uri }) => uri.endsWith("/returns"));
    assert.match((await client.readResource({ uri: returns.uri })).contents[0].text, /days/);
    await assert.rejects(client.readResource({ uri: `${shop.url}/nothing` }));

    const area = await connect(t, revision, { area: "/purchase" });
    const names = (await area.client.listTools()).tools.map(({ name }) => name);
    assert.ok(names.includes("checkout") && !names.includes("findProducts"));
    await assert.rejects(area.call("findProducts"), /no such tool/);
  });

  test(`${revision}: a token stands for its person until it is revoked`, async (t) => {
    const person = await new Visitor(shop.url).signIn(email("grace"), shop.output);
    await person.write("addToCart", { product: "Diner Mug" });
    const [token, id] = await tokenFor(person, "<b>Laptop</b>");
    const { call } = await connect(t, revision, { token });
    assert.match(textOf(await call("viewCart")), /Diner Mug/);

    const details = { name: "Grace Hopper", email: email("grace"), ...address };
    const link = (await call("checkout", details)).structuredContent.confirmAt;
    for (const cookie of ["", `decant=${token}`])
      assert.equal((await approve(link, cookie)).status, 403);
    assert.ok(!orders().includes(email("grace")));
    await approve(link, person.cookie);
    assert.ok(orders().includes(email("grace")));

    const stranger = await new Visitor(shop.url).signIn(email("eve"), shop.output);
    await post(`${shop.url}/-/clients`, { confirm: id }, stranger.cookie);
    const page = await fetch(`${shop.url}/-/clients`, { headers: { cookie: person.cookie } });
    assert.match(await page.text(), /&lt;b&gt;Laptop/);
    await post(`${shop.url}/-/clients`, { confirm: id }, person.cookie);
    await assert.rejects(call("viewCart"), /revoked|401|nauthorized/);
  });
}

test("rows and facets are given in a visitor's words", async (t) => {
  const { call } = await connect(t, "2026-07-28", { person: yes });
  const fleece = { color: "green", size: "M" };
  assert.match(
    textOf(await call("findProducts", { text: "fleece", ...fleece })),
    /1\. Ridge Fleece/,
  );
  assert.match(
    textOf(await call("addToCart", { product: "Ridge Fleece", ...fleece })),
    /Green, Medium/,
  );
  const details = { name: "Ann Lee", email: "ann@example.com", ...address, country: "USA" };
  const [order] = /(?<=Order )\d+/.exec(textOf(await call("checkout", details)));
  assert.match(textOf(await call("cancelMyOrder", { order })), /cancelled/);
  assert.equal((await call("showProduct", { product: "no-such-thing" })).isError, true);
});

test("an owner's token has the staff's tools, and a guest can make none", async (t) => {
  const owner = await new Visitor(shop.url).signIn("own@example.com", shop.output);
  const [token] = await tokenFor(owner, "Desk");
  const { call } = await connect(t, "2026-07-28", { token, person: yes });
  await call("changePrice", { product: "Brass Compass", price: 31.5 });
  assert.match(textOf(await call("showProduct", { product: "Brass Compass" })), /\$31\.50/);
  assert.match(textOf(await call("sales")), /Diner Mug \| \d/);

  const guest = new Visitor(shop.url);
  await guest.ask("viewCart");
  assert.equal((await post(`${shop.url}/-/clients`, { text: "x" }, guest.cookie)).status, 403);
});

test("the caps on guests hold for a client", async (t) => {
  const capped = await launch(newApp("shop"));
  t.after(() => capped.stop());
  const { call } = await connect(t, "2026-07-28", { person: yes, at: capped });
  const added = await call("addToCart", { product: "Diner Mug", qty: 31 });
  assert.equal(added.isError, false, textOf(added));
  const result = await call("checkout", { name: "Ann Lee", email: "ann@example.com", ...address });
  assert.equal(result.structuredContent.kind, "gate", textOf(result));
  assert.match(textOf(result), /\/-\/clients/);
});
