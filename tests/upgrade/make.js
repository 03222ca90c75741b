// Makes released.tar.xz: a shop in use, as the program in $DECANT leaves it. Run it with the oldest
// release that must still open: DECANT=path/to/decant node tests/upgrade/make.js
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { edit, launch, newApp, Visitor } from "../support/decant.js";

const app = newApp("shop");
edit(join(app, "spec.json"), '"redirects": {', '"redirects": { "/old": "/browse",');
edit(join(app, "calls/place_order.lua"), '"Order " .. number', '"Harbour " .. number');
const server = await launch(app, ["--dev"], { DECANT_STAFF: "boss@example.com" });
const address = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };

const ada = await new Visitor(server.url).signIn("ada@example.com", server.output);
await ada.write("addToCart", { product: "beeswax-tapers", qty: 2 });
await ada.write("checkout", { name: "Ada Byron", email: "ada@example.com", ...address });
await ada.write("addToCart", { product: "cedar-candle" });

const guest = new Visitor(server.url);
await guest.write("addToCart", { product: "beeswax-tapers" });
const { token } = (await guest.ask("addToCart", { product: "cedar-candle" })).addToCart.props;

const boss = await new Visitor(server.url).signIn("boss@example.com", server.output);
await boss.write("changePrice", { product: "camp-mug", variant: "camp-mug-blue", price: 17.25 });
await server.stop();

const cookies = { ada: ada.cookie, guest: guest.cookie, boss: boss.cookie };
writeFileSync(join(app, "visit.json"), JSON.stringify({ at: Date.now(), token, cookies }));
const archive = "tests/upgrade/released.tar.xz";
execFileSync("tar", ["-cJf", archive, "--owner=0", "--group=0", "-C", app, "."]);
