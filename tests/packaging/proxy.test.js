// The deployment page's own settings and nginx configuration, with TLS, on the loopback address.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:http2";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { certificateFor } from "../support/certificate.js";
import { eventually, launch, newApp, Visitor } from "../support/decant.js";
import { freePorts, startNginx } from "../support/nginx.js";

const page = readFileSync("docs/deployment.md", "utf8");
const block = (language) => page.split(`\`\`\`${language}\n`)[1].split("```")[0];
const settings = Object.fromEntries(block("ini").trim().split("\n").map((line) => line.split("=")));
const origin = settings.DECANT_PUBLIC_URL;
const { host } = new URL(origin);
const certificate = certificateFor(host);
const sessions = [];
let shop, nginx, plainPort, tlsPort;

/** Only the addresses and the certificate's folder differ from the page's. */
const site = () =>
  block("nginx")
    .replaceAll(/listen \[::\].*/g, "")
    .replace("127.0.0.1:8080", new URL(shop.url).host)
    .replace("listen 80", `listen 127.0.0.1:${plainPort}`)
    .replace("listen 443", `listen 127.0.0.1:${tlsPort}`)
    .replaceAll(`/etc/letsencrypt/live/${host}`, certificate.folder);

const getPlain = async (path) =>
  (await once(get({ host: "127.0.0.1", port: plainPort, path }), "response"))[0].resume();

/** Speaks HTTP/2 to the proxy under the site's name, as a browser would. */
class SecureVisitor extends Visitor {
  constructor() {
    super(`https://127.0.0.1:${tlsPort}`);
    this.session = connect(this.url, { ca: certificate.cert, servername: host });
    sessions.push(this.session);
  }

  async open(path, more = {}, body = undefined) {
    const asked = { ":authority": host, ":path": path, cookie: this.cookie, ...more };
    const stream = this.session.request(asked).end(body);
    const [headers] = await once(stream, "response");
    this.setCookie = headers["set-cookie"]?.[0] ?? this.setCookie;
    this.cookie = this.setCookie?.split(";")[0] ?? "";
    return { status: headers[":status"], headers, stream };
  }

  post(body, more = {}) {
    const headers = { ":method": "POST", "content-type": "application/json", origin, ...more };
    return this.open("/-/utter", headers, JSON.stringify(body));
  }

  async utter(body) {
    const { status, stream } = await this.post(body);
    const reply = await text(stream);
    assert.equal(status, 200, reply);
    return JSON.parse(reply);
  }
}

before(async () => {
  shop = await launch(newApp("shop"), ["--dev"], { ...settings, DECANT_STAFF: "me@example.com" });
  [plainPort, tlsPort] = await freePorts(2);
  nginx = await startNginx(site(), plainPort);
});

after(async () => {
  for (const session of sessions) session.destroy();
  nginx?.kill();
  await shop?.stop();
});

test("plain HTTP leads to TLS, where links and the allowed origin are public", async () => {
  assert.equal((await getPlain("/browse?page=2")).headers.location, `${origin}/browse?page=2`);
  const visitor = new SecureVisitor();
  const { headers, stream } = await visitor.open("/product/diner-mug");
  assert.match(headers["strict-transport-security"], /max-age/);
  assert.ok((await text(stream)).includes(`rel="canonical" href="${origin}/product/diner-mug"`));
  assert.equal((await visitor.post({ area: "browse" }, { origin: `http://${host}` })).status, 403);
});

test("a buyer orders with a Secure cookie, and hears live that it has shipped", async () => {
  const buyer = new SecureVisitor();
  await buyer.write("addToCart", { product: "ridge-fleece", variant: "ridge-fleece-blue-small" });
  assert.match(buyer.setCookie, /; Secure/);
  const address = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };
  await buyer.write("checkout", { name: "Ada", email: "ada@example.com", ...address });

  let heard = "";
  (await buyer.open("/-/events")).stream.on("data", (bytes) => (heard += bytes));
  const owner = await new SecureVisitor().signIn("me@example.com", shop.output);
  await owner.write("markShipped", { order: "Order 1001", tracking: "1Z999" });
  await eventually(() => assert.match(heard, /event: notification\n.*Order 1001 is on its way/));
});
