// The Debian package and `cmake --install`, used far from the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { before, test } from "node:test";
import { binary, launch, scratch, Visitor } from "../support/decant.js";

const run = (program, ...args) => execFileSync(program, args, { cwd: scratch(), encoding: "utf8" });
const build = dirname(binary);
const root = scratch();
let deb;

before(() => {
  const out = scratch();
  run("cpack", "--config", join(build, "CPackConfig.cmake"), "-B", out);
  deb = join(out, readdirSync(out).find((name) => name.endsWith(".deb")));
  run("dpkg-deb", "--raw-extract", deb, root);
});

test("the packed program makes a shop and serves it", async (t) => {
  const program = join(root, "usr/bin/decant");
  const app = scratch();
  run(program, "new", app);
  const { url, stop } = await launch(app, [], {}, program);
  t.after(() => stop());
  assert.match(await (await fetch(`${url}/product/diner-mug`)).text(), /<h\d[^>]*>Diner Mug/);
  assert.equal((await fetch(`${url}/-/assets/decant.css`)).status, 200);
  assert.equal((await new Visitor(url).utter({ text: "show me mugs" })).shape, "findProducts");
});

test("the package names its libraries and carries its notices", () => {
  const depends = run("dpkg-deb", "--field", deb, "Depends");
  for (const name of ["libsqlite3-0 (>=", "libicu", "liblua5.4", "ca-certificates"]) {
    assert.ok(depends.includes(name), `${name} is not in ${depends}`);
  }
  const docs = join(root, "usr/share/doc/decant");
  assert.match(readFileSync(join(docs, "copyright"), "utf8"), /Apache-2.0/);
  assert.match(readFileSync(join(docs, "notices/nlohmann-json3-dev"), "utf8"), /Lohmann/);
});

test("systemd finds no fault in the unit, and little exposure", () => {
  const units = join(root, "usr/lib/systemd/system");
  cpSync("/lib/systemd/system/sysinit.target", join(units, "sysinit.target"));
  const unit = join(units, "decant.service");
  // Without --recursive-errors, a misspelt key is only a warning.
  const flags = ["--recursive-errors=no", "--man=no", `--root=${root}`];
  const verified = spawnSync("systemd-analyze", ["verify", ...flags, unit], { encoding: "utf8" });
  assert.deepEqual([verified.status, verified.stderr], [0, ""]);
  run("systemd-analyze", "security", "--offline=yes", "--threshold=20", unit);
});

test("cmake --install puts a working program under any prefix", () => {
  const prefix = scratch();
  run("cmake", "--install", build, "--prefix", prefix);
  const [program, app] = [join(prefix, "bin/decant"), scratch()];
  run(program, "new", app, "--archetype", "booking");
  assert.match(run(program, "check", app), /is sound/);
});
